import { globSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorkspace, parseJsonLines } from './command.js';
import { links, serve, status } from './crawling.js';

/** A home page, a section index whose responder is `state.index`, and two pages that only the index links to. */
async function serveSection() {
  const state = { index: () => `<title>Docs</title>${links('/docs/a', '/docs/b')}` };
  const { url } = await serve({
    '/': `<title>Home</title><p class=price>5</p>${links('/docs/')}`,
    '/docs/': (hit, res) => state.index(hit, res),
    '/docs/a': '<title>A</title><p>First',
    '/docs/b': '<title>B</title><p>Second',
  });
  const { run, read, dir } = createWorkspace({ 'old.csv': 'name\nyesterday\n' });
  const listFiles = () => globSync('corpus/**/*.md', { cwd: dir }).sort();
  return { state, read, listFiles, crawlSite: (...flags) => run('crawl', url, ...flags) };
}

test('--field adds a value to each Markdown item, and drops no page that lacks it', async () => {
  const { crawlSite, listFiles, read } = await serveSection();
  const { stdout } = await crawlSite('--markdown', '--field', 'price=.price');
  expect(
    parseJsonLines(stdout)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['A', 'B', 'Docs', 'Home']);
  expect((await crawlSite('--field', 'price=.price', '-o', 'corpus/')).code).toBe(0);
  expect(listFiles()).toHaveLength(4);
  expect(read(listFiles().at(-1))).toContain('title: Home\nprice: "5"\n');
  expect(parseJsonLines((await crawlSite('--markdown', '--field', 'price!=.price')).stdout)).toHaveLength(1);
});

test('-O deletes no file after a failure or an error page, and logs the files that it deletes', async () => {
  const { state, crawlSite, listFiles } = await serveSection();
  const updateCorpus = async (index, ...flags) => {
    state.index = index;
    return { ...(await crawlSite('-O', 'corpus/', ...flags)), fileCount: listFiles().length };
  };
  const expectRun = (result, code, fileCount, pattern) =>
    expect(result).toMatchObject({ code, fileCount, stderr: expect.stringMatching(pattern) });
  await crawlSite('-o', 'corpus/');
  expectRun(await updateCorpus(status(404)), 3, 4, /Kept 3 files .* has failed pages/);
  expectRun(await updateCorpus(() => '<h1>Back soon</h1>'), 4, 4, /Kept 2 files .*\/docs\/ is an error page/);
  expectRun(await updateCorpus(() => links('/docs/a')), 0, 3, /Deleted 1 file .*docs\/b\.md/);
  expectRun(await updateCorpus(status(404), '--accept-changes'), 3, 1, /Deleted 2 files/);
});

test('-O does not empty a file after a run with failures and no items', async () => {
  const { state, crawlSite, read } = await serveSection();
  state.index = status(404);
  expect((await crawlSite('--only', '/docs/a', '--min-items', '0', '-O', 'old.csv')).code).toBe(3);
  expect(read('old.csv')).toBe('name\nyesterday\n');
});
