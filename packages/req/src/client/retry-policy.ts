import { ReqError } from '../http/errors.js';
import { isStreamBody } from './body.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';

/** The statuses that are retried by default. */
export const RETRY_STATUSES: readonly number[] = Object.freeze([408, 429, 500, 502, 503, 504, 522, 524]);

/** The methods that are safe to send twice. */
export const IDEMPOTENT_METHODS: readonly string[] = Object.freeze('GET HEAD PUT DELETE OPTIONS TRACE'.split(' '));

const MAX_BACKOFF_MS = 30_000;

/** A failed attempt. Without a `response`, `error` is what sending threw. */
export interface FailedAttempt {
  request: HttpRequest;
  response?: HttpResponse;
  error?: Error;
}

/** Options of `withRetry`. */
export interface RetryOptions {
  /** Attempts after the first. Default 3. */
  retries?: number;
  /** Default `RETRY_STATUSES`. */
  statuses?: readonly number[];
  /** Default `IDEMPOTENT_METHODS`. */
  methods?: readonly string[];
  /** The first delay, which doubles with each retry. Default 250. */
  baseDelayMs?: number;
  /** The longest delay, even if Retry-After is longer. Default 60,000. */
  maxDelayMs?: number;
  /** Called before each delay. */
  onRetry?: (retry: FailedAttempt & { attempt: number; delayMs: number; error?: ReqError }) => void;
}

/** The input of `decideRetry`. Without `methods`, every method is retried. */
export interface RetryPolicy extends RetryOptions {
  retries: number;
  statuses: readonly number[];
  baseDelayMs: number;
  /** If set, 429 responses are retried for this long and do not count towards `retries`. */
  throttleBudgetMs?: number;
  /** A longer Retry-After ends the retries. */
  maxRetryAfterMs?: number;
}

/** The retries that a request has used. */
export interface RetryHistory {
  retries?: number;
  /** Retries under `throttleBudgetMs`, and the time of the first. */
  throttledRetries?: number;
  throttledAt?: number;
}

export interface RetryDecision {
  /** Present if the request is to be sent again. */
  retry?: { delayMs: number; history: RetryHistory };
  /** How long a scheduler should pause the whole host. */
  hostPauseMs: number;
}

/** Whether `error` is a `NETWORK` or `TIMEOUT` error. @example if (!isTransient(error)) throw error; */
export function isTransient(error: unknown): boolean {
  return error instanceof ReqError && (error.code === 'NETWORK' || error.code === 'TIMEOUT');
}

/** Returns the delay before retry number `attempt`, from 1: doubling up to 30 s, ±25%. @example backoffMs(2, 250) */
export function backoffMs(attempt: number, baseDelayMs: number): number {
  const doubled = baseDelayMs * 2 ** Math.min(attempt - 1, 32);
  return Math.round(Math.min(doubled, Math.max(MAX_BACKOFF_MS, baseDelayMs)) * (0.75 + Math.random() / 2));
}

/** Parses a Retry-After value, in seconds or as a date, into milliseconds. @example retryAfterMs('120') */
export function retryAfterMs(headerValue: string | null, now = Date.now()): number | undefined {
  const value = headerValue?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Math.min(Number(value) * 1000, Number.MAX_SAFE_INTEGER);
  // HTTP dates are in GMT, even in the old form that has no time zone.
  const date = /\d\d:\d\d:\d\d/.test(value) ? Date.parse(value.replace(/:\d\d \d{4}$/, '$& GMT')) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

/**
 * Decides whether and when to retry. `withRetry` and every retry of a spider use this function.
 * @example const { retry } = decideRetry({ request, response }, {}, policy, Date.now());
 */
export function decideRetry(
  attempt: FailedAttempt,
  history: RetryHistory,
  policy: RetryPolicy,
  now: number,
): RetryDecision {
  const { request, response, error } = attempt;
  const { methods, maxDelayMs = Infinity, throttleBudgetMs, maxRetryAfterMs = Infinity } = policy;
  const headerMs = response && retryAfterMs(response.headers.get('retry-after'), now);
  const minDelayMs = Math.min(headerMs ?? 0, maxDelayMs);
  const pausesHost = response?.status === 429 || response?.status === 503;
  const noRetry = { hostPauseMs: pausesHost ? minDelayMs : 0 };
  const isRetryable = response ? policy.statuses.includes(response.status) : isTransient(error);
  if (!isRetryable || methods?.includes(request.method) === false || isStreamBody(request.body)) return noRetry;

  const { retries = 0, throttledRetries = 0, throttledAt = now } = history;
  const isThrottled = response?.status === 429 && throttleBudgetMs !== undefined;
  // If a 429 response has Retry-After, exponential backoff does not apply.
  const exponent = isThrottled ? (headerMs === undefined ? throttledRetries : 0) : retries;
  const delayMs = Math.min(Math.max(minDelayMs, backoffMs(exponent + 1, policy.baseDelayMs)), maxDelayMs);
  const isExhausted = isThrottled
    ? now + delayMs - throttledAt > throttleBudgetMs
    : retries >= policy.retries || minDelayMs > maxRetryAfterMs;
  if (isExhausted) return noRetry;
  const used = isThrottled ? { throttledRetries: throttledRetries + 1, throttledAt } : { retries: retries + 1 };
  return { retry: { delayMs, history: { ...history, ...used } }, hostPauseMs: pausesHost ? delayMs : 0 };
}
