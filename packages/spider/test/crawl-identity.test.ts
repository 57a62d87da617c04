import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace, serveTreeSite } from './command.js';
import { createRecordingSpider, createTempDirectory } from './crawling.js';

const RULE = { name: 'page', url: '*', followLinks: false, fields: { number: 'h1' } };

/** Returns a function that runs a crawl in one store. */
function createStoreRunner() {
  const store = createTempDirectory();
  return (seeds, rule = RULE, options = {}) => {
    const { spider } = createRecordingSpider({ store, ...options });
    for (const seed of seeds) spider.seedTask(seed);
    return spider.rule(rule).wait();
  };
}

test('a store refuses other rules once finished, and other seeds or fields with a new output', async () => {
  const [site, otherSite, runCrawl] = [await serveTreeSite(3), await serveTreeSite(1), createStoreRunner()];
  await runCrawl([site.seed]);
  const output = { name: 'new', write() {} };
  await expect(runCrawl([site.seed], { ...RULE, fields: { id: 'h1' } }, { output })).rejects.toThrow(
    'other fields (number)',
  );
  await expect(runCrawl([site.seed], { ...RULE, each: 'li' })).rejects.toThrow('finished with other rules');
  await expect(runCrawl([otherSite.seed], RULE, { output })).rejects.toThrow('with other seeds');
  expect(otherSite.hits).toEqual([]);
  expect(await runCrawl([otherSite.seed], RULE, { mode: 'fresh' })).toMatchObject({ total: { items: 1 } });
});

test('a store accepts another site, corrected rules for pending pages, and anything with acceptChanges', async () => {
  const [site, otherSite, runCrawl] = [await serveTreeSite(3), await serveTreeSite(1), createStoreRunner()];
  const corrected = { ...RULE, fields: { number: 'body > h1' } };
  await runCrawl(site.urls.slice(0, 2), RULE, { maxRequests: 1 });
  await runCrawl(site.urls.slice(0, 2), corrected);
  await runCrawl([site.urls[2]], corrected);
  await runCrawl([otherSite.seed]);
  expect(await runCrawl([otherSite.seed], corrected, { acceptChanges: true })).toMatchObject({
    ok: true,
    total: { items: 4 },
  });
});

test('the command names its flags, and exports nothing of a different crawl', async () => {
  const { seed } = await serveTreeSite(1);
  const { run, dir } = createWorkspace();
  const crawlSite = (...flags) => run('crawl', seed, '--store', 'state', ...flags);
  await crawlSite();
  expect((await crawlSite()).stderr).toContain('--mode fresh or --mode incremental');
  const result = await crawlSite('--field', 'name=h1', '-o', 'other.csv');
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('Use another --store or --name') });
  expect(existsSync(join(dir, 'other.csv'))).toBe(false);
});
