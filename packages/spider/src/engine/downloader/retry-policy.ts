import {
  type FailedAttempt,
  IDEMPOTENT_METHODS,
  RETRY_STATUSES,
  ReqError,
  type RetryOptions,
  type RetryPolicy,
} from '@spinneret/req';
import type { Settings } from '../../model/settings.js';
import type { OutageLimits } from './outage-policy.js';

/** Combines a spider's options with those of its `withRetry`, for req's `decideRetry`. The spider's take precedence. */
export function createRetryPolicy(settings: Settings, options: RetryOptions = {}): RetryPolicy {
  return {
    ...options,
    retries: settings.retries ?? options.retries ?? 3,
    statuses: settings.retryStatus ?? options.statuses ?? RETRY_STATUSES,
    baseDelayMs: settings.retryDelayMs ?? options.baseDelayMs ?? 500,
    throttleBudgetMs: settings.throttleBudgetMs,
    maxRetryAfterMs: settings.throttleBudgetMs,
  };
}

/** The default `outageBudgetMs` is this many times the first retry's delay. */
const OUTAGE_BUDGET_FACTOR = 600;

export function createOutageLimits(settings: Settings, policy: RetryPolicy): OutageLimits {
  const baseDelayMs = Math.max(1, policy.baseDelayMs);
  return { baseDelayMs, outageBudgetMs: settings.outageBudgetMs ?? OUTAGE_BUDGET_FACTOR * baseDelayMs };
}

/** A sub-request with a non-idempotent method is retried only if its own `retries`, or `withRetry`, says so. */
export const getSubRequestPolicy = (policy: RetryPolicy, retries: number | undefined): RetryPolicy =>
  retries === undefined
    ? { ...policy, methods: policy.methods ?? IDEMPOTENT_METHODS }
    : { ...policy, retries, methods: undefined };

/** A robots.txt is retried after every 5xx or 429 `status`, and a 429 uses one of `retries`. */
export const getRobotsPolicy = (policy: RetryPolicy, status: number | undefined): RetryPolicy => ({
  ...policy,
  statuses: status === undefined ? [] : [status],
  methods: undefined,
  throttleBudgetMs: undefined,
});

/** Calls the `onRetry` option of `withRetry`, which gets either a response or an error. */
export function notifyRetry(
  policy: RetryPolicy,
  { request, response, error }: FailedAttempt,
  attempt: number,
  delayMs: number,
): void {
  policy.onRetry?.({
    request,
    attempt,
    delayMs,
    response,
    error: !response && error instanceof ReqError ? error : undefined,
  });
}
