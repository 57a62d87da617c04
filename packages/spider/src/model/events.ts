import type { EventEmitter } from 'node:events';
import type { HttpResponse } from '@spinneret/req';
import type { Change, ChangeCounts } from './change.js';
import type { Health } from './health/health.js';
import type { Stats } from './stats.js';
import type { Failure, SkipReason, Task } from './task.js';

/** Why an item did not reach the outputs. */
export type DropReason = 'invalid' | 'dropped' | 'overLimit' | 'unchanged';

/** What a long wait delays: all of a host's tasks once, one task, or each of a host's requests. */
export type WaitKind = 'host' | 'task' | 'interval';

/** Why a host is paused: a 429 or Retry-After, an outage, or an unreadable robots.txt. */
export type PauseReason = 'throttled' | 'outage' | 'robots';

/** The events of a crawl in this process, with their payloads. See `spider.on`. */
export interface CrawlEventMap {
  /** A task's response has arrived, whatever its status. */
  responseReceived: { resp: HttpResponse };
  /** The store has accepted the result of one attempt. `isPage` is set if it counts towards `stats.pages`. */
  taskCommitted: { url: string; result: 'completed' | 'skipped' | 'deferred' | 'retry' | 'failed'; isPage: boolean };
  /** The store has accepted the items and links of a page, or a batch of seeds. */
  outputCommitted: { itemCount: number; droppedItems: readonly DropReason[]; skipReasons: readonly SkipReason[] };
  /** The store has accepted the `items`, as JSON, of the page `url`. In the mode `'changes'` they are not changes yet. */
  itemsCommitted: { items: readonly string[]; url: string | undefined };
  /** A pass has ended. */
  passAssessed: { health: Health };
  /** `samples` are the first 200 changes. */
  changesPublished: { counts: ChangeCounts; samples: readonly Change[] };
  taskSkipped: { task: Task; reason: SkipReason };
  taskFailed: Failure;
  /** No task of `host` starts for `pauseMs`. */
  hostPaused: { host: string; pauseMs: number; reason: PauseReason };
  /** A request to `host` is subject to an interval. `delayMs` is the longest one, and `source` its origin. */
  requestPaced: { host: string; delayMs: number; source: 'crawlDelay' | 'limiter' | 'hostDelay' };
  /** `host` has asked for a wait of a minute or more, by Retry-After or Crawl-delay. */
  longWait: { host: string; waitMs: number; kind: WaitKind };
  /** `error` has stopped the run, and `wait()` will reject with it. */
  runFailed: { error: unknown };
  /** The totals of the whole crawl were read from the store. */
  totalsUpdated: Stats['total'] & { pending: number };
}

export type CrawlEvents = EventEmitter<{ [Name in keyof CrawlEventMap]: [CrawlEventMap[Name]] }>;
