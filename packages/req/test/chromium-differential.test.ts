import { isDeepStrictEqual } from 'node:util';
import { gzipSync } from 'node:zlib';
import { req } from '@spinneret/req';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { serveSockets } from './support/network.ts';
import {
  CLOSE_DELIMITED_RESPONSES,
  INVALID_RESPONSES,
  MALFORMED_RESPONSES,
  REUSABLE_RESPONSES,
} from './support/raw-responses.ts';

const RESPONSES = {
  ...MALFORMED_RESPONSES,
  ...REUSABLE_RESPONSES,
  ...CLOSE_DELIMITED_RESPONSES,
  ...INVALID_RESPONSES,
  'two gzip members': [
    Buffer.concat([Buffer.from('HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n'), gzipSync('he'), gzipSync('llo')]),
  ],
  'chunked in HTTP/1.0': ['HTTP/1.0 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n'],
  'a tab after a chunk size': ['HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\t\r\nhello\r\n0\r\n\r\n'],
  'two different Locations': ['HTTP/1.1 201 Created\r\nLocation: /a\r\nLocation: /b\r\n\r\nhello'],
};

const HELLO = [200, 'hello', null];

/** Each response that req reads differently from Chromium: what each does, and why req does not follow. */
const DIFFERENCES = {
  'a head that ends early': { chromium: [200, '', 'a'], req: 'fails', reason: 'the body is lost' },
  'gzip that ends in its data': { chromium: [200, 'hel', null], req: 'fails', reason: 'part of the body is lost' },
  'gzip with a wrong checksum': { chromium: HELLO, req: 'fails', reason: 'the body may be corrupt' },
  'no status code': { chromium: HELLO, req: 'fails', reason: 'assuming 200 could report a failure as a success' },
  'different Content-Lengths with chunked': { chromium: HELLO, req: 'fails', reason: 'two responses may be spliced' },
  'two gzip members': { chromium: [200, 'he', null], req: HELLO, reason: 'RFC 1952: every member is part of the data' },
  'chunked in HTTP/1.0': {
    chromium: [200, '5\r\nhello\r\n0\r\n\r\n', null],
    req: HELLO,
    reason: 'chunk sizes are not content',
  },
  'a tab after a chunk size': { chromium: 'fails', req: HELLO, reason: 'the size is unambiguous' },
  'text after zstd': { chromium: 'fails', req: HELLO, reason: 'the compressed data is complete' },
  'two different Locations': { chromium: 'fails', req: [201, 'hello', null], reason: 'a redirect uses the first' },
};

const executablePath = needs('chromium', 'Chromium differential test');

test.runIf(executablePath)(
  'req reads raw responses as Chromium does, except for the listed ones',
  async () => {
    const rows = Object.entries(RESPONSES);
    const site = await serveSockets((socket) => {
      const index = /^GET \/(\d+)$/.exec(site.requestLines.at(-1))?.[1];
      socket.end(index ? rows[index][1][0] : 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<html>', 'latin1');
    });
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'];
    const browser = await chromium.launch({ executablePath, args });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(site.url);

    const differences = {};
    for (const [index, [name]] of rows.entries()) {
      const url = `${site.url}/${index}`;
      const inChromium = await page.evaluate(async (target) => {
        try {
          const response = await fetch(target, { cache: 'no-store' });
          return [response.status, await response.text(), response.headers.get('x-test')];
        } catch {
          return 'fails';
        }
      }, url);
      const inReq = await req
        .get(url)
        .do()
        .then((response) => [response.status, response.text(), response.headers.get('x-test')])
        .catch(() => 'fails');
      if (!isDeepStrictEqual(inChromium, inReq))
        differences[name] = { chromium: inChromium, req: inReq, reason: expect.any(String) };
    }
    expect(DIFFERENCES).toEqual(differences);
  },
  60_000,
);
