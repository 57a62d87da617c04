import { createUsageError } from './errors.js';
import { isPlainObject } from './item.js';

/** Serializes `meta`; undefined if it is empty. Throws for a value that does not survive a JSON round trip. */
export function encodeMeta(meta: object): string | undefined {
  const json = JSON.stringify(meta, function (this: Record<string, unknown>, key, converted: unknown) {
    const value = this[key];
    const survives =
      typeof value === 'object'
        ? value === null || Array.isArray(value) || (isPlainObject(value) && value === converted)
        : typeof value === 'string' ||
          typeof value === 'boolean' ||
          Number.isFinite(value) ||
          (value === undefined && !Array.isArray(this));
    if (survives) return value;
    const kind = value instanceof Object ? `a ${value.constructor.name}` : `${String(value)} (${typeof value})`;
    throw createUsageError(`meta must be plain JSON, but "${key}" is ${kind}; convert it first`);
  });
  return json === '{}' ? undefined : json;
}
