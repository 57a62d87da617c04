// Kills and freezes workers, renames their directory and their host, and restarts Redis mid-crawl. Then counts lost
// and doubled items in six appended outputs, one of which also gets another program's lines.
// node bench/durable/soak.mjs disk|redis [KILLS]
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import { openCrawl } from '@spinneret/spider';
import { startRedis } from '../../test/support/redis.ts';
import { startSite, startWorker } from './site.mjs';

const kind = process.argv[2] ?? 'disk';
const kills = Number(process.argv[3] ?? 200);
const pages = kills * 200 + 3000;
const dir = mkdtempSync(join(tmpdir(), 'spinneret-soak-'));
const redis = kind === 'redis' ? await startRedis(['--appendonly', 'yes']) : undefined;
const { server, url } = await startSite(pages, 10);
const FORMATS = ['jsonl', 'csv', 'json', 'xml', 'tsv.gz', 'json.zst'];
let project = join(dir, 'project');
let hostname = 'host';
mkdirSync(project);
const getStore = () => redis?.url ?? join(project, 'state');
const listOutputs = () => FORMATS.map((format) => join(project, `items.${format}`));
function startProjectWorker() {
  const output = listOutputs().map((path) => ({ path, append: true }));
  return startWorker(url, { store: getStore(), output, leaseMs: 1000 }, hostname);
}
const fetching = (worker) => Promise.race([once(server, 'request'), worker.ended]);

let killed = 0;
let foreignCount = 0;
for (let round = 0; round < kills; round++) {
  const worker = startProjectWorker();
  // One kill in five falls during start-up and recovery.
  await (round % 5 === 0 ? sleep(Math.random() * 500) : fetching(worker).then(() => sleep(Math.random() * 400)));
  if (worker.child.kill('SIGKILL')) killed++;
  await worker.ended;
  if (round > 2 && round % 2 === 0) {
    appendFileSync(join(project, 'items.jsonl'), '"foreign"\n');
    foreignCount++;
  }
  if (round % 3 === 1) {
    renameSync(project, join(dir, `project${round}`));
    project = join(dir, `project${round}`);
  }
  if (round % 4 === 1) hostname = `host${round % 3}`;
}

const frozen = startProjectWorker();
await fetching(frozen);
const other = startProjectWorker();
await sleep(200);
frozen.child.kill('SIGSTOP');
await sleep(2500);
frozen.child.kill('SIGCONT');
await redis?.kill();
await redis?.start();
const finished = (await Promise.all([frozen.ended, other.ended])).filter(Boolean).length;

console.log(`${kind}: ${pages} pages, ${killed} kills, ${finished} of 2 last workers finished`);
if (killed < kills || finished < 2) process.exitCode = 1;
for (const path of listOutputs()) {
  const decompress = { gz: gunzipSync, zst: zstdDecompressSync }[path.split('.').at(-1)] ?? String;
  const items =
    String(decompress(readFileSync(path)))
      .replace(/<\?xml.*?>/, '')
      .match(/\d+/g) ?? [];
  const distinct = new Set(items).size;
  console.log(`${path.split('items.').at(-1)}: ${pages - distinct} lost, ${items.length - distinct} doubled`);
  if (distinct !== pages || items.length !== pages) process.exitCode = 1;
}
const keptCount = readFileSync(join(project, 'items.jsonl'), 'utf8').split('"foreign"\n').length - 1;
console.log(`${keptCount} of ${foreignCount} foreign lines kept`);
if (keptCount !== foreignCount) process.exitCode = 1;
const crawl = await openCrawl({ store: getStore(), name: 'bench' });
for await (const { url, message } of crawl.failures()) console.log(`failed: ${url}: ${message}`);
await crawl.close();
await redis?.close();
rmSync(dir, { recursive: true });
