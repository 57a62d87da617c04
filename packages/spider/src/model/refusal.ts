import type { SkipReason } from './task.js';

/** Why a request was not sent. It is a return value, and is never thrown. */
export type Refusal =
  /** The task ends without a page. `detail` is set if a request was made first, such as one that redirected. */
  | { kind: 'skipped'; reason: SkipReason; detail?: string }
  /** The task returns to its queue, without using a retry. */
  | { kind: 'deferred'; delayMs: number };
