import { type CookieJar, HeaderMap, type HttpRequest } from '@spinneret/req';
import type { Intercepted } from './tab.js';

/** Headers about one request or its response, which do not apply to the page's subresources. */
const PER_REQUEST = /^(?:accept|referer|origin|range|content-.*|if-.*|sec-fetch-.*)$/;
/** Headers for which the crawl's value overrides Chromium's. */
const IDENTITY = /^(?:user-agent|accept-language)$/;
const getCookieName = (pair: string) => pair.split('=', 1)[0];

/**
 * The request that req sends for one of Chromium's. It has the proxy and limits of the page's own request, and its
 * credentials only if it goes to the origin that they were written for.
 */
export function createOutgoingRequest(
  page: HttpRequest,
  { request: browserRequest }: Intercepted,
  jar: CookieJar,
): HttpRequest {
  const ownHeaders = new HeaderMap();
  for (const [name, value] of Object.entries(browserRequest.headers)) {
    if (!/^(?:sec-ch-ua.*|accept-encoding)$/i.test(name))
      ownHeaders.append(name, Buffer.from(value).toString('latin1'));
  }
  const crossedOrigin = page.call.crossedOrigin || new URL(browserRequest.url).origin !== page.parsedUrl.origin;
  const request = page.clone(page.client, { jar, session: page.call.session, crossedOrigin, ownHeaders });
  const parts = browserRequest.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  request.method = browserRequest.method;
  request.setUrl(browserRequest.url).setBody(parts && Buffer.concat(parts));

  const { headers } = request;
  for (const name of page.headers.keys()) {
    if (PER_REQUEST.test(name) || (crossedOrigin && !IDENTITY.test(name))) headers.delete(name);
  }
  const manualCookies = headers.get('cookie')?.split(/; */) ?? [];
  for (const [name, value] of ownHeaders) if (!(IDENTITY.test(name) && headers.has(name))) headers.set(name, value);
  const inBrowser = new Set(ownHeaders.get('cookie')?.split(/; */).map(getCookieName));
  if (inBrowser.size > 0) {
    for (const pair of manualCookies) if (!inBrowser.has(getCookieName(pair))) headers.append('cookie', pair);
  }
  const { username, password } = page.parsedUrl;
  if (username && !crossedOrigin) request.setUrl(Object.assign(new URL(browserRequest.url), { username, password }));
  return request;
}
