import type { Clock } from '../../platform/clock.js';
import { sleep } from '../../platform/clock.js';
import type { WorkerRecord } from '../../store/formats/worker-record.js';

const MAX_INTERVAL_MS = 1000;

/** Calls `onHeartbeat` several times for each `leaseMs`. Returns a function that stops it and awaits the last call. */
export function startHeartbeat(clock: Clock, leaseMs: number, onHeartbeat: () => Promise<void>): () => Promise<void> {
  const controller = new AbortController();
  const running = (async () => {
    while (await sleep(clock, Math.min(MAX_INTERVAL_MS, leaseMs / 4), controller.signal)) await onHeartbeat();
  })();
  return () => {
    controller.abort();
    return running;
  };
}

/**
 * Returns the most tasks that this worker should run while another has fewer than its share. A worker retakes a
 * host's permit in the iteration that releases it, so without this limit a later worker would never get one.
 */
export function getFairShare(runningCount: number, others: WorkerRecord[], hostConcurrency: number): number {
  const share = Math.max(1, Math.floor(hostConcurrency / (others.length + 1)));
  return runningCount > share && others.some(({ load = share }) => load < share) ? share : Infinity;
}
