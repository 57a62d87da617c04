import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { HeaderMap, type HttpRequest, type HttpResponse } from '@spinneret/req';
import {
  createReplayKey,
  isSecretHeader,
  maskEchoes,
  PUBLIC_REQUEST_HEADER,
  toArchivedBody,
  toArchivedUrl,
} from './redaction.js';

/** Our own WARC fields: what a replay finds a response by, and where a rendered page ended up. */
export const KEY_FIELD = 'Spinneret-Request-Key';
export const FINAL_URL_FIELD = 'Spinneret-Final-URI';
export const RECORD_END = Buffer.from('\r\n\r\n');
const FRAMING_HEADER = /^(?:content-(?:length|encoding)|transfer-encoding)$/;

/** The size and the SHA-256, in hex, of a response's body. */
export interface Payload {
  length: number;
  digest: string;
  /** Why the body is incomplete, as a value of `WARC-Truncated`. */
  truncation?: 'disconnect' | 'unspecified';
}

export interface Exchange {
  request: HttpRequest;
  response: HttpResponse;
  /** When the capture began, which is before the request was sent. */
  startedAt: Date;
}

export const createRecordId = (): string => `<urn:uuid:${randomUUID()}>`;

const formatField = (name: string, value: unknown): string =>
  value == null ? '' : `${name}: ${String(value).replace(/[\r\n]/g, ' ')}\r\n`;

/** Splits a record, or an HTTP message, after its headers. */
export function readHead(bytes: Buffer): { firstLine: string; fields: HeaderMap; rest: Buffer } {
  const end = bytes.indexOf('\r\n\r\n');
  const [firstLine = '', ...lines] = bytes.toString('latin1', 0, Math.max(end, 0)).split('\r\n');
  const fields = new HeaderMap();
  for (const line of lines) fields.append(line.slice(0, line.indexOf(':')), line.slice(line.indexOf(':') + 2));
  return { firstLine, fields, rest: bytes.subarray(end + 4) };
}

/** A record up to the end of `block`, a Latin-1 text, after which `restLength` bytes and `RECORD_END` follow. */
const openRecord = (fields: string, block: string, restLength = 0): Buffer =>
  Buffer.from(`WARC/1.1\r\n${fields}Content-Length: ${block.length + restLength}\r\n\r\n${block}`, 'latin1');

const createRecord = (fields: string, block: string): Buffer => Buffer.concat([openRecord(fields, block), RECORD_END]);

const formatIdentity = (type: string, id: string, date: string): string =>
  `WARC-Type: ${type}\r\nWARC-Record-ID: ${id}\r\nWARC-Date: ${date}\r\n`;

/** The record that starts each writer's part of a file. */
export const createInfoRecord = (id: string): Buffer =>
  createRecord(
    `${formatIdentity('warcinfo', id, new Date().toISOString())}Content-Type: application/warc-fields\r\n`,
    'software: Spinneret\r\nformat: WARC File Format 1.1\r\n',
  );

function createRequestBlock(request: HttpRequest, target: string, body: string | undefined): string {
  const { pathname, search, host } = target === request.url ? request.parsedUrl : new URL(target);
  let head = `${request.method} ${pathname}${search} HTTP/1.1\r\nhost: ${host}\r\n`;
  for (const [name, value] of request.call.sentHeaders ?? request.headers) {
    if (PUBLIC_REQUEST_HEADER.test(name)) head += formatField(name, name === 'referer' ? toArchivedUrl(value) : value);
  }
  return `${head}${formatField('content-length', body?.length)}\r\n${body ?? ''}`;
}

/** The body is stored decompressed and in one piece, and the headers must say so. */
function createResponseHead({ request, response: { status, headers } }: Exchange, payload: Payload): string {
  let head = `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n`;
  for (const [name, value] of headers) {
    if (FRAMING_HEADER.test(name) || isSecretHeader(name)) continue;
    head += formatField(name, maskEchoes(value.replace(/^(https?:\/\/)[^/?#]*@/i, '$1'), request));
  }
  const isComplete = request.method !== 'HEAD' && !payload.truncation;
  const declaredLength = payload.truncation && headers.has('content-encoding') ? null : headers.get('content-length');
  return `${head}${formatField('content-length', isComplete ? payload.length : declaredLength)}\r\n`;
}

/** The start of the response record, up to its payload, and the whole request record. */
export function createExchangeRecords(exchange: Exchange, payload: Payload, infoId: string) {
  const { request, response } = exchange;
  const id = createRecordId();
  const date = exchange.startedAt.toISOString();
  const target = toArchivedUrl(request.url);
  const sharedFields = formatField('WARC-Warcinfo-ID', infoId) + formatField('WARC-Target-URI', target);
  // Without a key, a replay cannot deliver a part of a file as the whole.
  const isReplayable = !(payload.truncation && response.ok);
  const responseFields =
    formatIdentity('response', id, date) +
    sharedFields +
    `WARC-Payload-Digest: sha256:${payload.digest}\r\nContent-Type: application/http; msgtype=response\r\n` +
    formatField('WARC-Truncated', payload.truncation) +
    formatField(KEY_FIELD, isReplayable ? createReplayKey(request) : null) +
    formatField(FINAL_URL_FIELD, response.url === request.url ? null : maskEchoes(response.url, request));
  const body = toArchivedBody(request);
  const requestFields =
    formatIdentity('request', createRecordId(), date) +
    sharedFields +
    `WARC-Concurrent-To: ${id}\r\nContent-Type: application/http; msgtype=request\r\n` +
    formatField('WARC-Truncated', request.body !== undefined && body === undefined ? 'unspecified' : null);
  return {
    responseStart: openRecord(responseFields, createResponseHead(exchange, payload), payload.length),
    request: createRecord(requestFields, createRequestBlock(request, target, body)),
  };
}
