import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { createClient, req, withAuth, withCookies, withParallelismLimiter, withRetry } from '@spinneret/req';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';

const COMPRESSORS = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync, zstd: zstdCompressSync };
const INTEGRITY = `sha256-${createHash('sha256').update('text').digest('base64')}`;

const serveCases = () =>
  serve(async ({ url, method, headers, body }, res) => {
    const [, route, argument] = url.split('/');
    res.sendDate = false;
    if (route === 'status')
      res.writeHead(Number(argument), 'Custom Reason', { 'set-cookie': ['a=1', 'b=2'] }).end('text');
    else if (route === 'redirect') res.writeHead(Number(argument), { location: '/echo' }).end('moved');
    else if (route === 'loop') res.writeHead(302, { location: '/loop' }).end();
    else if (route === 'coded')
      res.writeHead(200, { 'content-encoding': argument }).end(COMPRESSORS[argument]('é'.repeat(99_999)));
    else if (route === 'truncated') res.writeHead(200, { 'content-length': 99 }).write('start', () => res.socket.end());
    else if (route === 'reset') res.destroy();
    else if (route === 'endless') res.write('start');
    else if (route === 'echo') {
      const type = headers['content-type'];
      const isMultipart = type?.startsWith('multipart/');
      const content = isMultipart ? String(body).replaceAll(type.split('=')[1], '') : body.toString('hex');
      const length = isMultipart ? 'content-length' in headers : headers['content-length'];
      const others = [headers['x-a'], headers['cache-control'], headers.referer];
      res.end(JSON.stringify([method, type?.split('; boundary')[0], length, content, others]));
    }
  });

function createForm() {
  const form = new FormData();
  form.append('note', 'a\nb');
  form.append('file', new File(['é'], 'a"b.txt', { type: 'text/plain' }));
  return form;
}

const post = (body, init = {}) => ({ method: 'POST', body, duplex: 'half', ...init });
const describeError = (error) => ({ error: error.name, message: error.message });

async function describeResponse(response) {
  const { status, statusText, ok, url, redirected, type, headers, body } = response;
  const clone = response.clone();
  return {
    members: [response instanceof Response, status, statusText, ok, url, redirected, type, body === null],
    clone: [clone.status, clone.url, clone.redirected, await clone.text().catch(describeError)],
    headers: [...headers],
    text: await response.text().catch(describeError),
    bodyUsed: response.bodyUsed,
  };
}

describe('client.fetch matches the global fetch', () => {
  const statuses = [200, 204, 205, 304, 302, 404, 500, 999];
  const redirects = [301, 302, 303, 307, 308];
  test.each([
    ...statuses.map((status) => [`status ${status}`, (url) => [`${url}/status/${status}`]]),
    ...Object.keys(COMPRESSORS).map((coding) => [coding, (url) => [`${url}/coded/${coding}`]]),
    ...redirects.flatMap((status) => [
      [`a POST redirected by ${status}`, (url) => [`${url}/redirect/${status}#x`, post('a')]],
      [`a Request redirected by ${status}`, (url) => [new Request(`${url}/redirect/${status}`, post('a'))]],
      [`a stream redirected by ${status}`, (url) => [`${url}/redirect/${status}`, post(new Blob(['a']).stream())]],
    ]),
    ...['manual', 'error'].map((redirect) => [`redirect: ${redirect}`, (url) => [`${url}/redirect/302`, { redirect }]]),
    ...['loop', 'truncated', 'reset'].map((route) => [route, (url) => [`${url}/${route}`]]),
    ...Object.entries({
      text: () => 'é',
      nothing: () => undefined,
      bytes: () => new Uint16Array([1, 2, 3]).subarray(1),
      'an ArrayBuffer': () => new ArrayBuffer(2),
      'a Blob': () => new Blob(['a'], { type: 'a/b' }),
      URLSearchParams: () => new URLSearchParams({ a: 'b c' }),
      FormData: createForm,
      'a web stream': () => new Blob(['a']).stream(),
      'a Node stream': () => Readable.from([Buffer.from('a')]),
    }).map(([name, createBody]) => [`a POST of ${name}`, (url) => [`${url}/echo`, post(createBody())]]),
    ['HEAD', (url) => [new URL(`${url}/status/200`), { method: 'head' }]],
    ['a GET with a body', (url) => [`${url}/echo`, { body: 'a' }]],
    ['a Request with overrides', (url) => [new Request(`${url}/echo`, post('a')), { headers: [['x-a', '1']] }]],
    ['cache and referrer', (url) => [`${url}/echo`, { cache: 'no-store', referrer: `${url}/from` }]],
    ['a matching integrity', (url) => [`${url}/status/200`, { integrity: INTEGRITY }]],
    ['another integrity', (url) => [`${url}/echo`, { integrity: INTEGRITY }]],
    ['an aborted signal', (url) => [`${url}/echo`, { signal: AbortSignal.abort() }]],
    ['a timeout signal', (url) => [`${url}/silent`, { signal: AbortSignal.timeout(20) }]],
    ['a relative URL', () => ['/echo']],
    ['a data URL', () => ['data:,a']],
  ])('%s', async (_, createArguments) => {
    const { url } = await serveCases();
    const run = (send) => send(...createArguments(url)).then(describeResponse, describeError);
    expect(await run(createClient({ throwHttpErrors: true }).fetch)).toEqual(await run(fetch));
  });

  test.each([fetch, req.fetch])('an abort rejects a read with its reason, and closes the socket', async (send) => {
    const site = await serveCases();
    const closed = new Promise((resolve) => site.server.once('connection', (socket) => socket.on('close', resolve)));
    const controller = new AbortController();
    const reader = (await send(`${site.url}/endless`, { signal: controller.signal })).body.getReader({ mode: 'byob' });
    expect(Buffer.from((await reader.read(new Uint8Array(9))).value).toString()).toBe('start');
    const pending = reader.read(new Uint8Array(9));
    controller.abort('stop');
    await expect(pending).rejects.toBe('stop');
    await closed;
  });
});

test('cancelled and unread bodies release their limiter slot', async () => {
  const api = createClient({ baseUrl: (await serveCases()).url }).use(withParallelismLimiter({ max: 1 }));
  await (await api.fetch('endless')).body.cancel();
  const statuses = [];
  for (const status of [200, 204, 404, 200]) statuses.push((await api.fetch(`status/${status}`)).status);
  expect(statuses).toEqual([200, 204, 404, 200]);
});

test("it uses the client's cookies and timeout, and a failure's cause is the ReqError", async () => {
  const site = await serveCases();
  const api = createClient({ baseUrl: site.url }).use(withCookies());
  for (const credentials of ['include', 'include', 'omit']) await api.fetch('status/200', { credentials });
  expect(site.hits.map(({ headers }) => headers.cookie)).toEqual([undefined, 'a=1; b=2', undefined]);
  await expect(api.extend({ timeoutMs: 20 }).fetch('silent')).rejects.toMatchObject({ cause: { code: 'TIMEOUT' } });
});

test("OpenAI's SDK retries, streams, uploads and reads errors through it", async () => {
  const chunk = (content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;
  const json = (res, status, value) =>
    res.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  const site = await serve({
    '/chat/completions': (_, res) =>
      site.hits.length === 1
        ? json(res, 503, {})
        : res
            .writeHead(200, { 'content-type': 'text/event-stream' })
            .end(`${chunk('He')}${chunk('llo')}data: [DONE]\n\n`),
    '/files': ({ body }, res) => json(res, 200, { id: String(body.includes('file content')) }),
    '/models/none': (_, res) => json(res, 404, { error: { message: 'no such model' } }),
  });
  const api = createClient({ throwHttpErrors: true }).use(
    withAuth({ origin: site.url, token: 'unused' }),
    withRetry({ methods: ['POST'], baseDelayMs: 1 }),
  );
  const sdk = new OpenAI({ baseURL: site.url, apiKey: 'dummy', maxRetries: 0, fetch: api.fetch });
  const chunks = await Array.fromAsync(await sdk.chat.completions.create({ model: 'm', messages: [], stream: true }));
  expect(chunks.map(({ choices }) => choices[0].delta.content)).toEqual(['He', 'llo']);
  expect(site.hits[1]).toMatchObject({ body: site.hits[0].body, headers: { authorization: 'Bearer dummy' } });
  expect((await sdk.files.create({ file: new File(['file content'], 'a.txt'), purpose: 'batch' })).id).toBe('true');
  await expect(sdk.models.retrieve('none')).rejects.toMatchObject({ status: 404, message: '404 no such model' });
});
