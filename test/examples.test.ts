import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { needs } from './support/needs.js';
import { createTempDirectory } from './support/serve.js';

async function run(name, cwd = createTempDirectory()) {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [resolve(`examples/${name}.ts`)], {
    cwd,
  });
  const lines = (text) => text.trimEnd().split(/\r?\n/);
  return {
    cwd,
    stdout,
    stderr,
    items: () => lines(stdout).map((line) => JSON.parse(line)),
    file: (path) => lines(readFileSync(join(cwd, path), 'utf8')),
  };
}

it('fetch reads a search and a GBK page', async () => {
  const { stdout } = await run('fetch');
  expect(stdout).toContain("200 Search [ 'Silk thread', 'Silk yarn', 'Silk cord' ]");
  expect(stdout).toContain('本报讯：蜘蛛丝的强度研究');
});

it('links crawls the shop and nothing else', async () => {
  const { file, stderr } = await run('links');
  expect(file('out/pages.csv')).toHaveLength(1 + 19);
  expect(stderr).toMatch(/19 pages, 19 items, 1 failed.*1 scope/);
});

it('list-to-detail shows its items and their file, and runs twice', async () => {
  const { stdout, file, cwd } = await run('list-to-detail', (await run('list-to-detail')).cwd);
  expect(stdout).toContain('Cotton cord');
  expect(stdout).toContain(`Wrote 12 items to ${join(cwd, 'out/products.csv')}`);
  expect(file('out/products.csv')).toHaveLength(13);
  expect(file('out/products.csv')).toContainEqual(expect.stringMatching(/^Silk yarn,3.25,http.*\/products\/2$/));
});

it('login reaches the orders', async () => {
  expect((await run('login')).items().map(({ id }) => id)).toEqual(['A-17', 'A-18']);
});

it('news-rules writes every story, after a BOM', async () => {
  const [header, ...rows] = (await run('news-rules')).file('out/news.csv');
  expect(header).toBe('\uFEFFtitle,url,body');
  expect(rows).toHaveLength(5);
  expect(rows).toContainEqual(expect.stringMatching(/^新型亚麻织机问世,http.*\/5\.html,本报讯：新型亚麻织机问世，/));
});

it('search-form carries each query to its products', async () => {
  const items = (await run('search-form')).items();
  expect(items).toHaveLength(6);
  expect(items).toContainEqual({ query: 'linen', name: 'Linen yarn', price: '7.75' });
});

it('json-api reads every page despite a 429', async () => {
  const { items, stderr } = await run('json-api');
  expect(items().map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  expect(stderr).toContain('1 retried');
});

it('table writes the rows and their links', async () => {
  const rows = (await run('table')).file('out/prices.csv');
  expect(rows).toHaveLength(13);
  expect(rows[1].split(',').sort()).toEqual(['/products/1', '2.50', 'Silk thread']);
});

it('broken-links names the referring page', async () => {
  expect((await run('broken-links')).items()).toEqual([
    expect.objectContaining({
      url: expect.stringMatching(/\/history$/),
      status: 404,
      referrers: [expect.stringMatching(/\/about$/)],
    }),
  ]);
});

it('sitemap-images saves an image for each product', async () => {
  const { items, cwd } = await run('sitemap-images');
  expect(items()).toHaveLength(12);
  expect(readdirSync(join(cwd, 'out/images'))).toHaveLength(12);
});

it('middleware-pipeline tags requests, and drops and enriches items', async () => {
  const { items, stderr } = await run('middleware-pipeline');
  expect(items()).toHaveLength(9);
  expect(items()).toContainEqual({ name: 'Silk thread', price: 2.5, band: 'budget' });
  expect(stderr).toContain('Tagged 16 requests');
});

it.runIf(needs('chromium', 'browser example'))(
  'browser reads both batches of the list',
  { timeout: 90_000 },
  async () => {
    const { items, cwd } = await run('browser');
    expect(items()).toHaveLength(8);
    expect(readdirSync(join(cwd, 'out/screenshots'))).toHaveLength(1);
  },
);

it('markdown prints the guide without the navigation', async () => {
  expect((await run('markdown')).stdout).toMatch(/^# Washing silk\n\nWash \[silk thread\]\(http.*\| Silk \| 30 °C \|/s);
});

it('structured-data reads the headline and the image', async () => {
  expect((await run('structured-data')).items()).toEqual([
    { headline: 'Washing silk', image: expect.stringMatching(/^http.*1\.svg$/) },
  ]);
});

it('archive reads every price from its recording', async () => {
  expect((await run('archive')).items()).toHaveLength(12);
});

it('metrics prints the number of pages', async () => {
  expect((await run('metrics')).stdout).toContain('spinneret_pages_total{spider="spider"} 19');
});
