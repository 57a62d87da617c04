import { once } from 'node:events';
import { Readable } from 'node:stream';
import { createClient, HttpResponse, req } from '@spinneret/req';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { serve } from '../../../test/support/serve.ts';

/** A request whose response body arrives as exactly these chunks. */
function requestChunks(chunks, options = {}, type = 'text/event-stream') {
  const stream = Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
  const transport = async (request) =>
    new HttpResponse({ request, status: 200, headers: { 'content-type': type }, stream });
  return createClient({ transport, ...options }).get('http://127.0.0.1/');
}

/** Expects the same values with a chunk boundary at each offset, and with one at all of them. */
async function expectAtEveryBoundary(text, method, expected) {
  const bytes = Buffer.from(text);
  const splits = Array.from(bytes, (_, offset) => [bytes.subarray(0, offset), bytes.subarray(offset)]);
  for (const chunks of [...splits, Array.from(bytes, (byte) => [byte])])
    expect(await Array.fromAsync(requestChunks(chunks)[method]())).toEqual(expected);
}

const text = fc.string({ unit: fc.constantFrom(...'a :é中😀\ufeff\u2028'), maxLength: 4 });
const bom = fc.constantFrom('', '\ufeff');

describe('streamEvents', () => {
  test('any events are read, wherever the chunks end', async () => {
    const event = fc.record({ event: text, id: text, lines: fc.array(text, { minLength: 1, maxLength: 2 }) });
    const events = fc.array(event, { maxLength: 3 });
    const property = fc.asyncProperty(bom, events, fc.constantFrom('\n', '\r', '\r\n'), (start, all, newline) => {
      const lines = all.flatMap(({ event, id, lines }) => [
        `event: ${event}`,
        ':',
        `id: ${id}`,
        ...lines.map((line) => `data: ${line}`),
        '',
      ]);
      const expected = all.map(({ event, id, lines }) => ({
        event: event || 'message',
        id: id || undefined,
        data: lines.join('\n'),
      }));
      return expectAtEveryBoundary(start + lines.map((line) => line + newline).join(''), 'streamEvents', expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('ids persist, types do not, and an unfinished event is discarded', () =>
    expectAtEveryBoundary('id:1\nevent:a\n\nretry:5\r\ndata\r\n\nid:\0\ndata:  b\rdata\n\ndata: c\n', 'streamEvents', [
      { event: 'message', data: '', id: '1' },
      { event: 'message', data: ' b\n', id: '1' },
    ]));

  test('an event arrives before the body ends, and leaving the loop closes the connection', async () => {
    let closed;
    const site = await serve((_, res) => {
      closed = once(res, 'close');
      res.write('data: 1\r\r');
    });
    for await (const { data } of req.post(site.url).streamEvents()) if (data === '1') break;
    await closed;
    expect(site.hits[0].headers.accept).toBe('text/event-stream');
  });

  test('a page that is no event stream is an error', async () => {
    const events = requestChunks(['<h1>Log in</h1>\n\n'], {}, 'text/html').streamEvents();
    await expect(Array.fromAsync(events)).rejects.toThrow(/not an event stream: its Content-Type is text\/html/);
  });
});

describe('streamJsonLines', () => {
  test('any values are read, wherever the chunks end', async () => {
    const values = fc.array(fc.oneof(text, fc.integer(), fc.constant(null), fc.record({ text })), { maxLength: 5 });
    const property = fc.asyncProperty(
      bom,
      values,
      fc.constantFrom('\n', '\r\n', '\n \n'),
      fc.boolean(),
      (start, all, newline, isTerminated) => {
        const body = start + all.map((value) => JSON.stringify(value)).join(newline) + (isTerminated ? newline : '');
        return expectAtEveryBoundary(body, 'streamJsonLines', all);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.each([
    ['{"id":"x"}\n', /line 3: the value does not match the schema: id/],
    ['{"id":', /line 3: the line is not JSON/],
  ])('%j fails with its line number, after the earlier rows', async (last, message) => {
    const rows = requestChunks([`{"id":"1"}\n\n${last}`]).streamJsonLines(z.object({ id: z.coerce.number() }));
    expect((await rows.next()).value).toEqual({ id: 1 });
    await expect(rows.next()).rejects.toThrow(message);
  });
});

test.each([
  ['streamJsonLines', ['1\n', '"aaaaaa', 'aaaaaa'], 'a line'],
  ['streamJsonLines', ['1\n"éééééé"\n'], 'a line'],
  ['streamEvents', ['data:1\n\n', 'data:a\n'.repeat(2)], 'an event'],
])('%s limits each unit to maxBodyBytes (%j)', async (method, chunks, unit) => {
  const values = requestChunks(chunks, { maxBodyBytes: 10 })[method]();
  expect((await values.next()).done).toBe(false);
  await expect(values.next()).rejects.toMatchObject({ code: 'BODY_TOO_LARGE', reason: expect.stringContaining(unit) });
});

test.each(['streamEvents', 'streamJsonLines'])('%s reports an error status and a truncated body', async (method) => {
  const site = await serve({ '/cut': (_, res) => void res.write('\n', () => res.socket.end()) });
  const read = (path) => Array.fromAsync(req.get(site.url + path)[method]()).catch((error) => error);
  expect((await read('/missing')).response.text()).toBe('not found');
  expect((await read('/cut')).code).toBe('NETWORK');
});
