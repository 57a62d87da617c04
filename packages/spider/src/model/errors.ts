/**
 * - `INVALID_USE`: an invalid option, seed, rule or call.
 * - `SEEDS_FAILED`: every seed failed.
 * - `OUTPUT`, `STORE`: an output or the store was refused or has failed.
 * - `LOGIN`: `withLogin` could not log in.
 * - `HANDLER_TIMEOUT`, `RETRY` (from `ctx.retry`) and `LEASE_LOST` fail one page.
 * - `TRAP`: the trap guard has ended a pager that may have more entries.
 */
export type SpiderErrorCode =
  'INVALID_USE' | 'SEEDS_FAILED' | 'OUTPUT' | 'STORE' | 'LOGIN' | 'HANDLER_TIMEOUT' | 'RETRY' | 'LEASE_LOST' | 'TRAP';

export interface SpiderErrorDetails extends ErrorOptions {
  /** Where the invalid value is, outermost first, such as `['Rule "list"', 'fields.title']`. */
  path?: readonly string[];
  /** What to change, and the name of the option concerned. */
  advice?: { option: string; text: string };
}

/**
 * An error of the spider itself. Failed fetches are `ReqError`s, and a hook's error is passed on unchanged.
 * @example if (error instanceof SpiderError && error.code === 'OUTPUT') console.log(error.reason);
 */
export class SpiderError extends Error {
  override readonly name = 'SpiderError';
  readonly code: SpiderErrorCode;
  /** The message without `path` and `advice`. */
  readonly reason: string;
  readonly path: readonly string[];
  readonly advice: SpiderErrorDetails['advice'];

  constructor(code: SpiderErrorCode, reason: string, { path = [], advice, ...options }: SpiderErrorDetails = {}) {
    super([...path, advice ? `${reason}. ${advice.text}` : reason].join(': '), options);
    this.code = code;
    this.reason = reason;
    this.path = path;
    this.advice = advice;
  }
}

/** The store no longer has writes that it had confirmed. */
export class LostWritesError extends SpiderError {
  constructor(reason: string) {
    super('STORE', reason);
  }
}

/**
 * A middleware throws this to have the spider send the request again from its first hop, without using a retry.
 * @example if (await refreshTokenIfExpired(response)) throw new RequeueError();
 */
export class RequeueError extends Error {
  override readonly name = 'RequeueError';
  readonly delayMs: number;

  constructor(delayMs = 0) {
    super(`the request is to be sent again after ${delayMs} ms`);
    this.delayMs = delayMs;
  }
}

/** An error from a fetch or a hook. `ReqError` and `SpiderError` have a `code`. */
export type PageError = Error & { code?: string };

/** Creates an `INVALID_USE` error. @example throw createUsageError('withCounter needs a name'); */
export const createUsageError = (reason: string, details?: SpiderErrorDetails) =>
  new SpiderError('INVALID_USE', reason, details);
