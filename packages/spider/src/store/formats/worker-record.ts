import type { Stats } from '../../model/stats.js';
import type { ProcessIdentity } from '../../platform/process-identity.js';
import { getProcessState } from '../../platform/process-identity.js';
import { readAllRecords } from '../readers.js';
import type { RecordStore, Store } from '../store.js';
import { WORKERS } from '../store.js';
import { upgradeJson } from './format-1.js';

/** What a worker publishes at each heartbeat. */
export interface WorkerRecord {
  id: string;
  process: ProcessIdentity;
  /** When the heartbeat expires, on the store's clock. */
  expiresAt: number;
  stats?: Pick<Stats, 'pages' | 'items' | 'failed' | 'durationMs'>;
  /** Its tasks in progress, if it has capacity for more. */
  load?: number;
}

export interface WorkerEntry extends WorkerRecord {
  /** `frozen` is a process that exists, but whose heartbeat has expired. */
  state: 'live' | 'frozen' | 'gone';
  isFormat1: boolean;
}

/** The name of the start-up lock's record in `WORKERS`. */
export const STARTUP_LOCK = 'lock';

/** Reads every worker that has a record, with its current state. */
export async function readWorkers(store: RecordStore & Pick<Store, 'readTime'>): Promise<WorkerEntry[]> {
  const now = await store.readTime();
  const workers: WorkerEntry[] = [];
  for await (const { name, value } of readAllRecords(store, WORKERS)) {
    if (name === STARTUP_LOCK) continue;
    // Inspection reads a format 1 store without migrating it.
    const json = upgradeJson(value);
    const worker = JSON.parse(json) as WorkerRecord;
    const processState = getProcessState(worker.process);
    const expiredState = processState === 'running' ? 'frozen' : 'gone';
    const state = processState === 'ended' ? 'gone' : worker.expiresAt > now ? 'live' : expiredState;
    workers.push({ ...worker, state, isFormat1: json !== value });
  }
  return workers;
}
