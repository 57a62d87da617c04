import { type HeaderMap, type HttpRequest, HttpResponse, type Middleware, ReqError } from '@spinneret/req';

/** Reading a body of up to this size costs less than the new connection that cancelling it would need. */
const MAX_DRAINED_BYTES = 16_384;

const mayBeHtml = (headers: HeaderMap) => /html/i.test(headers.get('content-type') ?? 'html');
const isSmall = (headers: HeaderMap) => Number(headers.get('content-length') ?? Infinity) <= MAX_DRAINED_BYTES;

/** Cancels each response after its headers, unless it is HTML and `isOwnPage` accepts its request. */
export function createHeadersOnlyMiddleware(isOwnPage: (request: HttpRequest) => boolean): Middleware {
  return (next) => (request) => {
    if (request.call.purpose) return next(request);
    const isHtmlRead = isOwnPage(request);
    let cancelled: HttpResponse | undefined;
    request.call.onHeaders = (status, headers) => {
      if ((isHtmlRead && mayBeHtml(headers)) || isSmall(headers)) return;
      cancelled = new HttpResponse({ request, status, headers });
      throw new ReqError('REJECTED', 'the link check does not read this body', { request });
    };
    return next(request).catch((error) => cancelled ?? Promise.reject(error));
  };
}
