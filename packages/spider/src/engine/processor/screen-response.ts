import { type HttpResponse, redactUrl } from '@spinneret/req';
import type { Refusal } from '../../model/refusal.js';
import type { Task } from '../../model/task.js';
import type { Lease } from '../../store/store.js';
import { isAmbiguousUrl } from '../frontier/binary-url.js';
import type { ProcessorDependencies } from './dependencies.js';
import type { TaskOutput } from './task-output.js';

interface ScreenedAttempt {
  lease: Lease;
  task: Task;
  output: TaskOutput;
}

/** Decides whether an accepted response reaches the hooks. It is synchronous unless it queries the store. */
export function screenResponse(
  resp: HttpResponse,
  attempt: ScreenedAttempt,
  dependencies: ProcessorDependencies,
): Refusal | undefined | Promise<Refusal | undefined> {
  const { task, output } = attempt;
  output.batch.response = resp;
  if (task.scope && !task.scope.binaries && isAmbiguousUrl(task.url) && !resp.isHtml) {
    return { kind: 'skipped', reason: 'binary', detail: 'it is not a page' };
  }
  return (resp.redirectChain.length > 0 ? screenRedirect : screenContent)(resp, attempt, dependencies);
}

function screenContent(
  resp: HttpResponse,
  { task, lease, output: { batch } }: ScreenedAttempt,
  { traps, identity }: ProcessorDependencies,
): Refusal | undefined | Promise<Refusal | undefined> {
  batch.inspection = traps.inspectPage(resp, task, lease.task.id);
  const copy = batch.inspection && traps.screenPage(batch.inspection, resp, task, lease.task.id);
  if (copy && 'originalUrl' in copy && copy.originalUrl) {
    batch.links?.aliases.push(identity.createKey(copy.originalUrl, task.session));
  }
  return copy;
}

/** A page is handled once, however many redirects lead to it. A task with its own handler always reaches it. */
async function screenRedirect(
  resp: HttpResponse,
  attempt: ScreenedAttempt,
  dependencies: ProcessorDependencies,
): Promise<Refusal | undefined> {
  const { task, lease, output } = attempt;
  const { store, scope, identity, log } = dependencies;
  const finalUrl = new URL(resp.url);
  if (task.isSeed && scope.addSeedDestination(task.request.parsedUrl, finalUrl)) {
    log.info(`The seed ${redactUrl(task.url)} redirects to ${finalUrl.origin}, which is now in scope`);
  }
  const key = identity.createKey(resp.url, task.session);
  const isClaimable = task.handlers.length === 0 && task.dedupe === true && task.request.method === 'GET';
  if (isClaimable && key !== identity.createKey(lease.task.url, task.session)) {
    output.batch.links?.aliases.push(key);
    const isFirst = await store.claimKey(key, lease.task.id, task.revisit || task.isSeed);
    if (!isFirst) return { kind: 'skipped', reason: 'duplicate', detail: `it redirects to ${redactUrl(resp.url)}` };
  }
  return screenContent(resp, attempt, dependencies);
}
