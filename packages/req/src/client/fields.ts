/** A value that is sent as text. Nullish values are left out. */
export type FieldValue = string | number | boolean | bigint | null | undefined;

/** Named values as a record or as pairs (`URLSearchParams` and `FormData` are pairs). A list repeats its name. */
export type Fields<Value = FieldValue> =
  Readonly<Record<string, Value | readonly Value[]>> | Iterable<readonly [string, Value | readonly Value[]]>;

/** One pair for each value that is not nullish. */
export function toPairs<Value>(fields: Fields<Value>): [string, NonNullable<Value>][] {
  const pairs: [string, NonNullable<Value>][] = [];
  for (const [name, values] of Symbol.iterator in fields ? fields : Object.entries(fields)) {
    for (const value of Array.isArray(values) ? values : [values]) if (value != null) pairs.push([name, value]);
  }
  return pairs;
}

/** A field's value as text. An object has no such form: it would be sent as "[object Object]". */
export function formatFieldValue(name: string, value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  const text = String(value);
  if (typeof value === 'object' && text.startsWith('[object ')) {
    throw new TypeError(`the value of "${name}" is an object; expected a string, a number or a list of them`);
  }
  return text;
}
