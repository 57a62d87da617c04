// One crawl's speed, and its heap every 100,000 pages.
// node --expose-gc bench/durable/crawl.mjs PAGES [DIRECTORY | REDIS_URL]
import { startSite, startWorker } from './site.mjs';

const [pages = 1_000_000, store] = process.argv.slice(2);
const { url } = await startSite(Number(pages));
console.log(JSON.stringify(await startWorker(url, { store, concurrency: 32, hostConcurrency: 32 }).ended));
