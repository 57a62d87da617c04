import { withBrowser } from '@spinneret/spider';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createWorkspace, parseJsonLines } from './command.js';
import { createRecordingSpider, serve } from './crawling.js';

const range = (length) => Array.from({ length }, (_, index) => index);

/** A list that fetches ten more rows whenever its sentinel becomes visible. */
function serveEndlessList({ rowCount = 80, listStyle = '', footerHeight = 0, delayMs = 0 } = {}) {
  const page = `<!doctype html><style>li { height: 100px }</style>
    <div style="${listStyle}"><ul></ul><p id=sentinel>Loading</p></div><footer style="height: ${footerHeight}px"></footer>
    <script>
      let offset = 0, isLoading = false;
      fetch('/config');
      new IntersectionObserver(async ([entry]) => {
        if (!entry.isIntersecting || isLoading || offset >= ${rowCount}) return;
        isLoading = true;
        await new Promise((resolve) => setTimeout(resolve, ${delayMs}));
        const { rows } = await (await fetch('/api/' + offset)).json();
        document.querySelector('ul').insertAdjacentHTML('beforeend', rows.map(({ id }) => '<li>' + id).join(''));
        offset += 10;
        isLoading = false;
      }).observe(sentinel);
    </script>`;
  const respondWithJson = (value) => (_hit, res) =>
    void res.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  const batches = range(rowCount / 10).map((batch) => [
    `/api/${batch * 10}`,
    respondWithJson({ rows: range(10).map((index) => ({ id: batch * 10 + index })) }),
  ]);
  return serve({ '/': page, '/config': respondWithJson({ rows: [{ id: 'config' }] }), ...Object.fromEntries(batches) });
}

async function crawlRows(site, options) {
  const { spider, items } = createRecordingSpider();
  spider.use(withBrowser(options)).onHTML('li', (ctx, row) => ctx.addItem(Number(row.text())));
  return { items, stats: await spider.seedTask(site.url).wait() };
}

describe.runIf(needs('chromium', 'browser tests'))('scroll and capture', { timeout: 120_000 }, () => {
  test.each([
    ['the window', { rowCount: 80 }],
    ['a scrollable element', { rowCount: 30, listStyle: 'height: 400px; overflow: auto' }],
    ['a window with a tall footer and a slow loader', { rowCount: 30, footerHeight: 4000, delayMs: 300 }],
  ])('scroll loads every row in %s', async (_name, layout) => {
    const { items, stats } = await crawlRows(await serveEndlessList(layout), { scroll: true });
    expect(items).toEqual(range(layout.rowCount));
    expect(stats.counters['browser.scrollLimit']).toBeUndefined();
  });

  test('a list that outgrows the limit is counted', async () => {
    const { items, stats } = await crawlRows(await serveEndlessList({ rowCount: 500 }), { scroll: 2 });
    expect(items.length).toBeGreaterThanOrEqual(30);
    expect(items.length).toBeLessThan(100);
    expect(stats.counters['browser.scrollLimit']).toBe(1);
  });

  test('capture runs the shared hooks on the matching responses, without fetching them again', async () => {
    const site = await serveEndlessList({ rowCount: 20 });
    const { spider, items } = createRecordingSpider();
    spider.use(withBrowser({ scroll: true, capture: '/api/**' }));
    spider.onJSON('$.rows[*].id', (ctx, id) => ctx.addItem([new URL(ctx.resp.url).pathname, id]));
    await spider.seedTask(site.url).wait();
    expect(items).toEqual(range(20).map((id) => [`/api/${id - (id % 10)}`, id]));
    expect(site.paths().filter((path) => path.startsWith('/api/'))).toEqual(['/api/0', '/api/10']);
  });

  test('the flags read rows from the captured responses', async () => {
    const site = await serveEndlessList({ rowCount: 20 });
    const { run } = createWorkspace();
    const flags = ['--scroll', '--capture-url', '/api/**'];
    const crawled = await run('crawl', site.url, ...flags, '--each', '$.rows[*]');
    expect(parseJsonLines(crawled.stdout), crawled.stderr).toEqual(range(20).map((id) => ({ id })));
    const printed = await run('get', site.url, ...flags, '--json-path', '$.rows[*].id');
    expect(parseJsonLines(printed.stdout)).toEqual(range(20));
  });
});
