import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { DATABASES } from '../../../test/support/databases.js';
import { hasSeaweedFs, startS3 } from '../../../test/support/s3.js';
import { hasLibreOffice, queryDuckDb, readSpreadsheet } from '../../../test/support/table-readers.js';
import { createWorkspace, parseJsonLines, serveTreeSite, waitUntil } from './command.js';
import { createItems, writeItems } from './table-outputs.js';

const PAGE_COUNT = 160;
const ITEMS_PER_PAGE = 25;

const createScript = (seed, output) => `import { createSpider } from '@spinneret/spider';
  const spider = createSpider({ store: 'state', output: ${JSON.stringify(output)} }).seedTask('${seed}');
  export default spider.onResp((ctx) => {
    const page = Number(ctx.resp.html()('h1').text());
    // The columns change during the crawl, so that a kill can interrupt that too.
    const late = { size: page < 50 ? page : page < 100 ? page + 0.5 : 'large', ['key' + (page >> 5)]: page };
    for (let index = 0; index < ${ITEMS_PER_PAGE}; index++) ctx.addItem({ id: page * ${ITEMS_PER_PAGE} + index, ...late });
    ctx.followLinks();
  });`;

/** Kills two workers at seeded random moments, lets two more finish, and expects each item once in `readRows`. */
async function expectExactlyOnce(output, readRows, disrupt = async () => {}) {
  const site = await serveTreeSite(PAGE_COUNT);
  const { start, dir } = createWorkspace({ 'spider.mjs': createScript(site.seed, output) });
  const startWorkers = () => [1, 2].map(() => start('run', 'spider.mjs', '--delay', '10ms'));
  const waitForPages = (count) => waitUntil(() => expect(new Set(site.paths()).size).toBeGreaterThan(count));
  const delays = await fc.sample(fc.noBias(fc.nat(100)), { seed: 16, numRuns: 6 });
  for (const pageCount of [30, 70, 110]) {
    const workers = startWorkers();
    await waitForPages(pageCount);
    for (const { child } of workers) await sleep(delays.pop()).then(() => child.kill('SIGKILL'));
    await Promise.all(workers.map(({ done }) => done));
  }
  const workers = startWorkers();
  await waitForPages(140);
  await disrupt();
  for (const { code, stderr } of await Promise.all(workers.map(({ done }) => done))) expect(code, stderr).toBe(0);
  const ids = (await readRows(join(dir, output.path ?? ''))).map(({ id }) => Number(id));
  expect(ids.sort((a, b) => a - b)).toEqual(createItems(PAGE_COUNT * ITEMS_PER_PAGE, (id) => id));
}

describe('each item arrives exactly once', { timeout: 180_000 }, () => {
  test.each(DATABASES.filter(({ isInstalled }) => isInstalled))('$name, also across its restart', async ({ start }) => {
    const { location, query, restart, close } = await start();
    await expectExactlyOnce(location, () => query('SELECT id FROM items'), restart).finally(close);
  });

  test.each([
    ['items.jsonl.gz', (path) => parseJsonLines(String(gunzipSync(readFileSync(path))))],
    ['items.tsv', (path) => parse(readFileSync(path), { columns: true, bom: true, delimiter: '\t' })],
    ['items.parquet', (path) => queryDuckDb(`SELECT id FROM '${path}'`)],
    ...(hasLibreOffice() ? [['items.xlsx', readSpreadsheet]] : []),
  ])('%s', (path, readRows) => expectExactlyOnce({ path }, readRows));
});

describe.runIf(hasSeaweedFs())('S3', { timeout: 180_000 }, () => {
  let s3;
  beforeAll(async () => {
    s3 = await startS3();
    return s3.close;
  }, 120_000);

  test('each item arrives exactly once, in numbered parts', async () => {
    await expectExactlyOnce({ url: 's3://crawl/killed/items.jsonl.gz', partBytes: 10_000 }, async () => {
      const parts = await s3.readObjects('killed/');
      expect(parts.slice(0, 2).map(([key]) => key)).toEqual([
        'killed/items-00001.jsonl.gz',
        'killed/items-00002.jsonl.gz',
      ]);
      return parts.flatMap(([, bytes]) => parseJsonLines(String(gunzipSync(bytes))));
    });
  });

  test('the parts of an earlier crawl need append or overwrite', async () => {
    const url = 's3://crawl/nightly/items.csv.zst';
    const readParts = async () =>
      (await s3.readObjects('nightly/')).map(([, bytes]) => parse(zstdDecompressSync(bytes)));
    await writeItems(url, [{ a: 1 }, { b: 2 }]);
    await expect(writeItems(url, [{ a: 3 }])).rejects.toThrow(/already has content/);
    await writeItems({ url, append: true }, [{ a: 3 }]);
    expect(await readParts()).toEqual([
      [
        ['a', 'b'],
        ['1', ''],
        ['', '2'],
      ],
      [['a'], ['3']],
    ]);
    await writeItems({ url, overwrite: true }, [{ a: 4 }]);
    expect(await readParts()).toEqual([[['a'], ['4']]]);
  });

  test('a missing bucket is named', async () => {
    await expect(writeItems('s3://absent/items.jsonl', [{ a: 1 }])).rejects.toThrow(/s3:\/\/absent.*NoSuchBucket/);
  });
});
