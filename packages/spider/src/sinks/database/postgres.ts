import { getErrorCode, getErrorMessage } from '@spinneret/req';
import { importOptionalPeer } from '../../platform/optional-peer.js';
import type { ColumnType } from '../table/column-types.js';
import {
  type Connection,
  type Driver,
  findColumnType,
  getOnConflictSql,
  getUniqueIndexSql,
  NETWORK_ERROR_CODES,
  quoteStandardName as quoteName,
} from './dialect.js';

const SQL_TYPES = {
  null: 'text',
  boolean: 'boolean',
  integer: 'bigint',
  number: 'double precision',
  text: 'text',
  json: 'jsonb',
  timestamp: 'timestamptz',
};
const TYPE_PATTERNS: [ColumnType, RegExp][] = [
  ['boolean', /^boolean$/],
  ['json', /^jsonb?$/],
  ['integer', /^(?:smallint|integer|bigint)$/],
  ['number', /^(?:double precision|real)$/],
  ['text', /^(?:text|character varying(?:\(\d+\))?)$/],
];
/** Connection failures, shutdown and start-up, deadlocks, and a table or column that another crawl has just created. */
const TRANSIENT_STATES = /^(?:08|57P0[1-3]|40|42P07|42701)/;
const COLUMNS_SQL = `SELECT attname, format_type(atttypid, atttypmod) AS type FROM pg_attribute
  WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped ORDER BY attnum`;
const INDEX_COLUMNS_SQL = `SELECT indexrelid::regclass::text AS index_name, attname AS column_name FROM pg_index
  JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey) WHERE indrelid = to_regclass($1)`;

export const createPostgresDriver = (url: string): Driver => ({
  connect: () => connect(url),
  isTransient: (error) =>
    NETWORK_ERROR_CODES.includes(getErrorCode(error)) ||
    TRANSIENT_STATES.test(getErrorCode(error)) ||
    // pg gives no code for a connection that has closed.
    /^Connection terminated|is not queryable$|^timeout expired$/.test(getErrorMessage(error)),
});

async function connect(connectionString: string): Promise<Connection> {
  const { Client } = await importOptionalPeer('pg', import('pg'));
  const client = new Client({ connectionString, connectionTimeoutMillis: 10_000, keepAlive: true });
  // The next query reports a connection that broke while idle.
  client.on('error', () => {});
  await client.connect().catch(async (error) => {
    await client.end();
    throw error;
  });
  const query: Connection['query'] = async (sql, parameters) => (await client.query(sql, parameters)).rows;
  return {
    beginSql: 'BEGIN',
    lockSql: 'FOR UPDATE',
    tableOptionsSql: '',
    allowsNul: false,
    formatTimestamp: (date) => date.toISOString(),
    quoteName,
    getPlaceholder: (index) => `$${index}`,
    getSqlType: ({ type }) => SQL_TYPES[type],
    getUpsertSql: getOnConflictSql,
    query,
    readColumns: async (table) =>
      (await query(COLUMNS_SQL, [quoteName(table)])).map(({ attname, type }) => ({
        name: String(attname),
        type: findColumnType(TYPE_PATTERNS, String(type)),
        declaredType: String(type),
      })),
    async changeColumnType(table, { name }, { type }) {
      const [column, sqlType] = [quoteName(name), SQL_TYPES[type]];
      await query(`ALTER TABLE ${quoteName(table)} ALTER ${column} TYPE ${sqlType} USING ${column}::${sqlType}`);
    },
    createUniqueIndex: async (...args) => void (await query(getUniqueIndexSql(...args))),
    readIndexColumns: (table) => query(INDEX_COLUMNS_SQL, [quoteName(table)]),
    dropIndex: (_table, name) => query(`DROP INDEX ${quoteName(name)}`),
    close: () => client.end(),
  };
}
