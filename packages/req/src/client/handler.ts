import type { CookieJar } from '../cookies/jar.js';
import type { Pattern } from '../http/url-patterns.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';
import type { RetryOptions } from './retry-policy.js';

/** Turns a request into a response. A transport is a handler. */
export type Handler = (request: HttpRequest) => Promise<HttpResponse>;

/** A built-in middleware's rule as data, for a scheduler that enforces it itself. */
export type Policy =
  | { kind: 'filter'; allow?: Pattern[]; deny?: Pattern[] }
  | { kind: 'pace'; match?: Pattern | Pattern[]; eachHost: boolean; intervalMs: number; jitterMs: number; max?: number }
  | ({ kind: 'retry' } & RetryOptions)
  | { kind: 'cookies' };

/**
 * Wraps a handler, and runs for every hop. It may modify the request that it receives.
 * @example const withKey: Middleware = (next) => (request) => next(request.setHeader('x-api-key', key));
 */
export interface Middleware {
  (next: Handler): Handler;
  /** The rule of a limiter, `withRetry` or `withCookies`. */
  readonly policy?: Policy;
  /** The jar of `withCookies`. */
  readonly jar?: CookieJar;
}
