import type { Handler, Middleware } from '../../client/handler.js';
import { bodyLimitOf } from '../../client/options.js';
import { isRedirect } from '../../client/redirects.js';
import type { HttpRequest } from '../../client/request.js';
import { HttpResponse } from '../../client/response.js';
import { getErrorMessage } from '../../http/errors.js';
import { HeaderMap } from '../../http/headers.js';
import { checks, validateOptions } from '../../http/validation.js';
import { detectChallenge } from '../../interstitials/challenge.js';
import { buildOutgoingHeaders } from '../../transport/outgoing-request.js';
import { storeResponseCookies } from '../../transport/response-cookies.js';
import { createCacheKey, type Entry, packEntry, serializeCredentials, unpackEntry } from './entry.js';
import { getAge, isFresh, isStorable, matchesVariant, parseDirectives, selectVariedHeaders } from './freshness.js';
import { invalidateEntries, readGeneration } from './invalidation.js';
import { revalidateResponse } from './revalidation.js';
import { createDirectoryStorage, createMemoryStorage } from './storage.js';
import { copyStream } from './stream-copy.js';

/** Options of `withCache`. */
export interface CacheOptions {
  /** Keep responses in this directory. Default: in memory. */
  dir?: string;
  /** `'http'`, the default, follows RFC 9111. `'replay'` records each request once, POST included, and replays it. */
  mode?: 'http' | 'replay';
  /** Treats responses as fresh for this long, ignoring their headers. */
  expirationMs?: number;
  /** Past this size, the least recently used entries are evicted. Default 64 MiB in memory, 1 GiB in a directory. */
  maxBytes?: number;
}

/** A request with one of these headers is conditional or partial. */
const BYPASSING = ['range', 'if-none-match', 'if-modified-since', 'if-match', 'if-unmodified-since'];

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE']);

/** What is known about a request before it is sent, and is stored with its response. */
interface Lookup {
  key: string;
  /** The request's outgoing headers. */
  headers: HeaderMap;
  /** The lifetime that overrides the response's headers. */
  lifetimeMs: number | undefined;
  generation: string | undefined;
  requestedAt: number;
}

function toResponse(request: HttpRequest, { status, headers, body }: Entry): HttpResponse {
  return new HttpResponse({ request, status, headers: HeaderMap.fromRaw([...headers]), body, fromCache: true });
}

/** Returns the entry to store for `response`, or undefined if it must not be stored. */
async function createEntry(lookup: Lookup, response: HttpResponse, isReplay: boolean): Promise<Entry | undefined> {
  const { status, body, request } = response;
  const { sentHeaders = lookup.headers, isBanned } = request.call;
  if (status >= 400 || status === 206 || status === 304 || (await isBanned?.(response))) return undefined;
  if (detectChallenge(response)) return undefined;
  // A middleware further in has added credentials that are not part of the key.
  if (serializeCredentials(sentHeaders) !== serializeCredentials(lookup.headers)) return undefined;
  const headers = new HeaderMap(response.headers);
  if (!isReplay && headers.has('set-cookie')) {
    // Without its cookie, such a redirect may lead back to itself for ever.
    if (isRedirect(status, headers)) return undefined;
    headers.delete('set-cookie');
  }
  const { lifetimeMs, generation, requestedAt } = lookup;
  if (lifetimeMs === undefined && !isStorable(status, headers)) return undefined;
  const variedHeaders = selectVariedHeaders(lookup.headers, headers);
  return { status, headers: headers.raw(), requestedAt, storedAt: Date.now(), variedHeaders, generation, body };
}

/**
 * Caches responses. Errors, ban pages and the bodies of `stream()` and `download()` are never stored.
 * @example client.use(withCache({ dir: '.cache', mode: 'replay' }));
 */
export function withCache(options: CacheOptions = {}): Middleware {
  validateOptions('withCache', options, {
    dir: checks.name,
    mode: checks.oneOf('http', 'replay'),
    expirationMs: checks.number(),
    maxBytes: checks.number(),
  });
  const { dir, mode = 'http', expirationMs, maxBytes } = options;
  const isReplay = mode === 'replay';
  const storage = dir === undefined ? createMemoryStorage(maxBytes) : createDirectoryStorage(dir, maxBytes);
  let hasWarned = false;

  // A cache write error must not fail the request.
  function logWarning(error: unknown): void {
    if (!hasWarned) process.emitWarning(`withCache cannot write to ${dir}: ${getErrorMessage(error)}`);
    hasWarned = true;
  }

  async function storeResponse(lookup: Lookup, response: HttpResponse): Promise<void> {
    const entry = await createEntry(lookup, response, isReplay);
    if (entry) await storage.set(lookup.key, packEntry(entry)).catch(logWarning);
    else if (response.status < 400 || response.status === 404 || response.status === 410)
      await storage.delete(lookup.key).catch(logWarning);
  }

  async function sendUnsafe(request: HttpRequest, next: Handler): Promise<HttpResponse> {
    let response: HttpResponse | undefined;
    try {
      response = await next(request.clone());
      return response;
    } finally {
      // Without a response, the server may have applied the request all the same.
      if (!response || response.status < 400) await invalidateEntries(storage, request, response).catch(logWarning);
    }
  }

  async function sendCacheable(request: HttpRequest, headers: HeaderMap, next: Handler): Promise<HttpResponse> {
    const { settings, method, call } = request;
    const lifetimeMs = settings.cacheExpirationMs ?? expirationMs ?? (isReplay ? Infinity : undefined);
    const directives = parseDirectives(headers);
    if (lifetimeMs === undefined && directives.has('no-store')) return next(request);
    const key = createCacheKey(request, headers, isReplay);
    const found = settings.noCache ? undefined : unpackEntry(await storage.get(key));
    const generation = isReplay ? undefined : await readGeneration(storage, request.parsedUrl);
    const isUsable =
      found && found.body.length <= bodyLimitOf(request) && (isReplay || found.generation === generation);
    const entry = isUsable && (isReplay || matchesVariant(found, headers)) ? found : undefined;
    const now = Date.now();
    if (
      entry &&
      !call.revalidate &&
      (call.cacheMode ||
        (lifetimeMs === undefined ? isFresh(entry, directives, now) : now - entry.storedAt < lifetimeMs))
    ) {
      const response = toResponse(request, entry);
      if (!isReplay) response.headers.set('age', Math.floor(getAge(entry, now)));
      // A recorded login must set its cookies again, or the pages after it have other keys.
      storeResponseCookies(request, response);
      return response;
    }
    if (directives.has('only-if-cached')) return new HttpResponse({ request, status: 504 });
    call.sentHeaders = undefined;
    const canRevalidate = entry && SAFE_METHODS.has(method);
    const response = await (canRevalidate
      ? revalidateResponse(request, toResponse(request, entry), next)
      : next(request.clone()));
    const lookup = { key, headers, lifetimeMs, generation, requestedAt: now };
    if (response.stream) {
      // The old entry is outdated even if this body is never read to its end.
      if (response.status < 400) await storage.delete(key).catch(logWarning);
      const stream = copyStream(response.stream, (body) =>
        storeResponse(lookup, response.with({ body, stream: undefined })),
      );
      return response.with({ stream });
    }
    await storeResponse(lookup, response);
    return response;
  }

  return (next) => async (request) => {
    const { method, settings, call } = request;
    if (method !== 'GET' && method !== 'HEAD' && !isReplay && settings.cacheExpirationMs === undefined)
      return SAFE_METHODS.has(method) ? next(request) : sendUnsafe(request, next);
    const headers = buildOutgoingHeaders(request);
    if ((call.stream && !call.cacheStream) || BYPASSING.some((name) => headers.has(name))) return next(request);
    return sendCacheable(request, headers, next);
  };
}
