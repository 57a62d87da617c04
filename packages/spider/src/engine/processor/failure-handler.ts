import { backoffMs, getErrorMessage, isStreamBody, type RetryPolicy, redactUrl } from '@spinneret/req';
import { SpiderError } from '../../model/errors.js';
import { createFailure, getOwnReason } from '../../model/failure.js';
import { isThenable, runSequentially } from '../../platform/run-sequentially.js';
import { createFailureWrite } from '../../store/formats/failure-record.js';
import type { QueuedTask, TaskHistory } from '../../store/formats/stored-task.js';
import { asQueuedTask } from '../../store/formats/stored-task.js';
import { notifyRetry } from '../downloader/retry-policy.js';
import type { ProcessorDependencies } from './dependencies.js';
import type { Attempt, FetchFailure } from './fetch-and-handle.js';
import { runWithHandlerTimeout } from './handler-timeout.js';
import type { HookState } from './hook-context.js';
import type { PageContext } from './page-context.js';
import type { TaskResult } from './task-result.js';

export const describeTask = ({ task, lease }: Attempt): string => `${task.request.method} ${redactUrl(lease.task.url)}`;

/** Returns the key under which the task was queued. */
export function getDedupeKey({ lease, ctx }: Attempt, { identity }: ProcessorDependencies): string {
  const { url, details = {} } = asQueuedTask(lease.task);
  return details.key ?? identity.createKey(details.request ? ctx.original.request : url, details.session);
}

/** Turns a failed attempt into a retry or a permanent failure, running `onRetry` and `onError` on the way. */
export class FailureHandler {
  readonly #attempt: Attempt;
  readonly #dependencies: ProcessorDependencies;
  readonly #queued: QueuedTask;
  readonly #history: TaskHistory;
  readonly #policy: RetryPolicy;

  constructor(attempt: Attempt, dependencies: ProcessorDependencies) {
    const { retryPolicy } = dependencies.downloader;
    this.#attempt = attempt;
    this.#dependencies = dependencies;
    this.#queued = asQueuedTask(attempt.lease.task);
    this.#history = this.#queued.details?.history ?? {};
    this.#policy = { ...retryPolicy, retries: attempt.task.retries ?? retryPolicy.retries };
    this.#discardItems();
  }

  async handleFetchFailure(failure: FetchFailure): Promise<TaskResult> {
    const { retryPlanner } = this.#dependencies.downloader;
    const retry = await retryPlanner.planRetry(failure, this.#history, this.#policy, this.#attempt.task);
    if (!retry || !(await this.#runRetryHooks(failure.error))) return this.handleError(failure.error);
    await this.#runAndLog('onRetry', (ctx) => notifyRetry(this.#policy, failure, ctx.attempt, retry.delayMs));
    return this.#createRetry(failure.error, retry.history, retry.delayMs);
  }

  /** Handles `ctx.retry()` from a hook other than `onError`. */
  async handleRequestedRetry({ reason, delayMs }: NonNullable<HookState['retry']>): Promise<TaskResult> {
    const error = new SpiderError('RETRY', reason);
    const retries = (this.#history.retries ?? 0) + 1;
    this.#attempt.ctx.state.tasks = [];
    if (!this.#canRetry(retries, this.#policy.retries) || !(await this.#runRetryHooks(error)))
      return this.handleError(error);
    return this.#createRetry(error, { ...this.#history, retries, noCache: true }, delayMs);
  }

  /** Runs `onError`, and fails the task unless that calls `ctx.retry()`. */
  async handleError(error: Error): Promise<TaskResult> {
    const { hooks, log, settings } = this.#dependencies;
    const { output } = this.#attempt;
    const hasRun = await this.#runAndLog('onError', (ctx) =>
      runSequentially(hooks.error, ctx, (hook) => hook(ctx, error)),
    );
    const { state, attempt: attempts, resp, original } = this.#attempt.ctx;
    // `onError` runs after the retries are exhausted, so the retries that it requests are counted separately.
    const errorHookRetries = (this.#history.errorHookRetries ?? 0) + 1;
    if (state.retry && this.#canRetry(errorHookRetries, Math.max(1, this.#policy.retries))) {
      return this.#createRetry(error, { ...this.#history, errorHookRetries, noCache: true }, state.retry.delayMs);
    }
    if (!hasRun) this.#discardItems();
    // Each round that throws has consumed the task or the items that caused it.
    while (!(await this.#runAndLog('A hook', (ctx) => output.collectOutput(ctx)))) this.#discardItems();

    const failure = createFailure(original, error, { status: resp?.status, attempts, time: settings.clock.now() });
    if (failure.code === 'HANDLER') log.error({ err: error }, this.#describeError(error));
    else log.warn(this.#describeError(error));
    const key = getDedupeKey(this.#attempt, this.#dependencies);
    output.batch.records.push(createFailureWrite(failure, this.#queued, key));
    return { kind: 'failed', output, failure };
  }

  #canRetry(retryNumber: number, maxRetries: number): boolean {
    return retryNumber <= maxRetries && !isStreamBody(this.#attempt.task.request.body);
  }

  /** Returns false if an `onRetry` hook does. */
  async #runRetryHooks(error: Error): Promise<boolean> {
    let isAllowed = true;
    await this.#runAndLog('onRetry', async (ctx) => {
      for (const hook of this.#dependencies.hooks.retry) isAllowed &&= (await hook(ctx, error)) !== false;
    });
    return isAllowed;
  }

  #createRetry(error: Error, history: TaskHistory, requestedDelayMs: number | undefined): TaskResult {
    const { baseDelayMs, maxDelayMs = Infinity } = this.#policy;
    const delayMs = requestedDelayMs ?? Math.min(backoffMs(this.#attempt.ctx.attempt, baseDelayMs), maxDelayMs);
    this.#dependencies.log.debug(`Retrying in ${Math.round(delayMs)} ms: ${this.#describeError(error)}`);
    return { kind: 'retry', delayMs, history };
  }

  /** Discards the items so far, and detaches any hook that is still running. */
  #discardItems(): void {
    this.#attempt.output.discardItems();
    this.#attempt.ctx = this.#attempt.ctx.createSuccessor();
  }

  /** Runs hooks of a page that has already failed, so their own error is only logged. Returns whether they succeeded. */
  async #runAndLog(hookName: string, work: (ctx: PageContext) => unknown): Promise<boolean> {
    const { settings, log } = this.#dependencies;
    const { ctx } = this.#attempt;
    try {
      const result = work(ctx);
      if (isThenable(result)) await runWithHandlerTimeout(result, settings, ctx.state);
      return true;
    } catch (err) {
      log.error({ err }, `${hookName} failed for ${describeTask(this.#attempt)}: ${getErrorMessage(err)}`);
      return false;
    }
  }

  #describeError(error: Error): string {
    const { referrer } = this.#attempt.task;
    const source = referrer === undefined ? '' : ` (linked from ${redactUrl(referrer)})`;
    return `${describeTask(this.#attempt)}: ${getOwnReason(error, this.#queued.url) ?? error.message}${source}`;
  }
}
