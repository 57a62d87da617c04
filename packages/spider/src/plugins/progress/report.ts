import { styleText } from 'node:util';
import type { SpiderOptions } from '../../api/options.js';
import type { Stats } from '../../model/stats.js';
import { formatDuration } from '../../platform/text.js';
import { WaitTracker } from './waits.js';

const BARS = '▁▂▃▄▅▆▇█';
const HISTORY_SECONDS = 24;
/** The rate is the mean of this many seconds. */
const RATE_SECONDS = 5;

const formatNumber = (value: number) => value.toLocaleString('en');

/** Formats a run's progress. Pages, items and errors are the whole crawl's; hosts are this worker's. */
export class ProgressReport {
  readonly #limits: SpiderOptions;
  /** How many tasks were done, about once a second. */
  readonly #samples: { atMs: number; done: number }[] = [];
  readonly #waits: WaitTracker;
  #stats: Stats;

  constructor(stats: Stats, limits: SpiderOptions, waits = new WaitTracker()) {
    this.#waits = waits;
    this.#stats = stats;
    this.#limits = limits;
  }

  update(stats: Stats): void {
    this.#stats = stats;
    if (stats.durationMs - (this.#samples.at(-1)?.atMs ?? -Infinity) < 1000) return;
    this.#samples.push({ atMs: stats.durationMs, done: this.#doneCount });
    if (this.#samples.length > HISTORY_SECONDS + 1) this.#samples.shift();
  }

  formatLine(): string {
    return `Crawling: ${[...this.#formatCounts(), this.#formatRate(), ...this.#formatTimeLeft()].join(', ')}`;
  }

  /** The lines for a terminal. */
  formatFrame(color: boolean): string {
    const applyStyle = (style: 'bold' | 'red' | 'cyan' | 'dim', text: string) =>
      color ? styleText(style, text, { validateStream: false }) : text;
    const { total, byHost, durationMs } = this.#stats;
    const counts = this.#formatCounts().map((text, index) =>
      applyStyle(index === 3 && total.failed > 0 ? 'red' : 'bold', text),
    );
    const times = [`${formatDuration(durationMs)} so far`, ...this.#formatTimeLeft()].join(', ');
    const hosts = Object.entries(byHost).sort(([, a], [, b]) => b - a);
    return [
      counts.join('   '),
      `${this.#formatRate()}  ${applyStyle('cyan', this.#formatSparkline())}  ${times}`,
      ...hosts
        .slice(0, 3)
        .map(([host, responses]) => applyStyle('dim', `${formatNumber(responses).padStart(7)}  ${host}`)),
    ].join('\n');
  }

  get #doneCount(): number {
    return this.#stats.total.pages + this.#stats.total.failed;
  }

  get #pagesPerSecond(): number {
    // A slow crawl needs the whole history to show any rate at all.
    const recent = this.#samples.at(-RATE_SECONDS - 1);
    const from = recent && this.#doneCount - recent.done >= RATE_SECONDS ? recent : this.#samples[0];
    return from ? (Math.max(0, this.#doneCount - from.done) * 1000) / (this.#stats.durationMs - from.atMs || 1) : 0;
  }

  #formatCounts(): string[] {
    const { total, pending } = this.#stats;
    return Object.entries({ pages: total.pages, queue: pending, items: total.items, errors: total.failed }).map(
      ([name, number]) => `${name} ${formatNumber(number)}`,
    );
  }

  #formatRate(): string {
    const rate = this.#pagesPerSecond;
    return `${rate < 10 ? rate.toFixed(1) : formatNumber(Math.round(rate))} pages/s`;
  }

  #formatTimeLeft(): string[] {
    const { maxRequests = Infinity, maxDurationMs = Infinity } = this.#limits;
    const taskCount = Math.min(this.#stats.pending, maxRequests - this.#doneCount);
    const workMs = (taskCount * 1000) / this.#pagesPerSecond;
    const waitMs = taskCount > 0 ? this.#waits.getRemainingMs(this.#stats, taskCount) : 0;
    // During a wait the rate falls towards zero, so it no longer predicts anything.
    const [qualifier, estimateMs] = waitMs > 0 ? ['at least', waitMs] : ['about', workMs];
    const ms = Math.min(estimateMs, maxDurationMs - this.#stats.durationMs);
    return ms > 0 && ms < Infinity ? [`${qualifier} ${formatDuration(ms)} left`] : [];
  }

  #formatSparkline(): string {
    const steps = this.#samples.slice(1).map(({ done }, index) => done - (this.#samples[index]?.done ?? 0));
    const maxStep = Math.max(1, ...steps);
    return steps.map((step) => BARS.charAt(Math.round((Math.max(0, step) / maxStep) * (BARS.length - 1)))).join('');
  }
}
