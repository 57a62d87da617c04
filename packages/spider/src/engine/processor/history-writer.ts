import { createDigest } from '../../platform/digest.js';
import { HISTORY, type HistoryEntry } from '../../store/formats/history-record.js';
import type { RecordWrite } from '../../store/store.js';
import type { TaskBatch } from '../frontier/task-filter.js';
import type { FinishedTask } from './task-pool.js';

/** Record names are task ids modulo this, so later records replace earlier ones. */
const MAX_RECORDS = 250_000;
const MAX_SEED_RECORDS = 1000;
/** A task that is omitted from its parent's entry still gets its own when it finishes. */
const MAX_QUEUED_URLS = 2000;

function listLinks({ tasks, explainedSkips }: TaskBatch): HistoryEntry {
  return {
    queued: tasks.length > 0 ? tasks.slice(0, MAX_QUEUED_URLS).map(({ task }) => task.url) : undefined,
    skips: explainedSkips,
  };
}

function createEntry({ lease: { task }, result }: FinishedTask): HistoryEntry | undefined {
  if (!('output' in result)) return undefined;
  const { batch } = result.output;
  const entry = listLinks(batch);
  const finalUrl = batch.response?.url;
  entry.url = task.url;
  entry.referrer = task.referrer;
  entry.finalUrl = finalUrl === task.url ? undefined : finalUrl;
  entry.status = result.kind === 'failed' ? result.failure.status : batch.response?.status;
  if (result.kind === 'failed') entry.error = result.failure.reason ?? result.failure.message;
  if (result.kind === 'skipped') entry.skip = [result.reason, result.rule];
  return entry;
}

/** Returns the history of one round trip: one record for all its `finished` tasks, and one for its seeds. */
export function createHistoryWrites(finished: readonly FinishedTask[], seedBatch?: TaskBatch): RecordWrite[] {
  const writes: RecordWrite[] = [];
  const first = finished.find(({ result }) => 'output' in result);
  if (first) {
    const value = JSON.stringify(finished.flatMap((task) => createEntry(task) ?? []));
    writes.push({ namespace: HISTORY, name: String(first.lease.task.id % MAX_RECORDS), value });
  }
  if (seedBatch) {
    const value = JSON.stringify([listLinks(seedBatch)]);
    // Named by content, so that a run with the same seeds replaces its predecessor's record.
    const slot = Buffer.from(createDigest(value), 'base64url').readUInt32BE() % MAX_SEED_RECORDS;
    writes.push({ namespace: HISTORY, name: `seeds ${slot}`, value });
  }
  return writes;
}
