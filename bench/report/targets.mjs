// The project's targets, each read from the results.

/** `faster` is the peer's figure over ours, so more is better; `times` is ours over the other's, so less is. */
const faster =
  (row, ours, peer, key = 'cpu') =>
  (read) =>
    read(row, peer, key) / read(row, ours, key);
const times = (row, ours, other, key) => faster(row, other, ours, key);

/** The audit also requests each page's image, so it fetches twice as many URLs as the crawl. */
function compareAuditCpuPerUrl(read) {
  const getCpuPerUrl = (name, countKey) => read('check/small', name, 'cpu') / read('check/small', name, countKey);
  return getCpuPerUrl('check', 'targetCount') / getCpuPerUrl('followLinks', 'titles');
}

const MORE = { suffix: '×', better: 1 };
const SHARE = { suffix: '%', better: 1, factor: 100 };
const SHARE_AT_MOST = { ...SHARE, better: -1 };
const LESS = { suffix: '×', better: -1 };
const MEGABYTES = { suffix: ' MB', better: -1 };
/** What "flat" allows, at worst and at best. */
const FLAT = [1.5, 1.2];

/** Job, against, kind, figure, floor, aim. */
const TARGETS = [
  ...[
    ['sqlite', 6, 9],
    ['python', 6, 9],
    ['postgresql', 6, 9],
    ['web', 8, 12],
    ['wild', 8, 12],
    ['small', 4.5, 6],
  ].map(([site, ...bounds]) => [
    `Fields, ${site}`,
    'crawler',
    MORE,
    faster(`fields/${site}`, 'css', 'crawler'),
    ...bounds,
  ]),
  ...['small', 'sqlite'].flatMap((site) =>
    [
      ['xpath', 50, 70],
      ['rules', 80, 95],
      ['command', 80, 95],
      ['disk', 70, 85],
      ['warc', 50, 70],
    ].map(([name, ...bounds]) => [
      `Fields, ${site}: ${name}`,
      'css',
      SHARE,
      faster(`fields/${site}`, name, 'css'),
      ...bounds,
    ]),
  ),
  ["`followLinks`, SQLite's manual", 'spider-rs', MORE, faster('crawl/copies', 'followLinks', 'spider-rs'), 2, 3],
  ['`followLinks`, small pages', 'spider-rs', MORE, faster('crawl/small', 'followLinks', 'spider-rs'), 0.8, 1.2],
  ...['fields', 'links'].map((job) => [
    `Default guards, ${job}`,
    'no guards',
    SHARE_AT_MOST,
    times(`guards/${job}`, 'guarded', 'unguarded'),
    105,
    102,
  ]),
  ['Link audit, CPU for each URL', 'a plain crawl', LESS, compareAuditCpuPerUrl, 1.5, 1.2],
  ['`spinneret get`, wall time', 'an empty script', LESS, times('client/get', 'get', 'empty', 'wall'), 3, 2],
  ['req, 1 KB of JSON', '`fetch`', MORE, faster('client/json', 'req', 'fetch'), 3, 4],
  ['req, 1 KB of JSON', '`undici.request`', SHARE, faster('client/json', 'req', 'undici'), undefined, 85],
  ['Disk store, wall time', 'memory store', SHARE, faster('stores/small', 'disk', 'memory', 'wall'), 60, 80],
  ['Redis store, wall time', 'memory store', SHARE, faster('stores/small', 'redis', 'memory', 'wall'), 40, 60],
  [
    '`--workers 2`, wall time',
    'one worker',
    MORE,
    faster('workers/copies', 'workers-2', 'workers-1', 'wall'),
    1.4,
    1.7,
  ],
  ["The same on Python's manual alone", 'one worker', MORE, faster('workers/large', 'workers-2', 'workers-1', 'wall')],
  ['1M queued URLs in memory, peak', '', MEGABYTES, (read) => read('queue/memory', 'memory-1M', 'rssMb'), 400, 250],
  ['1M queued URLs on disk, heap', '100,000', LESS, times('queue/memory', 'disk-1M', 'disk-100k', 'heapMb'), ...FLAT],
  [
    'Scheduling cost, 10,000 hosts',
    'one host',
    LESS,
    times('queue/hosts', '10k-hosts', '1-host', 'microsPerPage'),
    ...FLAT,
  ],
  ['Scheduling cost, 1M queued', '100,000', LESS, times('queue/length', '1M', '100k', 'microsPerPage'), ...FLAT],
  ['Time to import req', 'axios', LESS, times('client/import', 'req', 'axios', 'importMs'), 2, 1],
];

/** The targets that these results can judge. A contender with a problem gives no figure. */
export function judge({ rows }) {
  const read = (row, name, key) => {
    const result = rows[row]?.contenders[name];
    return result?.problem ? undefined : result?.[key];
  };
  return TARGETS.map(([job, against, { suffix, better, factor = 1 }, figure, floor, aim]) => {
    const value = figure(read) * factor;
    const meets = (bound) => better * value >= better * bound;
    const levels = [
      [aim, 'aim'],
      [floor, 'floor'],
    ].filter(([bound]) => bound !== undefined);
    const met = levels.find(([bound]) => meets(bound));
    const verdict = met ? `${met[1]} met` : levels.length > 0 ? `**short of the ${levels.at(-1)[1]}**` : '';
    return { job, against, value, suffix, floor, aim, verdict };
  }).filter(({ value }) => Number.isFinite(value));
}
