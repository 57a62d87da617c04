import { getFailureCode } from '../../model/failure.js';
import { isGoneStatus } from '../../model/revisit-policy.js';
import type { SkipReason } from '../../model/task.js';
import { toError } from '../../platform/errors.js';
import { isDebugEnabled } from '../../platform/logger.js';
import { getHandlerId } from '../../store/formats/handler-id.js';
import { asQueuedTask, fromStoredTask } from '../../store/formats/stored-task.js';
import type { Lease } from '../../store/store.js';
import { createOccurrenceKeys } from '../frontier/dedupe-key.js';
import { TaskBatch } from '../frontier/task-filter.js';
import type { ProcessorDependencies } from './dependencies.js';
import { describeTask, FailureHandler, getDedupeKey } from './failure-handler.js';
import type { Attempt, FetchFailure } from './fetch-and-handle.js';
import { fetchAndHandle } from './fetch-and-handle.js';
import { runWithHandlerTimeout } from './handler-timeout.js';
import { PageContext } from './page-context.js';
import { TaskOutput } from './task-output.js';
import type { TaskResult } from './task-result.js';
import { canRetire, retirePage } from './visit-records.js';

/** Processes one leased task. It rejects only if the store or an output has failed. */
export async function processTask(
  lease: Lease,
  pass: number,
  dependencies: ProcessorDependencies,
): Promise<TaskResult> {
  const { downloader } = dependencies;
  const queued = asQueuedTask(lease.task);
  const task = fromStoredTask(queued, downloader.client);
  dependencies.credentials.extractFromStoredTask(task);
  const queue = downloader.getQueueName(task.request.parsedUrl);
  // It was queued by a run with other limiters.
  if (queue !== lease.queue) return { kind: 'deferred', delayMs: 0, queue };
  if (queued.details?.history?.noCache) task.request.noCache();

  const output = new TaskOutput(dependencies, new TaskBatch(createOccurrenceKeys(queued.id), task));
  const attempt: Attempt = { lease, pass, task, output, ctx: new PageContext(dependencies, task, queued) };
  if (dependencies.linkGraph.isEnabled)
    output.batch.links = { depth: task.depth, edges: [], aliases: [], cutTasks: [] };
  try {
    const problem = await fetchAndHandle(attempt, dependencies).catch(
      (error) => ({ kind: 'threw', error: toError(error) }) as const,
    );
    if (problem?.kind === 'deferred') return problem;
    if (problem?.kind === 'skipped') return await skipTask(attempt, problem, dependencies);
    if (problem) return await recoverFromError(attempt, problem, dependencies);
    const { resp, state } = attempt.ctx;
    if (state.retry) return await new FailureHandler(attempt, dependencies).handleRequestedRetry(state.retry);
    if (!resp && !task.auxiliary) return await skipTask(attempt, { reason: 'aborted' }, dependencies);
    if (resp && isDebugEnabled(dependencies.settings.log))
      dependencies.log.debug(`${resp.status} ${describeTask(attempt)}`);
    return { kind: 'completed', output, isPage: !task.auxiliary && !task.isRepeat };
  } finally {
    recordLinks(attempt, dependencies);
    attempt.ctx.close();
  }
}

function recordLinks(attempt: Attempt, dependencies: ProcessorDependencies): void {
  const { links, tasks, records } = attempt.output.batch;
  if (!links) return;
  const key = getDedupeKey(attempt, dependencies);
  // A repeat has other links than the first task with its key, so it is recorded as an alias of that task.
  if (attempt.task.isRepeat) links.aliases.push(key);
  const name = attempt.task.isRepeat ? `repeat ${getHandlerId(attempt.task.handlers)} ${key}` : key;
  const record = dependencies.linkGraph.createRecord(name, links, tasks);
  if (record) records.push(record);
}

async function skipTask(
  attempt: Attempt,
  { reason, detail }: { reason: SkipReason; detail?: string },
  dependencies: ProcessorDependencies,
): Promise<TaskResult> {
  const { task, output, ctx } = attempt;
  const { log, hooks } = dependencies;
  if (hooks.beforeSkip && task.handlers.length > 0) {
    try {
      // What `onRequest` added before the skip is not committed.
      ctx.state.items.length = 0;
      hooks.beforeSkip(ctx, task, reason);
      await runWithHandlerTimeout(output.collectItems(ctx), dependencies.settings, ctx.state);
    } catch (error) {
      return new FailureHandler(attempt, dependencies).handleError(toError(error));
    }
  }
  const rule = detail ?? dependencies.explainer.describeRule(task, reason);
  const isUnexpected = reason === 'rejected' || (task.isSeed && reason === 'scope' && detail);
  log[isUnexpected ? 'warn' : reason === 'gone' ? 'info' : 'debug'](
    `Skipped ${describeTask(attempt)}: ${detail ?? `${reason} (${rule})`}`,
  );
  output.batch.addSkip(task, reason);
  return { kind: 'skipped', output, reason, rule, wasFetched: detail !== undefined };
}

async function recoverFromError(
  attempt: Attempt,
  problem: FetchFailure | { kind: 'threw'; error: Error },
  dependencies: ProcessorDependencies,
): Promise<TaskResult> {
  const { error } = problem;
  const code = getFailureCode(error);
  if (code === 'ABORTED' && dependencies.haltSignal.aborted) return { kind: 'deferred', delayMs: 0 };
  // A failure of the store, of an archive or of the login is not this page's fault.
  if (code === 'STORE' || code === 'OUTPUT' || code === 'LOGIN') throw error;
  if (problem.kind === 'threw') return new FailureHandler(attempt, dependencies).handleError(error);
  if (code === 'REJECTED') return skipTask(attempt, { reason: 'rejected', detail: error.message }, dependencies);
  if (isGoneStatus(problem.response?.status) && canRetire(attempt, dependencies)) {
    retirePage(attempt, dependencies);
    return skipTask(
      attempt,
      { reason: 'gone', detail: `it is gone (HTTP status ${problem.response?.status})` },
      dependencies,
    );
  }
  return new FailureHandler(attempt, dependencies).handleFetchFailure(problem);
}
