// Runs one whole process under GNU time, which counts its children too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const DEFAULT_LIMIT_SECONDS = 300;
const lastLine = (path) => readFileSync(path, 'utf8').trimEnd().split('\n').at(-1);

/** A proxy would take the requests off loopback, and NODE_OPTIONS would change what is measured. */
const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$|^NODE_OPTIONS$/i.test(name));

/**
 * Gives `{ cpu, wall, rssMb }`, with the figures that the process printed after `FIGURES` on its last line;
 * or `{ problem }`. Its output stays in `dir`.
 */
export async function measure(command, dir, env, limitSeconds = DEFAULT_LIMIT_SECONDS) {
  const [usage, stdout, stderr] = ['usage', 'stdout', 'stderr'].map((name) => join(dir, `${name}.txt`));
  const files = [openSync(stdout, 'w'), openSync(stderr, 'w')];
  const args = ['-f', '%U %S %M', '-o', usage, 'timeout', '--foreground', '-k5', limitSeconds, ...command];
  const options = { cwd: dir, env: { ...Object.fromEntries(inherited), ...env }, stdio: ['ignore', ...files] };
  const started = performance.now();
  const [code] = await once(spawn('time', args, options), 'close');
  const wall = (performance.now() - started) / 1000;
  files.forEach(closeSync);
  if (code === 124) return { problem: `still running after ${limitSeconds} s` };
  const [user, system, kilobytes] = lastLine(usage).split(' ').map(Number);
  const figures = JSON.parse(lastLine(stdout).match(/^FIGURES (.*)/)?.[1] ?? '{}');
  const cause = readFileSync(stderr, 'utf8').match(/^\w*Error\b.*/m)?.[0] ?? lastLine(stderr);
  return { cpu: user + system, wall, rssMb: kilobytes / 1024, ...figures, code, cause: cause.slice(0, 200) };
}

/** The median of each figure over several runs; for an even number of runs, the higher one. */
export function medians(runs) {
  const figures = Object.keys(runs[0]).filter((key) => typeof runs[0][key] === 'number');
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  return Object.fromEntries(figures.map((key) => [key, median(key)]));
}
