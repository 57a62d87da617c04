import { ReqError } from '../http/errors.js';
import { redactUrl } from '../http/redaction.js';
import { parseHttpUrl, stripFragment } from '../http/url.js';
import { checks, validateOptions } from '../http/validation.js';
import type { Call } from './call.js';
import { findLinkTarget } from './link-header.js';
import { convertToGet } from './redirects.js';
import { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';

/** The next page as a URL, which may be relative to the response, or as a request. Any falsy value ends the pages. */
export type NextPage = string | URL | HttpRequest | null | undefined | false;

/** Options of `paginate`. */
export interface PaginateOptions {
  /** Returns the page after `response`. Default: the `rel=next` target of its Link header. */
  next?: (response: HttpResponse) => NextPage | Promise<NextPage>;
  /** The most pages to request. Default: no limit. */
  maxPages?: number;
}

const findNextLink = ({ headers }: HttpResponse) => findLinkTarget(headers.get('link'), 'next');

/** Identifies `request` at `url`. A cursor may be in the URL, the body or a header. */
function createPageKey(request: HttpRequest, url: string): string {
  const { origin, pathname, search } = new URL(stripFragment(url));
  const headers = [...request.client.prepare(request).headers].sort();
  const body = request.body instanceof Blob ? request.body.size : request.bodyKey();
  return JSON.stringify([request.method, origin + pathname + search, body, headers]);
}

function createNextRequest(first: HttpRequest, response: HttpResponse, page: NextPage): HttpRequest {
  if (page instanceof HttpRequest) return page.clone().setSignal(page.settings.signal ?? first.settings.signal);
  const isUrl = typeof page === 'string' || page instanceof URL;
  const url = isUrl ? parseHttpUrl(String(page), response.url) : undefined;
  if (!url) {
    const actual = isUrl ? JSON.stringify(redactUrl(String(page)).slice(0, 200)) : `a value of type ${typeof page}`;
    const reason = `the next page must be an http(s) URL or a request; got ${actual}`;
    throw new ReqError('INVALID_REQUEST', reason, { response });
  }
  const { origin, username, password } = first.parsedUrl;
  // The body may contain credentials too.
  if (url.origin !== origin) return convertToGet(first.clone().setUrl(url));
  if (!url.username) Object.assign(url, { username, password });
  return first.clone().setUrl(url);
}

/** Sends `first` and then each next page, until there is none or one repeats. */
export async function* paginate(first: HttpRequest, options: PaginateOptions): AsyncGenerator<HttpResponse, void> {
  validateOptions('paginate', options, { next: checks.function, maxPages: checks.integer() });
  const { next = findNextLink, maxPages = Infinity } = options;
  // An error response has no next link, so by default it would look like the last page.
  first.setThrowHttpErrors(first.settings.throwHttpErrors ?? first.client.options.throwHttpErrors ?? true);
  const seenKeys = new Set<string>();
  let request = first;
  for (let pageCount = 1; pageCount <= maxPages; pageCount++) {
    const key = createPageKey(request.validate(), request.url);
    if (seenKeys.has(key)) return;
    const call: Call = request.parsedUrl.origin === first.parsedUrl.origin ? {} : { crossedOrigin: true };
    request.setThrowHttpErrors(request.settings.throwHttpErrors ?? first.settings.throwHttpErrors);
    const response = await request.client.send(request, call);
    // A page past the end may redirect to an earlier one.
    const finalKey = createPageKey(request, response.url);
    if (seenKeys.has(finalKey)) return;
    seenKeys.add(key).add(finalKey);
    yield response;
    const page = pageCount < maxPages && (await next(response));
    if (!page) return;
    request = createNextRequest(first, response, page);
  }
}
