import type { SkipReason } from '../../model/task.js';

/** The record namespace behind `spinneret why`. Each value is a list of `HistoryEntry`. */
export const HISTORY = 'history';

/** A link or seed that was not queued, and the rule that excluded it. */
export type SkipEntry = [url: string, reason: SkipReason, rule: string];

/** One finished task. For a batch of seeds, only `queued` and `skips` are set. */
export interface HistoryEntry {
  url?: string;
  referrer?: string;
  /** Set if it differs from `url`. */
  finalUrl?: string;
  status?: number;
  error?: string;
  skip?: [reason: SkipReason, rule: string];
  queued?: string[];
  skips?: SkipEntry[];
}
