import { Readable } from 'node:stream';
import { isStreamBody } from '../client/body.js';
import { stripForOtherOrigin } from '../client/redirects.js';
import type { HttpRequest } from '../client/request.js';
import { mergeCookies, removeCookies } from '../cookies/header.js';
import { getErrorMessage, ReqError } from '../http/errors.js';
import { HeaderMap } from '../http/headers.js';
import { getBasicCredentials } from '../http/url.js';
import { ACCEPT_ENCODING } from './decompress.js';

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
export const DEFAULT_USER_AGENT = 'spinneret-req/0.1';
const DEFAULTS = [
  { name: 'user-agent', value: DEFAULT_USER_AGENT },
  { name: 'accept', value: '*/*' },
  { name: 'accept-encoding', value: ACCEPT_ENCODING },
] as const;

const consumedStreams = new WeakSet<object>();

function findHeaderProblem(name: string, value: string): string | undefined {
  if (!TOKEN.test(name)) return `${JSON.stringify(name)} is not a valid header name`;
  if (!/[^\t -~\x80-\xff]/.test(value)) return undefined;
  if (/[\r\n]/.test(value)) return `the header "${name}" contains a line break (CR or LF)`;
  return `the header "${name}" contains a control or non-Latin-1 character; percent-encode it`;
}

/** Throws `INVALID_REQUEST` for a method, header or body that cannot be sent. */
export function checkSendable(request: HttpRequest): void {
  const { method, body } = request;
  let problem = TOKEN.test(method) ? undefined : `${JSON.stringify(method)} is not a valid method`;
  const fields = request.headers.raw();
  for (let index = 0; index < fields.length; index += 2)
    problem ??= findHeaderProblem(fields[index] ?? '', fields[index + 1] ?? '');
  if (isStreamBody(body)) {
    if (consumedStreams.has(body)) problem ??= 'the body is a stream that was sent already';
    if (body instanceof Readable && body.destroyed)
      problem ??= `the body's stream is closed: ${getErrorMessage(body.errored ?? 'it was read or destroyed')}`;
  } else if (body !== undefined && typeof body !== 'string' && !(body instanceof Uint8Array || body instanceof Blob)) {
    problem ??= 'the body must be text, bytes, a Blob or a stream; for an object, use setJsonBody or setFormBody';
  }
  if (problem) throw new ReqError('INVALID_REQUEST', problem, { request });
}

/** Notes that a stream body is being read, so that sending it again fails instead of sending nothing. */
export function markBodyConsumed({ body }: HttpRequest): void {
  if (isStreamBody(body)) consumedStreams.add(body);
}

/** Returns the headers to send: the request's permitted ones, the jar's cookies, the URL's credentials and the defaults. */
export function buildOutgoingHeaders(request: HttpRequest): HeaderMap {
  const { call, parsedUrl: url, settings } = request;
  const headers = new HeaderMap(request.headers);
  if (call.crossedOrigin) {
    stripForOtherOrigin(headers, url.href);
    for (const [name, value] of call.ownHeaders ?? []) if (!headers.has(name)) headers.append(name, value);
  }
  const manual = headers.get('cookie');
  const stored = call.jar?.header(url) ?? '';
  if (manual !== null || stored) {
    const kept = manual && call.replacedCookies ? removeCookies(manual, call.replacedCookies) : manual;
    headers.set('cookie', mergeCookies(kept ?? '', stored) || undefined);
  }
  if (!headers.has('authorization')) headers.append('authorization', getBasicCredentials(url));
  // undici computes the length of every body except a stream.
  if (!isStreamBody(request.body)) headers.delete('content-length');
  // A range of a compressed body cannot be decompressed.
  if (headers.has('range') && !headers.has('accept-encoding')) headers.append('accept-encoding', 'identity');
  for (const { name, value } of DEFAULTS) {
    if (!headers.has(name) && !settings.removedHeaders?.includes(name)) headers.append(name, value);
  }
  return headers;
}
