import type { ReportData } from '../report-data.js';
import { type Child, createElement, setAttributes } from './dom.js';
import { formatBytes, formatNumber, formatPercent, formatQuantity, formatTime, sumValues } from './format.js';

const STATES: Record<ReportData['state'], string> = {
  running: 'Running for',
  finished: 'Finished in',
  stopped: 'Stopped after',
  maxRequests: 'Reached the limit on requests after',
  maxItems: 'Reached the limit on items after',
  maxDurationMs: 'Reached the time limit after',
  error: 'Stopped by an error after',
};

/** Returns the most severe fact about the crawl. */
export function getVerdict({ state, error, health, total }: ReportData): { tone: string; text: string } {
  if (state === 'error' || error) return { tone: 'bad', text: 'The crawl failed' };
  if (health.problems.length > 0)
    return { tone: 'bad', text: formatQuantity(health.problems.length, 'health problem') };
  if (total.failed > 0) return { tone: 'warn', text: `${formatQuantity(total.failed, 'page')} failed` };
  if (state === 'running') return { tone: 'info', text: 'No failures so far' };
  if (total.pending > 0) return { tone: 'warn', text: `${formatQuantity(total.pending, 'page')} not crawled` };
  if (total.pages === 0) return { tone: 'warn', text: 'No page was crawled' };
  if (health.warnings.length > 0) return { tone: 'warn', text: formatQuantity(health.warnings.length, 'warning') };
  return { tone: 'good', text: 'No problems' };
}

export function formatSubtitle({ state, durationMs, workerCount, createdAt }: ReportData): string {
  const date = new Date(createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const parts = [`${STATES[state]} ${formatTime(durationMs)}`, workerCount > 1 && `${workerCount} workers`, date];
  return parts.filter(Boolean).join(' · ');
}

export function renderHealth(data: ReportData): Child[] {
  const { tone, text } = getVerdict(data);
  const { error, health } = data;
  const createIssue = (label: string, issueTone: string, message: string) =>
    createElement('li', '', createElement('span', `tag ${issueTone}`, label), createElement('span', '', message));
  const issues = [
    ...(error ? [createIssue('Error', 'bad', error)] : []),
    ...health.problems.map(({ message }) => createIssue('Problem', 'bad', message)),
    ...health.warnings.map(({ message }) => createIssue('Warning', 'warn', message)),
  ];
  const list = issues.length > 0 && createElement('ul', '', ...issues);
  return [createElement('div', `verdict ${tone}`, createElement('h2', '', text), list)];
}

export function renderTotals({
  total,
  run,
  durationMs,
  bySkipReason,
  changes,
  isTrackingChanges,
  health,
}: ReportData): Child[] {
  const skippedCount = sumValues(bySkipReason);
  const rate = `${formatNumber((run.pages * 1000) / (durationMs || 1))} per second`;
  const itemNote =
    run.droppedItems > 0 ? `${formatNumber(run.droppedItems)} dropped` : formatQuantity(health.fields.length, 'field');
  const cacheNotes = [
    run.notModified > 0 && `${formatNumber(run.notModified)} not modified`,
    run.cacheHits > 0 && formatQuantity(run.cacheHits, 'cache hit'),
  ];
  const createTile = (label: string, value: string, note: string, targetId?: string | false, tone = '') => {
    const parts = [createElement('span', '', label), createElement('b', tone, value), createElement('small', '', note)];
    return setAttributes(
      createElement(targetId ? 'a' : 'div', 'tile', ...parts),
      targetId ? { href: `#${targetId}` } : {},
    );
  };
  const failureNote = `${formatPercent(total.failed / (total.pages + total.failed || 1))} of pages`;
  const { added = 0, changed = 0, removed = 0, unchanged = 0 } = changes?.counts ?? {};
  const changeNote = changes ? `${formatNumber(unchanged)} unchanged` : 'not published';
  const hasFailures = total.failed > 0;
  return [
    createTile(
      'Pages',
      formatNumber(total.pages),
      run.pages < total.pages ? `${formatNumber(run.pages)} in this run` : rate,
    ),
    isTrackingChanges
      ? createTile('Changes', changes ? formatNumber(added + changed + removed) : '–', changeNote, changes && 'changes')
      : createTile('Items', formatNumber(total.items), itemNote),
    createTile('Failed', formatNumber(total.failed), failureNote, hasFailures && 'failures', hasFailures ? 'bad' : ''),
    createTile(
      'Skipped',
      formatNumber(skippedCount),
      formatQuantity(bySkipReason.duplicate ?? 0, 'duplicate'),
      skippedCount > 0 && 'skips',
    ),
    createTile('Pending', formatNumber(total.pending), `${formatNumber(run.retried)} retried`),
    createTile('Downloaded', formatBytes(run.bytes), cacheNotes.filter(Boolean).join(', ') || 'decompressed'),
  ];
}
