import { createClient, findLinkTarget, req } from '@spinneret/req';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { redirect } from './support/network.ts';

const linkTo = (target) => (hit, res) => res.writeHead(200, { link: `<${target}>; rel="next"` }).end(hit.url);
const readTexts = (pages) => Array.fromAsync(pages, (resp) => resp.text());

test.each([
  ['<a>; rel=prev, <b?x=1,2;3>; rel="next"', 'b?x=1,2;3'],
  ['<a>; title="x, <c>; rel=next"; rel=last,<b> ; REL = "Prefetch NEXT"', 'b'],
  ['<a>; rel="next-archive", <b>; rel=prev; rel=next', undefined],
  ['</\xc3\xa9>;rel=next', '/%C3%A9'],
  ['<'.repeat(100_000) + '<a>;"'.repeat(20_000), undefined],
  [null, undefined],
])('Link header %#', (header, expected) => {
  expect(findLinkTarget(header, 'next')).toBe(expected);
});

test('it follows Link headers with the same headers, on demand, up to maxPages', async () => {
  const site = await serve({ '/a?n=1': linkTo('?n=2'), '/a?n=2': linkTo('/b'), '/b': 'end' });
  const request = req.get(`${site.url}/a`).addParam('n', 1).setBearerAuth('t');
  expect(await readTexts(request.paginate())).toEqual(['/a?n=1', '/a?n=2', 'end']);
  expect(await readTexts(request.paginate({ maxPages: 2 }))).toHaveLength(2);
  for await (const _ of request.paginate()) break;
  expect(site.hits.map(({ headers }) => headers.authorization)).toEqual(Array(6).fill('Bearer t'));
});

test.each([
  ['a link', { '/2': linkTo('/1#top') }, ['/1', '/2']],
  ['a redirect', { '/2': redirect('/1') }, ['/1']],
])('it ends when %s repeats a page', async (_, pages, expected) => {
  const site = await serve({ '/1': linkTo('/2'), ...pages });
  expect(await readTexts(req.get(`${site.url}/1`).paginate())).toEqual(expected);
});

test.each([
  ['a URL', () => (resp) => resp.text() < 3 && `?n=${resp.text()}`],
  ['a query', () => async (resp) => resp.text() < 3 && resp.request.clone().setParam('n', resp.text())],
  ['a body', (request) => (resp) => resp.text() < 3 && request.clone().setJsonBody({ after: resp.text() })],
  ['a header', (request) => (resp) => resp.text() < 3 && request.clone().setHeader('x-cursor', resp.text())],
])('next may put the cursor in %s', async (_, createNext) => {
  const site = await serve(() => String(site.hits.length));
  const request = req.post(site.url);
  expect(await readTexts(request.paginate({ next: createNext(request) }))).toEqual(['1', '2', '3']);
});

test('credentials stay with the first origin', async () => {
  const other = await serve({ '/2': linkTo('/3'), '/3': (...args) => linkTo(`${site.url}/4`)(...args) });
  const site = await serve({ '/1': linkTo(`${other.url}/2`), '/4': 'end' });
  const api = createClient({ headers: { 'x-client': 'secret' } }).use(
    (next) => (request) => next(request.setHeader('x-middleware', 'secret')),
  );
  const request = api.post(`${site.url.replace('//', '//ada:pw@')}/1`).addCookie('a', 'secret');
  expect(await readTexts(request.setBody('secret').paginate())).toHaveLength(4);
  expect(JSON.stringify(other.hits.map(({ headers, body }) => [headers, String(body)]))).not.toMatch(/secret|Basic/);
  expect(site.hits[1].headers).toEqual(site.hits[0].headers);
});

test('an error status throws, unless throwHttpErrors is false', async () => {
  const request = req.get(`${(await serve({ '/1': linkTo('/2') })).url}/1`);
  await expect(readTexts(request.paginate())).rejects.toMatchObject({ code: 'HTTP_STATUS' });
  expect(await readTexts(request.setThrowHttpErrors(false).paginate())).toEqual(['/1', 'not found']);
});

test.each([
  [{ next: () => 2 }, /URL or a request; got a value of type number/],
  [{ next: () => 'mailto:a' }, /got "mailto:a"/],
  [{ limit: 1 }, /unknown option "limit"/],
])('invalid options %# are refused', async (options, message) => {
  await expect(readTexts(req.get((await serve(() => '')).url).paginate(options))).rejects.toThrow(message);
});
