// Results as Markdown.
import { growths } from './growth.mjs';
import { judge } from './targets.mjs';

/** Three significant digits, and whole numbers in full. */
export function figure(value) {
  if (!Number.isFinite(value)) return '';
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

/** `columns` maps each heading to a function of an entry. Empty columns are left out. */
function table(title, entries, columns) {
  if (entries.length === 0) return [];
  const filled = Object.entries(columns)
    .map(([heading, cell]) => [heading, ...entries.map((entry) => cell(entry) ?? '')])
    .filter((cells) => cells.slice(1).some(Boolean));
  const width = (cells) => Math.max(3, ...cells.map((cell) => cell.length));
  const padded = filled.map((cells) =>
    cells.toSpliced(1, 0, '-'.repeat(width(cells))).map((cell) => cell.padEnd(width(cells))),
  );
  const lines = padded[0].map((_, line) => `| ${padded.map((cells) => cells[line]).join(' | ')} |`);
  return [`### ${title}\n\n${lines.join('\n')}`];
}

function rowTable([id, { title, contenders }]) {
  const results = Object.entries(contenders).map(([name, result]) => ({ name, ...result }));
  const isRace = /^(fields|crawl|stores|workers|client\/json)/.test(id);
  const ranked = results.filter(({ problem }) => !problem);
  if (isRace) ranked.sort((a, b) => a.cpu - b.cpu);
  const work = isRace && ranked[0]?.work;
  const size = work ? ` (${figure(work.pages)} responses, ${figure(work.megabytes)} MB)` : '';
  return table(title + size, [...ranked, ...results.filter(({ problem }) => problem)], {
    Contender: (r) => r.name,
    'CPU s': (r) => figure(r.cpu),
    'Wall s': (r) => figure(r.wall),
    'Peak MB': (r) => figure(r.rssMb),
    'Per CPU s': (r) => (work && !r.problem ? figure(work.pages / r.cpu) : ''),
    'Other requests': (r) => (work && r.work.otherRequests ? figure(r.work.otherRequests) : ''),
    Connections: (r) => figure(r.work?.connections),
    'Import ms': (r) => figure(r.importMs),
    'µs a page': (r) => figure(r.microsPerPage),
    'Items a second': (r) => figure(r.itemsPerSecond),
    'Heap MB at a tenth': (r) => figure(r.earlyHeapMb),
    'Heap MB': (r) => figure(r.heapMb),
    Runs: (r) => String(r.runs.length),
    'Not ranked': (r) => r.problem?.replaceAll('|', '\\|'),
  });
}

function wideTable(rows) {
  return table('Every feature, in CPU time', growths(rows), {
    Feature: (g) => g.name,
    Through: (g) => g.way,
    'Usual size': (g) => g.unit && `${figure(g.units)} × ${g.unit}`,
    'Start ms': (g) => figure(g.startMs),
    'Usual ms': (g) => figure(g.usualMs),
    '10× ms': (g) => figure(g.largeMs),
    'µs a unit': (g) => figure(g.microsEach),
    'Peak MB': (g) => figure(g.rssMb),
    Growth: (g) => figure(g.growth),
    Verdict: (g) => g.verdict,
  });
}

function targetTable(results) {
  const amount = (key) => (target) => target[key] && figure(target[key]) + target.suffix;
  return table('Targets', judge(results), {
    Job: (t) => t.job,
    Against: (t) => t.against,
    Measured: amount('value'),
    Floor: amount('floor'),
    Aim: amount('aim'),
    Verdict: (t) => t.verdict,
  });
}

export function tables(results) {
  const { date, machine, node, peers, quick, rows } = results;
  const versions = Object.entries(peers).flatMap(([name, version]) => (version ? `${name} ${version}` : []));
  const setup = `${date}, Node ${node}, ${machine}${quick ? ', at a tenth of the size' : ''}. Peers: ${versions.join(', ')}.`;
  const plain = Object.entries(rows).filter(([, row]) => !row.unit);
  const wide = Object.values(rows).filter((row) => row.unit);
  return [setup, ...plain.flatMap(rowTable), ...wideTable(wide), ...targetTable(results)].join('\n\n');
}
