import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { createClient } from '@spinneret/req';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gunzipMembers } from '../dist/transport/gunzip.js';
import { formatReducedHead } from '../dist/transport/http1/response-head.js';
import { ResponseNormalizer } from '../dist/transport/http1/response-normalizer.js';
import { serveSockets } from './support/network.ts';
import * as corpus from './support/raw-responses.ts';

const SEED = 9112;
const toBytes = (text) => Buffer.from(text, 'latin1');

/** Every split of `bytes` in two, and the split into single bytes. */
function* listSplits(bytes) {
  for (let index = 1; index < bytes.length; index++) yield [bytes.subarray(0, index), bytes.subarray(index)];
  yield Array.from(bytes, (byte) => Buffer.of(byte));
}

function normalize(parts) {
  const output = [];
  const normalizer = new ResponseNormalizer((bytes) => output.push(bytes));
  normalizer.expectResponse('GET');
  try {
    const hasSurplus = !parts.every((part) => normalizer.write(Buffer.from(part)));
    const { isReusable, head } = normalizer;
    // A body that arrived whole is not forwarded, so it is compared in the form in which it otherwise is.
    const body = normalizer.takeBody();
    const forwarded = body ? [toBytes(formatReducedHead(head)), body] : output;
    return JSON.stringify({ text: Buffer.concat(forwarded).toString('latin1'), hasSurplus, isReusable, head });
  } catch (error) {
    return error.code;
  }
}

function expectSameAtEverySplit(text) {
  const whole = normalize([toBytes(text)]);
  expect(new Set(listSplits(toBytes(text)).map(normalize))).toEqual(new Set([whole]));
}

const lineEnd = fc.constantFrom('\r\n', '\r\n', '\n');
const bodyPart = fc.string({
  minLength: 1,
  maxLength: 9,
  unit: fc.constantFrom('a', '\r\n', '0', '\xff', 'HTTP/1.1 200 OK\r\n'),
});

/** A response with any combination of the tolerated faults, and its body. */
const response = fc
  .record({
    interim: fc.constantFrom('', '', 'HTTP/1.1 100 Continue\r\n\r\n', 'HTTP/1.1 103 Early Hints\nLink: </a>\n\n'),
    field: fc.constantFrom('X-Test: a b', 'X-Test : a b', 'X-Test: a\r\n b', 'X-Test: a b\r\nX-Other: \x02'),
    framing: fc.constantFrom('length', 'length twice', 'chunked', 'chunked', 'length and chunked'),
    parts: fc.array(bodyPart, { maxLength: 3 }),
    sizeSuffix: fc.constantFrom('', '', ' ', ';a=b', ' ;a'),
    trailer: fc.constantFrom('', 'X-Trailer: t\r\n'),
    headEnd: lineEnd,
    chunkEnd: lineEnd,
  })
  .map(({ interim, field, framing, parts, sizeSuffix, trailer, headEnd, chunkEnd }) => {
    const body = parts.join('');
    const isChunked = framing.includes('chunked');
    const lengths = Array(framing === 'length twice' ? 2 : Number(framing !== 'chunked')).fill(
      `Content-Length: ${body.length}`,
    );
    const lines = ['HTTP/1.1 200 OK', field, ...lengths, ...(isChunked ? ['Transfer-Encoding: chunked'] : []), '', ''];
    const chunks = [...parts, ''].map(
      (part) => `${part.length.toString(16)}${sizeSuffix}${chunkEnd}${part || trailer}${chunkEnd}`,
    );
    return { body, text: interim + lines.join(headEnd) + (isChunked ? chunks.join('') : body) };
  });

test('each example is normalized the same at every split', () => {
  const texts = Object.values(corpus).flatMap((responses) => Object.values(responses).map(([text]) => text));
  for (const text of texts) if (text.length < 1000) expectSameAtEverySplit(text);
});

test('a response, also a corrupted one, is normalized the same at every split', async () => {
  const corruption = fc.constantFrom('', '', '\r', '\n', ' ', '0', ':', '\0');
  const property = fc.property(response, fc.nat(), corruption, ({ text }, position, inserted) => {
    expectSameAtEverySplit(text.slice(0, position % text.length) + inserted + text.slice(position % text.length));
  });
  await fc.assert(property, { seed: SEED, numRuns: 200 });
});

test('nothing after a response is forwarded, and its connection is then not reusable', async () => {
  const property = fc.property(response, response, (first, second) => {
    const expected = { ...JSON.parse(normalize([toBytes(first.text)])), hasSurplus: true, isReusable: false };
    const results = new Set(listSplits(toBytes(first.text + second.text)).map(normalize));
    expect([...results].map((result) => JSON.parse(result))).toEqual([expected]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 50 });
});

test('a well-formed response passes in one piece, without a copy', () => {
  for (const name of ['Content-Length', 'chunks']) {
    const bytes = toBytes(corpus.REUSABLE_RESPONSES[name][0]);
    const output = [];
    const normalizer = new ResponseNormalizer((forwarded) => output.push(forwarded));
    normalizer.expectResponse('GET');
    normalizer.write(bytes);
    const body = normalizer.takeBody();
    expect(
      (body ? [body] : output).map((forwarded) => forwarded.byteOffset + forwarded.length - bytes.byteOffset),
    ).toEqual([bytes.length]);
  }
});

test('consecutive responses that arrive in two packets each reach their own request', async () => {
  let packets;
  const site = await serveSockets((socket) =>
    socket.write(packets[0], () => setTimeout(() => socket.write(packets[1]))),
  );
  const request = createClient().get(site.url);
  const property = fc.asyncProperty(response, fc.nat(), async ({ text, body }, position) => {
    packets = [toBytes(text.slice(0, position % text.length)), toBytes(text.slice(position % text.length))];
    const received = await request.do();
    expect([received.body.toString('latin1'), received.headers.get('x-test')]).toEqual([body, 'a b']);
  });
  await fc.assert(property, { seed: SEED, numRuns: 200 });
});

/** A gzip member with every optional header field. */
function createMemberWithFields(content) {
  const header = toBytes('\x1f\x8b\x08\x1e\0\0\0\0\0\x03\x02\0\0\0name\0comment\0\0\0');
  const trailer = Buffer.from(Uint32Array.of(crc32(content), content.length).buffer);
  return Buffer.concat([header, deflateRawSync(content), trailer]);
}

test('gzip members, and any text after them, are decoded the same at every split', async () => {
  const member = fc.tuple(fc.uint8Array({ maxLength: 12 }), fc.constantFrom(gzipSync, createMemberWithFields));
  const members = fc.array(member, { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(members, fc.string({ maxLength: 4 }), async (contents, suffix) => {
    const bytes = Buffer.concat([...contents.map(([content, compress]) => compress(content)), toBytes(suffix)]);
    const outputs = await Promise.all(listSplits(bytes).map((parts) => buffer(gunzipMembers(parts.values()))));
    const expected = Buffer.concat(contents.map(([content]) => content)).toString('hex');
    expect(new Set(outputs.map((output) => output.toString('hex')))).toEqual(new Set([expected]));
  });
  await fc.assert(property, { seed: SEED, numRuns: 20 });
});

test('gzip that ends at any byte before its trailer fails', async () => {
  const bytes = createMemberWithFields(Buffer.from('hello, hello'));
  for (let length = 1; length < bytes.length - 8; length++)
    await expect(buffer(gunzipMembers([bytes.subarray(0, length)].values()))).rejects.toThrow(/end of file|header/);
});
