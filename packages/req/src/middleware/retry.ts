import { sleep } from '../client/cancellation.js';
import type { Middleware } from '../client/handler.js';
import type { HttpResponse } from '../client/response.js';
import {
  decideRetry,
  IDEMPOTENT_METHODS,
  RETRY_STATUSES,
  type RetryHistory,
  type RetryOptions,
} from '../client/retry-policy.js';
import { ReqError } from '../http/errors.js';
import { checks, type OptionSchema, validateOptions } from '../http/validation.js';

const SCHEMA: OptionSchema<RetryOptions> = {
  retries: checks.number(),
  statuses: checks.statuses,
  methods: checks.listOf(checks.name),
  baseDelayMs: checks.number(),
  maxDelayMs: checks.number(),
  onRetry: checks.function,
};

/**
 * Retries after a network error, a timeout or one of `options.statuses`. A stream body is never sent twice.
 * @example client.use(withRetry({ retries: 5, methods: ['GET', 'POST'] }));
 */
export function withRetry(options: RetryOptions = {}): Middleware {
  validateOptions('withRetry', options, SCHEMA);
  const { retries = 3, statuses = RETRY_STATUSES, baseDelayMs = 250, maxDelayMs = 60_000, onRetry } = options;
  const methods = options.methods?.map((method) => method.toUpperCase());
  const policy = { retries, statuses, baseDelayMs, maxDelayMs, methods: methods ?? IDEMPOTENT_METHODS };
  const middleware: Middleware = (next) => async (request) => {
    for (let attempt = 1, history: RetryHistory = {}; ; attempt++) {
      let response: HttpResponse | undefined;
      let error: ReqError | undefined;
      try {
        response = await next(request.clone());
      } catch (thrown) {
        if (!(thrown instanceof ReqError)) throw thrown;
        error = thrown;
      }
      const { retry } = decideRetry({ request, response, error }, history, policy, Date.now());
      if (!retry) return response ?? Promise.reject(error);
      response?.stream?.destroy();
      history = retry.history;
      onRetry?.({ request, attempt, delayMs: retry.delayMs, response, error });
      await sleep(request, retry.delayMs);
    }
  };
  return Object.assign(middleware, { policy: { kind: 'retry', ...options, ...(methods && { methods }) } as const });
}
