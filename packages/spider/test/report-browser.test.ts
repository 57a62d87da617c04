import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createSpider, withDashboard } from '@spinneret/spider';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { renderPage } from '../dist/plugins/report/html.js';
import { serveTreeSite } from './command.js';
import { createTempDirectory, links, range, serve } from './crawling.js';
import { createReportingSpider } from './report-pages.js';

const executablePath = needs('chromium', 'report page tests');
const MARKUP = '</script><!--<img src=x onerror="document.title=1"><b id=injected>';

describe.runIf(executablePath)('the report page', { timeout: 60_000 }, () => {
  let browser;
  beforeAll(async () => {
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
    browser = await chromium.launch({ executablePath, args });
  }, 60_000);
  afterAll(() => browser?.close(), 60_000);

  /** Opens a URL or a file. An error or a CSP violation in the page fails the test. */
  async function openPage(location, options = {}) {
    const page = await browser.newPage(options);
    const [errors, requests] = [[], []];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    onTestFinished(() => page.close().then(() => expect(errors).toEqual([])));
    await page.goto(location.startsWith('http') ? location : pathToFileURL(location).href);
    return { page, requests, readText: (selector) => page.locator(selector).innerText() };
  }

  test('shows scraped markup as text, sends no request, and fits a phone in the dark theme', async () => {
    const site = await serve({ '/': links('/throws', 'javascript:alert(1)'), '/throws': 'throws' });
    const { spider, path } = createReportingSpider({ name: 'shop' });
    spider.onResp((ctx) => {
      if (ctx.resp.text() === 'throws') throw new Error(MARKUP + 'x'.repeat(400));
      ctx.addItem({ [MARKUP]: MARKUP });
    });
    await spider
      .onHTML('a', (ctx, a) => ctx.addTask(a.attr('href')))
      .seedTask(site.url)
      .wait();
    const { page, requests, readText } = await openPage(path, {
      colorScheme: 'dark',
      viewport: { width: 360, height: 700 },
    });
    for (const id of ['#sample-items', '#failures', '#fill-rates']) expect(await readText(id)).toContain(MARKUP);
    expect(await readText('#skips')).toContain('javascript:alert(1)');
    expect(await page.locator('img, #injected, a[href^=javascript]').count()).toBe(0);
    expect(await page.title()).toBe('1 page failed · shop');
    expect(requests).toHaveLength(1);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    const readBackground = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await readBackground()).toBe('rgb(15, 18, 24)');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await readBackground()).toBe('rgb(244, 245, 248)');
    await page.getByRole('slider', { name: 'Queue over time' }).press('End');
    expect(await readText('#queue .readout')).toMatch(/^At .+\s+0 pending$/);
  });

  test('searches, filters and pages through 100,000 failures from the keyboard, in a small DOM', async () => {
    const { spider, path, readReport } = createReportingSpider();
    await spider.wait();
    const { data } = readReport();
    data.total.failed = 100_001;
    const failures = range(100_000, (index) => [
      index % 4 ? 'HTTP 404' : 'TIMEOUT',
      `http://127.0.0.1/p/${index}.html`,
      '',
      'Failed',
    ]);
    writeFileSync(path, renderPage({ data, failures }, false));
    const { page, readText } = await openPage(path);
    expect(await readText('#failures')).toContain('Lists 100,000 of 100,001 failures');
    expect(await page.locator('*').count()).toBeLessThan(1000);
    await page.getByRole('button', { name: 'TIMEOUT 25,000' }).press('Space');
    await page.getByRole('button', { name: 'Next' }).press('Enter');
    expect(await readText('#failures [role=status]')).toBe('11–20 of 25,000');
    await page.keyboard.type('/failed P/99996.');
    expect(await page.locator('#failures li a').allInnerTexts()).toEqual(['http://127.0.0.1/p/99996.html']);
  });

  test('shows the changes of a healthy pass, and the problems of an unhealthy one first', async () => {
    let getPrice = (_id) => 5;
    const site = await serve({ '/': 'shop' });
    const { spider, path } = createReportingSpider({ store: createTempDirectory(), mode: 'changes', itemKey: 'id' });
    spider.onResp((ctx) => range(50, (id) => ctx.addItem({ id, price: getPrice(id) })));
    await spider.seedTask(site.url).wait();
    getPrice = (id) => (id === 7 ? 6 : 5);
    await spider.seedTask(site.url).wait();
    expect(await (await openPage(path)).readText('#changes')).toMatch(/1 changed.*49 unchanged.*7.*price 5 → 6/s);
    getPrice = () => null;
    await spider.seedTask(site.url).wait();
    const { readText } = await openPage(path);
    expect(await readText('main > :first-child')).toMatch(/^1 health problem.*price: filled in 100%/s);
    expect(await readText('#fill-rates li:first-child')).toMatch(/^price.*0%\s+was 100%$/s);
  });

  test('the dashboard updates without losing a search, and keeps the final state', async () => {
    const site = await serveTreeSite(5, 1);
    const dashboard = withDashboard();
    const spider = createSpider({ log: 'silent' })
      .use(dashboard)
      .onResp((ctx) => ctx.followLinks());
    const run = spider.seedFrom([`${site.url}/missing`, site.seed]).wait();
    await site.holding();
    const { page, readText } = await openPage(dashboard.url);
    await page.getByText('Live', { exact: true }).waitFor();
    await page.getByLabel('Search failures').fill('missing');
    site.release();
    await run;
    await page.getByText('Ended', { exact: true }).waitFor();
    expect(await readText('#totals')).toMatch(/^Pages\s+5/);
    expect(await page.locator('input:focus').inputValue()).toBe('missing');
    expect(await readText('#failures li')).toContain('HTTP 404');
  });
});
