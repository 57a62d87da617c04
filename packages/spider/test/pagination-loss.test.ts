import { expect, test } from 'vitest';
import { createWorkspace } from './command.js';
import { createRecordingSpider, range, serve } from './crawling.js';

const ROWS = range(12, (id) => ({ id, isEven: id % 2 === 0 }));
const CURSOR = { param: 'cursor', value: '$.next' };
const getRows = (offset) => (offset < 0 ? [] : ROWS.slice(offset, offset + 4));

/** Serves what `respond` returns for the numeric query parameters: a string as HTML, and anything else as JSON. */
const serveList = (respond) =>
  serve(({ url }, res) => {
    if (url === '/robots.txt') return '';
    const entries = new URL(url, 'http://localhost').searchParams.entries();
    const body = respond(Object.fromEntries(entries.map(([name, value]) => [name, Number(value)])), url);
    if (typeof body === 'string') return body;
    res.setHeader('content-type', 'application/json').end(JSON.stringify(body));
  });

async function crawlList(respond, rule, path = '/list') {
  const { spider, items, errors } = createRecordingSpider({ retries: 1 });
  spider.rule({ name: 'list', url: '*', followLinks: false, each: '$.data[*]', ...rule });
  const { ok, health } = await spider.seedTask((await serveList(respond)).url + path).wait();
  const messages = [...errors.map(([, error]) => error), ...health.problems].map(({ message }) => message);
  return { ok, itemCount: items.length, messages, warningCount: health.warnings.length };
}

const expectLoss = (result, itemCount, pattern) =>
  expect(result).toMatchObject({ ok: false, itemCount, messages: [expect.stringMatching(pattern)] });

const respondByCursor = (secondPage) => (query) => (query.cursor ? secondPage : { data: getRows(0), next: '4' });
const HTML_RULE = { each: '.book', fields: { id: '.' }, next: 'auto' };
const FIRST_HTML_PAGE =
  '<title>Books, page 1</title><p class=book><a href=/book/1>1</a></p><a href="/list?page=2">Next »</a>';
const respondByLink = (secondPage) => (query) => (query.page ? secondPage : FIRST_HTML_PAGE);

test.each([
  { error: 'quota exceeded' },
  { data: null, errors: [{ message: 'denied' }] },
  { data: [], success: false },
  { Note: 'Thank you for using our API' },
])('an announced JSON page %j fails', async (body) => {
  expectLoss(await crawlList(respondByCursor(body), { next: CURSOR }), 4, /is an error page with no rows: \{/);
});

test.each([{ data: [], next: null }, { next: null, error: null, errors: [] }, {}, { message: 'No more results' }])(
  'an announced JSON page %j ends the list',
  async (body) => {
    expect(await crawlList(respondByCursor(body), { next: CURSOR })).toMatchObject({ ok: true, itemCount: 4 });
  },
);

test.each([
  '<title>Sorry</title><h1>Back soon</h1>',
  '<title>Hoppla</title><h1>Gleich wieder da</h1><a href=/>Start</a>',
  '<title>Books</title><h1>We are down for maintenance</h1>',
])('an announced HTML page %j fails', async (body) => {
  expectLoss(await crawlList(respondByLink(body), HTML_RULE), 1, /is an error page with no rows/);
});

test.each([
  '<title>Books, page 2</title><ul></ul>',
  '<title>Search</title><p>No results</p>',
  '<title>Leer</title><a href="/list">«</a>',
])('an announced HTML page %j ends the list', async (body) => {
  expect(await crawlList(respondByLink(body), HTML_RULE)).toMatchObject({ ok: true, itemCount: 1 });
});

test('an error page is retried', async () => {
  const bodies = [{ data: getRows(0), next: '4' }, { error: 'busy' }, { data: getRows(4), next: null }];
  expect(await crawlList(() => bodies.shift(), { next: CURSOR })).toMatchObject({ ok: true, itemCount: 8 });
});

test('the command fails an error page in a list whose rows --only excludes', async () => {
  const respond = respondByLink('<title>Sorry</title><h1>Back soon</h1>');
  const { url } = await serveList((query, path) => (path === '/book/1' ? '<h1>One</h1>' : respond(query)));
  const flags = ['--next', 'auto', '--only', '/book/*', '--field', 'name=h1', '--retries', '0'];
  const result = await createWorkspace().run('crawl', `${url}/list`, ...flags);
  expect(result).toMatchObject({ code: 3, stdout: '{"name":"One"}\n', stderr: expect.stringContaining('Back soon') });
});

test('under a counter, an error is a failure before the declared total and the end of the list after it', async () => {
  const respondUntil = (lastPage) => (query) => {
    const { page = 1 } = query;
    return page > lastPage ? { error: 'invalid page' } : { data: getRows(page * 4 - 4), total: 12 };
  };
  expectLoss(await crawlList(respondUntil(2), { next: { param: 'page' } }), 8, /invalid page/);
  expect(await crawlList(respondUntil(3), { next: { param: 'page' } })).toMatchObject({ ok: true, itemCount: 12 });
});

const respondByCounter =
  (total) =>
  ({ page = 0, offset = page * 4 }) => ({ data: getRows(offset), total });

test.each([
  [{ param: 'page' }, 12, 8, /gave 8 rows, but .* declares a total of 12. If its first page is 0, set start: 0/],
  [{ param: 'offset', start: 0, step: 5 }, 12, 10, /gave 10 rows, .* set start: 0 and step: 4/],
  [{ param: 'offset', step: 4 }, 12, 11, /gave 11 rows/],
  [{ param: 'offset' }, 12, 38, /repeated rows of the previous page .* step: 4/],
  [{ param: 'offset' }, undefined, 38, /repeated rows of the previous page/],
  [{ param: 'offset', start: 0, step: 5 }, undefined, 10, /skips rows of .* with step 5/],
])('next %j with the total %s is a problem', async (next, total, itemCount, pattern) => {
  expectLoss(await crawlList(respondByCounter(total), { next }), itemCount, pattern);
});

test.each([
  [{ next: { param: 'page', start: 0 } }, '/list', 12],
  [{ next: { param: 'offset', start: 0, step: 4 } }, '/list', 12],
  [{ next: { param: 'page', start: 0, max: 1 } }, '/list', 8],
  [{ next: { param: 'offset', step: 4 } }, '/list?offset=4', 8],
  [{ next: { param: 'page', start: 0 }, each: '$.data[?@.isEven == true]' }, '/list', 6],
  [{ next: { param: 'page', start: 0 }, fields: { id: '$.id', source: ':url' } }, '/list', 12],
])('%j from %s is healthy', async (rule, path, itemCount) => {
  for (const total of [12, undefined])
    expect(await crawlList(respondByCounter(total), rule, path)).toMatchObject({
      ok: true,
      itemCount,
      warningCount: 0,
    });
});

test('a total that changes, or that is slightly too high, is not a problem', async () => {
  const next = { param: 'page', start: 0 };
  const respondWithGrowth = ({ page = 0 }) => ({ data: getRows(page * 4), total: 20 + page });
  expect(await crawlList(respondWithGrowth, { next })).toMatchObject({ ok: true, warningCount: 0 });
  const respondWithHidden = ({ page = 0 }) => ({ data: range(page < 2 ? 50 : 0, (id) => ({ id, page })), total: 101 });
  expect(await crawlList(respondWithHidden, { next })).toMatchObject({ ok: true, itemCount: 100, warningCount: 1 });
});
