import { createReadStream, openAsBlob, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import { createClient, HeaderMap, HttpRequest, req } from '@spinneret/req';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';
import { failure, serveResets } from './support/network.ts';

const URL_ = 'http://site.test/';

describe('the URL', () => {
  test.each(['/?flag', '/?/t/1/&b=2&a=1', '/a%252Fb', '/f%FC', '/a?', '//double'])(
    '%s is sent exactly so',
    async (path) => {
      const site = await serve(() => 'ok');
      await req.get(`${site.url}${path}#part`).do();
      expect(site.paths()).toEqual([path]);
    },
  );

  test('parameters leave the rest of the query byte for byte', () => {
    const request = req.get(`${URL_}?flag&a=%D6%D0&p=1&z=a+b&p=2#top`).addParams({ q: 'a b&蜘', no: null, n: [1, 2] });
    expect(request.setParam('p', 9).url).toBe(`${URL_}?flag&a=%D6%D0&p=9&z=a+b&q=a%20b%26%E8%9C%98&n=1&n=2#top`);
    expect(req.get(`${URL_}?a[]=1&b`).setParam('a[]', null).url).toBe(`${URL_}?b`);
  });

  test('any parameter reads back as it was given', async () => {
    const any = fc.string({ unit: 'grapheme' });
    const readsBack = fc.property(any, any, (name, value) => {
      expect([...new URL(req.get(URL_).addParam(name, value).url).searchParams]).toEqual([[name, value]]);
    });
    await fc.assert(readsBack, { seed: 1 });
  });

  test('the charset applies to fields added before and after it is chosen', () => {
    const request = req
      .post(URL_)
      .addParam('a', '中')
      .setFormBody({ f: '文 😀' })
      .setRequestEncoding('gbk')
      .addParam('b', '中');
    expect([request.url, request.body]).toEqual([`${URL_}?a=%D6%D0&b=%D6%D0`, 'f=%CE%C4+%26%23128512%3B']);
    expect(createClient({ requestEncoding: 'shift_jis' }).get(URL_).addParam('q', 'あ').url).toBe(`${URL_}?q=%82%A0`);
  });

  test.each([
    ['/users', 'http://api.test/v1/users'],
    ['users?a=1', 'http://api.test/v1/users?a=1'],
    ['users:search', 'http://api.test/v1/users:search'],
    ['//other.test/x', 'http://api.test/v1/other.test/x'],
    ['https://other.test/', 'https://other.test/'],
  ])('%s under a base URL is %s', (url, expected) => {
    for (const baseUrl of ['http://api.test/v1', 'http://api.test/v1/'])
      expect(createClient({ baseUrl }).get(url).url).toBe(expected);
  });
});

describe('sending', () => {
  test('every verb sends its method', async () => {
    const site = await serve(() => '');
    const verbs = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'];
    for (const verb of verbs) await req[verb](site.url).do();
    expect(site.hits.map((hit) => hit.method.toLowerCase())).toEqual(verbs);
  });

  test("a request's headers beat the client's, which beat the defaults", async () => {
    const site = await serve(() => '');
    const client = createClient({ headers: { 'X-A': 'client', 'x-b': 'client', 'x-c': 'client', cookie: 'a=1; b=1' } });
    const request = client.extend({ headers: { 'x-a': 'extended' } }).get(site.url.replace('//', '//me:p%40ss@'));
    await request.addHeader('x-b', 'own').removeHeader('x-c').removeHeader('user-agent').addCookies({ b: 'x;中' }).do();
    const { headers } = site.hits[0];
    expect(headers).toMatchObject({
      'x-a': 'extended',
      'x-b': 'own',
      accept: '*/*',
      cookie: 'a=1; b=x%3B%E4%B8%AD',
      authorization: `Basic ${btoa('me:p@ss')}`,
    });
    expect([headers['x-c'], headers['user-agent']]).toEqual([undefined, undefined]);
  });

  test("a foreign call gets only the client's harmless headers", async () => {
    const site = await serve(() => '');
    const client = createClient({ headers: { 'x-api-key': 'k', 'accept-language': 'de' } });
    const onSent = vi.fn();
    await client.send(req.get(site.url).addHeader('x-own', '1'), { foreign: true, onSent });
    expect(site.hits[0].headers).toMatchObject({ 'accept-language': 'de', 'x-own': '1' });
    expect(site.hits[0].headers['x-api-key']).toBeUndefined();
    expect(onSent).toHaveBeenCalledOnce();
  });

  test('middlewares nest in order and never alter the builder', async () => {
    const site = await serve(() => '');
    const mark = (name) => (next) => (request) => next(request.addHeader('x-trail', name));
    const request = createClient().use(mark('outer'), mark('inner')).get(site.url);
    await Promise.all([request.do(), request.do()]);
    expect(site.hits.map((hit) => hit.headers['x-trail'])).toEqual(['outer, inner', 'outer, inner']);
    expect(request.toJSON()).toEqual({ method: 'GET', url: `${site.url}/` });
    expect('use' in req).toBe(false);
  });

  test('each kind of body arrives with its type', async () => {
    const site = await serve(() => '');
    const post = () => req.post(site.url);
    await post().setFormBody({ a: 1 }).setJsonBody({ 名: 1 }).do();
    await post().setHeader('content-type', 'application/vnd+json').setJsonBody([]).do();
    await post()
      .setFormBody({ a: ['x y', 2] })
      .do();
    await post()
      .setBody(Readable.from(['str', 'eam']))
      .do();
    await post()
      .setBody(new Blob(['web']).stream(), 'text/plain')
      .do();
    await post()
      .setBody(new Blob(['blob'], { type: 'text/csv' }))
      .do();
    expect(site.hits.map((hit) => [hit.headers['content-type'], String(hit.body)])).toEqual([
      ['application/json', '{"名":1}'],
      ['application/vnd+json', '[]'],
      ['application/x-www-form-urlencoded', 'a=x+y&a=2'],
      [undefined, 'stream'],
      ['text/plain', 'web'],
      ['text/csv', 'blob'],
    ]);
  });

  test('multipart carries text, bytes and files from disk', async () => {
    const site = await serve(() => '');
    const path = join(createTempDirectory(), 'big');
    writeFileSync(path, 'x'.repeat(200_000));
    const disk = { body: await openAsBlob(path), filename: 'a"b.txt', contentType: 'text/plain' };
    await req
      .post(site.url)
      .setMultipartBody({ note: '中', raw: Uint8Array.of(0, 255), disk })
      .do();
    const [{ body, headers }] = site.hits;
    const form = await new Response(body, { headers }).formData();
    expect([form.get('note'), form.get('raw').size, form.get('disk').name, form.get('disk').size]).toEqual([
      '中',
      2,
      'a"b.txt',
      200_000,
    ]);
  });

  test('a file that cannot be opened fails its upload, at once or after a wait', async () => {
    const site = await serve(() => '');
    const slow = (next) => (request) =>
      new Promise((resolve) => request.body.on('close', () => resolve(next(request))));
    for (const client of [req, createClient().use(slow)]) {
      await expect(
        client
          .post(site.url)
          .setBody(createReadStream(join(createTempDirectory(), 'missing')))
          .do(),
      ).rejects.toThrow(/ENOENT/);
    }
    expect(site.hits).toEqual([]);
  });

  test('a stream body cannot be sent twice', async () => {
    const site = await serve(() => '');
    const request = req.post(site.url).setBody(Readable.from(['once']));
    await request.do();
    await expect(request.do()).rejects.toThrow(/sent already/);
  });
});

describe('bad input', () => {
  const circular = {};
  circular.self = circular;
  test.each([
    [/line break/, (r) => r.addHeader('x', 'a\r\nevil: 1')],
    [/line break/, (r) => r.addCookie('a', 'b\n')],
    [/header name/, (r) => r.addHeader('a b', '1')],
    [/non-Latin-1/, (r) => r.addHeader('x', '中')],
    [/known encoding label; got "utf-7"/, (r) => r.setRequestEncoding('utf-7').addParam('a', '中')],
    [/"responseEncoding" must be a known encoding/, (r) => r.setResponseEncoding('nope')],
    [/timeoutMs/, (r) => r.setTimeout(-1)],
    [/circular/, (r) => r.setJsonBody(circular)],
    [/"a" is an object/, (r) => r.addParam('a', {})],
    [/setJsonBody/, (r) => r.setBody({})],
    [/absolute URL/, (r) => r.setUrl('/relative')],
    [/unsupported protocol/, (r) => r.setUrl('file:///x')],
    [/socks5 URL/, (r) => r.setProxy('ftp://127.0.0.1')],
  ])('rejects with %s and sends nothing', async (message, spoil) => {
    const site = await serve(() => '');
    const error = await failure(spoil(req.post(site.url)).do());
    expect([error.code, error.message, site.hits]).toEqual(['INVALID_REQUEST', expect.stringMatching(message), []]);
  });

  test('a bad option is refused when the client is made', () => {
    expect(() => createClient({ baseUrl: 'api.test' })).toThrow(/baseUrl/);
    expect(() => createClient({ timeoutMs: '5' })).toThrow(/timeoutMs/);
  });

  test('an error shows no secret, even when it is printed whole', async () => {
    const { port } = await serveResets();
    const error = await failure(
      req.get(`http://me:hunter2@127.0.0.1:${port}/?q=1&api_key=hunter2`).setBearerAuth('hunter2').do(),
    );
    expect(error.message).toContain(`GET http://***@127.0.0.1:${port}/?q=1&api_key=***: `);
    expect(inspect(error, { depth: 9 }) + JSON.stringify(error)).not.toContain('hunter2');
  });
});

describe('as JSON', () => {
  test('any body, header and setting comes back', async () => {
    const comesBack = fc.property(fc.uint8Array(), fc.string(), (bytes, note) => {
      const request = req.put(URL_).setMultipartBody({ bytes, note }).addCookie('a', 1).setTimeout(5).disableRedirect();
      const copy = HttpRequest.fromJSON(JSON.stringify(request));
      expect([copy.toJSON(), Buffer.from(copy.body), copy.bodyKey()]).toEqual([
        request.toJSON(),
        request.body,
        request.bodyKey(),
      ]);
    });
    await fc.assert(comesBack, { seed: 1 });
  });

  test.each([
    [/stream/, (r) => r.setBody(Readable.from([]))],
    [/Blob/, (r) => r.setMultipartBody({ file: new Blob(['x']) })],
    [/signal/, (r) => r.setSignal(new AbortController().signal)],
    [/checkRedirect/, (r) => r.setCheckRedirect(() => true)],
  ])('refuses to lose a %s', (message, spoil) => {
    expect(() => spoil(req.post(URL_)).toJSON()).toThrow(message);
  });

  test("a body's key ignores the multipart boundary", () => {
    const key = (boundary, value) =>
      req
        .post(URL_)
        .setBody(`--${boundary}\r\n\r\n${value}\r\n--${boundary}--`, `multipart/form-data; boundary=${boundary}`)
        .bodyKey();
    expect(key('one', 'x')).toBe(key('two', 'x'));
    expect(key('one', 'x')).not.toBe(key('one', 'y'));
    expect(req.get(URL_).bodyKey()).toBe('');
  });
});

test('HeaderMap reads like Headers', () => {
  const pairs = [
    ['A', '1'],
    ['a', '2'],
    ['Set-Cookie', 'x=1'],
    ['set-cookie', 'y=2'],
  ];
  const [ours, theirs] = [new HeaderMap(pairs), new Headers(pairs)];
  expect([[...ours], ours.get('A'), ours.get('b'), ours.getSetCookie()]).toEqual([
    [...theirs],
    theirs.get('A'),
    null,
    theirs.getSetCookie(),
  ]);
});
