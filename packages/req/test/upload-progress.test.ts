import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { req } from '@spinneret/req';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { failure, listen, redirect } from './support/network.ts';

const BYTES = randomBytes(300_000);
const TEXT = 'é'.repeat(100_000);

test.each([
  ['bytes', () => BYTES, BYTES, BYTES.length],
  ['text', () => TEXT, Buffer.from(TEXT), 200_000],
  ['a Blob', () => new Blob([BYTES]), BYTES, BYTES.length],
  ['a stream', () => Readable.from([BYTES.subarray(0, 9), BYTES.subarray(9)]), BYTES, undefined],
])('the upload of %s is reported in increasing steps', async (_, createBody, expected, totalBytes) => {
  const site = await serve(() => 'ok');
  const events = [];
  const request = req.put(site.url).setBody(createBody());
  await request.onUploadProgress((event) => events.push(event)).do();
  expect(site.hits[0].body.equals(expected)).toBe(true);
  expect(site.hits[0].headers['content-length']).toBe(totalBytes?.toString());
  expect(events.length).toBeGreaterThan(3);
  expect(events.every((event, index) => event.sentBytes > (events[index - 1]?.sentBytes ?? 0))).toBe(true);
  expect(events.at(-1)).toEqual({ sentBytes: expected.length, totalBytes });
});

test('a stream takes its total from Content-Length, and a 307 starts the count again', async () => {
  const site = await serve({ '/': 'ok', '/moved': redirect('/', 307) });
  const events = [];
  const request = req.put(site.url).onUploadProgress((event) => events.push(event));
  await request
    .clone()
    .setBody(Readable.from(['abc']))
    .setHeader('content-length', 3)
    .do();
  await request.setUrl(`${site.url}/moved`).setBody('abc').do();
  expect(events).toEqual(Array(3).fill({ sentBytes: 3, totalBytes: 3 }));
});

test('progress stops while the server does not read', async () => {
  const site = await listen(createServer(() => {}));
  let sentBytes = 0;
  const request = req.put(site.url).setBody(Buffer.alloc(64 * 2 ** 20));
  request
    .onUploadProgress((event) => {
      sentBytes = event.sentBytes;
    })
    .setTimeout(300);
  expect((await failure(request.do())).code).toBe('TIMEOUT');
  expect(sentBytes).toBeLessThan(32 * 2 ** 20);
});

test('what the listener throws rejects the call unchanged', async () => {
  const site = await serve(() => 'ok');
  const error = new Error('quota exceeded');
  const request = req.put(site.url).setBody(BYTES);
  request.onUploadProgress(() => {
    throw error;
  });
  expect(await failure(request.do())).toBe(error);
});
