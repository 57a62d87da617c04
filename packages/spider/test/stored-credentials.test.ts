import { describe, expect, it } from 'vitest';
import { links, serve } from './crawling.js';
import { crawlSite, listStoreOptions } from './frontier-crawls.js';
import { open } from './store/stores.js';

const stores = await listStoreOptions('credential tests on Redis');

describe.each(stores.slice(1))('on the $kind store', ({ createOptions }) => {
  it('a seed’s credentials are kept only until the crawl is complete', async () => {
    let isBroken = true;
    const site = await serve(({ url, headers }, res) => {
      if (!headers.authorization || (isBroken && url === '/b')) return void res.writeHead(401).end();
      return url + links('/a', '/b');
    });
    const options = createOptions();
    const store = await open({ location: options.store, name: options.name });
    const isStored = async () => JSON.stringify(await store.readRecords('shared', 0, 100)).includes('hunter2');

    await crawlSite(site.url.replace('//', '//ada:hunter2@'), { ...options, maxRequests: 1 });
    expect((await crawlSite(undefined, options)).stats).toMatchObject({ pages: 1, failed: 1 });
    expect(await isStored()).toBe(true);
    isBroken = false;
    expect((await crawlSite(undefined, { ...options, retryFailed: true })).stats).toMatchObject({ pages: 1, ok: true });
    expect(await isStored()).toBe(false);
  });
});
