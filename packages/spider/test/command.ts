import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.js';

export const BIN = fileURLToPath(new URL('../bin/spinneret.js', import.meta.url));

/** Keeps the command's compile cache out of each workspace, and shares it between tests. */
const NODE_COMPILE_CACHE = join(tmpdir(), 'node-compile-cache');

export const waitUntil = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
export const parseJsonLines = (text) => (text.match(/.+/g) ?? []).map((line) => JSON.parse(line));

/** An empty directory, with no node_modules above it, in which to run the command after `commandPrefix`. */
export function createWorkspace(files = {}, { commandPrefix = [], env = {} } = {}) {
  const dir = createTempDirectory();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  function start(...words) {
    const [program, ...args] = [...commandPrefix, process.execPath, BIN, ...words];
    const child = spawn(program, args, {
      cwd: dir,
      env: { ...process.env, TMPDIR: dir, NODE_COMPILE_CACHE, ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const seen = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => {
        seen[name] += text;
      });
    return { child, seen, done: once(child, 'close').then(([code]) => ({ ...seen, code })) };
  }
  function pipe(input, ...words) {
    const { child, done } = start(...words);
    child.stdin.on('error', () => {}).end(input);
    return done;
  }
  const run = (...words) => pipe('', ...words);
  return { dir, start, pipe, run, read: (name) => readFileSync(join(dir, name), 'utf8') };
}

/** Pages /0 to /size-1, linked as a tree. Those from `heldFrom` on are answered only after `release()`. */
export async function serveTreeSite(size, heldFrom = size) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const pages = Array.from({ length: size }, (_, n) => {
    const links = [1, 2, 3].map((step) => n * 3 + step).filter((child) => child < size);
    const html = `<title>Page ${n}</title><h1>${n}</h1>${links.map((to) => `<li><a href="/${to}">To ${to}</a>`).join('')}`;
    return [`/${n}`, n < heldFrom ? html : () => released.then(() => html)];
  });
  const site = await serve(Object.fromEntries(pages));
  const holding = () => waitUntil(() => site.paths().some((path) => path.slice(1) >= heldFrom) || Promise.reject());
  return { ...site, seed: `${site.url}/0`, urls: pages.map(([path]) => site.url + path).sort(), release, holding };
}

export const parseUrls = (text) =>
  parseJsonLines(text)
    .map(({ url }) => url)
    .sort();
