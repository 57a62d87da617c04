import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/**
 * A redis-server of our own on a free loopback port. `settings` gives further arguments; `prepare` may put files
 * in its directory first. REDIS_SERVER names another program, such as valkey-server. The caller must `close` it.
 */
export async function startRedis(
  settings: string[] | ((port: number) => string[]) = [],
  prepare?: (dir: string) => void,
) {
  const dir = mkdtempSync(join(tmpdir(), 'spinneret-redis-'));
  const port = await freePort();
  const base = ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', dir, '--save', ''];
  const args = [...base, ...(Array.isArray(settings) ? settings : settings(port))];
  let child: ChildProcess;

  function start(): Promise<void> {
    child = spawn(process.env.REDIS_SERVER ?? 'redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
    let log = '';
    return new Promise((resolve, reject) => {
      child.once('error', reject).once('exit', () => reject(new Error(`redis-server ended:\n${log}`)));
      child.stdout?.on('data', (chunk) => {
        log += chunk;
        if (/ready to accept connections/i.test(log)) resolve();
      });
    });
  }

  async function kill(): Promise<void> {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  }

  prepare?.(dir);
  await start();
  return {
    port,
    dir,
    url: `redis://127.0.0.1:${port}`,
    /** Ends it with SIGKILL; `start` brings it back on the same port and directory. */
    kill,
    start,
    cli: (...command: string[]) =>
      execFileSync('redis-cli', ['-p', `${port}`, ...command], { encoding: 'utf8' }).trim(),
    async close() {
      await kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** A relay to a loopback port that fails as networks do. The caller must `close` it. */
export async function startRelay(port: number) {
  const sockets = new Set<Socket>();
  let down = false;
  let repliesToLose = 0;
  const server = createServer((client) => {
    if (down) return void client.resetAndDestroy();
    const upstream = connect(port, '127.0.0.1');
    let ranScript = false;
    for (const socket of [client, upstream]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {});
      socket.on('close', () => {
        sockets.delete(socket);
        client.destroy();
        upstream.destroy();
      });
    }
    client.on('data', (chunk) => {
      ranScript ||= chunk.includes('evalsha');
      upstream.write(chunk);
    });
    upstream.on('data', (chunk) => {
      if (ranScript && repliesToLose-- > 0) client.destroy();
      else client.write(chunk);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function cut(): void {
    down = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: `redis://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    mend() {
      down = false;
    },
    /** Lets the next scripts run, and drops the connection in place of their replies. */
    loseReplies(count: number) {
      repliesToLose = count;
    },
    close() {
      cut();
      server.close();
    },
  };
}
