import { createUsageError } from '../model/errors.js';

/** Replaces each `${NAME}` in the strings of `value`, at any depth; `$${` is a literal `${`. */
export function expandVariables<Value>(value: Value): Value {
  if (typeof value === 'string') return value.replace(/\$(\$?)\{(\w+)\}/g, readVariable) as Value;
  if (Array.isArray(value)) return value.map(expandVariables) as Value;
  if (!(value instanceof Object)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, expandVariables(member)])) as Value;
}

function readVariable(match: string, escapeMark: string, name: string): string {
  const text = escapeMark ? match.slice(1) : process.env[name];
  if (!text) throw createUsageError(`the environment variable ${name} is not set`);
  return text;
}
