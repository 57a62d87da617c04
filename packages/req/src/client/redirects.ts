import { escapeBytes } from '../encoding/encoding.js';
import { ReqError } from '../http/errors.js';
import { HeaderMap } from '../http/headers.js';
import { redactUrl } from '../http/redaction.js';
import { parseHttpUrl } from '../http/url.js';
import { isStreamBody } from './body.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';
import type { Redirect } from './response-init.js';

export const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const BODY_HEADERS = ['content-type', 'content-length', 'content-encoding', 'content-language', 'content-location'];
const SAFELISTED =
  /^(?:accept(?:-(?:charset|encoding|language))?|user-agent|referer|content-(?:type|length|encoding|language|location|range|disposition)|range|cache-control|pragma|if-(?:range|match|none-match|modified-since|unmodified-since))$/i;

/** Whether a header may go to an origin that it was not written for. */
export const isSafelisted = (name: string): boolean => SAFELISTED.test(name);

/** Whether a response with this status and these headers is a redirect. */
export const isRedirect = (status: number, headers: HeaderMap): boolean =>
  REDIRECT_STATUSES.has(status) && headers.has('location');

/**
 * Returns the Referer that a browser sends from `from` to `to`: the full URL within an origin, otherwise the origin.
 * @example request.setHeader('referer', refererFor(resp.url, request.url));
 */
export function refererFor(from: string, to: string): string | undefined {
  const origin = /^https?:\/\/[^/?#@\\]+\//.exec(from)?.[0];
  if (origin && to.startsWith(origin) && from.length <= 4096 && !/[^!"$-~]/.test(from)) return from;
  const source = URL.parse(from);
  const target = URL.parse(to);
  if (!source || !target || !/^https?:$/.test(source.protocol)) return undefined;
  if (source.protocol === 'https:' && target.protocol !== 'https:') return undefined;
  const whole = source.origin + source.pathname + source.search;
  return source.origin === target.origin && whole.length <= 4096 ? whole : `${source.origin}/`;
}

/** Removes what must not follow a redirect to `url` on another origin. */
export function stripForOtherOrigin(headers: HeaderMap, url: string): void {
  for (const name of new HeaderMap(headers).keys()) if (!isSafelisted(name)) headers.delete(name);
  const referer = headers.get('referer');
  if (referer !== null) headers.set('referer', refererFor(referer, url));
}

function parseLocation(response: HttpResponse): URL {
  // Header values are Latin-1, one character for each byte; the URL consists of those bytes.
  const location = escapeBytes(response.headers.getAll('location')[0] ?? '', 'nonAscii');
  const url = parseHttpUrl(location, response.url);
  if (url) return url;
  const shown = JSON.stringify(redactUrl(location).slice(0, 200));
  throw new ReqError('INVALID_REQUEST', `redirected to ${shown}, which is not a valid http(s) URL`, { response });
}

/** Changes `request` to a GET without a body. */
export function convertToGet(request: HttpRequest): HttpRequest {
  request.method = 'GET';
  for (const name of BODY_HEADERS) request.headers.delete(name);
  return request.setBody(undefined);
}

/** The request that follows a redirect, by the Fetch standard. */
function createNextHop(request: HttpRequest, response: HttpResponse): HttpRequest {
  const { status } = response;
  const url = parseLocation(response);
  if (!url.href.includes('#')) url.hash = request.parsedUrl.hash;
  const next = request.clone().setUrl(url);
  if (status === 303 ? request.method !== 'HEAD' : status <= 302 && request.method === 'POST') {
    convertToGet(next);
  } else if (isStreamBody(request.body)) {
    throw new ReqError('INVALID_REQUEST', `a ${status} redirect needs the body again, but it is a stream`, {
      response,
    });
  }
  if (url.origin !== request.parsedUrl.origin) {
    next.call.crossedOrigin = true;
    stripForOtherOrigin(next.headers, url.href);
  }
  return next;
}

/** Follows the redirect that `request` got, and any further ones, sending each hop through `send`. */
export async function followRedirects(
  request: HttpRequest,
  response: HttpResponse,
  send: (hop: HttpRequest) => Promise<HttpResponse>,
): Promise<HttpResponse> {
  const { maxRedirects = 20 } = request.client.options;
  const redirectChain: Redirect[] = [];
  while (isRedirect(response.status, response.headers) && request.settings.followRedirects !== false) {
    let next: HttpRequest;
    try {
      next = createNextHop(request, response);
      if ((await request.settings.checkRedirect?.(next, response)) === false) break;
      if (redirectChain.length >= maxRedirects) {
        const details = { response: response.with({ redirectChain }) };
        throw new ReqError('TOO_MANY_REDIRECTS', `more than ${maxRedirects} redirects`, details);
      }
    } catch (error) {
      response.stream?.destroy();
      throw error;
    }
    response.stream?.destroy();
    await request.call.beforeRedirect?.(next, response);
    // Either callback may have changed the URL.
    if (next.parsedUrl.origin !== request.parsedUrl.origin) next.call.crossedOrigin = true;
    redirectChain.push(...response.redirectChain, { url: response.url, status: response.status });
    request = next;
    response = await send(request);
  }
  // A middleware, such as a browser, may have followed some of its own.
  return response.with({ redirectChain: [...redirectChain, ...response.redirectChain] });
}
