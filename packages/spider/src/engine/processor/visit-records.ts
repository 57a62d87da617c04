import { classifyHub, type PageYield } from '../../model/revisit-policy.js';
import { createDigest } from '../../platform/digest.js';
import { getStoredHandlerId } from '../../store/formats/handler-id.js';
import type { RevisitRecord } from '../../store/formats/revisit-record.js';
import { createRevisitWrite, VISITS } from '../../store/formats/revisit-record.js';
import { asQueuedTask, stripHistory } from '../../store/formats/stored-task.js';
import type { ProcessorDependencies } from './dependencies.js';
import { getDedupeKey } from './failure-handler.js';
import type { Attempt } from './fetch-and-handle.js';

function createVisitName({ lease }: Attempt): string {
  const { url, details = {} } = asQueuedTask(lease.task);
  return createDigest(JSON.stringify([url, details.request, details.session, details.handlers]));
}

/** Adds a page to the revisits if it is a hub. `linksAndItems` is from before its output was filtered. */
export function recordHub(
  attempt: Attempt,
  linksAndItems: Pick<PageYield, 'links' | 'itemCount'>,
  dependencies: ProcessorDependencies,
): void {
  const { lease, task, output } = attempt;
  const queued = asQueuedTask(lease.task);
  if (task.revisit || task.isSeed || task.auxiliary || queued.details?.occurrence) return;
  if (task.request.method !== 'GET') return;
  const hub = classifyHub({ ...linksAndItems, url: queued.url, newTaskCount: output.batch.tasks.length });
  if (!hub) return;
  const key = getDedupeKey(attempt, dependencies);
  const stored = stripHistory(queued);
  const record: RevisitRecord = {
    task: { ...stored, id: 0, details: { ...stored.details, revisit: true } },
    queue: lease.queue,
    key,
    revisit: true,
    hasHandler: task.handlers.length > 0,
    handlerId: getStoredHandlerId(queued),
    hub,
  };
  output.batch.records.push(createRevisitWrite(key, record.handlerId, record));
}

/** Records this pass's visit to a page that passes fetch again, and tells the output when the previous one was. */
export async function recordVisit(attempt: Attempt, { settings, store }: ProcessorDependencies): Promise<void> {
  const { lease, task, output, pass } = attempt;
  const isRefetched = task.revisit || task.isSeed || asQueuedTask(lease.task).details?.occurrence;
  // With `itemKey`, an item is new only once.
  if (!isRefetched || task.auxiliary || settings.itemKey !== undefined) return;
  const name = createVisitName(attempt);
  const previous = output.items.length > 0 ? await store.readRecord(VISITS, name) : undefined;
  // A second task for the same request in this pass must compare with the same visit as the first.
  const [latestPass, earlierPass] = previous ? (JSON.parse(previous.value) as (number | null)[]) : [];
  output.previousVisitPass = (latestPass === pass ? earlierPass : latestPass) ?? undefined;
  output.batch.records.push({ namespace: VISITS, name, value: JSON.stringify([pass, output.previousVisitPass]) });
}

/** Whether a 404 or 410 retires the task rather than fails it. A seed is the user's own input, so it always fails. */
export const canRetire = ({ lease, task, pass }: Attempt, { settings }: ProcessorDependencies): boolean =>
  pass > 0 &&
  !task.isSeed &&
  (settings.mode === 'changes' || task.revisit || asQueuedTask(lease.task).details?.history?.wasGone === true);

/** Removes a page that is gone from the revisits. */
export function retirePage(attempt: Attempt, dependencies: ProcessorDependencies): void {
  const key = getDedupeKey(attempt, dependencies);
  attempt.output.batch.records.push(
    createRevisitWrite(key, undefined, null),
    createRevisitWrite(key, getStoredHandlerId(asQueuedTask(attempt.lease.task)), null),
    { namespace: VISITS, name: createVisitName(attempt), value: null },
  );
}
