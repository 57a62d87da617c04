import { ReqError } from './errors.js';
import { redactUrl } from './redaction.js';

/** A constraint on an option's value. `expected` completes the sentence "… must be". */
export interface Check {
  expected: string;
  test(value: unknown): boolean;
  isRequired?: boolean;
}

/** The allowed options by name. */
export type OptionSchema<Options = Record<string, unknown>> = Record<keyof Options, Check>;

const createCheck = (expected: string, test: Check['test']): Check => ({ expected, test });
const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof RegExp);
const formatRange = (min: number, max: number) =>
  min === -Infinity ? '' : max === Infinity ? `, at least ${min}` : ` from ${min} to ${max}`;
const isInRange = (value: unknown, min: number, max: number) =>
  typeof value === 'number' && value >= min && value <= max;

/** The checks that schemas for `validateOptions` are composed of. */
export const checks = {
  custom: createCheck,
  boolean: createCheck('true or false', (value) => typeof value === 'boolean'),
  string: createCheck('a string', (value) => typeof value === 'string'),
  name: createCheck('a non-empty string', (value) => typeof value === 'string' && value !== ''),
  function: createCheck('a function', (value) => typeof value === 'function'),
  object: createCheck('an object', isRecord),
  list: createCheck('a list', Array.isArray),
  regExp: createCheck('a RegExp', (value) => value instanceof RegExp),
  url: createCheck('a URL', (value) => typeof value === 'string' || value instanceof URL),
  patterns: createCheck('a glob, a RegExp or a list of them', (value) =>
    [value].flat().every((pattern) => typeof pattern === 'string' || pattern instanceof RegExp),
  ),
  statuses: createCheck('a list of status codes', (value) => Array.isArray(value) && value.every(Number.isInteger)),
  number: (min = 0, max = Infinity) =>
    createCheck(`a number${formatRange(min, max)}`, (value) => isInRange(value, min, max)),
  integer: (min = 0, max = Infinity) =>
    createCheck(
      `an integer${formatRange(min, max)}`,
      (value) => isInRange(value, min, max) && (Number.isInteger(value) || value === Infinity),
    ),
  oneOf: (...values: unknown[]) => createCheck(`one of ${values.join(', ')}`, (value) => values.includes(value)),
  anyOf: (...alternatives: Check[]) =>
    createCheck(alternatives.map(({ expected }) => expected).join(' or '), (value) =>
      alternatives.some(({ test }) => test(value)),
    ),
  listOf: ({ expected, test }: Check) =>
    createCheck(`a list whose entries are ${expected}`, (value) => Array.isArray(value) && value.every(test)),
  required: (check: Check): Check => ({ ...check, isRequired: true }),
};

/** Describes a value without printing the contents of an object, which may include credentials. */
function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(redactUrl(value).slice(0, 100));
  if (value === null) return 'null (in YAML, a value that starts with # needs quotes)';
  return (
    [checks.list, checks.regExp, checks.function, checks.object].find(({ test }) => test(value))?.expected ??
    String(value)
  );
}

/** Returns why `options` violates `schema`, with the offending option's name, or undefined if it is valid. */
export function findInvalidOption(
  options: unknown,
  schema: OptionSchema,
): { option?: string; reason: string } | undefined {
  const listOptions = () => `the options are ${Object.keys(schema).join(', ')}`;
  if (!isRecord(options)) return { reason: `expected an object, got ${describeValue(options)}; ${listOptions()}` };
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(schema, name));
  if (unknown !== undefined) return { option: unknown, reason: `unknown option "${unknown}"; ${listOptions()}` };
  for (const [option, { expected, test, isRequired }] of Object.entries(schema)) {
    const value: unknown = Reflect.get(options, option);
    if (value === undefined ? !isRequired : test(value)) continue;
    return { option, reason: `"${option}" must be ${expected}; got ${describeValue(value)}` };
  }
  return undefined;
}

/** Throws `INVALID_REQUEST`, naming `owner`, for an unknown, missing or invalid option. */
export function validateOptions(owner: string, options: unknown, schema: OptionSchema): void {
  const invalid = findInvalidOption(options, schema);
  if (invalid) throw new ReqError('INVALID_REQUEST', `${owner}: ${invalid.reason}`);
}
