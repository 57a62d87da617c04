import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { createLruCache } from '@spinneret/req';
import { findSpaceProblem } from '../../platform/disk-space.js';
import type { ColumnType } from '../table/column-types.js';
import {
  type ColumnDefinition,
  type Connection,
  type Driver,
  findColumnType,
  getOnConflictSql,
  getUniqueIndexSql,
  quoteStandardName as quoteName,
  type TableColumn,
} from './dialect.js';

const SQL_TYPES = {
  null: 'TEXT',
  boolean: 'BOOLEAN',
  integer: 'INTEGER',
  number: 'REAL',
  text: 'TEXT',
  json: 'JSON',
  timestamp: 'TIMESTAMP',
};
const TYPE_PATTERNS: [ColumnType, RegExp][] = [
  ['boolean', /^bool/i],
  ['json', /^json/i],
  ['integer', /int/i],
  ['text', /char|clob|text/i],
  ['number', /real|floa|doub|numeric|decimal/i],
];
const INDEX_COLUMNS_SQL = `SELECT list.name AS index_name, info.name AS column_name
  FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info`;
const SQLITE_BUSY = 5;
const SQLITE_IOERR = 10;
const SQLITE_FULL = 13;
/** The wait blocks the event loop, so it is short, and the sink retries. */
const BUSY_TIMEOUT_MS = 50;

/** Returns the primary result code of `error`. */
const getResultCode = (error: unknown) => ((error as { errcode?: number }).errcode ?? 0) % 256;

export const createSqliteDriver = (path: string): Driver => ({
  connect: async () => connect(path),
  isTransient: (error) => getResultCode(error) === SQLITE_BUSY,
  findCause(error) {
    if (getResultCode(error) === SQLITE_FULL) return 'the disk is full';
    return getResultCode(error) === SQLITE_IOERR
      ? (findSpaceProblem(path) ?? findSpaceProblem(`${path}-wal`))
      : undefined;
  },
});

function connect(path: string): Connection {
  const isNew = !existsSync(path);
  mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
  // With a write-ahead log, readers do not block the crawl. An existing database keeps its journal mode.
  if (isNew) database.exec('PRAGMA journal_mode = WAL');
  database.function('spinneret_text', (value) => (value === null ? null : String(value)));
  const statements = createLruCache<ReturnType<DatabaseSync['prepare']>>(16);
  const query: Connection['query'] = async (sql, parameters = []) => {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement.all(...parameters);
  };
  const readColumns = async (table: string) =>
    (await query('SELECT name, type FROM pragma_table_info(?)', [table])).map(({ name, type }) => ({
      name: String(name),
      type: findColumnType(TYPE_PATTERNS, String(type)),
      declaredType: String(type),
    }));

  /** SQLite cannot alter a type, so the table is rebuilt from its own definition, with its indexes and triggers. */
  async function changeColumnType(table: string, column: TableColumn, target: ColumnDefinition): Promise<void> {
    database.exec('PRAGMA foreign_keys = OFF; PRAGMA legacy_alter_table = ON; BEGIN IMMEDIATE');
    const definitionsSql =
      "SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE AND sql NOT NULL ORDER BY type != 'table'";
    const [tableSql = '', ...dependentSql] = (await query(definitionsSql, [table])).map(({ sql }) => String(sql));
    const quoted = quoteName(column.name);
    const names = (await readColumns(table)).map(({ name }) => quoteName(name));
    const converted =
      column.type === 'boolean'
        ? `CASE ${quoted} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END`
        : target.type === 'text'
          ? `spinneret_text(${quoted})`
          : quoted;
    database.exec(`ALTER TABLE ${quoteName(table)} RENAME TO _spinneret_rebuild`);
    database.exec(
      tableSql.replace(/("(?:[^"]|"")*")(?: [A-Z]+)?/g, (text, name) =>
        text === `${quoted} ${column.declaredType}` ? `${name} ${SQL_TYPES[target.type]}` : text,
      ),
    );
    const values = names.map((name) => (name === quoted ? converted : name));
    database.exec(`INSERT INTO ${quoteName(table)} (${names}) SELECT ${values} FROM _spinneret_rebuild`);
    database.exec(['DROP TABLE _spinneret_rebuild', ...dependentSql, 'COMMIT', 'PRAGMA foreign_keys = ON'].join(';\n'));
  }

  return {
    beginSql: 'BEGIN IMMEDIATE',
    lockSql: '',
    tableOptionsSql: '',
    allowsNul: true,
    formatTimestamp: (date) => date.toISOString(),
    quoteName,
    getPlaceholder: () => '?',
    getSqlType: ({ type }) => SQL_TYPES[type],
    getUpsertSql: getOnConflictSql,
    query,
    readColumns,
    changeColumnType,
    createUniqueIndex: async (...args) => database.exec(getUniqueIndexSql(...args)),
    readIndexColumns: (table) => query(INDEX_COLUMNS_SQL, [table]),
    dropIndex: (_table, name) => query(`DROP INDEX ${quoteName(name)}`),
    close: async () => database.close(),
  };
}
