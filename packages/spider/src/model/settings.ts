import type { Client, ClientOptions, Pattern, Policy } from '@spinneret/req';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Clock } from '../platform/clock.js';
import { systemClock } from '../platform/clock.js';
import type { LogOption } from '../platform/logger.js';
import type { Expectations } from './health/health.js';
import type { AcceptStatus } from './task.js';

export const MODES = ['resume', 'fresh', 'incremental', 'changes'] as const;

/** The options that the engine reads. `Item` is what `itemSchema` makes of the `Input` given to `addItem`. */
export interface CrawlOptions<Item = unknown, Input = Item> extends Omit<ClientOptions, 'throwHttpErrors'> {
  /** Names the crawl in its store. Workers with the same name and store share it. Default `'spider'`. */
  name?: string;
  /** Pages in progress at once in this process. Default 16. */
  concurrency?: number;
  /** Requests at once to one host, over all workers. Default 8. */
  hostConcurrency?: number;
  /** Which of a host's tasks of equal priority goes first: the shallowest (the default) or the deepest. */
  order?: 'breadth' | 'depth';
  /** Seeds have depth 0. */
  maxDepth?: number;
  /** How many tasks to fetch, over all workers and resumes. Retries, hops and sub-requests are not counted. */
  maxRequests?: number;
  /** How many items the outputs receive. */
  maxItems?: number;
  /** How long this run may take. Requests in flight at that time go back to the queue. */
  maxDurationMs?: number;
  /** A directory or a `redis://` URL. Without one, the crawl's state is in memory. */
  store?: string;
  /** `false` skips a disk store's fsyncs: it still survives `kill -9`, but not a power loss. Default true. */
  syncStore?: boolean;
  /** What to do with a crawl that the store already holds. Default `'resume'`. */
  mode?: (typeof MODES)[number];
  /** In the mode `'changes'`, whether to store bodies and send conditional requests for them. Default true. */
  revalidate?: boolean;
  /** In the mode `'changes'`, only help with a pass that has begun. */
  joinOnly?: boolean;
  /** What a pass must deliver to be healthy. */
  expect?: Expectations;
  /** Turns this pass's health problems into warnings, so that it is published and becomes the baseline. */
  acceptChanges?: boolean;
  /** Whether an incremental pass also fetches the pages that list other pages or items. Default true. */
  revisitHubs?: boolean;
  /** Queues the store's failed tasks again. */
  retryFailed?: boolean;
  /** Keeps an idle worker running, for seeds that come later or from another process. */
  waitForSeeds?: boolean;
  /** How long a worker without a heartbeat keeps its leases. Default 30,000. */
  leaseMs?: number;
  /** Default true, Crawl-delay included. */
  obeyRobots?: boolean;
  /** Whether `followLinks` and rules skip links marked `rel="nofollow"`. Default true. */
  obeyNofollow?: boolean;
  /** Whether they skip every link of a page whose robots meta tag or X-Robots-Tag says `nofollow`. Default false. */
  obeyMetaRobots?: boolean;
  /** Follows logout links even while the crawl sends cookies or credentials. Default false. */
  followLogout?: boolean;
  /** Parameters to omit from dedupe keys, besides session ids and tracking tags. @example ['sort', 'ref_*'] */
  ignoreParams?: string | readonly string[];
  /** The URLs that the trap guard never skips, or true for all. @example 'example.org/calendar/**' */
  allowTraps?: boolean | Pattern | readonly Pattern[];
  /** The URLs on which a fragment such as `#/cart` or `#!cart` names its own page. `withBrowser` sets it. */
  hashRoutes?: boolean | Pattern | readonly Pattern[];
  /** Further attempts after a network error, a timeout or a `retryStatus`. Default 3. */
  retries?: number;
  /** Default 408, 429, 500, 502, 503, 504, 522 and 524. */
  retryStatus?: readonly number[];
  /** The backoff before the first retry; it doubles for each one after. Default 500. */
  retryDelayMs?: number;
  /** How long to keep trying a task or a host that responds with 429. Default 10 minutes. */
  throttleBudgetMs?: number;
  /** How long to wait for a host that has stopped answering. Default 600 × `retryDelayMs`, which is 5 minutes. */
  outageBudgetMs?: number;
  /** Whether a prompt meta refresh or `Refresh` header is a redirect. Default true. */
  followRefresh?: boolean;
  /** Whether a bot challenge or a firewall's block page fails as `BLOCKED`. Default true. */
  detectChallenges?: boolean;
  /** Statuses to handle besides 2xx, or a predicate that replaces the default. */
  acceptStatus?: AcceptStatus;
  /** The timeout for a page's hooks, for `onSkip` and for `onTask`. Default 5 minutes. */
  handlerTimeoutMs?: number;
  userAgent?: string;
  /** A client whose options, middlewares and sockets the spider builds on. */
  client?: Client;
  /** Types and checks items, before `onItem`. */
  itemSchema?: StandardSchemaV1<Input, Item>;
  /** The field, or a function, that identifies an item across passes. Default: its whole content. */
  itemKey?: string | { of(item: NoInfer<Item>): unknown }['of'];
  /** Default `'info'`, to standard error. */
  log?: LogOption;
  /** Fills `stats.profile` with the time spent in each phase and hook. */
  profile?: boolean;
  /** Whether to log `summarise(stats)` at the end of each run. Default true. */
  logSummary?: boolean;
  /** Replaces the system clock in every scheduling decision, for tests. */
  clock?: Clock;
}

export const DEFAULT_SETTINGS = {
  name: 'spider',
  concurrency: 16,
  hostConcurrency: 8,
  order: 'breadth',
  mode: 'resume',
  leaseMs: 30_000,
  obeyRobots: true,
  obeyNofollow: true,
  throttleBudgetMs: 600_000,
  handlerTimeoutMs: 300_000,
  logSummary: true,
  clock: systemClock,
} satisfies CrawlOptions;

/** The options with their defaults. */
export type Settings = CrawlOptions & Required<Pick<CrawlOptions, keyof typeof DEFAULT_SETTINGS>>;

/** The rule of `withDelayLimiter`, `withRateLimiter` or `withParallelismLimiter`. */
export type LimiterPolicy = Extract<Policy, { kind: 'pace' }>;
