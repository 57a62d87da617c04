import { setTimeout as sleep } from 'node:timers/promises';
import { checks } from '@spinneret/req';
import { createUsageError } from '../model/errors.js';
import type { Health } from '../model/health/health.js';
import type { Failure } from '../model/task.js';
import { validateOptions } from '../model/validation.js';
import { getProcessState } from '../platform/process-identity.js';
import { createSinks, type OutputOption } from '../sinks/registry.js';
import { readFailures } from '../store/formats/failure-record.js';
import type { ItemRecord, PageRecord } from '../store/formats/pass-records.js';
import {
  BASELINE,
  findBaselineReader,
  getPageName,
  PAGES,
  readHealthRecord,
  readJsonRecord,
  readJsonRecords,
  readLogMark,
  readRedirects,
} from '../store/formats/pass-records.js';
import type { WorkerEntry, WorkerRecord } from '../store/formats/worker-record.js';
import { readWorkers } from '../store/formats/worker-record.js';
import { openStore } from '../store/open.js';
import { readItemBatches } from '../store/readers.js';
import { CRAWL, REPLICATED, type Store } from '../store/store.js';
import { explainUrl, type UrlExplanation } from './url-history.js';

const STOP_POLL_MS = 100;

/** A process that works on a crawl. A `frozen` one exists, but its heartbeat has expired. */
export interface WorkerStatus {
  host: string;
  pid: number;
  state: 'live' | 'frozen';
  /** The statistics of its own run. */
  stats: WorkerRecord['stats'];
}

/** A crawl as its store has it. After an incremental pass, `pages` and `skipped` are that pass's. */
export interface CrawlStatus {
  /** `stopped`: tasks are pending, and no worker is running. */
  state: 'running' | 'stopped' | 'finished';
  pages: number;
  items: number;
  failed: number;
  skipped: number;
  pending: number;
  workers: WorkerStatus[];
}

/** The last published version of an item, in the mode `'changes'`. */
export interface BaselineItem<Item = unknown> {
  key: unknown;
  item: Item;
  /** The URL of its page, then of up to three pages that led there, nearest first. */
  pages: string[];
}

const MAX_BASELINE_PAGES = 4;

const toWorkerStatus = ({ process: { host, pid }, state, stats }: WorkerEntry): WorkerStatus => ({
  host,
  pid,
  state: state === 'frozen' ? 'frozen' : 'live',
  stats,
});

/** A crawl in a durable store, whether it is running, stopped, finished or on another machine. */
export class StoredCrawl {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Reads the crawl's totals and workers. @example const { state, pending } = await crawl.status(); */
  async status(): Promise<CrawlStatus> {
    const workers = (await this.#listWorkers()).map(toWorkerStatus);
    const { pages, items, failed, skipped, pending } = await this.#store.readTotals();
    const state = workers.length > 0 ? 'running' : pending > 0 ? 'stopped' : 'finished';
    return { state, pages, items, failed, skipped, pending, workers };
  }

  /**
   * Asks every worker, through the store, to finish its pages and exit. Returns those that remain after `timeoutMs`.
   * With `force`, kills those that are verified to be processes on this machine.
   * @example const remaining = await crawl.stop({ timeoutMs: 10_000 });
   */
  async stop({ timeoutMs = 60_000, force = false } = {}): Promise<WorkerStatus[]> {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      const workers = await this.#listWorkers();
      const records = workers.map(({ id }) => ({ namespace: REPLICATED, name: `stop ${id}`, value: '1' }));
      if (records.length > 0) await this.#store.applyChanges({ records });
      if (workers.length === 0 || performance.now() >= deadline) return workers.map(toWorkerStatus);
      for (const worker of force ? workers : []) {
        if (getProcessState(worker.process) === 'running') process.kill(worker.process.pid, 'SIGKILL');
      }
      await sleep(STOP_POLL_MS);
    }
  }

  /** Yields the failed tasks. @example for await (const { url } of crawl.failures()) console.log(url); */
  failures(): AsyncGenerator<Failure> {
    return readFailures(this.#store);
  }

  /** Returns what became of `url`, or undefined without a record of it. @example (await crawl.explainUrl(url))?.rule */
  explainUrl(url: string): Promise<UrlExplanation | undefined> {
    return explainUrl(this.#store, url);
  }

  /** Reads the health of the last pass that has ended. @example (await crawl.health())?.problems */
  async health(): Promise<Health | undefined> {
    return (await readHealthRecord(this.#store))?.health;
  }

  /** Yields the site's current items, in the mode `'changes'`. @example await Array.fromAsync(crawl.baseline()); */
  async *baseline<Item = unknown>(): AsyncGenerator<BaselineItem<Item>> {
    for await (const { key, item, page } of readJsonRecords<ItemRecord>(this.#store, BASELINE)) {
      const pages: string[] = [];
      for (let url: string | undefined = page; url && pages.push(url) < MAX_BASELINE_PAGES;) {
        url = ((await readJsonRecord<PageRecord>(this.#store, PAGES, getPageName(url))) as PageRecord | undefined)
          ?.referrer;
      }
      yield { key, item: item as Item, pages };
    }
  }

  /** Yields the committed items in order. @example const items = await Array.fromAsync(crawl.items()); */
  async *items<Item = unknown>(): AsyncGenerator<Item> {
    for await (const batch of this.#readBatches()) for (const item of batch) yield JSON.parse(item);
  }

  /** Writes the committed items to the output `option`. Returns their count. @example await crawl.export('a.csv'); */
  async export<Item = unknown>(option: OutputOption<Item>): Promise<number> {
    const sinks = createSinks(option);
    const crawlId = (await this.#store.readRecord(CRAWL, 'id'))?.value ?? '';
    for (const sink of sinks) await sink.checkWritable();
    const startPosition = await readLogMark(this.#store, 'trimmed');
    const readBaseline = await findBaselineReader(this.#store);
    const session = {
      checkpoint: undefined,
      isDurable: false,
      crawlId,
      startPosition,
      readBaseline,
      readRedirects: () => readRedirects(this.#store),
      async saveCheckpoint() {},
    };
    let position = startPosition;
    try {
      const starts = await Array.fromAsync(sinks, (sink) => sink.open(session));
      for await (const batch of this.#readBatches()) {
        for (const [index, sink] of sinks.entries()) {
          // A batch sink may already hold some of the items.
          const unwritten = batch.slice(Math.max(0, (starts[index] ?? 0) - position));
          if (unwritten.length > 0) await sink.writeBatch(unwritten, position + batch.length);
        }
        position += batch.length;
      }
    } finally {
      for (const sink of sinks) await sink.close();
    }
    return position - startPosition;
  }

  close(): Promise<void> {
    return this.#store.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #listWorkers(): Promise<WorkerEntry[]> {
    return (await readWorkers(this.#store)).filter(({ state }) => state !== 'gone');
  }

  async *#readBatches(): AsyncGenerator<string[]> {
    const startPosition = await readLogMark(this.#store, 'trimmed');
    yield* readItemBatches(this.#store, startPosition, (await this.#store.readTotals()).items);
  }
}

/**
 * Opens an existing crawl in `store`, without modifying it. `name` is needed only if the store holds several.
 * @example await using crawl = await openCrawl({ store: 'state' });
 */
export async function openCrawl({ store, name }: { store: string; name?: string }): Promise<StoredCrawl> {
  if (!store) throw createUsageError('openCrawl needs a store: a directory or a Redis URL');
  validateOptions('openCrawl', { store, name }, { store: checks.name, name: checks.name });
  return new StoredCrawl(await openStore({ location: store, name, mustExist: true }));
}
