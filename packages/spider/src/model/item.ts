import { createDigest } from '../platform/digest.js';
import { createUsageError } from './errors.js';
import type { Settings } from './settings.js';

const MAX_NESTING = 500;

/** The type that an item has in an output, after a round trip through JSON: a `Date` is a string, and so on. */
export type Serialized<Value> = Value extends string | number | boolean | null | undefined
  ? Value
  : Value extends { toJSON(): infer Json }
    ? Json
    : Value extends bigint | Error
      ? string
      : Value extends ReadonlyMap<unknown, infer Entry>
        ? Record<string, Serialized<Entry>>
        : Value extends ReadonlySet<infer Entry>
          ? Serialized<Entry>[]
          : Value extends object
            ? { [Key in keyof Value]: Serialized<Value[Key]> }
            : Value;

/** Whether an object is a literal one, rather than an array or an instance of a class. */
export function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Copies an item's plain parts, so that later mutations do not affect it and its strings do not retain the page. */
export function cloneItem<Value>(value: Value, depth?: number): Value;
export function cloneItem(value: unknown, depth = 0): unknown {
  // V8 keeps a substring's whole parent; slicing a joined string copies first.
  if (typeof value === 'string') return ` ${value}`.slice(1);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_NESTING) {
    throw createUsageError(`An item is circular, or is nested more than ${MAX_NESTING} levels deep`);
  }
  if (Array.isArray(value)) return value.map((entry) => cloneItem(entry, depth + 1));
  if (!isPlainObject(value)) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key of Object.keys(copy)) copy[key] = cloneItem(copy[key], depth + 1);
  return copy;
}

/** Converts the values that JSON.stringify would reject or serialize as `{}`. */
function toJsonValue(key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object') return value;
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error) return value.message;
  if (value instanceof Promise) throw createUsageError(`An item contains a promise at "${key}"; await it first`);
  return value;
}

/** Whether `value` holds only primitives, arrays and literal objects, none of which `toJsonValue` would convert. */
function isPlainData(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'bigint' && typeof value !== 'function';
  if (depth > MAX_NESTING || !(Array.isArray(value) || isPlainObject(value))) return false;
  for (const entry of Array.isArray(value) ? value : Object.values(value))
    if (!isPlainData(entry, depth + 1)) return false;
  return true;
}

/** An item that no hook or schema will read, as JSON. */
export class EncodedItem {
  readonly json: string;

  constructor(json: string) {
    this.json = json;
  }
}

/** Like `cloneItem`, for an item that will only be encoded. Plain data is encoded now, which saves the copy. */
export const captureItem = (item: unknown): unknown =>
  isPlainData(item) && typeof item === 'object' ? new EncodedItem(JSON.stringify(item)) : cloneItem(item);

export function encodeItem(item: unknown): string {
  if (item instanceof EncodedItem) return item.json;
  // A replacer disables V8's fast serializer.
  const json: string | undefined = JSON.stringify(item, isPlainData(item) ? undefined : toJsonValue);
  if (json === undefined) throw createUsageError(`An item must be data, not ${typeof item}`);
  return json;
}

/** Returns the value of `itemKey` for the item `json`. */
export function readItemKey(json: string, itemKey: Settings['itemKey']): unknown {
  const read = typeof itemKey === 'string' ? (item: unknown): unknown => Reflect.get(Object(item), itemKey) : itemKey;
  return read?.(JSON.parse(json));
}

/** Returns what identifies the item `json` across passes: a digest of its `itemKey`, or else of its content. */
export function createItemKey(json: string, itemKey: Settings['itemKey']): string {
  const key = readItemKey(json, itemKey);
  return `item ${createDigest(key == null ? json : `key ${JSON.stringify(key)}`)}`;
}
