import { text } from 'node:stream/consumers';
import { createClient, req } from '@spinneret/req';
import { expect, test, vi } from 'vitest';
import { failure, serveRaw, serveSockets } from './support/network.ts';
import {
  CLOSE_DELIMITED_RESPONSES,
  INVALID_RESPONSES,
  MALFORMED_RESPONSES,
  REUSABLE_RESPONSES,
} from './support/raw-responses.ts';

const toRows = (responses) => Object.entries(responses).map(([name, row]) => [name, row[0], row[1]]);
const readStream = async (request) => text((await request.stream()).stream);

async function expectHello(url, header) {
  const request = createClient({ timeoutMs: 5000 }).get(url);
  const response = await request.do();
  expect([response.status, response.text(), response.headers.get('x-test')]).toEqual([200, 'hello', header ?? null]);
  expect(await readStream(request)).toBe('hello');
}

test.each(toRows(MALFORMED_RESPONSES))('%s: read, and the connection is not reused', async (_, bytes, header) => {
  const site = await serveSockets((socket) => socket.write(bytes, 'latin1'));
  await expectHello(site.url, header);
  expect([site.connections, site.requestLines.length]).toEqual([2, 2]);
});

test.each(toRows(REUSABLE_RESPONSES))('%s: read, and the connection is reused', async (_, bytes, header) => {
  const site = await serveSockets((socket) => socket.write(bytes, 'latin1'));
  await expectHello(site.url, header);
  expect(site.connections).toBe(1);
});

test.each(toRows(CLOSE_DELIMITED_RESPONSES))('%s: read until the connection closes', async (_, bytes) => {
  await expectHello((await serveRaw(Buffer.from(bytes, 'latin1'))).url);
});

test.each(toRows(INVALID_RESPONSES))('%s: fails', async (_, bytes, code) => {
  const request = req.get((await serveRaw(Buffer.from(bytes, 'latin1'))).url);
  expect([(await failure(request.do())).code, (await failure(readStream(request))).code]).toEqual([code, code]);
});

test('a repaired head keeps each cookie and the redirect, and reports only a Content-Length that applies', async () => {
  const site = await serveSockets((socket) => {
    if (site.requestLines.length === 1) socket.write('HTTP/1.1 302 Found\nLocation : /end\nContent-Length: 0\n\n');
    else
      socket.write(
        'HTTP/1.1 200 OK\nSet-Cookie: a=1\nSet-Cookie: b=2\nContent-Length: 9\nTransfer-Encoding: chunked\n\n0\n\n',
      );
  });
  const { url, headers, statusText } = await req.get(site.url).do();
  expect(statusText).toBe('OK');
  expect([url, headers.getSetCookie(), headers.get('content-length')]).toEqual([
    `${site.url}/end`,
    ['a=1', 'b=2'],
    null,
  ]);
});

test('a response that arrives on an idle connection closes it, and is delivered to no request', async () => {
  const site = await serveSockets((socket) => socket.write('HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nown'));
  const request = createClient().get(site.url);
  await request.do();
  for (const socket of site.sockets) socket.write('HTTP/1.1 200 OK\nContent-Length: 5\n\nother');
  await vi.waitFor(() => expect(site.sockets.size).toBe(0), 3000);
  expect((await request.do()).text()).toBe('own');
});

test.each([
  ['HEAD', 200],
  ['GET', 204],
  ['GET', 304],
])('a body after %s %i is not read as the next response', async (method, status) => {
  const surplus = 'HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nother';
  const site = await serveSockets((socket) => socket.write(`HTTP/1.1 ${status} OK\r\n\r\n${surplus}`));
  const request = createClient().request(method, site.url);
  for (const response of [await request.do(), await request.do()])
    expect([response.status, response.text()]).toEqual([status, '']);
  expect(site.connections).toBe(2);
});

test('another protocol fails at once, though it keeps the connection open', async () => {
  const site = await serveSockets((socket) => socket.write('\x16'.repeat(40)));
  await expect(req.get(site.url).do()).rejects.toThrow(/not valid HTTP: it starts with .*not with a status line/);
});
