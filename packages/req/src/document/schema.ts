import type { StandardSchemaV1 } from '@standard-schema/spec';
import { ReqError } from '../http/errors.js';

const ISSUES_SHOWN = 5;

function describeIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
  return keys.length > 0 ? `${keys.join('.')}: ${message}` : message;
}

/** A Standard Schema's output for a value. Throws a `PARSE` error whose `cause` is the list of issues. */
export function checkSchema<Schema extends StandardSchemaV1>(
  schema: Schema,
  value: unknown,
): StandardSchemaV1.InferOutput<Schema> {
  if (!schema?.['~standard']) throw new ReqError('PARSE', 'the schema is not a Standard Schema (zod, valibot, …)');
  const result = schema['~standard'].validate(value);
  if (result instanceof Promise) {
    result.catch(() => {});
    throw new ReqError('PARSE', 'the schema is asynchronous; read the value without it and await the schema yourself');
  }
  if (!result.issues) return result.value;
  throw new ReqError('PARSE', formatSchemaIssues(result.issues), { cause: result.issues });
}

/** Formats the first few `issues` of a Standard Schema as one line. */
export function formatSchemaIssues(issues: readonly StandardSchemaV1.Issue[]): string {
  const shown = issues.slice(0, ISSUES_SHOWN).map(describeIssue);
  if (issues.length > ISSUES_SHOWN) shown.push(`and ${issues.length - ISSUES_SHOWN} more`);
  return `the value does not match the schema: ${shown.join('; ')}`;
}
