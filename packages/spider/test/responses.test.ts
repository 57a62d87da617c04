import { gzipSync } from 'node:zlib';
import { HeaderMap, req } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { describe, expect, it } from 'vitest';
import { CHALLENGE_PAGES } from '../../req/test/support/challenge-pages.js';
import { isLiveStream } from '../dist/engine/downloader/live-stream.js';
import { createWorkspace, parseJsonLines } from './command.js';
import { createRecordingSpider, getPath, links, serve } from './crawling.js';

const createMeta = (content) => `<meta http-equiv="refresh" content="${content}">`;
const respondWith =
  (code, headers, body = '') =>
  (_hit, res) =>
    void res.writeHead(code, { 'content-type': 'text/html', ...headers }).end(body);

/** Crawls `site` from its root, with each page's path as an item. */
async function crawlSite(site, options = {}) {
  const recording = createRecordingSpider(options);
  recording.spider.seedTask(site.url).onResp((ctx) => {
    ctx.addItem(getPath(ctx.resp.url));
    ctx.followLinks();
  });
  return { ...recording, stats: await recording.spider.wait() };
}

describe('a refresh', () => {
  const createSite = () =>
    serve({
      '/robots.txt': 'User-agent: *\nDisallow: /private',
      '/': createMeta('0; url=/home'),
      '/home': links('/header', '/slow', '/noscript', '/to-private', '/to-home'),
      '/header': respondWith(200, { refresh: '1;url=/a' }),
      '/slow': createMeta('60;url=/b'),
      '/noscript': `<noscript>${createMeta('0;url=/c')}</noscript>`,
      '/to-private': createMeta('0;url=/private'),
      '/to-home': createMeta('0;url=/home'),
      '/a': '',
      '/b': '',
      '/c': '',
    });

  it('is a redirect if it is prompt, and otherwise a link', async () => {
    const { items, stats } = await crawlSite(await createSite());
    expect(items.sort()).toEqual(['/a', '/b', '/c', '/home', '/noscript', '/slow']);
    expect(stats.bySkipReason).toEqual({ robots: 1, duplicate: 1 });
  });

  it('is only a link with followRefresh: false', async () => {
    const { items } = await crawlSite(await createSite(), { followRefresh: false });
    expect(items).toEqual(expect.arrayContaining(['/', '/home', '/header', '/a']));
  });

  it('is delivered to a request with disableRedirect()', async () => {
    const { spider, items } = createRecordingSpider();
    await spider
      .seedTask(req.get((await createSite()).url).disableRedirect(), (ctx) => ctx.addItem(ctx.resp.status))
      .wait();
    expect(items).toEqual([200]);
  });
});

describe('a challenge page', () => {
  it('fails as BLOCKED without a retry, even if its status is accepted', async () => {
    const pages = CHALLENGE_PAGES.map(([, code, body], index) => [`/${index}`, respondWith(code, {}, body)]);
    const site = await serve({ '/': links(...pages.map(([path]) => path)), ...Object.fromEntries(pages) });
    const { items, errors, stats } = await crawlSite(site, { acceptStatus: [403] });
    expect(items).toEqual(['/']);
    expect(stats).toMatchObject({ ok: false, retried: 0, byErrorCode: { BLOCKED: pages.length } });
    for (const [path, error] of errors) expect(error.message).toContain(CHALLENGE_PAGES[Number(path.slice(1))][0]);
  });

  it('rejects ctx.fetch, and is a page with detectChallenges: false', async () => {
    const site = await serve({ '/': links('/wall'), '/wall': CHALLENGE_PAGES[0][2] });
    const { spider } = createRecordingSpider();
    await expect(spider.seedTask(site.url, (ctx) => ctx.fetch('/wall')).wait()).rejects.toThrow(
      'blocked by Cloudflare',
    );
    expect((await crawlSite(site, { detectChallenges: false })).items).toEqual(['/', '/wall']);
  });

  it('is named when it replaces robots.txt', async () => {
    const site = await serve(respondWith(503, { 'cf-mitigated': 'challenge' }));
    await expect(crawlSite(site)).rejects.toThrow(/robots\.txt.*blocked by Cloudflare/);
    expect(site.hits).toHaveLength(1);
  });
});

it('the command follows a refresh and reports a challenge page, unless its flags say otherwise', async () => {
  const site = await serve({
    '/': createMeta('0;url=/a'),
    '/a': `<h1>A</h1>${links('/wall')}`,
    '/wall': CHALLENGE_PAGES[0][2],
  });
  const { run } = createWorkspace();
  const [crawled, permissive, extracted, blocked] = await Promise.all([
    run('crawl', site.url),
    run('crawl', site.url, '--no-follow-refresh', '--no-detect-challenges'),
    run('get', site.url, '--css', 'h1'),
    run('get', `${site.url}/wall`, '--markdown'),
  ]);
  const listPaths = ({ stdout }) => parseJsonLines(stdout).map(({ url }) => getPath(url));
  expect([crawled.code, listPaths(crawled), crawled.stderr]).toEqual([
    3,
    ['/a'],
    expect.stringContaining('Cloudflare'),
  ]);
  expect([permissive.code, listPaths(permissive)]).toEqual([0, ['/', '/a', '/wall']]);
  expect(extracted.stdout).toBe('A\n');
  expect(blocked).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('blocked by Cloudflare') });
});

describe('robots.txt', () => {
  const RULES = 'User-agent: *\nDisallow: /no\n';
  const oversized = () => RULES + '# padding\n'.repeat(1_800_000);

  function respondEndlessly(_hit, res) {
    const writeChunk = () => res.write('# padding\n'.repeat(10_000), (error) => error ?? writeChunk());
    res.write(RULES, writeChunk);
  }

  it.each([
    ['a 404 mislabelled as gzip', () => respondWith(404, { 'content-encoding': 'gzip' }, 'Not found'), ['/', '/no']],
    ['a 403 mislabelled as br', () => respondWith(403, { 'content-encoding': 'br' }, 'Forbidden'), ['/', '/no']],
    ['over 16 MiB', () => respondWith(200, {}, oversized()), ['/']],
    ['over 16 MiB, compressed', () => respondWith(200, { 'content-encoding': 'gzip' }, gzipSync(oversized())), ['/']],
    ['endless', () => respondEndlessly, ['/']],
  ])('may be %s', async (_name, createResponder, expected) => {
    const { items } = await crawlSite(await serve({ '/robots.txt': createResponder(), '/': links('/no'), '/no': '' }));
    expect(items).toEqual(expected);
  });
});

it('refuses an acceptStatus that is async or returns a promise', async () => {
  expect(() => createSpider({ acceptStatus: async () => false })).toThrow(/acceptStatus.*synchronous/);
  const site = await serve({});
  expect(() => createSpider().seedTask(site.url, { acceptStatus: async () => false })).toThrow(/acceptStatus/);
  await expect(crawlSite(site, { acceptStatus: () => Promise.resolve(false) })).rejects.toThrow(
    /acceptStatus.*promise/,
  );
});

describe('a live stream', () => {
  it.each([
    [{ 'content-type': 'audio/mpeg' }, false, true],
    [{ 'content-type': 'video/MP2T' }, false, true],
    [{ 'content-type': 'multipart/x-mixed-replace; boundary=frame' }, false, true],
    [{ 'content-type': 'text/event-stream' }, false, true],
    [{ 'content-type': 'audio/aacp', 'icy-br': '64' }, true, true],
    [{ 'content-type': 'audio/mpeg' }, true, false],
    [{ 'content-type': 'text/event-stream' }, true, false],
    [{ 'content-type': 'audio/mpeg', 'content-length': '9' }, false, false],
    [{ 'content-type': 'video/mp4', etag: '"1"' }, false, false],
    [{ 'content-type': 'audio/x-mpegurl' }, false, false],
    [{ 'content-type': 'text/html' }, false, false],
    [{}, false, false],
  ])('with %j, where a file is expected: %s, is %s', (headers, isFileExpected, expected) => {
    expect(isLiveStream(new HeaderMap(headers), isFileExpected)).toBe(expected);
  });

  it('is dropped at its headers', async () => {
    const site = await serve({
      '/': links('/radio'),
      '/radio': (_hit, res) => void res.writeHead(200, { 'content-type': 'audio/mpeg' }).write('frame'),
    });
    const { skips, stats } = await crawlSite(site);
    expect([skips, stats.ok, site.paths()]).toEqual([[['binary', `${site.url}/radio`]], true, ['/', '/radio']]);
  });
});
