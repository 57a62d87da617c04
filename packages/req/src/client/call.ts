import type { CookieJar } from '../cookies/jar.js';
import type { HeaderMap } from '../http/headers.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';

/** How `client.send` treats one call. */
export interface SendOptions {
  /** The cookie jar for this call, instead of the client's. */
  jar?: CookieJar;
  /** A name that `withProxy` keeps on one proxy. */
  session?: string;
  /** Of the client's default headers, send only those that are safe to send cross-origin. */
  foreign?: boolean;
  /** Awaited before each later hop, outside the deadline. Whatever it throws rejects the call. */
  beforeRedirect?: (next: HttpRequest, response: HttpResponse) => void | Promise<void>;
  /** The purpose of a crawler's call that does not fetch a task's page. */
  purpose?: 'robots' | 'subRequest';
  /** For a middleware to call before it waits for other calls: the caller releases its permit for the host. */
  beforeWait?: () => void;
  /** Makes `withCache` revalidate its entry, even a fresh one. */
  revalidate?: boolean;
  /** Makes `withCache` use its entry, even a stale one. With `'only-if-cached'`, no request is sent if there is none. */
  cacheMode?: 'force-cache' | 'only-if-cached';
  /** Deliver the body as `response.stream`. */
  stream?: boolean;
  /** With `stream`: let `withCache` answer the call, and store a body that is read to its end. */
  cacheStream?: boolean;
  /** The timeout if neither the request nor the client sets one. Default 30,000. */
  defaultTimeoutMs?: number;
  /** Called by the built-in transport just before a hop is written to a connected socket. */
  onSent?: () => void;
  /** Called by the built-in transport before it reads a body, except a followed redirect's. It may throw to abort. */
  onHeaders?: (status: number, headers: HeaderMap) => void;
}

/** The state of one call, shared by its hops and retries. */
export interface Call extends SendOptions {
  /** On a form's request: default options, taken from the call that fetched its page. */
  inherited?: SendOptions;
  /** A content coding that the transport leaves in place, because it is the downloaded file's own format. */
  keptCoding?: string;
  /** Set once a redirect has left the first origin. */
  crossedOrigin?: boolean;
  /** Headers that were written for this hop's own origin, and so are sent even if `crossedOrigin` is set. */
  ownHeaders?: HeaderMap;
  /** The headers that the latest attempt was sent with. */
  sentHeaders?: HeaderMap;
  /** The names of cookies that a response has set, which replace manually set ones. */
  replacedCookies?: Set<string>;
  /** Recognises a ban page, which must not be cached. */
  isBanned?: (response: HttpResponse) => boolean | Promise<boolean>;
}
