import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { createWorkspace } from './command.js';

const serveShop = () =>
  serve(({ url }, res) => {
    res.setHeader('set-cookie', 'sid=hunter2');
    if (url === '/robots.txt') return '';
    if (url.startsWith('/stock')) return '{"count":7}';
    if (url.startsWith('/p/')) return `<h1>Silk ${url.slice(3)}</h1><p class=price>3.25</p><p class=old>4.00</p>`;
    return Array.from({ length: 30 }, (_, n) => `<li><a href="/p/${n}">Silk ${n}</a>`).join('');
  });

const createScript = (url, ending) => `import { createSpider } from '@spinneret/spider';
const spider = createSpider({ output: 'items.jsonl', store: 'state' });
spider.route('product', async (ctx) => {
  const stock = (await ctx.fetch('/stock?token=hunter2')).json();
  ctx.addItem({ name: ctx.resp.html()('h1').text(), price: ctx.resp.html()('.price').text(), stock, id: Math.random() });
});
spider.route('list', (ctx) => ctx.followLinks({ handler: 'product' }));
spider.seedTask('${url}/', 'list');
${ending}`;

test('a script is recorded, replayed offline, and its differences are shown by field', async () => {
  const site = await serveShop();
  const script = createScript(site.url, 'await spider.wait(); console.log("crawled");');
  const { run, dir, read } = createWorkspace({ 'shop.ts': script });
  const edit = (before, after) => writeFileSync(join(dir, 'shop.ts'), script.replace(before, after));
  expect(await run('test', 'shop.ts', '--record', '--pages', '2')).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(
      /list-1 .* 0 items, 30 tasks\nproduct-1 .* 1 item, 0 tasks; ignoring id\n.*\nRecorded 3 pages/,
    ),
  });
  const files = readdirSync(join(dir, 'shop.ts.fixtures'));
  expect(files.map((name) => read(`shop.ts.fixtures/${name}`)).join()).not.toContain('hunter2');
  expect([site.paths().length, readdirSync(dir).filter((name) => /items|state/.test(name))]).toEqual([5, []]);

  expect(await run('test', 'shop.ts')).toMatchObject({ code: 0, stdout: expect.stringMatching(/\n3 passed\n$/) });
  edit('.price', '.old');
  expect(await run('test', 'shop.ts')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /failed +product-1 .*\n {2}price: expected "3.25", got "4.00" \(item 1\)\n.*1 passed, 2 failed/s,
    ),
  });
  expect((await run('test', 'shop.ts', '--update')).stdout).toContain('1 passed, 2 updated');
  expect((await run('test', 'shop.ts')).code).toBe(0);
  edit(/followLinks\(\{|\.json\(\)/g, (text) => (text === '.json()' ? '.missing()' : `${text} selector: 'nav',`));
  expect((await run('test', 'shop.ts')).stdout).toMatch(
    /missing task: GET .*\/p\/0 \(product\).*and 27 more.*error: .*missing is not a function/s,
  );
  expect(site.paths()).toHaveLength(5);
});

test('a rules file is recorded with the rows that its tasks carry', async () => {
  const site = await serveShop();
  const rules = (each) =>
    JSON.stringify({
      seeds: [`${site.url}/`],
      rules: [
        { name: 'list', url: '/', each, fields: { name: 'a' } },
        { name: 'links', url: '/', each: 'li', fields: { link: 'a@href' } },
        { name: 'detail', from: 'links.link', fields: { price: '.price' } },
      ],
    });
  const { run, dir, read } = createWorkspace({ 'shop.json': rules('li') });
  expect((await run('test', 'shop.json', '--record', '--fixtures', '.')).stdout).toContain('Recorded 4 pages');
  expect(JSON.parse(read('detail-1.page.json')).items).toEqual([
    { link: expect.stringMatching(/\/p\/\d/), price: '3.25' },
  ]);
  writeFileSync(join(dir, 'shop.json'), rules('li:not(:first-child)'));
  const { stdout } = await run('test', 'shop.json', '--fixtures', '.');
  expect(stdout).toMatch(/item count: expected 30, got 29\n {2}missing item: \{"name":"Silk 0"\}\n3 passed, 1 failed/);
});

test("a POST's form and charset are replayed", async () => {
  const site = await serve((_, res) => res.end(Buffer.from('d6d0', 'hex')));
  const script = `import { req } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
export default createSpider()
  .onResp(({ req, resp, addItem }) => addItem([req.headers.get('content-type'), req.body, resp.text()]))
  .seedTask(req.post('${site.url}/').setFormBody({ page: 1 }).setResponseEncoding('gbk'));`;
  const { run, read } = createWorkspace({ 'a.js': script });
  await run('test', 'a.js', '--record');
  expect(JSON.parse(read('a.js.fixtures/page-1.page.json')).items).toEqual([
    ['application/x-www-form-urlencoded', 'page=1', '中'],
  ]);
});

test('a page that fails while recording is reported', async () => {
  const site = await serve({ '/': '<a href="/gone">gone</a>' });
  const { run } = createWorkspace({ 'a.ts': createScript(site.url, 'export default spider') });
  expect((await run('test', 'a.ts', '--record')).stderr).toBe(`spinneret: ${site.url}/gone failed: HTTP status 404\n`);
});

test.each([
  ['export default spider', {}, /has no recorded pages. Run "spinneret test a.ts --record"/],
  ['', {}, /has no single spider to test/],
  ['export default spider', { 'a.page.json': '{' }, /a.page.json is not valid JSON/],
])('a script that ends with %j, beside %j, is a usage error', async (ending, files, message) => {
  const { run } = createWorkspace({ 'a.ts': createScript('http://127.0.0.1:9', ending), ...files });
  expect(await run('test', 'a.ts', '--fixtures', '.')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
