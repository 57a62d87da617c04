import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace, parseJsonLines, serveTreeSite } from './command.js';
import { links, range, redirect, serve } from './crawling.js';

const OPTIONS = { timeout: 90_000 };
const toVariable = (name) => `\${${name}}`;

async function serveMemberShop() {
  const state = { priceClass: 'price' };
  const site = await serve((hit, res) => {
    if (hit.url === '/login' && String(hit.body) === 'password=secret')
      return redirect('/', { 'set-cookie': 'id=1' })(hit, res);
    if (hit.url === '/login') return '<form method=post><input name=password type=password></form>';
    if (hit.headers.cookie !== 'id=1' || hit.headers['x-api-key'] !== 'key') return redirect('/login')(hit, res);
    if (hit.url === '/') return links(...range(8, (id) => `/p/${id}`));
    return `<h1>Yarn ${hit.url}</h1><b class=${state.priceClass}>${hit.url.slice(3)}.25 EUR</b>`;
  });
  const receiver = await serve(() => 'ok');
  const rules = `seeds: ${site.url}/
login: { url: ${site.url}/login, fields: { password: "${toVariable('SHOP_PASSWORD')}" } }
headers: { x-api-key: "${toVariable('SHOP_KEY')}" }
webhook: { url: "${toVariable('HOOK_URL')}" }
report: report.html
output: "${toVariable('OUTPUT_NAME')}.jsonl"
rules: [{ name: product, url: /p/*, fields: { name: h1, price: .price } }]
`;
  const env = { SHOP_PASSWORD: 'secret', SHOP_KEY: 'key', HOOK_URL: receiver.url, OUTPUT_NAME: 'changes' };
  return { site, state, receiver, env, ...createWorkspace({ 'shop.yaml': rules }, { env }) };
}

test('repair logs in and sends the headers of the rules file, and has no other effect', OPTIONS, async () => {
  const { state, receiver, run, read, dir } = await serveMemberShop();
  const runPass = () => run('run', 'shop.yaml', '--store', 'state', '--mode', 'changes', '--item-key', 'name');
  expect(await runPass()).toMatchObject({ code: 0 });
  state.priceClass = 'amount';
  const report = read('report.html');
  const { code, stdout, stderr } = await run('repair', 'shop.yaml', '--store', 'state');
  expect([code, stdout], stderr).toEqual([0, expect.stringContaining('.amount')]);
  expect(stdout).toContain(toVariable('SHOP_PASSWORD'));
  expect([receiver.hits.length, read('report.html')]).toEqual([1, report]);
  writeFileSync(join(dir, 'shop.yaml'), stdout);
  expect(await runPass()).toMatchObject({ code: 0 });
  expect(parseJsonLines(read('changes.jsonl'))).toHaveLength(8);
});

test('repair refuses a script by name', async () => {
  const { run } = createWorkspace({ 'shop.ts': 'export default {};' });
  expect(await run('repair', 'shop.ts', '--store', 'state')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('repair takes a .yaml or .json rules file, not "shop.ts"'),
  });
});

test('test records a rules file with only its request secrets, and replays it with none', OPTIONS, async () => {
  const { site, env, dir } = await serveMemberShop();
  const file = join(dir, 'shop.yaml');
  const recorder = createWorkspace({}, { env: { SHOP_PASSWORD: env.SHOP_PASSWORD, SHOP_KEY: env.SHOP_KEY } });
  expect(await recorder.run('test', file, '--record')).toMatchObject({ code: 0, stderr: '' });
  const hitCount = site.hits.length;
  expect(await createWorkspace().run('test', file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('4 passed'),
  });
  expect([site.hits.length, readdirSync(recorder.dir)]).toEqual([hitCount, []]);
});

test("test runs none of a script's outward plugins, outputs and onFinish hooks", OPTIONS, async () => {
  const site = await serve({ '/': '<h1>Yarn</h1><img src=/a.png>', '/a.png': 'image' });
  const receiver = await serve(() => 'ok');
  // The receiver holds the port, so listening on it would fail the recording.
  const { run, dir } = createWorkspace({
    'shop.mjs': `import * as library from '@spinneret/spider';
      const spider = library.createSpider({ store: 'state', output: 'items.sqlite', log: 'crawl.log' });
      spider.use(
        library.withWebhook({ url: '${receiver.url}' }),
        library.withWebhook({ url: process.env.UNSET_HOOK_URL }),
        library.withMailReport({ smtp: 'smtp://127.0.0.1:${receiver.port}', from: 'a@example.org', to: 'b@example.org' }),
        library.withReport('report.html'),
        library.withDashboard({ port: ${receiver.port} }),
        library.withMetrics({ port: ${receiver.port} }),
        library.withErrorLog('errors.jsonl'),
        library.withWarc('crawl.warc.gz'),
        library.withDownloads({ dir: 'images', fields: 'image' }),
      );
      spider.onFinish(() => fetch('${receiver.url}'));
      spider.onHTML('h1', (ctx, heading) => ctx.addItem({ name: heading.text(), image: '/a.png' }));
      await spider.seedTask('${site.url}/').wait();`,
  });
  let connectionCount = 0;
  receiver.server.on('connection', () => connectionCount++);
  expect(await run('test', 'shop.mjs', '--record')).toMatchObject({ code: 0, stderr: '' });
  expect(await run('test', 'shop.mjs')).toMatchObject({ code: 0, stdout: expect.stringContaining('1 passed') });
  expect([connectionCount, site.paths()]).toEqual([0, ['/']]);
  expect(readdirSync(dir).filter((name) => name !== 'jiti')).toEqual(['shop.mjs', 'shop.mjs.fixtures']);
});

test("a rules file's webhook is posted once for all workers, with their stats", OPTIONS, async () => {
  const site = await serveTreeSite(60);
  const receiver = await serve(() => 'ok');
  const { run } = createWorkspace({
    'rules.yaml': `seeds: ${site.seed}\ndelayMs: 20\nwebhook: ${receiver.url}
rules: [{ name: page, url: '*', fields: { title: title } }]`,
  });
  expect(await run('run', 'rules.yaml', '--workers', '2')).toMatchObject({ code: 0 });
  expect(receiver.hits.map(({ body }) => JSON.parse(body).stats)).toMatchObject([{ ok: true, pages: 60, items: 60 }]);
});

test('a wrong password is not logged as a login', async () => {
  const { site } = await serveMemberShop();
  const { run } = createWorkspace({
    'rules.yaml': `seeds: ${site.url}/\nlogin: { url: ${site.url}/login, form: false, fields: { password: wrong } }
rules: [{ name: page, url: '*' }]`,
  });
  const { code, stderr } = await run('run', 'rules.yaml');
  expect([code, stderr]).toEqual([1, expect.stringContaining('Check the credentials')]);
  expect(stderr).not.toMatch(/logged in|session had ended/);
});

test.each([
  [['--fill-rate', 'price=95'], 'a percentage such as 95%'],
  [['--mode', 'changes', '--workers', '2'], '--mode changes needs a --store'],
  [['-o', 'postgres:/user:secret-path@127.0.0.1/shop'], 'has no known format'],
  [['--webhook-when', 'problem'], '--webhook-when needs --webhook'],
  [['--webhook', 'hooks.invalid/secret-path'], 'must start with http'],
])('%j is refused', async (flags, message) => {
  const { code, stderr } = await createWorkspace().run('crawl', (await serve({})).url, ...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('secret-path');
});

test('a missing login page is named by its status, and -o replaces an output with an unset variable', async () => {
  const { url } = await serve({});
  const rules = { seeds: url, output: toVariable('UNSET_URL'), login: { url: `${url}/login`, fields: {} }, rules: [] };
  const { run } = createWorkspace({ 'rules.json': JSON.stringify(rules) });
  const { code, stderr } = await run('run', 'rules.json', '-o', 'items.csv');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Cannot log in: .*HTTP status 404/)]);
});
