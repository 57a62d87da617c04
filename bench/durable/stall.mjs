// Three workers share a store, an output and an archive, and one of them is killed and replaced about once a second.
// Prints the longest times in which the site got no request.
// node bench/durable/stall.mjs disk|redis [KILLS]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from '../../test/support/redis.ts';
import { startSite, startWorker } from './site.mjs';

const MAX_PAUSE_MS = 5000;
const killCount = Number(process.argv[3] ?? 20);
const pageCount = killCount * 600;
const directory = mkdtempSync(join(tmpdir(), 'spinneret-stall-'));
const redis = process.argv[2] === 'redis' ? await startRedis() : undefined;
const { server, url } = await startSite(pageCount, 10);
const output = join(directory, 'items.jsonl');
const options = { store: redis?.url ?? join(directory, 'state'), output, warc: join(directory, 'crawl.warc.gz') };

const requestTimes = [];
server.on('request', () => requestTimes.push(performance.now()));
const workers = Array.from({ length: 3 }, () => startWorker(url, options));
for (let round = 0; round < killCount; round++) {
  await sleep(500 + Math.random() * 1000);
  const index = Math.floor(Math.random() * workers.length);
  workers[index].child.kill('SIGKILL');
  await workers[index].ended;
  workers[index] = startWorker(url, options);
}
const reports = await Promise.all(workers.map(({ ended }) => ended));

const pausesMs = requestTimes.slice(1).map((time, index) => Math.round(time - requestTimes[index]));
const longestMs = pausesMs.sort((a, b) => b - a).slice(0, 5);
const lines = readFileSync(output, 'utf8').match(/.+/g);
const distinctCount = new Set(lines).size;
const seconds = ((requestTimes.at(-1) - requestTimes[0]) / 1000).toFixed(1);
console.log(`${pageCount} pages in ${seconds} s; longest pauses: ${longestMs.join(', ')} ms`);
console.log(`${pageCount - distinctCount} lost, ${lines.length - distinctCount} doubled`);
const isExact = distinctCount === pageCount && lines.length === pageCount;
if (!isExact || longestMs[0] > MAX_PAUSE_MS || !reports.every(Boolean)) process.exitCode = 1;
await redis?.close();
rmSync(directory, { recursive: true });
