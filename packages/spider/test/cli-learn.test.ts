import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CookieJar, createClient, withCookies } from '@spinneret/req';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startDemoSite } from '../../../examples/demo-site/server.js';
import { products } from '../../../examples/demo-site/shop.js';
import { hasDjango, startDjango } from '../../../test/support/django.js';
import { hasWordPress, startWordPress } from '../../../test/support/wordpress.js';
import { createWorkspace, parseJsonLines } from './command.js';

const TIMEOUT_MS = 90_000;

/** Runs `learn`, and then the rules file that it prints. */
async function learnAndRun(url, examples = [], flags = []) {
  const { run, dir } = createWorkspace();
  const learned = await run('learn', url, ...examples, ...flags);
  expect(learned.code, learned.stderr).toBe(0);
  writeFileSync(join(dir, 'rules.yaml'), learned.stdout);
  const crawled = await run('run', 'rules.yaml', ...flags);
  expect(crawled.code, crawled.stderr).toBe(0);
  return { items: parseJsonLines(crawled.stdout), rules: learned.stdout, preview: learned.stderr };
}

function expectItems(items, expectedItems) {
  expect(items).toHaveLength(expectedItems.length);
  expect(items).toEqual(expect.arrayContaining(expectedItems.map((item) => expect.objectContaining(item))));
}

describe('the demo shop', async () => {
  const url = await startDemoSite();
  const pricedProducts = products.map(({ name, price }) => ({ name, price: Number(price) }));

  test.each(['/prices', '/products'])('%s is learned from a name and a price', async (path) => {
    const { items, preview } = await learnAndRun(url + path, ['name=Silk yarn', 'price=3,25 €']);
    expectItems(items, pricedProducts);
    expect(preview).toMatch(/rows on this page:\n {2}{"name":"Silk thread"/);
  });

  test('is learned without examples', async () => {
    const { items } = await learnAndRun(`${url}/products`);
    expectItems(
      items,
      products.map(({ id, name }) => ({ title: name, url: `${url}/products/${id}` })),
    );
  });

  test('a value that is on neither the list nor its linked page is named', async () => {
    const { code, stdout, stderr } = await createWorkspace().run(
      'learn',
      `${url}/products`,
      'name=Silk yarn',
      'colour=Teal',
    );
    expect([code, stdout, stderr]).toEqual([3, '', expect.stringContaining('Could not find colour="Teal"')]);
  });
});

describe.runIf(hasWordPress('tests of learn on WordPress'))('WordPress', { timeout: TIMEOUT_MS }, () => {
  let site;
  beforeAll(async () => {
    site = await startWordPress({ postCount: 12 });
  }, TIMEOUT_MS);
  afterAll(() => site?.close());
  const toOffsetDate = (date) => date.replace('.000Z', '+00:00');

  test('the post list is learned without examples', async () => {
    const { items } = await learnAndRun(site.url);
    expectItems(
      items,
      site.posts.map(({ title, date, category, path }) => ({
        title,
        date: toOffsetDate(date),
        categories: [category],
        url: site.url + path,
      })),
    );
  });

  test('the post list is learned with examples, one of which is only on the post', async () => {
    const post = site.posts.at(-2);
    const { items } = await learnAndRun(site.url, [
      `title=${post.title}`,
      `date=${post.date.slice(0, 10)}`,
      `author=${post.author}`,
    ]);
    expectItems(
      items,
      site.posts.map(({ title, date, author }) => ({ title, date: toOffsetDate(date), author })),
    );
  });

  test('one command writes a spreadsheet of the posts, without archive pages', async () => {
    const { run, read } = createWorkspace();
    const flags = [
      '--only',
      '/20*/**',
      '--extract',
      'article',
      '--field',
      'categories[]=a[rel~=category]',
      '-o',
      'posts.csv',
    ];
    expect((await run('crawl', site.url, `${site.url}/2024/01/`, ...flags)).code).toBe(0);
    const expectedRows = site.posts.map(({ title, date, author, category, paragraphs }) => ({
      title,
      author,
      publishedAt: toOffsetDate(date),
      categories: expect.stringContaining(category),
      text: expect.stringContaining(paragraphs[2]),
    }));
    expectItems(parse(read('posts.csv'), { columns: true, bom: true }), expectedRows);
  });

  test("a page counter ends at the API's 400", async () => {
    const rules = `seeds: ${site.url}/wp-json/wp/v2/posts\nrules: [{ name: posts, url: '*', each: $, fields: { id: id }, next: { param: page } }]`;
    const { code, stdout } = await createWorkspace({ 'api.yaml': rules }).run('run', 'api.yaml');
    expect([code, parseJsonLines(stdout).length]).toEqual([0, site.posts.length]);
  });
});

test.runIf(hasDjango('tests of learn on Django'))(
  "Django's admin list is learned with and without examples",
  { timeout: TIMEOUT_MS },
  async () => {
    const site = await startDjango();
    onTestFinished(site.close);
    const jar = new CookieJar();
    const client = createClient().use(withCookies({ jar }));
    onTestFinished(() => client.close());
    await (await client.get(site.url + site.loginPath).do()).form({ fields: site.credentials }).do();
    const flags = [
      '-H',
      `Cookie: ${jar
        .list()
        .map(({ name, value }) => `${name}=${value}`)
        .join('; ')}`,
    ];
    const { name, category, price } = site.records[1];
    for (const examples of [[], [`name=${name}`, `category=${category}`, `price=${price}`]]) {
      const { items, rules } = await learnAndRun(site.url + site.listPath, examples, flags);
      expectItems(
        items,
        site.records.map((record) => ({ name: record.name, category: record.category, price: Number(record.price) })),
      );
      expect(rules).not.toContain('sessionid');
    }
  },
);
