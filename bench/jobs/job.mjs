// What a measured process gets from the harness, and how it answers.
import { readFileSync } from 'node:fs';

import { CONNECTIONS } from './connections.mjs';

export { CONNECTIONS };
export const job = JSON.parse(readFileSync('job.json', 'utf8'));
export const report = (figures) => console.log(`FIGURES ${JSON.stringify(figures)}`);

/** Calls `work` with each number below `count`, 32 at a time. */
export async function inParallel(count, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, worker));
}

/** The client job: `getJson(url, id)` sends `id` as a parameter and gives the parsed body. */
export function callApi(getJson) {
  const url = `${job.origins[0]}/users`;
  return inParallel(job.requests, async (id) => {
    if (!(await getJson(url, id)).ok) throw new Error('The body was not parsed');
  });
}
