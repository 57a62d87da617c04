import { getErrorCode } from '@spinneret/req';
import { importOptionalPeer } from '../../platform/optional-peer.js';
import type { ColumnType } from '../table/column-types.js';
import { type ColumnDefinition, type Connection, type Driver, findColumnType, NETWORK_ERROR_CODES } from './dialect.js';

const SQL_TYPES = {
  null: 'LONGTEXT',
  boolean: 'BOOLEAN',
  integer: 'BIGINT',
  number: 'DOUBLE',
  text: 'LONGTEXT',
  json: 'JSON',
  timestamp: 'DATETIME(3)',
};
const TYPE_PATTERNS: [ColumnType, RegExp][] = [
  ['boolean', /^tinyint\(1\)/],
  ['json', /^json/],
  ['integer', /^(?:tiny|small|medium|big)?int/],
  ['number', /^(?:double|float)/],
  ['text', /^(?:\w*text|varchar)/],
];
const TRANSIENT_CODES = [
  ...NETWORK_ERROR_CODES,
  ...['PROTOCOL_CONNECTION_LOST', 'ER_SERVER_SHUTDOWN', 'ER_CONNECTION_KILLED', 'ER_QUERY_INTERRUPTED'],
  ...['ER_LOCK_DEADLOCK', 'ER_LOCK_WAIT_TIMEOUT', 'ER_TABLE_EXISTS_ERROR', 'ER_DUP_FIELDNAME'],
];
/** InnoDB's limit for an index, in utf8mb4 characters. */
const MAX_KEY_LENGTH = 768;
/** Marks a text column whose booleans may still be 1 and 0. */
const CONVERTING_COMMENT = 'spinneret: converting from boolean';
const COLUMNS_SQL = `SELECT column_name AS name, column_type AS type, column_comment AS comment FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = ? ORDER BY ordinal_position`;
const INDEX_COLUMNS_SQL = `SELECT index_name AS index_name, column_name AS column_name FROM information_schema.statistics
  WHERE table_schema = DATABASE() AND table_name = ?`;

const quoteName = (name: string) => `\`${name.replaceAll('`', '``')}\``;

export const createMysqlDriver = (url: string): Driver => ({
  connect: () => connect(url),
  // A query on a closed connection has no code.
  isTransient: (error) =>
    TRANSIENT_CODES.includes(getErrorCode(error)) ||
    (!getErrorCode(error) && Reflect.get(Object(error), 'fatal') === true),
});

async function connect(url: string): Promise<Connection> {
  const { createConnection } = await importOptionalPeer('mysql2', import('mysql2/promise'));
  const client = await createConnection({ uri: url, charset: 'utf8mb4', maxPreparedStatements: 16 });
  // The next query reports a connection that broke while idle.
  client.on('error', () => {});
  // Parameters are bound by the server, because client-side formatting would replace a `?` in a column name.
  const query: Connection['query'] = async (sql, parameters) =>
    (await (parameters ? client.execute(sql, parameters) : client.query(sql)))[0] as Record<string, unknown>[];
  // Without strict mode, the server truncates a value that does not fit.
  await query("SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'");
  const isMariaDb = /mariadb/i.test(String((await query('SELECT VERSION() AS version'))[0]?.version));

  function getSqlType({ type, keyCount }: ColumnDefinition): string {
    if (keyCount && ['null', 'text', 'json'].includes(type)) return `VARCHAR(${Math.floor(MAX_KEY_LENGTH / keyCount)})`;
    // MariaDB's JSON is LONGTEXT with a constraint, which the schema does not show as a type.
    return isMariaDb && type === 'json' ? 'LONGTEXT' : SQL_TYPES[type];
  }

  return {
    beginSql: 'BEGIN',
    lockSql: 'FOR UPDATE',
    // The default collations would treat keys that differ in case, accents or trailing spaces as equal.
    tableOptionsSql: `ENGINE = InnoDB CHARSET = utf8mb4 COLLATE = ${isMariaDb ? 'utf8mb4_nopad_bin' : 'utf8mb4_0900_bin'}`,
    allowsNul: true,
    formatTimestamp: (date) => date.toISOString().slice(0, -1),
    quoteName,
    getPlaceholder: () => '?',
    getSqlType,
    getUpsertSql: (_keyColumns, columns) =>
      `ON DUPLICATE KEY UPDATE ${columns.map(quoteName).map((name) => `${name} = VALUES(${name})`)}`,
    query,
    readColumns: async (table) =>
      (await query(COLUMNS_SQL, [table])).map(({ name, type, comment }) => ({
        name: String(name),
        type: String(comment) === CONVERTING_COMMENT ? 'boolean' : findColumnType(TYPE_PATTERNS, String(type)),
        declaredType: String(type),
      })),
    async changeColumnType(table, column, target) {
      const name = quoteName(column.name);
      const modifySql = `ALTER TABLE ${quoteName(table)} MODIFY ${name} ${getSqlType(target)}`;
      if (column.type === 'boolean') {
        // DDL commits implicitly, so after a kill the comment makes the next run repeat these statements.
        await query(`${modifySql} COMMENT '${CONVERTING_COMMENT}'`);
        await query(
          `UPDATE ${quoteName(table)} SET ${name} = IF(${name} = '1', 'true', 'false') WHERE ${name} IN ('0', '1')`,
        );
      }
      await query(modifySql);
    },
    async createUniqueIndex(table, name, columns) {
      await query(`CREATE UNIQUE INDEX ${quoteName(name)} ON ${quoteName(table)} (${columns.map(quoteName)})`).catch(
        (error) => {
          if (getErrorCode(error) !== 'ER_DUP_KEYNAME') throw error;
        },
      );
    },
    readIndexColumns: (table) => query(INDEX_COLUMNS_SQL, [table]),
    dropIndex: (table, name) => query(`DROP INDEX ${quoteName(name)} ON ${quoteName(table)}`),
    close: () => client.end().catch(() => client.destroy()),
  };
}
