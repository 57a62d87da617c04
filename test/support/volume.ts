import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { needs } from './needs.js';
import { createTempDirectory } from './serve.js';

const UNSHARE_FLAGS = ['--map-root-user', '--mount'];

/** Whether this user can mount a tmpfs in a namespace. Like `needs`, it reports a skip, and throws in CI. */
export function canMountVolume(tests: string): boolean {
  if (!needs('unshare', tests) || !needs('nsenter', tests)) return false;
  if (spawnSync('unshare', [...UNSHARE_FLAGS, 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0) return true;
  if (process.env.CI) throw new Error(`User namespaces cannot mount a tmpfs, and CI must run the ${tests}`);
  process.stderr.write(`Skipping the ${tests}: user namespaces cannot mount a tmpfs\n`);
  return false;
}

/**
 * Mounts a tmpfs of `sizeKib` for the current test, in a private mount namespace. A command that starts with
 * `commandPrefix` has it at `path`, and this process at `externalPath`.
 */
export async function mountVolume(sizeKib: number) {
  const path = createTempDirectory();
  const script = `mount -t tmpfs -o size=${sizeKib}k tmpfs "$0" && echo mounted && exec cat`;
  const holder = spawn('unshare', [...UNSHARE_FLAGS, 'sh', '-c', script, path], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const flags = [`--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'];
  return {
    path,
    externalPath: `/proc/${holder.pid}/root${path}`,
    commandPrefix: ['nsenter', ...flags],
    resize: (kib: number) => void execFileSync('nsenter', [...flags, 'mount', '-o', `remount,size=${kib}k`, path]),
  };
}
