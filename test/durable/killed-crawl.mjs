// The crawl in the `killed` and `inspected` fixtures. To record it: node killed-crawl.mjs DIRECTORY_OR_REDIS_URL CSV_PATH
// It kills itself while it holds two leases under a limiter, two delayed retries, rule rows and a CSV checkpoint.
// An `inspected` fixture is the same after `spinneret status`, run once the leases have expired.
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { HttpResponse, withParallelismLimiter } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';

export const PRODUCT_IDS = [1, 2, 3, 4, 5, 6, 7, 8];

function createTransport(isRecording) {
  return async (request) => {
    const id = Number(request.parsedUrl.pathname.split('/')[2]);
    if (isRecording && id >= 5) await new Promise(() => {});
    const rows = PRODUCT_IDS.map((productId) => `<li><a href="/product/${productId}">Product ${productId}</a>`);
    const body = id ? `<b>${id * 10}</b>` : rows.join('');
    const status = (isRecording && { 1: 500, 2: 404 }[id]) || 200;
    return new HttpResponse({ request, status, headers: { 'content-type': 'text/html' }, body });
  };
}

export function createKilledSpider(store, output, isRecording = false) {
  const options = { name: 'fixture', store, output, leaseMs: 1000, retryDelayMs: 10_000, log: 'silent' };
  return createSpider({ ...options, transport: createTransport(isRecording) })
    .use(withParallelismLimiter({ max: 2 }))
    .onError((ctx) => ctx.retry('unavailable', { delayMs: 10_000 }))
    .rule({ name: 'list', url: '/', each: 'li', fields: { name: 'a', link: 'a@href' } })
    .rule({ name: 'detail', from: 'list.link', fields: { price: 'b', attempt: (ctx) => ctx.attempt } })
    .seedTask('http://fixture.test/');
}

if (import.meta.main) {
  os.hostname = () => 'fixture-host';
  syncBuiltinESMExports();
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), 2000);
  await createKilledSpider(process.argv[2], process.argv[3], true).wait();
}
