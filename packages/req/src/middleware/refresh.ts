import type { Call } from '../client/call.js';
import type { Middleware } from '../client/handler.js';
import type { HttpRequest } from '../client/request.js';
import type { HttpResponse } from '../client/response.js';
import { HeaderMap } from '../http/headers.js';
import { stripFragment } from '../http/url.js';
import { detectChallenge } from '../interstitials/challenge.js';
import { findRefresh } from '../interstitials/refresh.js';

/**
 * Follows a prompt meta refresh or `Refresh` header as a 303 redirect. Each URL refreshes at most once in a call.
 * @example client.use(withRefresh(), withCache());
 */
export function withRefresh(): Middleware {
  const refreshedUrls = new WeakMap<Call, Set<string>>();

  function convertToRedirect({ call, settings }: HttpRequest, response: HttpResponse): HttpResponse {
    const refresh = settings.followRedirects === false ? undefined : findRefresh(response);
    if (!refresh?.isRedirect || detectChallenge(response)) return response;
    const urls = refreshedUrls.getOrInsertComputed(call, () => new Set());
    const url = stripFragment(response.url);
    if (urls.has(url)) return response;
    urls.add(url);
    const headers = new HeaderMap(response.headers);
    headers.set('location', refresh.url);
    return response.with({ status: 303, headers });
  }

  // A file that is streamed, and a crawler's robots.txt or sub-request, are delivered as they are.
  return (next) => (request) =>
    request.call.stream || request.call.purpose
      ? next(request)
      : next(request).then((response) => convertToRedirect(request, response));
}
