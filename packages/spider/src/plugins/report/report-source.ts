import { getErrorMessage } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import type { CrawlEventMap } from '../../model/events.js';
import { getWorkerLink } from '../../platform/worker-link.js';
import { mergeReportData } from './merge.js';
import type { ReportData, ReportUpdate, UrlRow } from './report-data.js';
import { createFailureRow } from './rows.js';
import { MAX_FAILURES, RunRecorder } from './run-recorder.js';

const WORKER_INTERVAL_MS = 2000;
/** While the crawl runs, reading its stored failures takes at most the inverse of this as a share of the time. */
const READ_BACKOFF_FACTOR = 20;

const sources = new WeakMap<Spider, ReportSource>();

/** The data of a spider's current or last run, which its reports and its dashboard share. */
class ReportSource {
  readonly #spider: Spider;
  #recorder: RunRecorder;
  #hasFinished = true;
  #stored: { failedCount: number; rows: UrlRow[]; nextReadAt: number } | undefined;

  constructor(spider: Spider) {
    this.#spider = spider;
    this.#recorder = new RunRecorder(spider);
    for (const name of Object.keys(this.#recorder.listeners) as (keyof CrawlEventMap)[]) {
      spider.on(name, (event) => this.#openRun().listeners[name]?.(event as never));
    }
    let timer: NodeJS.Timeout | undefined;
    spider.onStart(() => {
      this.#openRun();
      if (this.isWorker) timer = setInterval(() => this.#sendToLeader(), WORKER_INTERVAL_MS).unref();
    });
    spider.onFinish(async () => {
      clearInterval(timer);
      this.#openRun();
      this.#hasFinished = true;
      const link = getWorkerLink(spider);
      await (link?.role === 'leader' ? link.stopWorkers() : this.#sendToLeader());
    });
  }

  /** Whether another process of `--workers` writes the report and serves the dashboard. */
  get isWorker(): boolean {
    return getWorkerLink(this.#spider)?.role === 'worker';
  }

  async readUpdate(): Promise<Required<ReportUpdate>> {
    const link = getWorkerLink(this.#spider);
    const workers = link?.role === 'leader' ? ([...link.reportData.values()] as ReportData[]) : [];
    const data = mergeReportData(this.#recorder.readData(), workers);
    return { data, failures: await this.#readFailures(data.total.failed) };
  }

  /** Returns the recorder of the current run. A run's first event may precede `onStart`, or replace it. */
  #openRun(): RunRecorder {
    if (this.#hasFinished) {
      this.#recorder = new RunRecorder(this.#spider);
      this.#stored = undefined;
      this.#hasFinished = false;
    }
    return this.#recorder;
  }

  async #sendToLeader(): Promise<void> {
    const link = getWorkerLink(this.#spider);
    if (link?.role === 'worker') await link.sendReportData(this.#recorder.readData());
  }

  /** Reads the store only if some of its `failedCount` failures belong to other workers or runs. */
  async #readFailures(failedCount: number): Promise<UrlRow[]> {
    const { failures } = this.#recorder;
    if (failures.length >= Math.min(failedCount, MAX_FAILURES)) return failures;
    const stored = this.#stored;
    const startedAt = performance.now();
    if (stored && (stored.failedCount === failedCount || (!this.#hasFinished && startedAt < stored.nextReadAt))) {
      return stored.rows;
    }
    try {
      const rows = (await this.#spider.failures({ limit: MAX_FAILURES })).map(createFailureRow);
      const nextReadAt = startedAt + (performance.now() - startedAt) * READ_BACKOFF_FACTOR;
      this.#stored = { failedCount, rows, nextReadAt };
      return rows;
    } catch (error) {
      this.#spider.log.warn(`The report lists only this process's failures: ${getErrorMessage(error)}`);
      this.#stored = { failedCount, rows: failures, nextReadAt: Infinity };
      return failures;
    }
  }
}

export type { ReportSource };

export const getReportSource = (spider: Spider): ReportSource =>
  sources.getOrInsertComputed(spider, () => new ReportSource(spider));
