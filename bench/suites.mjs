// What is measured. A row is one job; its contenders are the processes that do it.
import { join } from 'node:path';
import { createFieldsRows, css } from './fields-suite.mjs';
import {
  crawlee,
  crawler,
  followLinks,
  onHTML,
  sameWork,
  scrapy,
  script,
  slow,
  spiderRs,
} from './harness/contenders.mjs';
import { ECHO_MODULE } from './harness/nginx.mjs';
import { BENCH, COMMAND } from './harness/paths.mjs';
import { POSTGRES, withPostgres } from './harness/programs.mjs';
import { api, blank, copies, DOCS, gzipped, shop, slowHosts, wild } from './harness/sites.mjs';
import { wideRows } from './wide/rows.mjs';

function crawlRows(scale) {
  const everyone = [onHTML, followLinks, spiderRs, crawler, crawlee, scrapy];
  const untuned = [onHTML, followLinks, spiderRs, slow(crawler), crawlee, scrapy];
  const fastest = untuned.slice(0, 4);
  const docs = (name) => ({ site: () => ({ root: DOCS[name] }), needs: [DOCS[name]] });
  return [
    { name: 'small', title: 'Generated pages of 1.8 KB', site: () => shop(20_000 * scale), contenders: everyone },
    { name: 'large', title: "Python's manual", ...docs('python'), contenders: everyone },
    { name: 'postgresql', title: "PostgreSQL's manual", ...docs('postgresql'), contenders: untuned },
    { name: 'sqlite', title: "SQLite's manual", ...docs('sqlite'), contenders: untuned },
    {
      name: 'copies',
      title: `SQLite's manual, ${Math.ceil(6 * scale)} copies`,
      ...docs('sqlite'),
      site: () => copies(DOCS.sqlite, Math.ceil(6 * scale)),
      contenders: [followLinks, spiderRs],
    },
    { name: 'wild', title: "htmlparser-benchmark's pages", site: wild, contenders: untuned },
    {
      name: 'gzip',
      title: "Python's manual, gzipped",
      ...docs('python'),
      site: () => gzipped(DOCS.python),
      contenders: fastest,
    },
    {
      name: 'tls',
      title: 'Generated pages over TLS',
      site: () => ({ ...shop(20_000 * scale), tls: true }),
      needs: ['openssl'],
      contenders: fastest,
    },
    {
      name: 'latency',
      title: `${1000 * scale} hosts that answer after 50 ms`,
      site: () => slowHosts(1000 * scale),
      needs: [ECHO_MODULE],
      contenders: [followLinks, spiderRs, crawler, crawlee, scrapy].map(slow),
    },
  ].map((row) => ({ ...row, check: sameWork }));
}

/** A link audit against a plain crawl. The audit also requests the manual's images, scripts and styles. */
function createCheckRows(scale) {
  const contenders = [followLinks, script('check', 'jobs/check.mjs')];
  const check = ({ work }, usual) => (work.pages < 0.9 * usual.pages ? `fetched only ${work.pages} pages` : undefined);
  return [
    { name: 'small', title: 'Link audit: generated pages of 1.8 KB', site: () => shop(20_000 * scale) },
    { name: 'sqlite', title: "Link audit: SQLite's manual", site: () => ({ root: DOCS.sqlite }), needs: [DOCS.sqlite] },
  ].map((row) => ({ ...row, contenders, check }));
}

/** The default checks of each page and link, against a crawl with every option that turns one off. */
function createGuardRows(scale) {
  const options = { allowTraps: true, detectChallenges: false, followRefresh: false, followLogout: true };
  const createRow = (name, title, contender) => ({
    name,
    title: `Default guards: ${title} of generated pages of 1.8 KB`,
    site: () => shop(20_000 * scale),
    contenders: [
      { ...contender, name: 'guarded' },
      { ...contender, name: 'unguarded', job: { ...contender.job, options } },
    ],
    check: sameWork,
  });
  return [createRow('fields', 'fields', css), createRow('links', 'titles and links', onHTML)];
}

function clientRows(scale) {
  const client = (name) => script(name, 'peers/clients.mjs', { job: { client: name } });
  const importer = (name, module = name) => script(name, 'peers/import.mjs', { job: { module } });
  return [
    {
      name: 'json',
      title: 'Requests for 1 KB of JSON',
      site: api,
      job: { requests: 50_000 * scale },
      contenders: [
        script('req', 'jobs/client.mjs'),
        client('undici'),
        client('fetch'),
        ...['axios', 'got', 'ky'].map(client).map(slow),
      ],
      check: sameWork,
    },
    {
      name: 'get',
      title: 'One request from the command',
      site: api,
      contenders: [
        { name: 'get', command: ({ origins }) => [process.execPath, COMMAND, 'get', `${origins[0]}/users`] },
        { name: 'empty', command: () => [process.execPath, join(BENCH, 'jobs/empty.mjs')] },
      ],
    },
    {
      name: 'import',
      title: 'Importing',
      contenders: [
        importer('req', '@spinneret/req'),
        importer('spider', '@spinneret/spider'),
        ...['undici', 'axios', 'got', 'ky'].map((name) => importer(name)),
      ],
    },
  ];
}

function storeRows(scale) {
  const on = (store) => ({ ...onHTML, name: store, store, needs: store === 'redis' ? ['redis-server'] : [] });
  const contenders = ['memory', 'disk', 'redis'].map(on);
  return [{ name: 'small', title: 'Stores', site: () => shop(20_000 * scale), contenders, check: sameWork }];
}

function workerRows(scale) {
  const flags = (count) => ['--workers', count, '--concurrency', 32 / count, '--host-concurrency', 32];
  const workers = (count) => ({
    name: `workers-${count}`,
    command: ({ seeds }) => [process.execPath, COMMAND, 'crawl', ...seeds, ...flags(count), '-o', 'pages.jsonl'],
    // The manual has broken links.
    exitCodes: [3],
  });
  const common = { contenders: [workers(1), workers(2)], needs: [DOCS.python, COMMAND], check: sameWork };
  const count = Math.max(2, 60 * scale);
  return [
    {
      name: 'copies',
      title: `Workers: ${count} copies of Python's manual`,
      site: () => copies(DOCS.python, count),
      ...common,
    },
    { name: 'large', title: "Workers: Python's manual", site: () => ({ root: DOCS.python }), ...common },
  ];
}

function queueRows(scale) {
  const queue = (name, job, more) => script(name, 'jobs/queue.mjs', { job, ...more });
  const [few, many] = [{ queued: 100_000 * scale }, { queued: 1_000_000 * scale }];
  const timed = { warmUp: 30_000 * scale, pages: 50_000 * scale };
  const byHosts = (more) => [
    queue('1-host', { ...few, hosts: 1 }, more?.(1)),
    queue('10k-hosts', { ...few, hosts: 10_000 * scale }, more?.(10_000 * scale)),
  ];
  const disk = { store: 'disk' };
  return [
    {
      name: 'memory',
      title: 'Queued URLs',
      contenders: [queue('memory-1M', many), queue('disk-100k', few, disk), queue('disk-1M', many, disk)].map(slow),
    },
    { name: 'hosts', title: 'Scheduling, by hosts', job: timed, contenders: byHosts() },
    {
      name: 'sockets',
      title: 'Scheduling and connections, by hosts',
      job: timed,
      contenders: byHosts((hosts) => ({ site: () => blank(hosts), slow: true })),
    },
    {
      name: 'length',
      title: 'Scheduling, by queued tasks',
      job: timed,
      contenders: [queue('100k', few), queue('1M', many)],
    },
  ];
}

function createSinkRows(scale) {
  const createContender = (name, output, more) => script(name, 'jobs/sink.mjs', { job: { output }, ...more });
  const contenders = [
    ...['jsonl', 'sqlite', 'parquet'].map((format) => createContender(format, `items.${format}`)),
    createContender('postgres', undefined, { needs: [POSTGRES], withDatabase: withPostgres }),
  ];
  const itemCount = 1_000_000 * scale;
  return [{ name: 'items', title: `Outputs: ${itemCount} small items`, job: { itemCount }, contenders }];
}

function createChangesRows(scale) {
  const pageCount = 100_000 * scale;
  const contenders = [slow(script('disk', 'jobs/changes.mjs', { limitSeconds: 900 }))];
  return [
    { name: 'passes', title: 'Four passes of changes', site: () => shop(pageCount), job: { pageCount }, contenders },
  ];
}

/** Each takes a scale, where 1 is the full size, and gives its rows. */
export const SUITES = {
  fields: createFieldsRows,
  crawl: crawlRows,
  check: createCheckRows,
  guards: createGuardRows,
  client: clientRows,
  stores: storeRows,
  workers: workerRows,
  queue: queueRows,
  sinks: createSinkRows,
  changes: createChangesRows,
  wide: wideRows,
};
