import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { createRecordingSpider, createTempDirectory, links, range, serve } from './crawling.js';
import { writeItems } from './table-outputs.js';

async function createMonitor() {
  const paths = range(8, (id) => `/p/${id}`);
  const pages = {
    '/robots.txt': '',
    '/': links(...paths),
    ...Object.fromEntries(paths.map((path) => [path, `<h1>${path}</h1>`])),
  };
  const [site, store] = [await serve(pages), createTempDirectory()];
  async function runPass(options = {}) {
    const { spider, items } = createRecordingSpider({ store, mode: 'changes', itemKey: 'sku', ...options });
    spider.rules([
      { name: 'list', url: ['/', '/more'] },
      { name: 'product', url: '/p/*', fields: { sku: 'h1' } },
    ]);
    await spider.seedTask(site.url).wait();
    return items.map(({ change, key }) => `${change} ${key}`);
  }
  return { pages, paths, runPass };
}

test('an item whose page robots.txt or maxDepth now skips is kept, until its link is gone', async () => {
  const { pages, paths, runPass } = await createMonitor();
  expect(await runPass({ maxDepth: 1 })).toHaveLength(8);
  pages['/robots.txt'] = 'User-agent: *\nDisallow: /p/0';
  pages['/'] = links(...paths.slice(0, 7), '/more');
  pages['/more'] = links('/p/7', '/p/1');
  pages['/p/1'] = '<h1>renamed</h1>';
  expect(await runPass({ maxDepth: 1 })).toEqual(['added renamed', 'removed /p/1']);
  pages['/'] = links(...paths.slice(1, 7));
  expect((await runPass({ maxDepth: 1 })).sort()).toEqual(['removed /p/0', 'removed /p/7']);
});

test('a mirror that is added later with overwrite loses its old rows', async () => {
  const { runPass } = await createMonitor();
  const output = { path: join(createTempDirectory(), 'shop.sqlite'), key: 'sku', overwrite: true };
  await writeItems(output, [{ sku: 'old' }]);
  await runPass();
  await runPass({ output });
  using database = new DatabaseSync(output.path);
  expect(
    database
      .prepare('SELECT sku FROM items ORDER BY sku')
      .all()
      .map(({ sku }) => sku),
  ).toEqual(range(8, (id) => `/p/${id}`));
});

test('different items with one key on different pages are a warning in every pass', async () => {
  const site = await serve({
    '/': links('/a', '/b', '/c'),
    '/a': '<h1>A</h1>',
    '/b': '<h1>B</h1>',
    '/c': '<h1>C</h1>',
  });
  const store = createTempDirectory();
  for (const added of [1, 0]) {
    const { spider } = createRecordingSpider({ store, mode: 'changes', itemKey: 'sku' });
    spider.onHTML('h1', (ctx, heading) => ctx.addItem({ sku: 'same', name: heading.text() }));
    const { changes, health } = await spider
      .onResp((ctx) => ctx.followLinks())
      .seedTask(site.url)
      .wait();
    expect(changes).toMatchObject({ added, changed: 0, removed: 0 });
    expect(health.warnings).toEqual([
      { code: 'DUPLICATE_KEYS', message: expect.stringMatching(/^2 items .* another page/) },
    ]);
  }
});
