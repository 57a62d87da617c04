import { getCell, type Row, toText } from '../table/column-types.js';
import type { Connection, SqlValue } from './dialect.js';
import type { MappedColumn } from './table-schema.js';

/** Below SQLite's limit for parameters, and MySQL's default limit for a packet. */
const MAX_PARAMETERS = 30_000;
const MAX_STATEMENT_CHARS = 1_000_000;

export interface InsertOptions {
  table: string;
  columns: MappedColumn[];
  /** The column names of the unique key. With any, a row replaces the row that has the same values in them. */
  keyColumns: string[];
  /** An item key whose column keeps its value when its row is replaced. */
  preservedKey?: string;
}

function toSqlValue(value: unknown, { type }: MappedColumn): SqlValue {
  if (value === null) return null;
  if (type === 'json') return JSON.stringify(value);
  if (type === 'text' || typeof value === 'object' || typeof value === 'string') return toText(value);
  return Number(value);
}

/** PostgreSQL refuses a statement that upserts one row twice. A null never equals another null. */
function keepLastOfEachKey(tuples: SqlValue[][], keyIndexes: number[]): SqlValue[][] {
  const tuplesByKey = new Map<unknown, SqlValue[]>();
  for (const tuple of tuples) {
    const key = keyIndexes.map((index) => tuple[index] ?? null);
    tuplesByKey.set(key.includes(null) ? tuple : JSON.stringify(key), tuple);
  }
  return [...tuplesByKey.values()];
}

/** Inserts or upserts `rows`, with as few statements as the limits allow. Every value is a bound parameter. */
export async function insertRows(connection: Connection, rows: Row[], options: InsertOptions): Promise<void> {
  const { table, columns, keyColumns, preservedKey } = options;
  const names = columns.map(({ name }) => name);
  const insertSql = `INSERT INTO ${connection.quoteName(table)} (${names.map(connection.quoteName)}) VALUES`;
  const updatedNames = columns.filter(({ key }) => key !== preservedKey).map(({ name }) => name);
  const upsertSql = keyColumns.length > 0 ? connection.getUpsertSql(keyColumns, updatedNames) : '';
  let tuples = rows.map((row) => columns.map((column) => toSqlValue(getCell(row, column.key), column)));
  if (keyColumns.length > 0)
    tuples = keepLastOfEachKey(
      tuples,
      keyColumns.map((name) => names.indexOf(name)),
    );

  let [parameters, placeholders, charCount] = [[] as SqlValue[], [] as string[], 0];
  for (const [index, tuple] of tuples.entries()) {
    placeholders.push(`(${tuple.map((value) => connection.getPlaceholder(parameters.push(value)))})`);
    for (const value of tuple) if (typeof value === 'string') charCount += value.length;
    if (parameters.length < MAX_PARAMETERS && charCount < MAX_STATEMENT_CHARS && index < tuples.length - 1) continue;
    await connection.query(`${insertSql} ${placeholders} ${upsertSql}`, parameters);
    [parameters, placeholders, charCount] = [[], [], 0];
  }
}
