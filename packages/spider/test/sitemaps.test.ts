import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { HttpResponse } from '@spinneret/req';
import { createSpider, withSitemaps } from '@spinneret/spider';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conformance } from '../../../test/support/needs.js';
import { createTempDirectory, serve } from '../../../test/support/serve.js';

const createUrlset = (...urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
const createIndex = (...urls) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;
const respondWithBytes = (body) => (_hit, res) =>
  void res.setHeader('content-type', 'application/octet-stream').end(body);

async function crawl(site, options = {}, spiderOptions = {}) {
  const handled = [];
  const spider = createSpider({ log: 'silent', retries: 0, ...spiderOptions }).use(withSitemaps(options));
  spider.onResp((ctx) => handled.push(ctx.resp.url.replace(site.url, '')));
  const stats = await spider.seedTask(site.url).wait();
  return { stats, handled: handled.sort() };
}

/** The entries of one sitemap, which a transport serves; none of them is fetched. */
async function readEntries(body, url = 'http://a.test/sitemap.xml') {
  const entries = [];
  const transport = async (request) => new HttpResponse({ request, status: 200, body });
  const filter = (entry) => entries.push(entry) < 0;
  await createSpider({ transport, obeyRobots: false, log: 'silent' })
    .use(withSitemaps({ urls: url, filter }))
    .wait()
    .catch((error) => expect(error.message).toMatch(/is truncated/));
  return entries;
}

test.each(['memory', 'disk'])('follows robots.txt and indexes, and judges gzip by its bytes, in %s', async (kind) => {
  const other = await serve({});
  const site = await serve({
    '/robots.txt': 'Sitemap: /index.xml\nUser-agent: *\nDisallow: /private',
    '/index.xml': createIndex('/zipped', '/plain.gz', '/twice.gz', '/sitemap.xml?from=1', '/list.txt', '/index.xml'),
    '/zipped': respondWithBytes(gzipSync(createUrlset('/1', '/private', `${other.url}/x`))),
    '/plain.gz': createUrlset('/2', '/1'),
    '/twice.gz': respondWithBytes(gzipSync(gzipSync(createUrlset('/3')))),
    '/sitemap.xml?from=1': createUrlset('/4'),
    '/list.txt': () => `\uFEFFPages\r\n\r\n ${site.url}/5`,
    ...Object.fromEntries(['', 1, 2, 3, 4, 5].map((page) => [`/${page}`, 'page'])),
  });
  const { handled, stats } = await crawl(
    site,
    {},
    { maxDepth: 0, store: kind === 'disk' ? createTempDirectory() : undefined },
  );
  expect(handled).toEqual(['/', '/1', '/2', '/3', '/4', '/5']);
  expect(stats).toMatchObject({ ok: true, pages: 6 });
  expect(stats.bySkipReason).toEqual({ duplicate: 2, robots: 1, scope: 1 });
  expect(site.hits.filter(({ url }) => url === '/robots.txt')).toHaveLength(1);
  expect(other.hits).toEqual([]);
});

test('tries /sitemap.xml, whose absence is no failure, and reads it again in an incremental pass', async () => {
  const pages = { '/': 'home', '/1': 'page', '/2': 'page' };
  const site = await serve(pages);
  const options = { store: createTempDirectory(), mode: 'incremental' };
  expect(await crawl(site, {}, options)).toMatchObject({ handled: ['/'], stats: { ok: true } });
  pages['/sitemap.xml'] = createUrlset('/1');
  expect((await crawl(site, {}, options)).handled).toEqual(['/', '/1']);
  pages['/sitemap.xml'] = createUrlset('/1', '/2');
  expect((await crawl(site, {}, options)).handled).toEqual(['/', '/2']);
});

test('takes given sitemaps and link options, and a broken sitemap fails alone', async () => {
  const site = await serve({
    '/': '',
    '/1': '',
    '/a.xml': createUrlset('/1', '/2'),
    '/b.gz': respondWithBytes(Buffer.from('1f8b0102', 'hex')),
  });
  const { handled, stats } = await crawl(site, { urls: ['/a.xml', `${site.url}/b.gz`], deny: '/2' });
  expect(handled).toEqual(['/', '/1']);
  expect(stats.byErrorCode).toEqual({ PARSE: 1 });
});

test.each([
  ['gzipped XML', () => gzipSync(createUrlset('/1', '/2', '/3'), { level: 0 }).subarray(0, -30)],
  ['gzip without its checksum', () => gzipSync(createUrlset('/1', '/2')).subarray(0, -4)],
  ['gzipped list', (url) => gzipSync(`${url}/1\n${url}/2\n${url}/345`, { level: 0 }).subarray(0, -10)],
  ['XML', () => createUrlset('/1', '/2', '/3').slice(0, -22)],
])('a truncated %s fails, and its complete entries are crawled', async (_kind, createBody) => {
  const pages = { '/': '', '/1': '', '/2': '', '/3': '' };
  const site = await serve(pages);
  pages['/sitemap.xml'] = respondWithBytes(createBody(site.url));
  const { handled, stats } = await crawl(site);
  expect(handled).toEqual(['/', '/1', '/2']);
  expect(stats).toMatchObject({ ok: false, failed: 1, byErrorCode: { PARSE: 1 } });
});

test.each([
  ['text/xml; charset=iso-8859-1', '', 'utf8'],
  ['text/xml', '<?xml version="1.0" encoding="windows-1252"?>', 'utf8'],
  ['text/xml; charset=iso-8859-1', '', 'latin1'],
])('a sitemap labelled %s %s and saved as %s gives UTF-8 URLs', async (type, declaration, encoding) => {
  const body = Buffer.from(declaration + createUrlset('/café?q=é'), encoding);
  const site = await serve((hit, res) =>
    hit.url === '/sitemap.xml' ? void res.setHeader('content-type', type).end(body) : hit.url,
  );
  expect((await crawl(site)).handled).toEqual(['/', '/caf%C3%A9?q=%C3%A9']);
});

test('takes pages on www. for a seed without it', async () => {
  const handled = [];
  const transport = async (request) =>
    new HttpResponse({ request, status: 200, body: createUrlset('http://www.a.test/1') });
  const spider = createSpider({ transport, log: 'silent' }).use(withSitemaps());
  await spider
    .onResp((ctx) => handled.push(ctx.resp.url))
    .seedTask('http://a.test/')
    .wait();
  expect(handled.sort()).toEqual(['http://a.test/', 'http://www.a.test/1']);
});

test('a crawl whose only seed fails still rejects', async () => {
  await expect(crawl(await serve({}))).rejects.toMatchObject({ code: 'SEEDS_FAILED' });
});

test('leaves out images, and an entry that was cut short', async () => {
  const text = `<urlset><url><image:image><image:loc>/i.png</image:loc></image:image><loc>/a?b&c</loc>
    <lastmod>2026-01-02</lastmod></url><url><loc>/cut`;
  expect(await readEntries(text)).toEqual([{ url: '/a?b&c', isSitemap: false, lastmod: '2026-01-02' }]);
});

test('gives the same URLs wherever a chunk of the file ends', async () => {
  const urls = ['http://a.test/中?a&b', 'http://a.test/2'];
  const padding = fc.integer({ min: 0, max: 90 }).map((short) => ' '.repeat(128 * 1024 - short));
  const body = fc.constantFrom(createUrlset(...urls).replace('&', '&amp;'), urls.join('\r\n'));
  await fc.assert(
    fc.asyncProperty(padding, body, async (spaces, text) => {
      expect((await readEntries(spaces + text)).map(({ url }) => url)).toEqual(urls);
    }),
    { seed: 1, numRuns: 40 },
  );
});

const directory = conformance('sitemaps');
describe.runIf(directory)('the sitemaps conformance set', () => {
  const cases = directory ? JSON.parse(readFileSync(join(directory, 'expected.json'), 'utf8')) : [];
  test.each(cases)('$file', async ({ file, kind, expectedCount }) => {
    const entries = await readEntries(readFileSync(join(directory, file)));
    if (expectedCount === null) expect(entries).not.toEqual([]);
    else expect(entries).toHaveLength(expectedCount);
    for (const entry of entries) {
      expect(entry).toMatchObject({ url: expect.stringMatching(/^https?:\/\/\S+$/), isSitemap: kind === 'index' });
    }
  });
});

test('an HTML page in place of a listed sitemap is a failure, but not in place of the default one', async () => {
  const site = await serve({
    '/': '',
    '/sitemap.xml': '<html lang=en><title>Home</title>',
    '/empty.xml': createUrlset(),
  });
  expect((await crawl(site, { urls: '/sitemap.xml' })).stats).toMatchObject({ ok: false, failed: 1 });
  expect((await crawl(site, { urls: '/empty.xml' })).stats).toMatchObject({ ok: true });
  expect((await crawl(site)).stats).toMatchObject({ ok: true });
});

test('withSitemaps names an invalid option', () => {
  expect(() => withSitemaps({ filter: '/products/' })).toThrow(/withSitemaps.*filter/);
});
