import type { Settings } from '../model/settings.js';
import type { FinishReason } from '../model/stats.js';
import type { Totals } from '../store/store.js';

export type StopLimits = Pick<Settings, 'mode' | 'maxItems' | 'maxRequests' | 'waitForSeeds'>;

/** This worker's state when `totals` was read. */
export interface WorkerProgress {
  /** It holds no lease, and every seed that it has read is in the store. */
  isDrained: boolean;
  /** A seed source is still open. */
  hasUnreadSeeds: boolean;
  /** Nothing here could have added a task since before `totals` was read: no task, seed source, hook or sink. */
  isQuiescent: boolean;
}

/** Returns the position in the item log of the last item that `maxItems` allows in this pass. */
export const getItemLimit = (totals: Totals, { mode, maxItems = Infinity }: StopLimits): number =>
  // A log of changes is never cut; `PassManager` counts the items that they come from.
  mode === 'changes' ? Infinity : totals.earlierItems + maxItems;

/** Returns why the run should start no more tasks, or undefined if it should continue. */
export function getStopReason(totals: Totals, progress: WorkerProgress, limits: StopLimits): FinishReason | undefined {
  const { maxRequests = Infinity, waitForSeeds } = limits;
  if (totals.items >= getItemLimit(totals, limits))
    return totals.pending > 0 || progress.hasUnreadSeeds ? 'maxItems' : 'finished';
  if (!progress.isDrained) return undefined;
  if (totals.pending === 0 && totals.seedingWorkers === 0 && progress.isQuiescent && !waitForSeeds) return 'finished';
  const isLimitReached = totals.requests >= maxRequests && totals.started === 0;
  return isLimitReached && (totals.pending > 0 || waitForSeeds) ? 'maxRequests' : undefined;
}
