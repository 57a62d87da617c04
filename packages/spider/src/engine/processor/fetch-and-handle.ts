import { createChallengeError, type FailedAttempt, type HttpResponse, ReqError } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import type { Refusal } from '../../model/refusal.js';
import type { Settings } from '../../model/settings.js';
import type { Task } from '../../model/task.js';
import { toError } from '../../platform/errors.js';
import { isThenable, runSequentially } from '../../platform/run-sequentially.js';
import { getOriginAndHost } from '../../platform/url-origin.js';
import type { Lease } from '../../store/store.js';
import { isBinaryUrl } from '../frontier/binary-url.js';
import { startCrashTracker } from './crash-tracker.js';
import type { ProcessorDependencies } from './dependencies.js';
import { runWithHandlerTimeout } from './handler-timeout.js';
import type { PageContext } from './page-context.js';
import { screenResponse } from './screen-response.js';
import type { TaskOutput } from './task-output.js';
import { recordHub, recordVisit } from './visit-records.js';

/** The state of one attempt at a task. `ctx` is replaced when the attempt fails. */
export interface Attempt {
  readonly lease: Lease;
  readonly pass: number;
  readonly task: Task;
  readonly output: TaskOutput;
  ctx: PageContext;
}

/** The fetch failed, or its status was not accepted. Only this kind of failure is retried automatically. */
export interface FetchFailure extends FailedAttempt {
  kind: 'fetchFailed';
  error: Error;
}

/** Runs `onRequest`, the fetch and the response hooks. Resolves with undefined if they succeed; a hook's error rejects. */
export async function fetchAndHandle(
  attempt: Attempt,
  dependencies: ProcessorDependencies,
): Promise<Refusal | FetchFailure | undefined> {
  const { lease, task, ctx, output } = attempt;
  const { settings, hooks, events, profiler, store, scope, downloader } = dependencies;
  const { hostPolicy } = downloader;
  const tracker = lease.isIsolated ? await startCrashTracker(store, settings.clock, lease) : undefined;
  const queuedUrl = task.request.parsedUrl;
  if (!scope.allows(queuedUrl)) return OUT_OF_SCOPE;

  // The task that fetches a robots.txt does so after `onRequest`, which may choose its proxy.
  const needsRobotsFetch = hostPolicy.needsRobotsFetch(getOriginAndHost(queuedUrl).origin);
  let refusal = needsRobotsFetch ? undefined : await hostPolicy.checkRequestAllowed(task.request, task.session, lease);
  if (refusal) return refusal;
  if (tracker && hooks.request.length > 0) await tracker.enterStage('hooks');
  const preparing = runSequentially(hooks.request, ctx, (hook) => hook(ctx));
  if (preparing) await runWithHandlerTimeout(preparing, settings, ctx.state);
  if (tracker) await tracker.leaveStage();

  if (!ctx.ended) {
    const { request } = task;
    const url = request.parsedUrl;
    if (url !== queuedUrl && !scope.allows(url)) return OUT_OF_SCOPE;
    if (needsRobotsFetch || url !== queuedUrl) {
      refusal = await hostPolicy.checkRequestAllowed(
        request,
        task.session,
        url.host === queuedUrl.host ? lease : undefined,
      );
      if (refusal) return refusal;
    }
    if (tracker) await tracker.enterStage('fetch');
    let resp: HttpResponse | Refusal;
    try {
      resp = await profiler.measure('fetch', () => downloader.fetchPage(task, lease, isFileExpected(task)));
    } catch (error) {
      return { kind: 'fetchFailed', request, error: toError(error) };
    }
    if ('kind' in resp) return resp;
    const pageCtx = ctx.setResponse(resp);
    events.emit('responseReceived', { resp });
    const challengeError = settings.detectChallenges !== false && createChallengeError(resp);
    if (challengeError) return { kind: 'fetchFailed', request, error: challengeError };
    if (!isAccepted(resp, task, settings)) {
      const error = new ReqError('HTTP_STATUS', `HTTP status ${resp.status}`, { response: resp });
      return { kind: 'fetchFailed', request, response: resp, error };
    }
    const screening = screenResponse(resp, attempt, dependencies);
    // Each `await` lets the other pages of a batch catch up, so that one stage's code stays in the processor's caches.
    refusal = await screening;
    if (refusal) return refusal;

    if (tracker) await tracker.enterStage('hooks');
    const sharedHooks = task.auxiliary || task.isRepeat ? [] : hooks.response;
    const chain = task.handlers.length > 0 ? [...sharedHooks, ...task.handlers.map(hooks.resolveHandler)] : sharedHooks;
    const handling = runSequentially(chain, ctx, (hook) => hook(pageCtx));
    await (handling && runWithHandlerTimeout(handling, settings, ctx.state));
  }
  const mayRevisit = settings.store !== undefined && settings.mode !== 'changes' && !ctx.state.retry;
  const yielded = mayRevisit &&
    ctx.resp && { links: ctx.state.tasks.map(({ url }) => url), itemCount: ctx.state.items.length };
  const collecting = ctx.state.retry ? undefined : output.collectOutput(ctx);
  if (collecting) await runWithHandlerTimeout(collecting, settings, ctx.state);
  if (yielded) recordHub(attempt, yielded, dependencies);
  if (yielded && attempt.pass > 0) await recordVisit(attempt, dependencies);
  if (tracker) await tracker.leaveStage();
  return undefined;
}

const OUT_OF_SCOPE: Refusal = { kind: 'skipped', reason: 'scope' };

function isAccepted({ status, ok }: HttpResponse, task: Task, settings: Settings): boolean {
  const { followRedirects, checkRedirect } = task.request.settings;
  if (status >= 300 && status < 400 && (followRedirects === false || checkRedirect)) return true;
  const accept = task.acceptStatus ?? settings.acceptStatus;
  if (typeof accept !== 'function') return ok || accept?.includes(status) === true;
  const result = accept(status);
  if (isThenable(result)) throw createUsageError('acceptStatus must return a boolean, not a promise');
  return result;
}

/** Whether the task is for a file by its extension or `binaries`, or was added for a handler of its own rather than followed. */
const isFileExpected = ({ scope, handlers, url }: Task): boolean =>
  (scope ? scope.binaries === true : handlers.length > 0) || isBinaryUrl(url);
