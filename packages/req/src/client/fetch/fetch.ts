import { CookieJar } from '../../cookies/jar.js';
import { ReqError } from '../../http/errors.js';
import { crypto } from '../../platform/lazy.cjs';
import { isStreamBody, type RequestBody } from '../body.js';
import type { BaseClient } from '../client.js';
import { STREAM_TIMEOUT_MS } from '../options.js';
import { applyBaseUrl } from '../query.js';
import { REDIRECT_STATUSES, refererFor } from '../redirects.js';
import type { HttpRequest } from '../request.js';
import type { CheckRedirect } from '../request-settings.js';
import { createFetchResponse, toFetchError } from './response.js';

/** The request headers that the Fetch standard adds for each `cache` mode. */
const CACHE_HEADERS: Record<string, Record<string, string>> = {
  'no-store': { 'cache-control': 'no-cache', pragma: 'no-cache' },
  reload: { 'cache-control': 'no-cache', pragma: 'no-cache' },
  'no-cache': { 'cache-control': 'max-age=0' },
};

const normalizeLineBreaks = (text: string) => text.replace(/\r\n?|\n/g, '\r\n');

/** Returns the body in a form that can be sent again after a redirect or a failure, unless it is a stream. */
async function readBody(source: Request): Promise<RequestBody | undefined> {
  if (!source.body) return undefined;
  let replayable: Request;
  try {
    // The standard's only test for a body that was made from a stream: `no-cors` refuses it.
    replayable = new Request(source, { method: 'POST', mode: 'no-cors', cache: 'default', signal: null });
  } catch {
    return source.body;
  }
  return new Uint8Array(await replayable.arrayBuffer());
}

async function copyBody(request: HttpRequest, source: Request, init: RequestInit | undefined): Promise<void> {
  const body = init?.body;
  // Blobs, which may be large files, are not read into memory.
  if (body instanceof FormData && !new Headers(init?.headers).has('content-type')) {
    request.setMultipartBody(
      Array.from(body, ([name, value]) => [
        normalizeLineBreaks(name),
        typeof value === 'string' ? normalizeLineBreaks(value) : value,
      ]),
    );
  } else request.setBody(body instanceof Blob || typeof body === 'string' ? body : await readBody(source));
}

/** The standard refuses even a 301 or 302 after a stream body, although they would drop the body. */
const checkStreamRedirect: CheckRedirect = (_next, response) => {
  if (response.status === 303 || !isStreamBody(response.request.body)) return;
  throw new ReqError('INVALID_REQUEST', `a stream body cannot follow a ${response.status} redirect`, { response });
};

async function createRequest(client: BaseClient, source: Request, init: RequestInit | undefined): Promise<HttpRequest> {
  const request = client.request(source.method, source.url).addHeaders(source.headers);
  request.setSignal(source.signal).setThrowHttpErrors(false);
  if (source.redirect !== 'follow') request.disableRedirect();
  const defaults = { ...CACHE_HEADERS[source.cache], referer: refererFor(source.referrer, source.url) };
  if (source.referrerPolicy === 'no-referrer') defaults.referer = undefined;
  for (const [name, value] of Object.entries(defaults)) if (!request.headers.has(name)) request.addHeader(name, value);
  await copyBody(request, source, init);
  return isStreamBody(request.body) ? request.setCheckRedirect(checkStreamRedirect) : request;
}

/** Whether the body matches one of the strongest digests in `integrity`, by Subresource Integrity. */
async function matchesIntegrity(response: Response, integrity: string): Promise<boolean> {
  const algorithm = ['sha512', 'sha384', 'sha256'].find((name) => integrity.includes(`${name}-`));
  if (!algorithm) return true;
  const hash = crypto().createHash(algorithm);
  for await (const chunk of response.clone().body ?? []) hash.update(chunk);
  const actual = hash.digest();
  const digests = integrity.matchAll(new RegExp(`${algorithm}-([\\w+/-]+)`, 'g'));
  return digests.some(([, digest = '']) => actual.equals(Buffer.from(digest, 'base64')));
}

/** The WHATWG `fetch`, sent through `client`. */
export async function fetchWithClient(
  client: BaseClient,
  input: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  const source = new Request(typeof input === 'string' ? resolveInput(input, client) : input, init);
  // These make no request. SDKs fetch `data:,` to detect features.
  if (/^(?:data|blob):/.test(source.url)) return fetch(source);
  source.signal.throwIfAborted();
  try {
    const response = await client.send(await createRequest(client, source, init), {
      stream: true,
      cacheStream: source.cache !== 'no-store',
      cacheMode: source.cache === 'force-cache' || source.cache === 'only-if-cached' ? source.cache : undefined,
      defaultTimeoutMs: STREAM_TIMEOUT_MS,
      ...(source.credentials === 'omit' && { jar: new CookieJar() }),
    });
    if (source.redirect === 'error' && REDIRECT_STATUSES.has(response.status)) {
      response.stream.destroy();
      throw new ReqError('REJECTED', 'unexpected redirect, as redirect is "error"', { response });
    }
    const result = createFetchResponse(response, source, input);
    if (!source.integrity || (await matchesIntegrity(result, source.integrity))) return result;
    throw new ReqError('REJECTED', 'the body does not match integrity', { response });
  } catch (error) {
    throw toFetchError(error, source.signal, 'fetch failed');
  }
}

const resolveInput = (url: string, client: BaseClient) =>
  /^(?:data|blob):/i.test(url) ? url : applyBaseUrl(url, client.options.baseUrl);
