import type { ColumnType } from '../table/column-types.js';

export type SqlValue = string | number | null;

/** A column as the database has it. A `type` that Spinneret never creates is undefined. */
export interface TableColumn {
  name: string;
  type: ColumnType | undefined;
  declaredType: string;
}

/** A column definition. `keyCount` is the number of columns in the unique key, if this is one of them. */
export interface ColumnDefinition {
  name: string;
  type: ColumnType;
  keyCount?: number;
}

/** An open connection, with everything in which the databases differ. Names are passed unquoted. */
export interface Connection {
  /** The statement that starts a write transaction, and the suffix that locks the selected rows. */
  readonly beginSql: string;
  readonly lockSql: string;
  /** The text after the column list of `CREATE TABLE`. */
  readonly tableOptionsSql: string;
  /** Whether text may contain U+0000. */
  readonly allowsNul: boolean;
  formatTimestamp(date: Date): string;
  quoteName(name: string): string;
  /** Returns the placeholder of the parameter with the 1-based `index`. */
  getPlaceholder(index: number): string;
  getSqlType(column: ColumnDefinition): string;
  /** Returns the clause that updates `columns` of the row that has the same `keyColumns`. */
  getUpsertSql(keyColumns: string[], columns: string[]): string;
  query(sql: string, parameters?: SqlValue[]): Promise<Record<string, unknown>[]>;
  /** Returns the columns of `table`, or an empty list if it does not exist. */
  readColumns(table: string): Promise<TableColumn[]>;
  /** Converts `column` to the type of `target`. A kill leaves the table in its earlier or its later state. */
  changeColumnType(table: string, column: TableColumn, target: ColumnDefinition): Promise<void>;
  /** Does nothing if an index called `name` exists. */
  createUniqueIndex(table: string, name: string, columns: string[]): Promise<void>;
  /** Returns one row for each column of each index of `table`. */
  readIndexColumns(table: string): Promise<{ index_name?: unknown; column_name?: unknown }[]>;
  dropIndex(table: string, name: string): Promise<unknown>;
  close(): Promise<void>;
}

export interface Driver {
  connect(): Promise<Connection>;
  /** Whether a new connection may succeed after `error`: a restart, a lock timeout or a concurrent schema change. */
  isTransient(error: unknown): boolean;
  /** Returns the cause of `error` if the database's own message does not name it. */
  findCause?(error: unknown): string | undefined;
}

export const NETWORK_ERROR_CODES = ['ECONNREFUSED', 'ECONNRESET', 'EPIPE', 'ETIMEDOUT', 'EHOSTUNREACH', 'EAI_AGAIN'];

/** Quotes `name` as standard SQL does. */
export const quoteStandardName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The upsert clause of PostgreSQL and SQLite. */
export function getOnConflictSql(keyColumns: string[], columns: string[]): string {
  const assignments = columns.map(quoteStandardName).map((name) => `${name} = excluded.${name}`);
  return `ON CONFLICT (${keyColumns.map(quoteStandardName)}) DO UPDATE SET ${assignments}`;
}

/** The `CREATE UNIQUE INDEX` of PostgreSQL and SQLite. */
export const getUniqueIndexSql = (table: string, name: string, columns: string[]): string =>
  `CREATE UNIQUE INDEX IF NOT EXISTS ${quoteStandardName(name)} ON ${quoteStandardName(table)} (${columns.map(quoteStandardName)})`;

/** Returns the first type in `patterns` that matches `declaredType`. */
export const findColumnType = (patterns: [ColumnType, RegExp][], declaredType: string): ColumnType | undefined =>
  patterns.find(([, pattern]) => pattern.test(declaredType))?.[0];
