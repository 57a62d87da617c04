import type { StaticField } from '../fields/types.js';
import { toValueKey } from './page-index.js';

type Path = (string | number)[];

const MAX_DEPTH = 20;

/** Yields each value in `value`, outermost first, with its path. */
function* walkJson(value: unknown, path: Path = []): Generator<[unknown, Path]> {
  yield [value, path];
  if (!(value instanceof Object) || path.length >= MAX_DEPTH) return;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
    yield* walkJson(child, [...path, key]);
}

const formatKey = (key: string | number) => (/^[a-z_]\w*$/i.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`);
const formatPath = (path: Path): string => `$${path.map(formatKey).join('')}`;

/** Learns the rows and fields of a JSON document. A field whose value is not in `json` is left out. */
export function learnJsonRule(
  json: unknown,
  item: Record<string, unknown>,
): { each?: string; fields: Record<string, StaticField> } {
  const entries = walkJson(json).toArray();
  const lists = entries
    .flatMap(([value, path]) => (Array.isArray(value) && value[0] instanceof Object ? [{ rows: value, path }] : []))
    .sort((a, b) => b.rows.length - a.rows.length);
  const [longest] = lists;
  if (Object.keys(item).length === 0) {
    const keys = new Set(longest?.rows.flatMap((row) => Object.keys(Object(row))));
    const fields = Object.fromEntries(keys.values().map((key) => [key, formatPath([key])]));
    return { each: longest && `${formatPath(longest.path)}[*]`, fields };
  }
  const findFields = (scope: unknown) =>
    Object.entries(item).flatMap(([name, value]) => {
      const key = toValueKey(String([value].flat()[0]));
      const path = walkJson(scope).find(([leaf]) => !(leaf instanceof Object) && toValueKey(String(leaf)) === key)?.[1];
      const isList = Array.isArray(value) && typeof path?.at(-1) === 'number';
      return path ? [[name, formatPath(isList ? path.slice(0, -1) : path)] as const] : [];
    });
  const pageFields = findFields(json);
  for (const { rows, path } of lists) {
    const fields = rows
      .values()
      .map(findFields)
      .find(({ length }) => length === pageFields.length);
    if (fields) return { each: `${formatPath(path)}[*]`, fields: Object.fromEntries(fields) };
  }
  return { fields: Object.fromEntries(pageFields) };
}
