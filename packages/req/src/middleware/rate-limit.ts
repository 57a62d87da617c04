import type PQueue from 'p-queue';
import { raceWithAbort, sleep, throwIfAborted } from '../client/cancellation.js';
import type { Handler, Middleware, Policy } from '../client/handler.js';
import type { HttpRequest } from '../client/request.js';
import type { HttpResponse } from '../client/response.js';
import { compilePatterns, type Pattern } from '../http/url-patterns.js';
import { checks, validateOptions } from '../http/validation.js';
import { pQueue } from '../platform/lazy.cjs';

/** Which requests a limiter counts, and how. */
export interface LimiterOptions {
  /** Default: every URL. */
  match?: Pattern | readonly Pattern[];
  /** Whether each host and port has a limit of its own. Default true. */
  eachHost?: boolean;
}

const SCHEMA = { match: checks.patterns, eachHost: checks.boolean };

type LimiterPolicy = Extract<Policy, { kind: 'pace' }>;

/** The state of one limit. */
interface Limiter {
  readonly queue: PQueue;
  nextStartAt: number;
}

/** Timers tick in milliseconds, so a rate of hundreds a second is reached only by compensating for late ticks. */
const CATCH_UP_MS = 2;

/** Starts the request when it is due. The next queued request starts waiting after that. */
async function startWhenDue(
  limiter: Limiter,
  { intervalMs, jitterMs }: LimiterPolicy,
  request: HttpRequest,
  start: () => void,
): Promise<void> {
  while (performance.now() < limiter.nextStartAt)
    await sleep(request, Math.ceil(limiter.nextStartAt - performance.now()));
  start();
  const from = Math.max(limiter.nextStartAt, performance.now() - (intervalMs < 10 ? CATCH_UP_MS : 0));
  limiter.nextStartAt = from + intervalMs + Math.random() * jitterMs;
}

/** Resolves when the response is complete, which for a stream is when it closes. */
async function waitUntilClosed(response: Promise<HttpResponse>): Promise<void> {
  const { stream } = await response;
  if (stream && !stream.closed) await new Promise((resolve) => stream.once('close', resolve));
}

function createLimiterMiddleware(
  { match, eachHost = true }: LimiterOptions,
  limits: Pick<LimiterPolicy, 'intervalMs' | 'jitterMs' | 'max'>,
): Middleware {
  const patterns = typeof match === 'string' || match instanceof RegExp ? match : match && [...match];
  const policy: LimiterPolicy = { kind: 'pace', match: patterns, eachHost, ...limits };
  const matches = compilePatterns(match ?? '*');
  const limiters = new Map<string, Limiter>();

  function createLimiter(key: string): Limiter {
    const limiter = { queue: new (pQueue().default)({ concurrency: policy.max ?? 1 }), nextStartAt: -Infinity };
    let timer: NodeJS.Timeout | undefined;
    const deleteIfIdle = () => {
      clearTimeout(timer);
      if (limiter.queue.size + limiter.queue.pending > 0 || limiters.get(key) !== limiter) return;
      const remainingMs = limiter.nextStartAt - performance.now();
      if (remainingMs > 0) timer = setTimeout(deleteIfIdle, Math.min(remainingMs + 1000, 60_000)).unref();
      else limiters.delete(key);
    };
    limiter.queue.addEventListener('idle', deleteIfIdle);
    limiters.set(key, limiter);
    return limiter;
  }

  function enqueueRequest(request: HttpRequest, next: Handler): Promise<HttpResponse> {
    const key = eachHost ? request.parsedUrl.host : '';
    const limiter = limiters.get(key) ?? createLimiter(key);
    return new Promise((resolve, reject) => {
      const sendRequest = async () => {
        throwIfAborted(request);
        if (policy.max === undefined) return startWhenDue(limiter, policy, request, () => resolve(next(request)));
        const response = next(request);
        response.then(resolve, reject);
        return waitUntilClosed(response);
      };
      limiter.queue.add(sendRequest).catch(reject);
    });
  }

  const middleware: Middleware = (next) => (request) =>
    matches(request.parsedUrl) ? raceWithAbort(request, enqueueRequest(request, next)) : next(request);
  return Object.assign(middleware, { policy });
}

/** Starts requests `delayMs` plus up to `randomDelayMs` apart. @example withDelayLimiter({ delayMs: 500 }) */
export function withDelayLimiter(options: LimiterOptions & { delayMs?: number; randomDelayMs?: number }): Middleware {
  const delayCheck = { ...checks.number(), isRequired: options?.randomDelayMs === undefined };
  validateOptions('withDelayLimiter', options, { delayMs: delayCheck, randomDelayMs: checks.number(), ...SCHEMA });
  const { delayMs = 0, randomDelayMs = 0 } = options;
  return createLimiterMiddleware(options, { intervalMs: delayMs, jitterMs: randomDelayMs });
}

/** Starts at most `perSecond` requests a second, evenly spaced. @example withRateLimiter({ perSecond: 0.5 }) */
export function withRateLimiter(options: LimiterOptions & { perSecond: number }): Middleware {
  validateOptions('withRateLimiter', options, { perSecond: checks.required(checks.number(0.000001)), ...SCHEMA });
  return createLimiterMiddleware(options, { intervalMs: 1000 / options.perSecond, jitterMs: 0 });
}

/** Keeps at most `max` requests in flight, open streams included. @example withParallelismLimiter({ max: 4 }) */
export function withParallelismLimiter(options: LimiterOptions & { max: number }): Middleware {
  validateOptions('withParallelismLimiter', options, { max: checks.required(checks.number(1)), ...SCHEMA });
  return createLimiterMiddleware(options, { intervalMs: 0, jitterMs: 0, max: Math.floor(options.max) });
}
