import { createRecordingSpider, getPath } from './crawling.js';
import { startStores } from './store/stores.js';

/** Each kind of store, with a function that returns the spider options for a new crawl in it. */
export async function listStoreOptions(tests) {
  return (await startStores(tests)).map(({ kind, newAddress }) => ({
    kind,
    createOptions() {
      const { location, name } = newAddress();
      return { store: location, name, syncStore: false };
    },
  }));
}

/** The two usual ways to follow every link. */
export const LINK_STYLES = {
  followLinks: (spider) => spider.onResp((ctx) => ctx.followLinks()),
  addTask: (spider) => spider.onHTML('a[href]', (ctx, anchor) => ctx.addTask(anchor.attr('href'))),
};

/** Crawls from `seed`, emitting each page's path and title. */
export async function crawlSite(seed, { style = 'followLinks', ...options } = {}) {
  const { spider, ...recorded } = createRecordingSpider(options);
  spider.onResp((ctx) =>
    ctx.addItem({ path: getPath(ctx.resp.url), url: ctx.resp.url, title: ctx.resp.title() || 'untitled' }),
  );
  LINK_STYLES[style](spider);
  if (seed) spider.seedTask(seed);
  const stats = await spider.wait();
  return {
    ...recorded,
    stats,
    paths: recorded.items.map(({ path }) => path).sort(),
    titles: recorded.items.map(({ title }) => title).sort(),
    warnings: recorded.logs.filter((line) => line.startsWith('warn')),
  };
}
