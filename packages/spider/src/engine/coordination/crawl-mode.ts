import { randomBytes } from 'node:crypto';
import { SpiderError } from '../../model/errors.js';
import { createItemKey } from '../../model/item.js';
import { isGoneStatus } from '../../model/revisit-policy.js';
import type { Settings } from '../../model/settings.js';
import type { Logger } from '../../platform/logger.js';
import { formatCount } from '../../platform/text.js';
import type { FailureRecord } from '../../store/formats/failure-record.js';
import { FAILED, readFailures } from '../../store/formats/failure-record.js';
import { getStoredHandlerId } from '../../store/formats/handler-id.js';
import type { RevisitRecord } from '../../store/formats/revisit-record.js';
import { readItemBatches, readRecordPages } from '../../store/readers.js';
import type { NewTask, QueueName, Store } from '../../store/store.js';
import { CRAWL, REVISITS } from '../../store/store.js';
import { type CrawlInput, checkCrawlIdentity } from './crawl-identity.js';
import type { WorkerRegistry } from './worker-registry.js';

interface Dependencies {
  settings: Settings;
  log: Logger;
  store: Store;
  workers: WorkerRegistry;
  input: CrawlInput;
  getQueueName(url: URL): QueueName;
  /** Throws if a sink that is new to the crawl cannot be written. Returns whether any is new. */
  checkSinks(isFresh: boolean): Promise<boolean>;
  /** In the mode `'changes'`, begins a pass if the last has ended. Returns whether it did. */
  openPass(isStored: boolean): Promise<boolean>;
}

/** Applies `mode` and `retryFailed` to the stored crawl. Nothing changes if a sink would be refused. */
export async function applyCrawlMode(
  dependencies: Dependencies,
): Promise<{ crawlId: string; resumed: boolean; joined: boolean; pass: number }> {
  const { settings, store, workers, input, checkSinks } = dependencies;
  const isDurable = store.sharing !== 'process';
  const isFresh = isDurable && settings.mode === 'fresh';
  const isOnlyWorker = (await workers.listOthers()).length === 0;
  if (isFresh && !isOnlyWorker) {
    throw new SpiderError(
      'STORE',
      `Cannot clear "${settings.name}" (mode 'fresh') while another worker is running it; stop that worker first`,
    );
  }
  const hasNewSink = await checkSinks(isFresh);
  if (isFresh) await Promise.all([store.clear(), workers.setSeeding(true)]);
  if (isDurable) await checkCrawlIdentity(store, settings, input, { isOnlyWorker, hasNewSink });

  const storedId = (await store.readRecord(CRAWL, 'id'))?.value;
  const crawlId = storedId ?? randomBytes(6).toString('hex');
  const hasBegunPass = await dependencies.openPass(storedId !== undefined);
  if (!storedId) await store.applyChanges({ records: [{ namespace: CRAWL, name: 'id', value: crawlId }] });
  else if (isDurable && !hasBegunPass) await resumeCrawl(dependencies, isOnlyWorker);
  return { crawlId, resumed: storedId !== undefined, joined: !isOnlyWorker, pass: (await store.readTotals()).pass };
}

async function resumeCrawl(dependencies: Dependencies, isOnlyWorker: boolean): Promise<void> {
  const { settings, log, store } = dependencies;
  const { pending, pages, failed } = await store.readTotals();
  const isChanges = settings.mode === 'changes';
  const isFinished = isOnlyWorker && pending === 0 && !isChanges;
  const isNewPass = isFinished && settings.mode === 'incremental';
  if (isNewPass) await store.startPass();
  if (!isChanges) await indexEarlierItems(dependencies);
  const requeuedCount = isNewPass || settings.retryFailed ? await requeueFailures(dependencies, failed, isNewPass) : 0;

  const name = `"${settings.name}"`;
  if (isNewPass) log.info(`Starting a new pass of ${name}`);
  else if (requeuedCount > 0) log.info(`Retrying ${formatCount(requeuedCount, 'failed task')} of ${name}`);
  else if (!isFinished)
    log.info(
      `${isOnlyWorker ? 'Resuming' : 'Joining'} ${name}: ${formatCount(pages, 'page')} done, ${pending} pending`,
    );
  else {
    const retryHint =
      failed > 0 ? `, and retryFailed (--retry-failed) runs its ${formatCount(failed, 'failed task')} again` : '';
    const modeHint = 'The `mode` option crawls it again (--mode fresh or --mode incremental)';
    log.info(`${name} had already finished, so only new seeds are crawled. ${modeHint}${retryHint}`);
  }
}

/** Adds the keys of earlier passes' items to the seen set. A crawl of one pass never needs them. */
async function indexEarlierItems({ store, settings }: Dependencies): Promise<void> {
  const { earlierItems } = await store.readTotals();
  let indexedCount = Number((await store.readRecord(CRAWL, 'indexed'))?.value ?? 0);
  for await (const items of readItemBatches(store, indexedCount, earlierItems)) {
    indexedCount += items.length;
    const seenKeys = items.map((item) => createItemKey(item, settings.itemKey));
    await store.applyChanges({
      seenKeys,
      records: [{ namespace: CRAWL, name: 'indexed', value: String(indexedCount) }],
    });
  }
}

/** Queues the failed tasks again. In a new pass they claim their key, so that a failed seed is not fetched twice. */
async function requeueFailures(
  { store, getQueueName }: Dependencies,
  failedCount: number,
  isNewPass: boolean,
): Promise<number> {
  let requeuedCount = 0;
  for await (const page of readRecordPages(store, FAILED)) {
    // Records beyond `failedCount` are requeued tasks that another worker has failed again.
    const records = page.slice(0, failedCount - requeuedCount);
    const tasks = records.flatMap(({ value }): NewTask[] => {
      const { task, key, failure } = JSON.parse(value) as FailureRecord;
      const wasGone = isNewPass && isGoneStatus(failure.status);
      // If it is still among the seeds, the new pass adds it again.
      if (wasGone && task.details?.seed) return [];
      if (wasGone) task.details = { ...task.details, history: { wasGone } };
      const dedupe = isNewPass && {
        key,
        revisit: true,
        hasHandler: task.details?.handlers !== undefined,
        handlerId: getStoredHandlerId(task),
      };
      return [{ task, queue: getQueueName(new URL(task.url)), isUncounted: true, ...dedupe }];
    });
    const deletions = records.map(({ name }) => ({ namespace: FAILED, name, value: null }));
    await store.applyChanges({ tasks, records: deletions, counts: { failed: -records.length } });
    requeuedCount += records.length;
    if (requeuedCount >= failedCount) break;
  }
  return requeuedCount;
}

/** Queues the `revisit` tasks and hubs that this pass has not reached. They go last, so that newer meta takes precedence. */
export async function queueRevisits(store: Store, { mode, revisitHubs = true }: Settings): Promise<void> {
  // A pass of changes reaches only what is still linked.
  if (mode === 'changes') return;
  const { items } = await store.readTotals();
  const isDue = ({ hub }: RevisitRecord) => !hub || (revisitHubs && (hub === 'list' || items > 0));
  for await (const page of readRecordPages(store, REVISITS)) {
    await store.applyChanges({ tasks: page.map(({ value }) => JSON.parse(value) as RevisitRecord).filter(isDue) });
  }
}

export async function throwIfAllSeedsFailed(store: Store): Promise<void> {
  const { pages, skipped, failed } = await store.readTotals();
  if (pages > 0 || skipped > 0 || failed === 0) return;
  for await (const { message } of readFailures(store)) {
    throw new SpiderError('SEEDS_FAILED', `Every seed failed. ${failed > 1 ? 'The first: ' : ''}${message}`);
  }
}
