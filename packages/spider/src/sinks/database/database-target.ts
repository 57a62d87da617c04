import { resolve } from 'node:path';
import { createUsageError } from '../../model/errors.js';
import type { BatchSink } from '../contract.js';
import { resolveRealPath } from '../paths.js';
import { DatabaseSink } from './database-sink.js';
import type { Driver } from './dialect.js';

/** A table to write items to. */
export interface TableOptions {
  /** Default `items`. */
  table?: string;
  /** The item key, or keys, by which a row is updated instead of added. */
  key?: string | readonly string[];
  /** Deletes the table's rows, in the transaction that writes the crawl's first. */
  overwrite?: boolean;
}

const DRIVERS = {
  sqlite: async (path) => (await import('./sqlite.js')).createSqliteDriver(path),
  postgres: async (url) => (await import('./postgres.js')).createPostgresDriver(url),
  mysql: async (url) => (await import('./mysql.js')).createMysqlDriver(url),
} satisfies Record<string, (location: string) => Promise<Driver>>;

export type DatabaseKind = keyof typeof DRIVERS;

/** Returns `url` without its credentials and its query, which may also hold a password. */
export function describeDatabaseUrl(url: string): string {
  const parsed = URL.parse(url);
  // With a raw / ? or # in the password, part of it would be parsed as the host and be logged.
  if (
    !parsed ||
    `${parsed.pathname}${parsed.hash}`.includes('@') ||
    (!parsed.username && parsed.search.includes('@'))
  ) {
    throw createUsageError(
      'A database URL has the form scheme://user:password@host:port/database, with the password percent-encoded',
    );
  }
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

export function createDatabaseSink(kind: DatabaseKind, location: string, options: TableOptions): BatchSink {
  const { table = 'items', key = [], overwrite = false } = options;
  if (Buffer.byteLength(table) > 63 || /^_spinneret/i.test(table)) {
    throw createUsageError(`\`table\` must be at most 63 bytes and not start with _spinneret; got "${table}"`);
  }
  const isLocal = kind === 'sqlite';
  const address = isLocal ? resolveRealPath(resolve(location)) : location;
  return new DatabaseSink({
    location: isLocal ? address : describeDatabaseUrl(address),
    isLocal,
    table,
    uniqueKeys: [key].flat(),
    overwrite,
    loadDriver: () => DRIVERS[kind](address),
  });
}
