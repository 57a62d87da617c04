import type { ReportData, ReportUpdate, UrlRow } from '../report-data.js';
import { Chart, createBuckets } from './chart.js';
import { type Child, createCard, createElement, setAttributes, setChildren } from './dom.js';
import { formatNumber } from './format.js';
import { renderChanges, renderCounters, renderFields, renderHosts, renderItems, renderStatuses } from './sections.js';
import { formatSubtitle, getVerdict, renderHealth, renderTotals } from './summary.js';
import { UrlList } from './url-list.js';

type Renderer = (data: ReportData) => Child[];

const sections: { element: HTMLElement; body: HTMLElement; render: Renderer }[] = [];

/** Registers `body` to be filled by `render`. Its `element` is hidden while it is empty. */
function addSection(render: Renderer, body: HTMLElement, element = body): HTMLElement {
  sections.push({ element, body, render });
  return element;
}

function addCard(title: string, className: string, render: Renderer): HTMLElement {
  const body = createElement('div', 'scroll');
  return addSection(render, body, createCard(title, className, body));
}

function renderSections(data: ReportData): void {
  for (const { element, body, render } of sections) {
    const content = setChildren(body.cloneNode() as HTMLElement, ...render(data));
    element.hidden = !content.hasChildNodes();
    if (content.isEqualNode(body)) continue;
    const focusedHref = body.querySelector('a:focus')?.getAttribute('href');
    body.replaceChildren(...content.childNodes);
    if (focusedHref) body.querySelector<HTMLElement>(`a[href="${focusedHref}"]`)?.focus({ preventScroll: true });
  }
}

function createThemeButton(): HTMLButtonElement {
  let isDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const getLabel = () => (isDark ? 'Light theme' : 'Dark theme');
  const button = createElement('button', '', getLabel());
  button.addEventListener('click', () => {
    isDark = !isDark;
    button.textContent = getLabel();
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  });
  return button;
}

const heading = createElement('h1');
const subtitle = createElement('p', 'note');
const connectionTag = setAttributes(createElement('span'), { role: 'status' });
const charts = [
  new Chart('Throughput', 'bars', [
    { name: 'pagesPerSecond', unit: 'pages/s', tone: 'info' },
    { name: 'failuresPerSecond', unit: 'failures/s', tone: 'bad' },
  ]),
  new Chart('Queue', 'area', [{ name: 'pending', unit: 'pending', tone: 'info' }]),
];
const failureList = new UrlList('Failures', 'bad');
const skipList = new UrlList('Skips', 'muted');
let failures: UrlRow[] = [];
let failureCounts: [string, number][] = [];

function renderUpdate({ data, failures: newFailures }: ReportUpdate): void {
  document.title = `${getVerdict(data).text} · ${data.name}`;
  heading.textContent = data.name;
  subtitle.textContent = formatSubtitle(data);
  renderSections(data);
  const buckets = createBuckets(data.timeline);
  for (const chart of charts) chart.setBuckets(buckets);
  if (newFailures) {
    failures = newFailures;
    const groups = Map.groupBy(failures, ([reason]) => reason);
    failureCounts = Array.from(groups, ([reason, rows]) => [reason, rows.length]);
  }
  const limitNote = `Lists ${formatNumber(failures.length)} of ${formatNumber(data.total.failed)} failures.`;
  failureList.setRows(failures, failureCounts, data.total.failed > failures.length ? limitNote : '');
  // Duplicates are the least informative skips.
  const skips = data.skips.toSorted((a, b) => Number(a[0] === 'duplicate') - Number(b[0] === 'duplicate'));
  const skipNote = skips.length > 0 ? 'Counts every link, and lists up to 1,000 distinct URLs for each reason.' : '';
  skipList.setRows(skips, Object.entries(data.bySkipReason), skipNote);
}

function subscribeToUpdates(): void {
  const events = new EventSource('events');
  const showConnection = (tone: string, text: string) => {
    connectionTag.className = `tag ${tone}`;
    connectionTag.textContent = text;
  };
  events.addEventListener('open', () => showConnection('good', 'Live'));
  events.addEventListener('error', () => showConnection('warn', 'Disconnected'));
  events.addEventListener('message', (event) => {
    const update: ReportUpdate = JSON.parse(event.data);
    renderUpdate(update);
    if (update.data.state === 'running') return;
    events.close();
    showConnection('muted', 'Ended');
  });
}

document.body.append(
  createElement('header', '', createElement('div', '', heading, subtitle), connectionTag, createThemeButton()),
  createElement(
    'main',
    '',
    addSection(renderHealth, setAttributes(createElement('section', 'full'), { id: 'health', 'aria-label': 'Health' })),
    addSection(
      renderTotals,
      setAttributes(createElement('section', 'full tiles'), { id: 'totals', 'aria-label': 'Totals' }),
    ),
    ...charts.map((chart) => chart.element),
    addCard('Fill rates', 'half', renderFields),
    addCard('Statuses', 'half', renderStatuses),
    addCard('Changes', 'full', renderChanges),
    addCard('Hosts', 'full', renderHosts),
    failureList.element,
    addCard('Sample items', 'full', renderItems),
    skipList.element,
    addCard('Counters', 'full', renderCounters),
  ),
);
document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  [failureList, skipList].find((list) => !list.element.hidden)?.searchInput.focus();
});
renderUpdate(JSON.parse(document.getElementById('report-data')?.textContent ?? ''));
if ('live' in document.body.dataset) subscribeToUpdates();
