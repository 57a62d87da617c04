import {
  type Handler,
  HeaderMap,
  type HeadersInput,
  type HttpRequest,
  HttpResponse,
  ReqError,
  stripFragment,
} from '@spinneret/req';

/** A response to give to a spider instead of fetching it. */
export interface FixtureResponse {
  /** Text, bytes, or a value to send as JSON. */
  body: string | Uint8Array | object;
  /** Default 200. */
  status?: number;
  /** Without a Content-Type, text is HTML, XML or JSON according to its start. */
  headers?: HeadersInput;
  /** The URL after redirects. Default: the request's. */
  finalUrl?: string;
}

/** The answers to `ctx.fetch`: a record by absolute URL, or a function of the request. */
export type SubResponses = Record<string, FixtureResponse> | ((request: HttpRequest) => FixtureResponse | undefined);

const XML_START = /^\s*<(?:\?xml|rss|feed|urlset|sitemapindex)\b(?![\s\S]{0,1000}<html)/;

function createResponse(request: HttpRequest, fixture: FixtureResponse): HttpResponse {
  const { body, status = 200, finalUrl: url } = fixture;
  const headers = new HeaderMap(fixture.headers);
  if (body instanceof Uint8Array) return new HttpResponse({ request, status, headers, body, url });
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const impliedType = typeof body !== 'string' ? 'application/json' : XML_START.test(text) ? 'text/xml' : 'text/html';
  // Text is sent as UTF-8, whatever charset it was once decoded from.
  const mediaType = headers.get('content-type')?.split(';')[0] ?? impliedType;
  headers.set('content-type', `${mediaType}; charset=utf-8`);
  return new HttpResponse({ request, status, headers, body: text, url });
}

/** Creates a transport that answers a task's request with `page`, and sub-requests from `subResponses`. */
export function createFixtureTransport(page: FixtureResponse, subResponses: SubResponses = {}): Handler {
  let isPageSent = false;
  const findSubResponse = (request: HttpRequest) =>
    typeof subResponses === 'function'
      ? subResponses(request)
      : Object.entries(subResponses).find(([url]) => URL.parse(url)?.href === stripFragment(request.url))?.[1];
  return async (request) => {
    const isPage = !request.call.purpose && !isPageSent;
    isPageSent ||= isPage;
    const fixture = isPage ? page : findSubResponse(request);
    if (fixture) return createResponse(request, fixture);
    if (request.call.purpose === 'robots') return createResponse(request, { body: '', status: 404 });
    throw new ReqError('INVALID_REQUEST', 'the test has no response for this request; add it to `responses`', {
      request,
    });
  };
}
