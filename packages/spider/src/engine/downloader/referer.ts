import { type HttpRequest, refererFor } from '@spinneret/req';

/** Returns `request` with the Referer that a browser would send from `referrer`, unless it has its own. */
export function addReferer(request: HttpRequest, referrer: string | undefined): HttpRequest {
  const { headers, settings } = request;
  if (referrer === undefined || headers.has('referer') || settings.removedHeaders?.includes('referer')) return request;
  // A copy, because a hook may derive a task for another origin from `ctx.req`.
  return request.clone().setHeader('referer', refererFor(referrer, request.url));
}
