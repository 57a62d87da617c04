import { userInfo } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { createConnection } from 'mysql2/promise';
import { vi } from 'vitest';
import { Application } from './application.js';
import { needs } from './needs.js';
import { findPostgres, PASSWORD, startPostgres } from './postgres.js';
import { freePort } from './redis.js';

export { PASSWORD };

const WAIT = { timeout: 60_000, interval: 100 };

/** Each database has `location` for the `output` option, `query` through a client of its own, `restart` and `close`. */
export async function startSqlite() {
  const application = new Application('sqlite');
  const location = join(application.directory, 'crawl.sqlite');
  async function query(sql) {
    using database = new DatabaseSync(location, { timeout: 5000 });
    return structuredClone(database.prepare(sql).all());
  }
  return { location, query, restart: async () => {}, close: () => application.close() };
}

export const findMariaDb = () => needs('mariadbd', 'MariaDB tests');

export async function startMariaDb() {
  const application = new Application('mariadb');
  const { directory } = application;
  const port = await freePort();
  const baseArgs = [
    '--no-defaults',
    `--datadir=${directory}/data`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=8M',
  ];
  const serverArgs = [
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    '--skip-name-resolve',
    `--socket=${directory}/socket`,
  ];
  const location = `mysql://crawler:${PASSWORD}@127.0.0.1:${port}/crawl`;
  async function query(sql) {
    const client = await createConnection(location);
    await client.query("SET sql_mode = 'ANSI_QUOTES'");
    return (await client.query(sql).finally(() => client.end()))[0];
  }
  async function start() {
    await application.startServer(
      findMariaDb(),
      [...baseArgs, ...serverArgs, `--init-file=${directory}/init.sql`],
      port,
    );
    await vi.waitFor(() => query('SELECT 1'), WAIT);
  }
  await application.initialize(async () => {
    application.writeFiles({
      'init.sql': `CREATE DATABASE IF NOT EXISTS crawl;\nGRANT ALL ON crawl.* TO crawler IDENTIFIED BY '${PASSWORD}';\n`,
    });
    await application.runCommand('mariadb-install-db', [...baseArgs, '--skip-test-db', '--skip-name-resolve']);
    await start();
  });
  return { location, query, restart: () => application.stopServers().then(start), close: () => application.close() };
}

export const DATABASES = [
  { name: 'SQLite', start: startSqlite, isInstalled: true },
  { name: 'PostgreSQL', start: startPostgres, isInstalled: Boolean(findPostgres()) },
  { name: 'MariaDB', start: startMariaDb, isInstalled: Boolean(findMariaDb()) },
];
