/** The type of a column, inferred from its values. `null` is the type of a column that has had no value. */
export type ColumnType = 'null' | 'boolean' | 'integer' | 'number' | 'text' | 'json' | 'timestamp';

export type Row = Record<string, unknown>;

/** Bounds the table of a crawl whose keys come from scraped text. */
const MAX_COLUMNS = 1000;

export function checkColumnCount(count: number): void {
  if (count > MAX_COLUMNS) throw new Error(`the items have more than ${MAX_COLUMNS} different keys`);
}

/** Parses the item `json`. An item that is not an object becomes the column `value`. */
export function parseRow(json: string): Row {
  const item: unknown = JSON.parse(json);
  return json.startsWith('{') ? (item as Row) : { value: item };
}

/** Returns the value of `key`, or null. An inherited property, such as `constructor`, is not a value. */
export const getCell = (row: Row, key: string): unknown => (Object.hasOwn(row, key) ? row[key] : null);

function getValueType(value: unknown): ColumnType {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'number';
  if (typeof value === 'boolean') return 'boolean';
  return value === null ? 'null' : 'json';
}

/** Returns the narrowest type that holds the values of both types without loss. */
export function widenType(first: ColumnType, second: ColumnType): ColumnType {
  if (first === second || second === 'null') return first;
  if (first === 'null') return second;
  return [first, second].every((type) => type === 'integer' || type === 'number') ? 'number' : 'text';
}

/** Adds the keys of `row` to `types`, in order, and widens their types. Throws past `MAX_COLUMNS`. */
export function inferTypes(types: Map<string, ColumnType>, row: Row): void {
  for (const key in row) {
    const known = types.get(key);
    const type = getValueType(row[key]);
    if (known !== type) types.set(key, known ? widenType(known, type) : type);
  }
  checkColumnCount(types.size);
}

/** Returns the form that `value` has in a text column. */
export const toText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
