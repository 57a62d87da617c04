import { withFilterLimiter } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { createWorkspace, parseJsonLines } from './command.js';
import { createRecordingSpider, createTempDirectory, redirect, serve, status } from './crawling.js';

const LIST = { name: 'list', url: '/', each: 'li', fields: { title: 'a', url: 'a@href' } };
const DETAIL = { name: 'detail', from: 'list.url', fields: { body: 'p' } };
const createList = (...paths) => paths.map((path) => `<li><a href="${path}">${path}</a>`).join('');
const sendJson =
  (value, headers = {}) =>
  (_hit, res) =>
    void res.writeHead(200, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));

async function crawlRules(pages, rules, { configure = (_spider) => {}, ...options } = {}) {
  const site = await serve(pages);
  const { spider, items, logs } = createRecordingSpider({ retries: 0, ...options });
  configure(spider);
  const stats = await spider.rules(rules).seedTask(`${site.url}/`).wait();
  return { items, logs, stats };
}

describe.each(['memory', 'disk'])('on the %s store', (kind) => {
  const run = (pages, rules, options = {}) =>
    crawlRules(pages, rules, { store: kind === 'disk' ? createTempDirectory() : undefined, ...options });
  const denyDetail = (spider) => spider.use(withFilterLimiter({ deny: '/hidden' }));

  test.each([
    ['disallowed', '/hidden', { '/robots.txt': 'User-agent: *\nDisallow: /hidden' }, {}],
    ['denied', '/hidden', {}, { configure: denyDetail }],
    ['denied after a redirect', '/moved', { '/moved': redirect('/hidden') }, { configure: denyDetail }],
    ['too deep', '/hidden', {}, { maxDepth: 0 }],
    ['dropped', '/hidden', {}, { configure: (spider) => spider.onTask((_, task) => (task.isSeed ? task : null)) }],
  ])('a row whose detail page is %s is emitted with nulls, through onItem', async (_, path, pages, options) => {
    const configure = (spider) => {
      options.configure?.(spider);
      spider.onItem((_ctx, { url, ...item }) => item);
    };
    const third = { name: 'author', from: 'detail.body', fields: { name: 'h1' } };
    const site = { '/': createList(path, path), '/hidden': '<p>secret', ...pages };
    const { items } = await run(site, [LIST, DETAIL, third], { ...options, configure });
    expect(items).toEqual(Array(2).fill({ title: path, body: null, name: null }));
  });

  test('equal rows are all emitted, on one page, across pages and through a chain', async () => {
    const pages = {
      '/': `${createList('/a', '/a', '/a')}<a rel=next href=/2></a>`,
      '/2': createList('/a'),
      '/a': '<p>/b',
      '/b': '<h1>Ann',
    };
    const third = { name: 'author', from: 'detail.body', fields: { name: 'h1' } };
    const { items } = await run(pages, [{ ...LIST, next: 'auto' }, DETAIL, third]);
    expect(items.map(({ name }) => name)).toEqual(Array(4).fill('Ann'));
  });
});

test.each([
  ['ends a counter', {}, true],
  ['is a failure if the previous page declared a next one', { link: '</?page=2>; rel="next"' }, false],
])('a 400 %s', async (_, headers, isOk) => {
  const respond = (hit, res) => (hit.url === '/' ? sendJson([{ id: 1 }], headers) : status(400))(hit, res);
  const { items, stats } = await crawlRules({ '/': respond }, [
    { name: 'posts', url: '/', each: '$', next: { param: 'page' } },
  ]);
  expect([items, stats.ok]).toEqual([[{ id: 1 }], isOk]);
});

test('a page whose rows all lack a required field does not end a counter', async () => {
  const bodies = { '/': '<li>a', '/?page=2': '<li>b<i>2</i>' };
  const fields = { text: '.', size: { css: 'i', required: true } };
  const { items } = await crawlRules({ '/': (hit) => bodies[hit.url] ?? '' }, [
    { ...LIST, fields, next: { param: 'page' } },
  ]);
  expect(items).toEqual([{ text: 'b2', size: '2' }]);
});

test('a row whose only value does not convert is kept', async () => {
  const { items } = await crawlRules({ '/': '<li>$1<li>ask<li>' }, [
    { ...LIST, fields: { price: { css: '.', as: 'price' } } },
  ]);
  expect(items).toEqual([{ price: 1 }, { price: null }]);
});

test('conversion failures, missing required fields and unknown attributes are counted and logged', async () => {
  const fields = {
    name: { css: 'a', required: true },
    price: { css: 'b', as: 'price' },
    url: 'a@hre',
    page: ':referrer',
  };
  const body = '<li><a href=/a>A</a><b>$1</b><li><a href=/b>B</a><b>ask</b><li><b>$3</b><li>';
  const { items, logs, stats } = await crawlRules({ '/': body }, [{ ...LIST, fields }]);
  expect(items.map(({ price }) => price)).toEqual([1, null]);
  expect(stats.counters).toEqual({ 'rules.conversionFailures': 1, 'rules.incompleteRows': 1, 'rules.emptyRows': 1 });
  expect(logs.join('\n')).toMatch(/price: 1 value.*"ask".*\n.*name: 1 row.*\n.*url: .*@hre; the first has @href/);
});

describe('the command', () => {
  const createTile = (name) => `<div class=tile><h2>${name}</h2><b>1.299,50 €</b><i>x</i><i>y</i><p>ISBN: 7</div>`;
  const PAGES = {
    '/': `${createTile('A')}<a href=/sale>Sale</a><div class=pager><span class=on><a href=/2>Weiter</a></span></div>`,
    '/2': `${createTile('B')}<a href=/posts/1>Post</a><span class=on>Weiter</span>`,
    '/sale': createTile('A'),
    '/posts/1':
      '<title>Post</title><article><h1>Post</h1><p>The body of the post, which is one sentence long.</article>',
  };
  const crawlItems = async (...flags) => {
    const { url } = await serve(PAGES);
    const { stdout, stderr, code } = await createWorkspace().run('crawl', url, ...flags);
    return { items: parseJsonLines(stdout.replaceAll(url, '')), stderr, code };
  };

  test.each(['auto', '.on'])('--next %s follows only the pager, with typed fields and lists', async (next) => {
    const fields = ['name=h2', 'price:price=b', 'tags[]=i', 'isbn={label: ISBN, as: number}'];
    const { items, code } = await crawlItems(
      '--each',
      '.tile',
      '--next',
      next,
      ...fields.flatMap((field) => ['--field', field]),
    );
    expect(items).toEqual(['A', 'B'].map((name) => ({ name, price: 1299.5, tags: ['x', 'y'], isbn: 7 })));
    expect(code).toBe(0);
  });

  test.each([[[]], [['--next', 'auto']]])('--only limits items and not links, with %j', async (flags) => {
    const { items } = await crawlItems(
      '--only',
      '/posts/*',
      '--extract',
      'article',
      '--field',
      'from=:referrer',
      ...flags,
    );
    expect(items).toMatchObject([
      { url: '/posts/1', title: 'Post', text: expect.stringContaining('The body'), from: '/2' },
    ]);
  });

  test('an unknown type is a usage error', async () => {
    const { stderr, code } = await crawlItems('--field', 'price:money=b');
    expect([stderr, code]).toEqual([expect.stringMatching(/--field price: "as" must be one of/), 2]);
  });
});
