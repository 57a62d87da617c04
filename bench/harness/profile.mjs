// Node's CPU profiler, and a first look at what it wrote.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { OUT } from './paths.mjs';

const TOP = 25;

function printTop(path) {
  const { nodes, samples } = JSON.parse(readFileSync(path, 'utf8'));
  const place = ({ functionName, url, lineNumber }) =>
    `${functionName || '(anonymous)'} ${url && `${url.split(/node_modules\/|packages\//).at(-1)}:${lineNumber + 1}`}`;
  const places = new Map(nodes.map((node) => [node.id, place(node.callFrame)]));
  const counts = new Map();
  for (const id of samples) counts.set(places.get(id), (counts.get(places.get(id)) ?? 0) + 1);
  console.error(path);
  for (const [name, count] of [...counts].sort((a, b) => b[1] - a[1]).slice(0, TOP)) {
    console.error(`${((100 * count) / samples.length).toFixed(1).padStart(6)}% ${name}`);
  }
}

/** Gives `run` the Node command with profiling on, then prints the functions with the most time of their own. */
export async function profiled(name, [node, ...args], run) {
  const dir = join(OUT, 'profiles', name);
  rmSync(dir, { recursive: true, force: true });
  const result = await run([node, '--cpu-prof', `--cpu-prof-dir=${dir}`, ...args]);
  for (const file of readdirSync(dir)) printTop(join(dir, file));
  return result;
}
