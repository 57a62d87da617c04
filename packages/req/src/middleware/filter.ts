import type { Middleware } from '../client/handler.js';
import { ReqError } from '../http/errors.js';
import { compilePatterns, type Pattern } from '../http/url-patterns.js';
import { checks, validateOptions } from '../http/validation.js';

/** Options of `withFilterLimiter`. */
export interface FilterOptions {
  /** If set, a URL that matches none of these is rejected. */
  allow?: Pattern | readonly Pattern[];
  /** Rejected even if allowed. */
  deny?: Pattern | readonly Pattern[];
}

/**
 * Rejects URLs, redirect hops included, with `REJECTED`.
 * @example client.use(withFilterLimiter({ allow: '*.example.org', deny: /logout/ }));
 */
export function withFilterLimiter(options: FilterOptions): Middleware {
  validateOptions('withFilterLimiter', options, { allow: checks.patterns, deny: checks.patterns });
  const [allow, deny] = [options.allow, options.deny].map((list) => (list === undefined ? list : [list].flat()));
  const isAllowed = allow ? compilePatterns(allow) : () => true;
  const isDenied = compilePatterns(deny ?? []);
  const middleware: Middleware = (next) => async (request) => {
    if (isDenied(request.parsedUrl)) throw new ReqError('REJECTED', "on the filter's deny list", { request });
    if (!isAllowed(request.parsedUrl)) throw new ReqError('REJECTED', "not on the filter's allow list", { request });
    return next(request);
  };
  return Object.assign(middleware, { policy: { kind: 'filter', allow, deny } as const });
}
