// A crawl of 2 KB pages with and without withWarc, alternately. Prints the median of each, and their ratio.
// node bench/durable/warc.mjs [PAGES] [ROUNDS]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSite, startWorker } from './site.mjs';

const [pageCount = 20_000, roundCount = 5] = process.argv.slice(2).map(Number);
const directory = mkdtempSync(join(tmpdir(), 'spinneret-warc-'));
const warc = join(directory, 'crawl.warc.gz');
const { url } = await startSite(pageCount);
const reports = { plain: [], warc: [] };
for (let round = 0; round < roundCount; round++) {
  rmSync(warc, { force: true });
  reports.plain.push(await startWorker(url, {}).ended);
  reports.warc.push(await startWorker(url, { warc }).ended);
}

const getMedian = (runs, figure) => runs.map((run) => run[figure]).sort((a, b) => a - b)[runs.length >> 1];
for (const figure of ['perSecond', 'cpuMicrosPerPage']) {
  const [plain, archived] = [getMedian(reports.plain, figure), getMedian(reports.warc, figure)];
  console.log(`${figure}: ${plain} plain, ${archived} with withWarc, ratio ${(archived / plain).toFixed(2)}`);
}
console.log(`archive: ${Math.round(statSync(warc).size / pageCount)} bytes a page`);
rmSync(directory, { recursive: true });
