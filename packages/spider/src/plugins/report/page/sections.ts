import type { ChangeRow, HostRow, ReportData } from '../report-data.js';
import { type Child, createBar, createElement, createNote, createTable } from './dom.js';
import { formatNumber, formatPercent, formatQuantity, formatTime, sumValues } from './format.js';

const STATUS_TONES: Record<string, string> = { 2: 'good', 3: 'info', 4: 'warn' };
const CHANGE_TONES = { added: 'good', changed: 'info', removed: 'bad', unchanged: 'muted' };
const PAUSE_REASONS = {
  throttled: 'rate limited (429 or Retry-After)',
  outage: 'the host is down',
  robots: 'robots.txt is unreadable',
  retry: 'Retry-After for one page',
};

const PACE_SOURCES = {
  crawlDelay: 'Crawl-delay',
  limiter: 'a delay or rate limit',
  hostDelay: 'auto-throttle or setHostDelay',
};

const createTag = (tone: string, text: string) => createElement('span', `tag ${tone}`, text);

function createBarRow(label: Child, bar: HTMLElement, value: string, note: string): HTMLElement {
  const cells = [createElement('span', 'label', label), bar, createElement('b', '', value)];
  return createElement('li', '', ...cells, createElement('span', 'note', note));
}

export function renderFields({ health }: ReportData): Child[] {
  if (health.fields.length === 0) return [createNote('No items in this run.')];
  const problemFields = new Set(health.problems.map(({ field }) => field));
  const rows = health.fields
    .toSorted((a, b) => Number(problemFields.has(b.name)) - Number(problemFields.has(a.name)))
    .map(({ name, type, fillRate, previousFillRate }) => {
      const label = createElement('span', '', `${name} `, createElement('small', '', type));
      const bar = createBar(fillRate, problemFields.has(name) ? 'bad' : 'info', previousFillRate);
      const note = previousFillRate === undefined ? '' : `was ${formatPercent(previousFillRate)}`;
      return createBarRow(label, bar, formatPercent(fillRate), note);
    });
  const hasBaseline = health.fields.some(({ previousFillRate }) => previousFillRate !== undefined);
  const note = `The share of items with a value.${hasBaseline ? ' The marker is the last healthy pass.' : ''}`;
  return [createElement('ul', 'bars', ...rows), createNote(note)];
}

export function renderStatuses({ byStatus }: ReportData): Child[] {
  const responseCount = sumValues(byStatus);
  if (responseCount === 0) return [createNote('No responses in this run.')];
  const rows = Object.entries(byStatus).map(([status, count]) => {
    const bar = createBar(count / responseCount, STATUS_TONES[status.charAt(0)] ?? 'bad');
    return createBarRow(status, bar, formatNumber(count), formatPercent(count / responseCount));
  });
  return [
    createElement('ul', 'bars', ...rows),
    createNote(`${formatQuantity(responseCount, 'response')}, with retries.`),
  ];
}

function describeWait({ pause, pauseCount, pace }: HostRow, { state, createdAt }: ReportData): HTMLElement {
  const remainingMs = state === 'running' && pause ? pause.endsAt - createdAt : 0;
  const pauseText = remainingMs > 0 ? `Paused for ${formatTime(remainingMs)}` : formatQuantity(pauseCount, 'pause');
  const tags = [
    pause && createTag(remainingMs > 0 ? 'warn' : 'muted', `${pauseText}: ${PAUSE_REASONS[pause.reason]}`),
    pace && createTag('info', `${formatTime(pace.delayMs)} between requests: ${PACE_SOURCES[pace.source]}`),
  ];
  return tags.some(Boolean) ? createElement('span', 'tags', ...tags) : createElement('span', 'note', 'None');
}

export function renderHosts(data: ReportData): Child[] {
  const { hosts, hostCount } = data;
  if (hostCount === 0) return [];
  const maximum = Math.max(1, ...hosts.map(({ responseCount }) => responseCount));
  const rows = hosts.map((row) => [
    row.host,
    formatNumber(row.responseCount),
    createElement('span', row.failedCount > 0 ? 'bad' : 'muted', formatNumber(row.failedCount)),
    row.responseCount > 0 ? formatTime(row.responseMs / row.responseCount) : '',
    createBar(row.responseCount / maximum, 'info'),
    describeWait(row, data),
  ]);
  return [
    createTable(['Host', 'Responses', 'Failed', 'Mean time', 'Share', 'Waits'], rows, [1, 2, 3]),
    hostCount > hosts.length && createNote(`${formatNumber(hostCount - hosts.length)} more hosts are not listed.`),
  ];
}

export function renderItems({ items }: ReportData): Child[] {
  if (items.length === 0) return [];
  const columns = [...new Set(items.flat().map(([name]) => name))];
  const createCell = (value?: string) =>
    value
      ? Object.assign(createElement('span', 'value', value), { title: value })
      : createElement('span', 'muted', '–');
  const rows = items.map((item) => new Map(item)).map((item) => columns.map((name) => createCell(item.get(name))));
  return [createTable(columns, rows)];
}

function describeChange({ fields }: ChangeRow): HTMLElement {
  const parts = fields.map(({ name, value, previous }) => {
    const values =
      previous === undefined
        ? [value]
        : [createElement('del', '', previous || '–'), ' → ', createElement('ins', '', value || '–')];
    return createElement('span', '', createElement('span', 'muted', `${name} `), ...values);
  });
  return createElement('span', 'tags', ...parts);
}

export function renderChanges({ changes }: ReportData): Child[] {
  if (!changes) return [];
  const { counts, samples } = changes;
  const kinds = Object.entries(CHANGE_TONES) as [keyof typeof CHANGE_TONES, string][];
  const segments = kinds.map(([kind, tone]) => {
    const segment = counts[kind] > 0 && createElement('span', `fill ${tone}`);
    if (segment) segment.style.flexGrow = String(counts[kind]);
    return segment;
  });
  const legends = kinds.map(([kind, tone]) =>
    createElement('span', `legend ${tone}`, `${formatNumber(counts[kind])} ${kind}`),
  );
  const rows = samples.map((row) => [createTag(CHANGE_TONES[row.change], row.change), row.key, describeChange(row)]);
  const changeCount = counts.added + counts.changed + counts.removed;
  return [
    createElement('div', 'stack', ...segments),
    createElement('p', 'readout', ...legends),
    rows.length > 0 && createTable(['Change', 'Key', 'Fields'], rows),
    changeCount > rows.length &&
      createNote(`The first ${rows.length} of ${formatNumber(changeCount)}. The outputs have them all.`),
  ];
}

export function renderCounters({ counters }: ReportData): Child[] {
  const rows = Object.entries(counters).map(([name, count]) => [name, formatNumber(count)]);
  return rows.length > 0 ? [createTable(['Name', 'Count'], rows, [1])] : [];
}
