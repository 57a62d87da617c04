import { join } from 'node:path';
import { req } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.js';

const sorted = (items) => items.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b), 'en'));
const list = (...rows) =>
  `<ul>${rows.map(([text, href]) => `<li><a ${href ? `href="${href}"` : ''}>${text}</a>`).join('')}</ul>`;
const typed = (type, body) => (_hit, res) => void res.setHeader('content-type', type).end(body);
const json = (value) => typed('application/json', JSON.stringify(value));
const LIST = { name: 'list', url: '/', each: 'li', fields: { title: 'a', url: 'a@href' } };
const STORY = { name: 'story', from: 'list.url', fields: { body: 'p' } };

/** Crawls a site by rules. The items come sorted, and with the site's origin taken out. */
async function crawl(pages, rules, { seed = (url) => [`${url}/`], ...options } = {}) {
  const site = await serve(pages);
  const items = [];
  const warnings = [];
  const log = { debug() {}, info() {}, error() {}, warn: (...parts) => warnings.push(parts.at(-1)) };
  const run = async () => {
    const output = { write: (item) => items.push(JSON.parse(JSON.stringify(item).replaceAll(site.url, ''))) };
    const spider = createSpider({ log, output, retries: 0, ...options }).rules(rules);
    spider.seedTask(...seed(site.url));
    return spider.wait();
  };
  const stats = await run();
  return { site, stats, warnings, items: sorted(items), again: () => run().then(() => sorted(items)) };
}

describe.each(['memory', 'disk'])('chains on the %s store', (kind) => {
  const run = (pages, rules, options) =>
    crawl(pages, rules, { store: kind === 'disk' ? createTempDirectory() : undefined, ...options });

  test('list to detail, over list pages that link to each other', async () => {
    const pager = '<a href="index_1.html">1</a><a href="index_2.html">2</a><a href="/about">about</a>';
    const { items, site, warnings } = await run(
      {
        '/index_1.html': list(['A', 'a']) + pager,
        '/index_2.html': list(['B', 'b']) + pager,
        '/a': '<p>1',
        '/b': '<p>2',
      },
      [{ ...LIST, url: /index_\d+\.html/ }, STORY],
      { seed: (url) => [`${url}/index_1.html`, { meta: { mine: 1 } }] },
    );
    expect(items).toEqual([
      { title: 'A', url: '/a', body: '1' },
      { title: 'B', url: '/b', body: '2' },
    ]);
    expect(site.paths().sort()).toEqual(['/a', '/b', '/index_1.html', '/index_2.html']);
    expect(warnings).toEqual([]);
  });

  test('list to list to detail, with the middle list in pages', async () => {
    const { items } = await run(
      {
        '/': list(['Cats', '/cats'], ['Empty', '/empty']),
        '/cats': `${list(['A', '/a'])}<a rel=next href="/cats2">`,
        '/cats2': `${list(['B', '/b'])}<a rel=next href="/empty">`,
        '/empty': '',
        '/a': '<p>1',
        '/b': '<p>2',
      },
      [
        { name: 'home', url: '/', each: 'li', fields: { topic: 'a', url: 'a@href' } },
        { ...LIST, url: undefined, from: 'home.url', next: '[rel=next]@href' },
        STORY,
      ],
    );
    expect(items).toEqual([
      { topic: 'Cats', url: '/a', title: 'A', body: '1' },
      { topic: 'Cats', url: '/b', title: 'B', body: '2' },
      { topic: 'Empty', url: '/empty' },
    ]);
  });

  test('rows that share a URL, and rows without a link, all survive', async () => {
    const rows = list(['A', '/a'], ['B', '/a'], ['C'], ['D', '#'], ['E', 'javascript:void(0)']);
    const { items } = await run({ '/': rows, '/a': '<p>1' }, [LIST, STORY]);
    expect(items.map(({ title, body }) => `${title}${body ?? ''}`)).toEqual(['A1', 'B1', 'C', 'D', 'E']);
  });

  test('detail to detail, through another rule and round a loop of its own', async () => {
    const pages = { '/': list(['A', '/a']), '/a': '<p>1<a href="/b"></a>', '/b': '<p>2<a href="/a"></a>' };
    const story = { ...STORY, fields: { body: 'p', more: 'a@href' } };
    const other = await run(pages, [
      LIST,
      story,
      { name: 'rest', from: 'story.more', fields: { rest: 'p', title: 'h1' } },
    ]);
    expect(other.items).toEqual([{ title: 'A', url: '/a', body: '1', more: '/b', rest: '2' }]);
    const own = await run(pages, [LIST, { ...story, from: ['list.url', 'story.more'] }]);
    expect(own.items.map(({ title, body }) => title + body)).toEqual(['A1', 'A2']);
  });

  test('two rules that take from each other end, and lose no row', async () => {
    const { items } = await run(
      { '/': list(['A', '/a']), '/a': '<p>1<a href="/2">', '/2': list(['B', '/b']), '/b': '<p>2<a href="/">' },
      [
        { ...LIST, from: 'story.up' },
        { ...STORY, fields: { body: 'p', up: 'a@href' } },
      ],
    );
    expect(items.map(({ title, body }) => title + body)).toEqual(['A1', 'B2']);
  });

  test('a list of links, and a request, lead to the next rule', async () => {
    const { items } = await run(
      { '/': list(['A', '/a'], ['B', '/b']), '/a': '<p>1', '/b': (hit) => `<p>2${hit.body}` },
      [
        { name: 'list', url: '/', fields: { url: { css: 'a@href', all: true } } },
        { ...STORY, fields: { body: 'p', ask: (ctx) => req.post('/b').setFormBody({ of: ctx.resp.text().at(-1) }) } },
        { name: 'answer', from: 'story.ask', fields: { answer: 'p' } },
      ],
    );
    expect(items).toEqual([
      { url: '/a', body: '1', ask: '/b', answer: '2of=1' },
      { url: '/b', body: '2', ask: '/b', answer: '2of=2' },
    ]);
  });

  test.each([
    ['empty', () => ''],
    ['the last page again', () => list(['3'])],
    ['a 404', (res) => void res.writeHead(404).end()],
  ])('POST pagination ends where a page is %s', async (_, beyond) => {
    const { items, site, stats } = await run(
      (hit, res) => {
        const page = /page=(\d+)/.exec(hit.body)?.[1];
        return page < 4 ? list([page]) : beyond(res);
      },
      [{ ...LIST, fields: { n: 'a' }, next: { param: 'page' } }],
      { seed: (url) => [req.post(url).setRequestEncoding('gbk').setFormBody({ q: '中', page: 1 })] },
    );
    expect(items).toEqual([{ n: '1' }, { n: '2' }, { n: '3' }]);
    expect(String(site.hits.at(-1).body)).toBe('q=%D6%D0&page=4');
    expect(stats.ok).toBe(true);
  });
});

describe('next', () => {
  const numbers = async (pages, rule, seed = undefined) =>
    (await crawl(pages, [{ ...LIST, fields: { n: 'a' }, ...rule }], { seed })).items.map(({ n }) => n).join('');

  test('counts in the query, by a step and up to a limit', async () => {
    const pages = { '/': (hit) => list([hit.url.split('=')[1] ?? 0]) };
    expect(await numbers(pages, { next: { param: 'offset', start: 0, step: 2, max: 4 } })).toBe('024');
  });

  test('starts from the request as it was queued, so what onRequest adds is not doubled', async () => {
    const onRequest = (ctx) => ctx.req.addParam('key', 'k');
    const { site } = await crawl((hit) => list([hit.url]), [{ ...LIST, onRequest, next: { param: 'p', max: 3 } }]);
    expect(site.paths()).toEqual(['/?key=k', '/?p=2&key=k', '/?p=3&key=k']);
  });

  test('takes a cursor into a JSON body', async () => {
    const answers = { none: { rows: [{ n: 'a' }], next: 'x' }, x: { rows: [{ n: 'b' }], next: null } };
    const pages = { '/': (hit, res) => json(answers[JSON.parse(hit.body).after ?? 'none'])(hit, res) };
    const rule = { each: '$.rows', fields: undefined, next: { param: 'after', value: '$.next' } };
    expect(await numbers(pages, rule, (url) => [req.post(url).setJsonBody({ q: 1 })])).toBe('ab');
  });

  test.each([
    { form: 'form', submit: '[name=go]' },
    { form: 'form', param: 'go', value: '[name=go]:enabled@value' },
    (ctx) => (ctx.resp.text().includes('disabled') ? null : ctx.resp.form({ submit: 'go' })),
  ])('sends the form with its hidden state: %j', async (next) => {
    const page = (hit) => {
      const { state = '', go = 1 } = Object.fromEntries(new URLSearchParams(String(hit.body)));
      return `${list([state + go])}<form method=post><input type=hidden name=state value=s${go}><button name=back></button>
        <button name=go value=${Number(go) + 1} ${go > 2 ? 'disabled' : ''}></button></form>`;
    };
    expect(await numbers({ '/': page }, { next })).toBe('1s12s23');
  });

  test('a link back to the first page ends it', async () => {
    const pages = { '/': `${list([1])}<link href="/2">`, '/2': `${list([2])}<link href="/">` };
    expect(await numbers(pages, { next: 'link@href' })).toBe('12');
  });
});

describe('fields', () => {
  const read = async (page, rule) => (await crawl({ '/': page }, [{ name: 'r', url: '/', ...rule }])).items;

  test('of every kind, within the row', async () => {
    const page = `<h1>Shop</h1><table><tr><th>Name<tr id=r1><td><a href="x?mail=a@b"> Silk <b>thread</b></a><td>£ 4.50<td><i>a</i><i>b</i>
      <script type="application/json">{"sku":7}</script></table>`;
    const fields = {
      css: 'a',
      href: 'a[href*="@b"]@href',
      own: '@id',
      html: 'td > a@html',
      child: '> td',
      xpath: { xpath: './td[2]' },
      link: './/a/@href',
      regex: /id="(\w+)"/,
      narrowed: { css: 'td', regex: '[\\d.]+' },
      between: { between: ['<i>', '</i>'], all: true },
      all: { css: 'i', all: true },
      missing: 'video',
      call: async (_ctx, el) => el.find('td').length || null,
    };
    expect(await read(page, { each: 'tr', fields })).toEqual([
      {
        css: 'Silk thread',
        href: '/x?mail=a@b',
        own: 'r1',
        html: ' Silk <b>thread</b>',
        child: 'Silk thread',
        xpath: '£ 4.50',
        link: '/x?mail=a@b',
        regex: 'r1',
        narrowed: '4.50',
        between: ['a', 'b'],
        all: ['a', 'b'],
        missing: null,
        call: 3,
      },
    ]);
    expect(await read(page, { each: 'script', fields: { sku: '$.sku', shop: '//h1' } })).toEqual([
      { sku: 7, shop: 'Shop' },
    ]);
    expect(await read(page, { fields: { shop: (_ctx, el) => el.find('h1').text() } })).toEqual([{ shop: 'Shop' }]);
  });

  test('in JSON', async () => {
    const page = json({ rows: [{ id: 0, by: { name: 'Ann' }, tags: ['a', 'b'] }] });
    const fields = {
      id: { jsonPath: '$.id' },
      by: 'by.name',
      tags: { jsonPath: '$.tags[*]', all: true },
      n: (_, row) => row.id + 1,
    };
    expect(await read(page, { each: { jsonPath: '$.rows[*]' }, fields })).toEqual([
      { id: 0, by: 'Ann', tags: ['a', 'b'], n: 1 },
    ]);
  });

  test.each(['item', '//item'])('in XML, with rows from %s', async (each) => {
    const feed = typed(
      'application/rss+xml',
      '<rss><item><link>http://a.test/1</link><pubDate>today</pubDate></item></rss>',
    );
    expect(await read(feed, { each, fields: { url: 'link', at: 'pubDate' } })).toEqual([
      { url: 'http://a.test/1', at: 'today' },
    ]);
  });
});

test('a rule’s hooks run for its pages alone', async () => {
  const { items, site, stats } = await crawl(
    { '/': list(['A', '/a'], ['B', '/b'], ['C', '/c']), '/a': '<p>1', '/c': '<p>paywall' },
    [
      { ...LIST, onRecord: (_ctx, row) => (row.title === 'B' ? null : undefined) },
      {
        ...STORY,
        onRequest: (ctx) => ctx.req.setHeader('x-story', 'yes'),
        onResp: (ctx) => ctx.resp.text().includes('paywall') && ctx.abort(),
        onRecord: (_ctx, { title, body }) => ({ line: `${title}: ${body}` }),
      },
    ],
  );
  expect(items).toEqual([{ line: 'A: 1' }]);
  expect(
    site.hits
      .filter((hit) => hit.headers['x-story'])
      .map((hit) => hit.url)
      .sort(),
  ).toEqual(['/a', '/c']);
  expect(stats.counters['rules.droppedRows']).toBe(1);
});

test('a rule’s name is a handler, and the rule runs once even if its url matches too', async () => {
  const { items, warnings } = await crawl({ '/': list(['A']) }, [LIST], { seed: (url) => [url, { handler: 'list' }] });
  expect(items).toEqual([{ title: 'A', url: null }]);
  expect(warnings).toEqual([expect.stringMatching(/^url: empty in every item \(selector "a@href"/)]);
});

test('a seed that no rule takes gets a warning, and its links are followed within scope', async () => {
  const other = await serve({});
  const { items, warnings } = await crawl({ '/': list(['', '/a'], ['', `${other.url}/a`]), '/a': '<p>1' }, [
    { name: 'story', url: /\/a$/, fields: { body: 'p' } },
  ]);
  expect(items).toEqual([{ body: '1' }]);
  expect(warnings).toEqual([expect.stringMatching(/No rule takes the seed/)]);
  expect(other.hits).toEqual([]);
});

test('a page that a rule takes both by url and from a row is one item', async () => {
  const { items } = await crawl({ '/': list(['A', '/a']), '/a': '<p>1' }, [LIST, { ...STORY, url: '/a' }]);
  expect(items).toEqual([{ title: 'A', url: '/a', body: '1' }]);
});

test('an incremental pass fetches again only the pages of rules marked revisit', async () => {
  const pages = { '/': '<a href="/page2">', '/page2': list(['A', '/a']), '/a': '<p>1', '/b': '<p>2' };
  const rules = [{ ...LIST, url: ['/', '/page*'], revisit: true }, STORY];
  const { again, site } = await crawl(pages, rules, {
    store: join(createTempDirectory(), 'state'),
    mode: 'incremental',
  });
  pages['/page2'] = list(['B', '/b'], ['A', '/a']);
  expect((await again()).map(({ title }) => title)).toEqual(['A', 'B']);
  expect(site.paths()).toEqual(['/', '/page2', '/a', '/', '/page2', '/b']);
});

test('a `from` that names nothing stops the crawl before it fetches', async () => {
  await expect(crawl({}, [LIST, { ...STORY, from: 'list.link' }])).rejects.toThrow(
    'Rule "story": from: the rule "list" has no field "link", only title, url',
  );
});
