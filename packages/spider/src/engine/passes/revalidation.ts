import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { HeaderMap, type HttpRequest, type HttpResponse, type Middleware } from '@spinneret/req';
import { createDigest } from '../../platform/digest.js';
import { BODIES, createJsonWrite, readJsonRecord, VALIDATORS } from '../../store/formats/pass-records.js';
import type { RecordStore, RecordWrite } from '../../store/store.js';

/** A larger body is downloaded in each pass instead of being stored. */
const MAX_STORED_BYTES = 8 * 1024 * 1024;
const CALLER_CONDITIONS = ['if-none-match', 'if-modified-since', 'range'];
/** These describe one message, or would replay an old session. */
const UNSTORED_HEADERS = /^(?:set-cookie|content-length|content-encoding|transfer-encoding|connection|keep-alive)$/;

interface ValidatorRecord {
  pass: number;
  headers: [string, string][];
  /** A digest of the request headers that `Vary` names. */
  variant: string;
}

interface Dependencies {
  store: RecordStore;
  getPass(): number;
  /** Takes writes for the next commit. If they are lost, the page is only downloaded again. */
  queueWrites(records: RecordWrite[]): void;
}

function getVariant(request: HttpRequest, responseHeaders: HeaderMap): string {
  const names =
    responseHeaders
      .get('vary')
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  return createDigest(JSON.stringify(names.map((name) => request.headers.get(name))));
}

function isStorable({ status, headers, body }: HttpResponse): boolean {
  if (status !== 200 || body.length > MAX_STORED_BYTES) return false;
  if (/no-store/i.test(headers.get('cache-control') ?? '') || headers.get('vary')?.includes('*')) return false;
  // Last-Modified cannot show a second edit within the second in which the page was fetched.
  const modifiedAt = Date.parse(headers.get('last-modified') ?? '');
  return headers.has('etag') || modifiedAt < Date.parse(headers.get('date') ?? new Date().toUTCString());
}

/** Keeps each body that has a validator in the store, and answers a 304 with it. */
export function createRevalidation({ store, getPass, queueWrites }: Dependencies): Middleware {
  return (next) => async (request) => {
    const { method, headers, call } = request;
    if (method !== 'GET' || call.stream || CALLER_CONDITIONS.some((name) => headers.has(name))) return next(request);
    const pass = getPass();
    const name = createDigest(JSON.stringify([request.url, call.session]));
    const createValidatorWrite = (responseHeaders: HeaderMap) => {
      const storedHeaders = [...responseHeaders].filter(([header]) => !UNSTORED_HEADERS.test(header));
      return createJsonWrite(VALIDATORS, name, {
        pass,
        headers: storedHeaders,
        variant: getVariant(request, responseHeaders),
      });
    };
    const stored = pass > 0 ? await readJsonRecord<ValidatorRecord>(store, VALIDATORS, name) : undefined;
    const storedHeaders = new HeaderMap(stored?.headers);
    const isUsable = stored?.variant === getVariant(request, storedHeaders) && !request.settings.noCache;
    let response = await next(isUsable ? addConditions(request, storedHeaders) : request);
    if (isUsable && response.status === 304) {
      const body = await store.readRecord(BODIES, name);
      if (body) {
        // A 304 has no body, so its `content-*` headers are the server's defaults, and the stored ones are kept.
        const updates = [...response.headers].filter(([header]) => !header.startsWith('content-'));
        for (const [header] of updates) storedHeaders.delete(header);
        for (const [header, value] of updates) storedHeaders.append(header, value);
        queueWrites([createValidatorWrite(storedHeaders)]);
        const bytes = zstdDecompressSync(Buffer.from(body.value, 'base64'));
        return response.with({
          request,
          status: 200,
          statusText: 'OK',
          headers: storedHeaders,
          body: bytes,
          fromCache: true,
        });
      }
      response = await next(request);
    }
    if (isStorable(response)) {
      const value = zstdCompressSync(response.body).toString('base64');
      queueWrites([createValidatorWrite(response.headers), { namespace: BODIES, name, value }]);
    } else if (stored && response.ok) {
      queueWrites([VALIDATORS, BODIES].map((namespace) => createJsonWrite(namespace, name, null)));
    }
    return response.request === request ? response : response.with({ request });
  };
}

function addConditions(request: HttpRequest, storedHeaders: HeaderMap): HttpRequest {
  const conditional = request.clone();
  const [etag, lastModified] = [storedHeaders.get('etag'), storedHeaders.get('last-modified')];
  // Some servers let the date override a changed ETag, so only one condition is sent.
  return etag
    ? conditional.setHeader('if-none-match', etag)
    : conditional.setHeader('if-modified-since', lastModified ?? '');
}
