import type { Middleware } from '../client/handler.js';
import { refererFor } from '../client/redirects.js';

/**
 * Fills in a missing Referer as a browser would: the full URL within an origin, otherwise the origin, and none from
 * https to http. It names `from`, or else the last HTML page that this client fetched.
 * @example client.use(withReferer());
 */
export function withReferer(from?: string | URL): Middleware {
  let page = from === undefined ? undefined : String(from);
  return (next) => async (request) => {
    const needsReferer = !request.headers.has('referer') && !request.settings.removedHeaders?.includes('referer');
    if (page && needsReferer) request.setHeader('referer', refererFor(page, request.url));
    const response = await next(request);
    if (from === undefined && response.ok && response.isHtml) page = response.url;
    return response;
  };
}
