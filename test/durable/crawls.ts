import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { serve } from '../support/serve.js';

export const numbers = (count) => Array.from({ length: count }, (_, index) => index);

/** Pages /0 to /count-1, each linking to ten more. `before` may delay an answer. */
export function serveNumberedSite(count, before = (_page, _res) => undefined) {
  return serve(async (hit, res) => {
    const page = Number(hit.url.slice(1));
    if (Number.isNaN(page)) return res.writeHead(404).end();
    await before(page, res);
    const children = numbers(10).map((index) => page * 10 + index + 1);
    const links = children.filter((next) => next < count).map((next) => `<a href="/${next}">next</a>`);
    return `<title>${page}</title>${links.join('')}`;
  });
}

export function startWorker(site, options) {
  const args = [join(import.meta.dirname, 'worker.mjs'), `${site.url}/0`, JSON.stringify(options)];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, ended: once(child, 'exit').then(([code, signal]) => code ?? signal) };
}

/** The page numbers in an output file of any format, sorted. */
export function readPageNumbers(path) {
  const text = readFileSync(path, 'utf8').replace(/<\?xml.*?>/, '');
  return (text.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
}
