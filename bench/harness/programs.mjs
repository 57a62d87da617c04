// Finds, installs, starts and stops what the benchmark needs besides Node.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { POSTGRES, startPostgres } from '../../test/support/postgres.ts';
import { BENCH } from './paths.mjs';

/** The path of a program, or of a file named by its whole path; undefined if it is not there. */
export function find(name) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return folders.map((folder) => resolve(folder, name)).find(existsSync);
}

/** The pinned version of each npm peer. */
export const PEERS = JSON.parse(readFileSync(join(BENCH, 'peers/package.json'), 'utf8')).dependencies;

export function installPeers() {
  const cwd = join(BENCH, 'peers');
  const isInstalled = ([name, version]) => {
    const manifest = join(cwd, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  if (Object.entries(PEERS).every(isInstalled)) return;
  const flags = ['--no-package-lock', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', '--prefix', cwd, ...flags], { cwd, stdio: ['ignore', 2, 2] });
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function accepts(port) {
  const socket = connect(port, '127.0.0.1');
  const connected = await once(socket, 'connect').catch(() => false);
  socket.destroy();
  return Boolean(connected);
}

/** Runs `job` while a server listens on `port`, and waits for the server's end. */
export async function whileServing([program, ...args], port, job) {
  const server = spawn(find(program), args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const closed = once(server, 'close');
  try {
    while (!(await accepts(port))) {
      if (server.exitCode !== null) throw new Error(`${program} did not start`);
      await sleep(10);
    }
    return await job();
  } finally {
    server.kill();
    await closed;
  }
}

/** Gives `job` the URL of an empty Redis that keeps nothing on disk. */
export async function withRedis(job) {
  const port = await freePort();
  const command = ['redis-server', '--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  return whileServing(command, port, () => job(`redis://127.0.0.1:${port}`));
}

export { POSTGRES };

/** Gives `job` the URL of an empty PostgreSQL database with its default durability. */
export async function withPostgres(job) {
  const { location, close } = await startPostgres();
  return Promise.try(job, location).finally(close);
}
