import { withFilterLimiter } from '@spinneret/req';
import { createSpider, openCrawl } from '@spinneret/spider';
import { expect, it } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.js';
import { createWorkspace } from './command.js';
import { startStores } from './store/stores.js';

const stores = (await startStores('Redis tests of why')).filter(({ kind }) => kind !== 'memory');

const createLinks = (...hrefs) => hrefs.map((href) => `<a href="${href}">${href}</a>`).join('');

const serveSite = () =>
  serve({
    '/robots.txt': 'User-agent: *\nDisallow: /p\nDisallow: /private*report$',
    '/': createLinks('/old', '/missing', '/cart/1', '/a.zip', 'http://127.0.0.2:9/', '/loop/'),
    '/old': (_hit, res) => void res.writeHead(301, { location: '/about' }).end(),
    '/about': `${createLinks('/private/report', '/team?token=secret', '/cart/1')}<a rel=nofollow href=/hidden>x</a>`,
    '/team': createLinks('/deep'),
  });

async function crawlToStore(seed, options = {}) {
  const { store = createTempDirectory() } = options;
  await createSpider({ store, syncStore: false, log: 'silent', ...options })
    .use(withFilterLimiter({ deny: ['/admin/**', '/cart/**'] }))
    .onResp((ctx) => ctx.followLinks())
    .seedTask(seed)
    .wait();
  return openCrawl({ store, name: options.name });
}

it.each(stores)('gives the path and the result or rule of each URL, on $kind', async ({ newAddress }) => {
  const { url } = await serveSite();
  const { location: store, name } = newAddress();
  await using crawl = await crawlToStore(url, { maxDepth: 2, store, name });
  const explainPath = (path) => crawl.explainUrl(new URL(path, url).href);
  expect(await explainPath('/private/report')).toMatchObject({
    state: 'skipped',
    reason: 'robots',
    rule: 'robots.txt has "Disallow: /private*report$"',
    path: ['/', '/old', '/about', '/private/report'].map((path) => url + path),
  });
  expect(await explainPath('/old#a')).toMatchObject({ state: 'fetched', status: 200, finalUrl: `${url}/about` });
  expect(await explainPath('/missing?utm_source=a')).toMatchObject({ state: 'failed', status: 404 });
  expect(await explainPath('/cart/1')).toMatchObject({ rule: 'it matches the deny pattern /cart/**' });
  expect(await explainPath('http://127.0.0.2:9/')).toMatchObject({
    rule: expect.stringContaining("not a seed's host"),
  });
  expect(await explainPath('/a.zip')).toMatchObject({ reason: 'binary' });
  expect(await explainPath('/hidden')).toMatchObject({ reason: 'nofollow' });
  const tooDeep = await explainPath('/deep');
  expect(tooDeep.rule).toBe('its depth 3 exceeds maxDepth (--depth) 2');
  expect(tooDeep.path.at(-2)).toBe(`${url}/team?token=***`);
  expect(await explainPath('/unlinked')).toBeUndefined();
});

it('reports a URL that a limit left in the queue', async () => {
  const { url } = await serveSite();
  await using crawl = await crawlToStore(url, { maxRequests: 1 });
  expect(await crawl.explainUrl(`${url}/old`)).toMatchObject({ state: 'queued', path: [`${url}/`, `${url}/old`] });
});

it('names the pattern of a trap', async () => {
  const site = await serve(({ url }) => (url === '/robots.txt' ? '' : createLinks('more/')));
  await using crawl = await crawlToStore(site.url);
  const lastUrl = site.url + site.paths().at(-1);
  const explanation = (await crawl.explainUrl(`${lastUrl}more/`)) ?? (await crawl.explainUrl(lastUrl));
  expect(explanation).toMatchObject({ reason: 'trap', rule: expect.stringContaining('/more/**') });
});

it.each(stores)('the command and --debug name the same rule, on $kind', { timeout: 60_000 }, async ({ newAddress }) => {
  const { location, name = 'spider' } = newAddress();
  const storeFlags = ['--store', location, '--name', name];
  const { url } = await serveSite();
  const { run } = createWorkspace();
  const { stderr } = await run('crawl', url, '--allow', '/old', ...storeFlags, '--debug');
  const rule = 'it matches no --allow pattern: /old';
  expect(stderr.split('\n').filter((line) => line.includes('/cart/1'))).toEqual([expect.stringContaining(rule)]);
  expect(await run('why', `${url}/cart/1`, ...storeFlags)).toMatchObject({
    code: 0,
    stdout: `Skipped (dropped): ${rule}\n  ${url}/\n  → ${url}/cart/1\n`,
  });
  expect(await run('why', `${url}/unlinked`, ...storeFlags)).toMatchObject({ code: 3, stdout: '' });
});

it('the command says so if nothing has been crawled into the store', async () => {
  const script = "import { createSpider } from '@spinneret/spider'; export default createSpider();";
  const { run } = createWorkspace({ 'empty.js': script });
  await run('run', 'empty.js', '--store', 'state');
  expect(await run('why', 'http://127.0.0.1/', '--store', 'state')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('nothing has been crawled'),
  });
});
