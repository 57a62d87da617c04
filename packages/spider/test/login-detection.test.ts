import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSpider } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createTempDirectory, links, range, redirect, serve } from './crawling.js';

const PAGE_COUNT = 12;
const FORM =
  '<form method=post action=/login><input type=hidden name=csrf value=1><input name=email><input type=password name=pw></form>';
const LOGIN_PAGE = `<h1>Sign in</h1>${FORM}`;
const PRODUCT_NAMES = range(PAGE_COUNT, (index) => `Product ${index}`).sort();

/** Crawls a site whose sessions last for `sessionLength` pages, after which `respondExpired` answers. */
async function crawlSite({
  respondExpired = () => LOGIN_PAGE,
  sessionLength = Infinity,
  pages = {},
  template = '',
  landingPage = '',
  fields = {},
}) {
  const remainingPages = new Map();
  const site = await serve((hit, res) => {
    const { url, method, headers, body } = hit;
    const path = url.split('?')[0];
    if (path === '/robots.txt') return 'User-agent: *\nDisallow: /signin';
    if (path in pages) return pages[path];
    if (path === '/home') return landingPage;
    if (path === '/login') {
      if (method === 'GET') return remainingPages.get(headers.cookie) > 0 ? redirect('/home')(hit, res) : LOGIN_PAGE;
      if (String(body) !== 'csrf=1&email=ada&pw=secret') return LOGIN_PAGE;
      const cookie = `id=${remainingPages.size}`;
      remainingPages.set(cookie, sessionLength);
      return redirect('/home', { 'set-cookie': cookie })(hit, res);
    }
    if (!(remainingPages.get(headers.cookie) > 0)) return respondExpired(hit, res);
    remainingPages.set(headers.cookie, remainingPages.get(headers.cookie) - 1);
    if (path === '/') return template + links(...range(PAGE_COUNT, (index) => `/p/${index}`), ...Object.keys(pages));
    return `${template}<h1>Product ${path.slice(3)}</h1>`;
  });
  const path = join(createTempDirectory(), 'site.json');
  const login = { url: `${site.url}/login`, fields: { email: 'ada', pw: 'secret', ...fields } };
  const rules = [
    { name: 'other', url: '/**' },
    { name: 'product', url: '/p/*', fields: { name: 'h1' } },
  ];
  writeFileSync(path, JSON.stringify({ login, seeds: site.url, rules }));
  const names = [];
  const stats = await loadSpider(path, {
    log: 'silent',
    concurrency: 4,
    output: { write: ({ name }) => names.push(name) },
  }).wait();
  return { ok: stats.ok, names: names.sort(), loginCount: remainingPages.size };
}

test.each([
  ['the login page', {}],
  ['the form under a notice', { respondExpired: ({ url }) => `<p>Your session for ${url} has expired</p>${FORM}` }],
  ['the form under a notice in German', { respondExpired: () => `<h1>Sitzung abgelaufen</h1>${FORM}` }],
  ['a redirect to a login URL that robots.txt disallows', { respondExpired: redirect('/signin?next=/') }],
  ['a redirect to another form', { respondExpired: redirect('/gate') }],
  ['the login page, on a site with the form in its template', { template: FORM, landingPage: `${FORM}Welcome` }],
])('detects an expired session that answers with %s', async (_name, options) => {
  const gatePage = '<h1>Log in</h1><form><input type=password name=passcode></form>';
  const { respondExpired = () => LOGIN_PAGE } = options;
  const result = await crawlSite({
    ...options,
    sessionLength: 8,
    respondExpired: (hit, res) => (hit.url === '/gate' ? gatePage : respondExpired(hit, res)),
  });
  expect(result).toEqual({ ok: true, names: PRODUCT_NAMES, loginCount: 2 });
});

test.each([
  ['the form on every page', { template: FORM, landingPage: `${FORM}Welcome` }],
  ['the form on every page but the first', { template: FORM }],
  ['a link to a second login page', { pages: { '/users/sign_in': LOGIN_PAGE } }],
  [
    'a form that changes the password',
    { pages: { '/account': '<form><input type=password name=pw><input type=password name=new></form>' } },
  ],
  [
    'a form that confirms the password',
    { pages: { '/email': `<h1>Change your address</h1>${FORM.replace('/login', '/email')}` } },
  ],
])('accepts a valid session on a site with %s', async (_name, options) => {
  expect(await crawlSite(options)).toEqual({ ok: true, names: PRODUCT_NAMES, loginCount: 1 });
});

test('fails a page that always answers with the login page', async () => {
  expect(await crawlSite({ pages: { '/p/3': LOGIN_PAGE } })).toMatchObject({
    ok: false,
    names: PRODUCT_NAMES.filter((name) => name !== 'Product 3'),
  });
});

test("distinguishes a wrong field name from a wrong password, and lists the form's inputs", async () => {
  await expect(crawlSite({ fields: { email: undefined, user: 'ada' } })).rejects.toThrow(
    `login.fields has "user", but the form's inputs are csrf, email, pw`,
  );
  await expect(crawlSite({ fields: { pw: 'wrong' } })).rejects.toThrow('check the values of login.fields');
});
