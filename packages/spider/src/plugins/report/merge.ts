import type { HostRow, ReportData, UrlRow } from './report-data.js';
import { MAX_ITEMS, MAX_SKIPS_PER_REASON } from './run-recorder.js';

const MAX_HOST_ROWS = 200;

function sumCounts<Counts extends Record<string, number>>(records: Counts[]): Counts {
  const sums = new Map<string, number>();
  for (const [name, count] of records.flatMap(Object.entries)) sums.set(name, (sums.get(name) ?? 0) + count);
  return Object.fromEntries(sums) as Counts;
}

function mergeHostRows(a: HostRow, b: HostRow): HostRow {
  return {
    host: a.host,
    responseCount: a.responseCount + b.responseCount,
    failedCount: a.failedCount + b.failedCount,
    responseMs: a.responseMs + b.responseMs,
    pauseCount: a.pauseCount + b.pauseCount,
    pause: (a.pause?.endsAt ?? 0) > (b.pause?.endsAt ?? 0) ? a.pause : b.pause,
    pace: a.pace ?? b.pace,
  };
}

/** Sorts waiting hosts first, then by failures, then by responses. */
function mergeHosts(rows: HostRow[], now: number): HostRow[] {
  const isWaiting = ({ pause }: HostRow) => Number(pause !== undefined && pause.endsAt > now);
  return Array.from(Map.groupBy(rows, ({ host }) => host).values(), (group) => group.reduce(mergeHostRows)).sort(
    (a, b) => isWaiting(b) - isWaiting(a) || b.failedCount - a.failedCount || b.responseCount - a.responseCount,
  );
}

function mergeSkips(rows: UrlRow[]): UrlRow[] {
  const distinctRows = new Map(rows.map((row) => [`${row[0]} ${row[1]}`, row])).values();
  const groups = Map.groupBy(distinctRows, ([reason]) => reason).values();
  return [...groups.flatMap((group) => group.slice(0, MAX_SKIPS_PER_REASON))];
}

/** Combines the data of this process with that of the `workers` that it has started. */
export function mergeReportData(own: ReportData, workers: ReportData[]): ReportData {
  const all = [own, ...workers];
  const hosts = mergeHosts(
    all.flatMap((data) => data.hosts),
    own.createdAt,
  );
  const countDone = ({ total }: ReportData) => total.pages + total.failed;
  const assessed = all.map((data) => data.health).filter((health) => health.isAssessed);
  return {
    ...own,
    error: all.find((data) => data.error)?.error,
    workerCount: all.length,
    total: all.reduce((a, b) => (countDone(b) > countDone(a) ? b : a)).total,
    run: sumCounts(all.map((data) => data.run)),
    health: assessed.find((health) => health.problems.length > 0) ?? assessed[0] ?? own.health,
    changes: all.find((data) => data.changes)?.changes,
    hosts: hosts.slice(0, MAX_HOST_ROWS),
    hostCount: hosts.length,
    byStatus: sumCounts(all.map((data) => data.byStatus)),
    bySkipReason: sumCounts(all.map((data) => data.bySkipReason)),
    counters: sumCounts(all.map((data) => data.counters)),
    items: all.flatMap((data) => data.items).slice(0, MAX_ITEMS),
    skips: mergeSkips(all.flatMap((data) => data.skips)),
  };
}
