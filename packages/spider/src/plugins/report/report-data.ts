// The data that the page renders. The page's script imports this file too, so it has no imports.

/** The totals of the whole crawl, `atMs` after the start of the run. */
export interface TimelinePoint {
  atMs: number;
  pages: number;
  failed: number;
  pending: number;
}

export interface HostRow {
  host: string;
  responseCount: number;
  failedCount: number;
  /** The sum of the response times. */
  responseMs: number;
  pauseCount: number;
  /** The latest pause. `endsAt` is in milliseconds since the Unix epoch. */
  pause?: { reason: 'throttled' | 'outage' | 'robots' | 'retry'; endsAt: number };
  /** The least interval between requests, at the latest request that had one. */
  pace?: { source: 'crawlDelay' | 'limiter' | 'hostDelay'; delayMs: number };
}

export interface FieldRow {
  name: string;
  fillRate: number;
  type?: string;
  previousFillRate?: number;
}

export interface ChangeRow {
  change: 'added' | 'changed' | 'removed';
  key: string;
  /** A changed item's changed fields, with both values. Otherwise the item's first fields. */
  fields: { name: string; value: string; previous?: string }[];
}

/** A sample item, with each value formatted as text. */
export type ItemRow = [name: string, value: string][];

/** A failure or a skip. It is a tuple because a report holds up to 100,000 of them. */
export type UrlRow = [reason: string, url: string, referrer: string, message?: string];

export interface Issue {
  field?: string;
  message: string;
}

/** Everything on the page apart from the failures. All of its text is redacted. */
export interface ReportData {
  name: string;
  /** A `FinishReason`, or `running`. */
  state: 'running' | 'finished' | 'stopped' | 'maxRequests' | 'maxItems' | 'maxDurationMs' | 'error';
  error?: string;
  createdAt: number;
  durationMs: number;
  workerCount: number;
  /** The whole crawl, over all workers and runs. */
  total: { pages: number; items: number; failed: number; pending: number };
  /** This run, over its workers. */
  run: Record<'pages' | 'retried' | 'droppedItems' | 'bytes' | 'notModified' | 'cacheHits', number>;
  health: { isAssessed: boolean; problems: Issue[]; warnings: Issue[]; fields: FieldRow[] };
  /** In the mode `'changes'`, `changes` is set once the pass is published. */
  isTrackingChanges: boolean;
  changes?: { counts: Record<ChangeRow['change'] | 'unchanged', number>; samples: ChangeRow[] };
  timeline: TimelinePoint[];
  hosts: HostRow[];
  hostCount: number;
  byStatus: Record<string, number>;
  bySkipReason: Record<string, number>;
  counters: Record<string, number>;
  items: ItemRow[];
  skips: UrlRow[];
}

/** What the page embeds, and what the dashboard streams. An update omits `failures` if they are unchanged. */
export interface ReportUpdate {
  data: ReportData;
  failures?: UrlRow[];
}
