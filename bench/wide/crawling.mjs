// Wide cases for the spider. See cases.mjs for a case's keys.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { withCache, withDelayLimiter, withFilterLimiter } from '@spinneret/req';
import { createSpider, withSitemaps } from '@spinneret/spider';
import { blank, range, shop } from '../harness/sites.mjs';
import { card, html, repeat } from './reading.mjs';

const spider = (options) => createSpider({ log: 'warn', name: 'spider', ...options });
const home = (origin) => `${origin}/index.html`;
const crawl =
  (...flags) =>
  ({ origin }) => ['crawl', home(origin), ...flags];
const finish = (built, origin) => built.seedTask(home(origin)).wait();
const queued = ({ pages, pending }) => pages + pending;
const list = (n) => ({ 'index.html': html(`<ul>${repeat(n, card)}</ul>`) });

/** A crawl of the generated shop, with one feature added. */
const wholeSite = (name, { options, use = () => [], flags = () => [], ...more }) => ({
  name,
  unit: 'page',
  size: 1000,
  site: shop,
  async library(job) {
    const built = spider(options?.(job)).use(...use());
    return (
      await finish(
        built.onResp((ctx) => ctx.followLinks()),
        job.origin,
      )
    ).pages;
  },
  command: (job) => crawl(...flags(job))(job),
  ...more,
});

const store = (name) =>
  wholeSite(`store-${name}`, {
    store: name,
    options: ({ store }) => ({ store, mode: 'fresh' }),
    flags: ({ store }) => (store ? ['--store', store, '--name', 'spider'] : []),
  });

const output = (format) => ({
  name: `output-${format}`,
  unit: 'item',
  size: 10_000,
  files: list,
  async library({ origin, n }) {
    const built = spider({ output: { path: `items.${format}`, overwrite: true } }).onResp((ctx) => {
      for (const id of range(n)) ctx.addItem({ id, name: `Silk & "thread", ${id}`, url: `${origin}/p/${id}.html` });
    });
    return (await finish(built, origin)).items;
  },
  command: crawl('--depth', 0, '--each', 'li', '--field', 'name=h2', '--field', 'url=a@href', '-o', `items.${format}`),
});

const RULES = [
  { name: 'list', url: '/index.html', each: 'li.card', fields: { name: 'h2', url: 'a@href' } },
  { name: 'detail', from: 'list.url', fields: { text: 'p' } },
];
const listAndDetails = (n) => ({
  ...list(n),
  ...Object.fromEntries(range(n).map((i) => [`p/${i}.html`, html(card(i))])),
});

export const crawling = [
  ...['memory', 'disk', 'redis'].map(store),
  wholeSite('crawl-filter', {
    use: () => [withFilterLimiter({ deny: '*/private/**' })],
    flags: () => ['--deny', '*/private/**'],
  }),
  wholeSite('crawl-delay', {
    size: 300,
    use: () => [withDelayLimiter({ delayMs: 1 })],
    flags: () => ['--delay', '1ms'],
  }),
  wholeSite('crawl-cache', {
    use: () => [withCache({ dir: mkdtempSync('cache-'), mode: 'replay' })],
    flags: () => ['--cache', 'cache'],
  }),
  ...['jsonl', 'csv', 'json', 'xml'].map(output),
  {
    name: 'rules',
    unit: 'row and page',
    size: 1000,
    files: listAndDetails,
    prepare: () => writeFileSync('rules.json', JSON.stringify(RULES)),
    library: async ({ origin }) => (await finish(spider().rules(RULES), origin)).items,
    command: ({ origin }) => ['run', 'rules.json', home(origin)],
  },
  {
    name: 'generators',
    unit: 'row and page',
    size: 1000,
    files: listAndDetails,
    async library({ origin }) {
      function* detail(ctx) {
        yield { ...ctx.meta, text: ctx.resp.html()('p').text() };
      }
      function* rows(ctx) {
        for (const a of ctx.resp.select('li.card a'))
          yield ctx.task(a.attr('href'), { handler: detail, meta: { name: a.text() } });
      }
      return (await spider().seedTask(home(origin), rows).wait()).items;
    },
  },
  {
    name: 'many-links',
    unit: 'link',
    size: 10_000,
    files: list,
    library: async ({ origin }) =>
      queued(
        await finish(
          spider({ maxRequests: 1 }).onHTML('a[href]', (ctx, a) => ctx.addTask(a.attr('href'))),
          origin,
        ),
      ),
    command: crawl('--limit', 1),
  },
  {
    name: 'robots-txt',
    unit: 'KB of rules and 2 pages',
    size: 50,
    // 40 rules make a KB. The pages grow with the rules, so a scan of every rule for every page would show.
    files: (n) => ({
      ...listAndDetails(2 * n),
      'robots.txt': `User-agent: *\n${repeat(40 * n, (i) => (i % 10 ? `Disallow: /shelf/${i}/a` : `Disallow: /*/old${i}*.x$`))}`,
    }),
    library: async ({ origin }) =>
      (
        await finish(
          spider().onResp((ctx) => ctx.followLinks()),
          origin,
        )
      ).pages / 2,
    command: crawl(),
  },
  {
    name: 'sitemap',
    unit: 'URL',
    size: 5000,
    // Its URLs hold the server's port, so it is written once that is known.
    site: () => ({ locations: 'location = /sitemap.xml {} location / { return 200 " "; }' }),
    prepare: ({ origin, n }) =>
      writeFileSync(
        'sitemap.xml',
        `<urlset>${repeat(n, (i) => `<url><loc>${origin}/p/${i}.html</loc><lastmod>2020-01-01</lastmod></url>`)}</urlset>`,
      ),
    library: async ({ origin }) => queued(await finish(spider({ maxRequests: 2 }).use(withSitemaps()), origin)),
    command: crawl('--sitemap', '--limit', 2),
  },
  {
    name: 'resume',
    unit: 'stored task',
    size: 100_000,
    store: 'disk',
    site: () => blank(1),
    async prepare({ origin, n, store }) {
      const built = spider({ store });
      for (const id of range(n)) built.seedTask(`${origin}/p/${id}.html`);
      await built.submit();
    },
    async library({ store, origin }) {
      const built = spider({ store }).onResp(() => built.stop());
      const { pending, total } = await finish(built, origin);
      return pending + total.pages;
    },
    command: ({ store, origin }) => ['crawl', home(origin), '--store', store, '--name', 'spider', '--limit', 10],
  },
];
