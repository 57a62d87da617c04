import type { Stats } from '../../model/stats.js';

/** Each label has at most this many values. The rest are added up under `other`. */
const MAX_LABEL_VALUES = 100;

type Metric = [name: string, help: string, read: (stats: Stats) => number | Record<string, number>, label?: string];

const METRICS: Metric[] = [
  ['pages_total', 'Pages that were accepted and handled.', (stats) => stats.pages],
  ['items_total', 'Items that were emitted.', (stats) => stats.items],
  ['dropped_items_total', 'Items that were kept from the outputs.', (stats) => stats.droppedItems],
  ['failed_total', 'Tasks that failed.', (stats) => stats.failed],
  ['skipped_total', 'Tasks and links that were left out.', (stats) => stats.skipped],
  ['retries_total', 'Attempts that were queued again.', (stats) => stats.retried],
  ['response_bytes_total', 'The size of response bodies, after decompression.', (stats) => stats.bytes],
  ['responses_total', 'Responses by HTTP status.', (stats) => stats.byStatus, 'status'],
  ['host_responses_total', 'Responses by host.', (stats) => stats.byHost, 'host'],
  ['errors_total', 'Failed tasks by error code.', (stats) => stats.byErrorCode, 'code'],
  ['skips_total', 'Skips by reason.', (stats) => stats.bySkipReason, 'reason'],
  ['events_total', 'What spider.count has counted.', (stats) => stats.counters, 'name'],
  ['pending_tasks', 'Tasks that are queued, delayed or in progress on any worker.', (stats) => stats.pending],
  ['run_duration_seconds', 'How long the run has taken.', (stats) => stats.durationMs / 1000],
];

const quoteLabel = (value: string) => `"${value.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** Writes a spider's stats in Prometheus's text format. */
export class MetricsText {
  /** The label values that have a series. They keep it, or else the `other` counter could fall. */
  readonly #labelValues = new Map<string, Set<string>>();

  write(spiders: Iterable<{ name: string; stats: Stats }>): string {
    const runs = Array.from(spiders, ({ name, stats }) => ({ spiderLabel: `spider=${quoteLabel(name)}`, stats }));
    let text = '';
    for (const [suffix, help, read, label] of METRICS) {
      const name = `spinneret_${suffix}`;
      const series = new Map<string, number>();
      const addCount = (labels: string, count: number) => series.set(labels, (series.get(labels) ?? 0) + count);
      for (const { spiderLabel, stats } of runs) {
        const values = read(stats);
        if (typeof values === 'number') addCount(spiderLabel, values);
        for (const [value, count] of Object.entries(values))
          addCount(`${spiderLabel},${label}=${quoteLabel(this.#limitLabelValue(name, value))}`, count);
      }
      text += `# HELP ${name} ${help}\n# TYPE ${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}\n`;
      for (const [labels, count] of series) text += `${name}{${labels}} ${count}\n`;
    }
    return text;
  }

  #limitLabelValue(metric: string, value: string): string {
    const values = this.#labelValues.get(metric) ?? new Set();
    this.#labelValues.set(metric, values);
    if (values.size < MAX_LABEL_VALUES) values.add(value);
    return values.has(value) ? value : 'other';
  }
}
