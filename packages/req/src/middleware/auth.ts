import { AsyncLocalStorage } from 'node:async_hooks';
import { isStreamBody } from '../client/body.js';
import { raceWithAbort } from '../client/cancellation.js';
import type { Middleware } from '../client/handler.js';
import type { HttpRequest } from '../client/request.js';
import { parseHttpUrl } from '../http/url.js';
import { checks, validateOptions } from '../http/validation.js';

type Token = string | undefined;

/** Options of `withAuth`. */
export interface AuthOptions {
  /** The only origin that gets the token, such as `https://api.example.org`. */
  origin: string | URL;
  /** The bearer token, or a function that returns the current one. */
  token?: string | (() => Token | Promise<Token>);
  /** Called after a 401. It returns the new token, unless `token` is a function; and it may use the same client. */
  refresh?: () => unknown;
}

/**
 * Sends a bearer token to `options.origin`. Concurrent 401 responses share one refresh, and are each retried once.
 * @example client.use(withAuth({ origin: 'https://api.example.org', token, refresh }));
 */
export function withAuth(options: AuthOptions): Middleware {
  validateOptions('withAuth', options, {
    origin: checks.required(
      checks.custom('an origin such as https://example.org', (value) => !!parseHttpUrl(String(value))),
    ),
    token: checks.anyOf(checks.string, checks.function),
    refresh: checks.function,
  });
  const { origin, token, refresh } = options;
  const tokenOrigin = new URL(origin).origin;
  // Marks the requests that `refresh` makes, which would otherwise wait for themselves.
  const insideRefresh = new AsyncLocalStorage<boolean>();
  let refreshed: Token;
  let refreshing: Promise<void> | undefined;
  let generation = 0;

  async function refreshToken(): Promise<void> {
    const result = await insideRefresh.run(true, async () => refresh?.());
    refreshed = typeof result === 'string' ? result : undefined;
    generation++;
  }

  async function addToken(request: HttpRequest): Promise<HttpRequest> {
    const current = refreshed ?? (typeof token === 'function' ? await token() : token);
    return current ? request.clone().setBearerAuth(current) : request.clone();
  }

  return (next) => async (request) => {
    const isTokenOrigin = request.parsedUrl.origin === tokenOrigin && !request.call.crossedOrigin;
    if (!isTokenOrigin || request.headers.has('authorization') || insideRefresh.getStore()) return next(request);
    if (refreshing) await raceWithAbort(request, refreshing);
    const sentGeneration = generation;
    const response = await next(await addToken(request));
    if (response.status !== 401 || !refresh) return response;
    const isRepeatable = !isStreamBody(request.body);
    if (isRepeatable) response.stream?.destroy();
    if (sentGeneration === generation) {
      refreshing ??= refreshToken().finally(() => {
        refreshing = undefined;
        // While it is enabled, every promise in the process is slower.
        insideRefresh.disable();
      });
      await raceWithAbort(request, refreshing);
    }
    return isRepeatable ? next(await addToken(request)) : response;
  };
}
