// The benchmark loads this file without Vitest, so its imports name the .ts files.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, globSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Application } from './application.ts';
import { needs } from './needs.ts';
import { freePort } from './redis.ts';

export const PASSWORD = 'loom-and-shuttle';
export const POSTGRES = globSync('/usr/lib/postgresql/*/bin/postgres').at(-1) ?? 'postgres';
const READY_TIMEOUT_MS = 60_000;

export const findPostgres = () => needs(POSTGRES, 'PostgreSQL tests');

/** Starts an empty PostgreSQL server with its default durability. The caller must `close` it. */
export async function startPostgres() {
  const application = new Application('postgres');
  const binDirectory = dirname(findPostgres());
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const asUser = userInfo().uid === 0 ? ['setpriv', '--reuid=nobody', '--regid=nogroup', '--clear-groups'] : ['env'];
  const createCommand = (name, ...args) => [
    asUser[0],
    [...asUser.slice(1), join(binDirectory, name), '-D', 'data', ...args],
  ];
  const location = `postgres://crawler:${PASSWORD}@127.0.0.1:${port}/postgres`;
  async function query(sql) {
    const isSelect = /^select/i.test(sql);
    const command = isSelect ? `SELECT coalesce(json_agg(result), '[]') FROM (${sql}) result` : sql;
    const options = { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 };
    const output = execFileSync(join(binDirectory, 'psql'), [location, '-XAtc', command], options);
    return isSelect ? JSON.parse(output) : [];
  }
  async function start() {
    await application.startServer(...createCommand('postgres', '-h', '127.0.0.1', '-p', `${port}`, '-k', ''), port);
    const deadline = Date.now() + READY_TIMEOUT_MS;
    while (spawnSync(join(binDirectory, 'pg_isready'), ['-d', location]).status !== 0) {
      if (Date.now() > deadline) throw new Error(`PostgreSQL was not ready after ${READY_TIMEOUT_MS} ms`);
      await sleep(50);
    }
  }
  await application.initialize(async () => {
    chmodSync(application.directory, 0o777);
    application.writeFiles({ password: PASSWORD });
    const flags = ['--no-sync', '--no-locale', '-EUTF8', '-Ucrawler', '-Ascram-sha-256', '--pwfile=password'];
    await application.runCommand(...createCommand('initdb', ...flags));
    await start();
  });
  // SIGQUIT ends the server's child processes too, without a checkpoint.
  const stop = () => application.stopServers('SIGQUIT');
  return { location, query, restart: () => stop().then(start), close: () => stop().then(() => application.close()) };
}
