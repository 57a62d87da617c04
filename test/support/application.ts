import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const START_TIMEOUT_MS = 90_000;

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  const isConnected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return isConnected;
}

/** The temporary directory and the server processes of one real application. The caller must `close` it. */
export class Application {
  readonly directory: string;
  readonly #servers: ChildProcess[] = [];

  constructor(name: string) {
    this.directory = mkdtempSync(join(tmpdir(), `spinneret-${name}-`));
  }

  /** Writes each of `files`, keyed by its path relative to the directory. */
  writeFiles(files: Record<string, string>): void {
    for (const [relativePath, content] of Object.entries(files)) {
      const path = join(this.directory, relativePath);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }

  async runCommand(program: string, args: string[]): Promise<void> {
    await promisify(execFile)(program, args, { cwd: this.directory });
  }

  /** Spawns `program`, and resolves once it accepts connections on the loopback `port`. */
  async startServer(program: string, args: string[], port: number): Promise<void> {
    const server = spawn(program, args, { cwd: this.directory, stdio: ['ignore', 'ignore', 'pipe'] });
    this.#servers.push(server);
    let log = '';
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
    });
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await isListening(port))) {
      if (server.exitCode !== null || Date.now() > deadline) throw new Error(`${program} did not start:\n${log}`);
      await sleep(50);
    }
  }

  /** Runs `setUp`, and closes the application if it throws. */
  async initialize(setUp: () => Promise<void>): Promise<void> {
    try {
      await setUp();
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Ends every server with `signal`, and keeps the directory. */
  async stopServers(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    for (const server of this.#servers.splice(0)) if (server.kill(signal)) await once(server, 'exit');
  }

  async close(): Promise<void> {
    await this.stopServers();
    rmSync(this.directory, { recursive: true, force: true });
  }
}
