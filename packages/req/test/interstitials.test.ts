import { globSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import {
  createClient,
  detectChallenge,
  findRefresh,
  HttpResponse,
  req,
  withCache,
  withProxy,
  withRefresh,
} from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { CHALLENGE_PAGES } from './support/challenge-pages.js';

const createResponse = (body, status = 200, headers = {}) =>
  new HttpResponse({
    request: req.get('http://a.test/dir/page'),
    status,
    body,
    headers: { 'content-type': 'text/html', ...headers },
  });
const createMeta = (content) => `<meta http-equiv="refresh" content="${content}">`;
const ARTICLE = `<p>${'A sentence of the article. '.repeat(80)}</p>`;

describe('detectChallenge', () => {
  it.each(CHALLENGE_PAGES)('names %s for its page, with status %i or 200', (vendor, status, body) => {
    expect([status, 200].map((code) => detectChallenge(createResponse(body, code)))).toEqual([vendor, vendor]);
  });

  it.each([
    ['DDoS-Guard', '<title>\n  DDoS-Guard\n</title>'],
    ['Kasada', '<script>self.KPSDK={};KPSDK.start=1</script>'],
    ['AWS WAF', '<script>self.gokuProps=props</script>'],
  ])('names %s for an error page that has only a short marker', (vendor, body) => {
    expect(detectChallenge(createResponse(body, 403))).toBe(vendor);
  });

  it.each([
    ['Cloudflare', { 'cf-mitigated': 'challenge' }],
    ['AWS WAF', { 'x-amzn-waf-action': 'captcha' }],
    ['Vercel', { 'x-vercel-mitigated': 'challenge' }],
  ])('names %s for its header', (vendor, headers) => {
    expect(detectChallenge(createResponse('', 202, headers))).toBe(vendor);
  });

  it.each([
    ['a page behind Cloudflare', '<p>Hi<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>', 200],
    ['a login form with Turnstile', '<form><div class="cf-turnstile"></div></form>', 200],
    ['a note that quotes a challenge', '<pre>&lt;script>window._cf_chl_opt = {}; gokuProps</pre>', 200],
    ['a poem with the same title', '<title>Just a moment...</title><p>of silence', 200],
    ['an app with the AWS SDK', '<script src="https://a.awswaf.com/challenge.js"></script><div id="app"></div>', 200],
    ["an app with Imperva's sensor", '<title>Shop</title><script src="/_Incapsula_Resource?SWJIYLWA=1"></script>', 200],
    ['an article with a hidden captcha', `${ARTICLE}<div id="px-captcha"></div>`, 200],
    ["a site's own 403", '<title>Access Denied</title><p>Log in first', 403],
    ["Cloudflare's page for an origin that is down", '<div id="cf-error-details">Error code 521</div>', 521],
    ["Cloudflare's rate limit", '<div id="cf-error-details">Error 1015 You are being rate limited</div>', 429],
  ])('accepts %s', (_name, body, status) => {
    expect(detectChallenge(createResponse(body, status, { server: 'cloudflare' }))).toBeUndefined();
  });

  it('makes withProxy switch proxies, and keeps the page out of withCache', async () => {
    const [, , challenge] = CHALLENGE_PAGES[0];
    const [banned, allowed] = [await serve(() => challenge), await serve(() => 'content')];
    const proxied = createClient().use(withProxy([banned.url, allowed.url]));
    for (let count = 0; count < 3; count++) expect((await proxied.get(allowed.url).do()).text()).toBe('content');
    expect(banned.hits).toHaveLength(1);
    const cached = createClient().use(withCache({ mode: 'replay' }));
    await cached.get(banned.url).do();
    expect((await cached.get(banned.url).do()).fromCache).toBe(false);
  });
});

describe('findRefresh', () => {
  it.each([
    [createMeta('0;url=/next'), '/next', true],
    ['<META HTTP-EQUIV=Refresh CONTENT="3; URL = \'next?a=1&amp;b=2\'">', '/dir/next?a=1&b=2', true],
    ["<meta content='0.5, next' http-equiv='REFRESH'>", '/dir/next', true],
    [`<base href="/base/">${createMeta('0;url=next')}`, '/base/next', true],
    [createMeta('1;url=/next') + ARTICLE, '/next', true],
    [createMeta('5;url=/next') + ARTICLE, '/next', false],
    [createMeta('30;url=/next'), '/next', false],
    [`<head><noscript>${createMeta('0;url=/nojs')}</noscript>`, '/nojs', false],
    [`<head><noscript><img src=pixel>${createMeta('0;url=/nojs')}</noscript>`, '/nojs', false],
    [`<noscript>${createMeta('0;url=/nojs')}</noscript>${createMeta('0;url=/next')}`, '/next', true],
  ])('reads %s', (body, path, isRedirect) => {
    const response = createResponse(body);
    expect(findRefresh(response)).toEqual({ url: `http://a.test${path}`, isRedirect });
    expect(response.links()).toEqual([`http://a.test${path}`]);
  });

  it.each([
    createMeta('0'),
    createMeta('0;url=page#top'),
    createMeta('soon;url=/next'),
    createMeta('0;url=javascript:go()'),
    createMeta('0;url=http://[bad'),
    `<!--[if lt IE 9]>${createMeta('0;url=/old')}<![endif]-->`,
    `<script>document.write('${createMeta('0;url=/next')}')</script>`,
    `<textarea>${createMeta('0;url=/next')}</textarea>`,
    `<template>${createMeta('0;url=/next')}</template>`,
  ])('ignores %s', (body) => {
    expect(findRefresh(createResponse(body))).toBeUndefined();
  });

  it('reads the header, but not on an error page', () => {
    const headers = { refresh: '0; url=/next', 'content-type': 'text/plain' };
    expect(findRefresh(createResponse('', 200, headers))).toEqual({ url: 'http://a.test/next', isRedirect: true });
    expect(findRefresh(createResponse('', 404, headers))).toBeUndefined();
  });
});

it('withRefresh follows a refresh with GET, and ends a loop at its first repeated page', async () => {
  const site = await serve({ '/a': createMeta('0;url=/b'), '/b': createMeta('0;url=/a') });
  const response = await createClient().use(withRefresh()).post(`${site.url}/a`).setBody('x').do();
  expect(response.status).toBe(200);
  expect(site.hits.map(({ method, url }) => method + url)).toEqual(['POST/a', 'GET/b', 'GET/a']);
});

it('takes no real page for a challenge or a redirect', { timeout: 60_000 }, () => {
  const { DATASETS_DIR } = process.env;
  const paths = globSync([
    `${import.meta.dirname}/../../../node_modules/htmlparser-benchmark/files/*.html`,
    ...(DATASETS_DIR ? [`${DATASETS_DIR}/*/pages/*.gz`] : []),
  ]);
  const rejectedPaths = paths.filter((path) => {
    const body = path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
    return [200, 403].some((status) => {
      const response = createResponse(body, status);
      return detectChallenge(response) ?? findRefresh(response)?.isRedirect;
    });
  });
  expect(paths.length).toBeGreaterThan(200);
  // The dataset captured an Anubis challenge instead of this page.
  expect(rejectedPaths).toEqual(DATASETS_DIR ? [expect.stringContaining('main-content/pages/0551.')] : []);
});
