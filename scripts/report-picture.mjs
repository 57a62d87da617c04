// Draws docs/report.png: the report of a second pass over a generated loopback shop whose price markup has changed.
// Usage: node scripts/report-picture.mjs [DIRECTORY]. DIRECTORY also receives the reports and full-page screenshots.
import { once } from 'node:events';
import { mkdtempDisposableSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createSpider, withReport } from '@spinneret/spider';
import { chromium } from 'playwright-core';

const LIST_COUNT = 20;
const LIST_LENGTH = 30;
const FIBRES = ['Silk', 'Merino', 'Linen', 'Alpaca', 'Cotton'];
const FIELDS = { sku: '.sku', name: 'h1', price: { css: '.price', as: 'price' }, stock: '.stock', rating: '.rating' };

const renderLinks = (count, getPath) =>
  Array.from({ length: count }, (_, n) => `<a href="${getPath(n)}">${n}</a>`).join('');

function renderProduct(id, pass) {
  const priceClass = pass === 2 && id % 4 > 0 ? 'amount' : 'price';
  return `<h1>${FIBRES[id % 5]} yarn ${id}</h1><p class="sku">Y-${id}</p>
    <p class="${priceClass}">$${3 + (id % 9) + (pass > 1 && id % 50 === 0 ? 1 : 0)}.25</p>
    ${id % 11 ? '<p class="stock">In stock</p>' : ''}${id % 3 ? '<p class="rating">4.5</p>' : ''}<a href="/cart">Cart</a>`;
}

let pass = 1;
let requestCount = 0;
const server = createServer(async ({ url }, response) => {
  const [, kind, id] = url.split('/');
  const send = (status, body, headers) =>
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  const requestIndex = pass === 2 ? ++requestCount : 0;
  if (pass === 2) await sleep(70 + 30 * Math.sin(requestIndex / 50));
  if (kind === 'robots.txt') send(200, 'User-agent: *\nDisallow: /cart', { 'content-type': 'text/plain' });
  else if (requestIndex === 380) send(429, '', { 'retry-after': '1' });
  else if (kind === '')
    send(
      200,
      renderLinks(LIST_COUNT, (n) => `/list/${n}`),
    );
  else if (kind === 'list')
    send(
      200,
      renderLinks(LIST_LENGTH, (n) => `/yarn/${id * LIST_LENGTH + n}`),
    );
  else if (pass > 1 && id % 47 === 1) send(id % 2 ? 403 : 500, '');
  else send(200, renderProduct(Number(id), pass));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

using temporary = mkdtempDisposableSync(join(tmpdir(), 'spinneret-'));
const directory = process.argv[2] ?? temporary.path;
for (; pass <= 3; pass++) {
  const options = { name: 'yarn-shop', mode: 'changes', itemKey: 'sku', retries: 1, retryDelayMs: 20, log: 'silent' };
  await createSpider({ ...options, store: join(temporary.path, 'state') })
    .use(withReport(join(directory, `pass-${pass}.html`)))
    .rule({ name: 'product', url: '/yarn/*', fields: FIELDS })
    .onResp((ctx) => ctx.resp.url.includes('/list/') || ctx.followLinks())
    .seedTask(`http://127.0.0.1:${server.address().port}/`)
    .wait();
}
server.close();

await using browser = await chromium.launch({
  executablePath: process.env.SPINNERET_BROWSER ?? '/usr/bin/chromium',
  args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
});

async function openReport(passNumber, width, colorScheme) {
  const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme });
  await page.goto(pathToFileURL(join(directory, `pass-${passNumber}.html`)).href);
  return page;
}

const page = await openReport(2, 1100, 'light');
const { y, height } = await page.locator('#fill-rates').boundingBox();
await page.screenshot({
  path: 'docs/report.png',
  fullPage: true,
  clip: { x: 0, y: 0, width: 1100, height: y + height + 11 },
});
for (const [passNumber, width, colorScheme] of process.argv[2]
  ? [
      [3, 1100, 'dark'],
      [2, 390, 'light'],
    ]
  : []) {
  const path = join(directory, `${colorScheme}-${width}.png`);
  await (await openReport(passNumber, width, colorScheme)).screenshot({ path, fullPage: true });
}
