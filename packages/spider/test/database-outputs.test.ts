import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCrawl } from '@spinneret/spider';
import { beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, PASSWORD } from '../../../test/support/databases.js';
import { createWorkspace, serveTreeSite } from './command.js';
import { createTempDirectory } from './crawling.js';
import { createItems, writeItems } from './table-outputs.js';

describe.each(DATABASES.filter(({ isInstalled }) => isInstalled))('$name', ({ name, start }) => {
  let database;
  beforeAll(async () => {
    database = await start();
    return database.close;
  }, 120_000);
  const createOutput = (table, options) => ({
    [name === 'SQLite' ? 'path' : 'url']: database.location,
    table,
    ...options,
  });
  const readRows = (table, order = '1') => database.query(`SELECT * FROM "${table}" ORDER BY ${order}`);
  const parseJson = (value) => (typeof value === 'string' ? JSON.parse(value) : value);

  test('creates the table items, with a typed column for each key', async () => {
    await writeItems(database.location, [
      { id: 2 ** 40, name: '007', price: 0.1 + 0.2, isNew: true, tags: ['a'], note: null },
    ]);
    const [row] = await readRows('items');
    expect(Object.keys(row)).toEqual(['id', 'name', 'price', 'isNew', 'tags', 'note']);
    expect(row).toMatchObject({ id: 2 ** 40, name: '007', price: 0.1 + 0.2, note: null });
    expect([Number(row.isNew), parseJson(row.tags)]).toEqual([1, ['a']]);
  });

  test('adds later columns, and widens types without loss or reordering', async () => {
    const output = createOutput('widened', { key: 'id' });
    await writeItems(output, [{ id: 1, amount: 2 ** 53 - 1, code: 7, ratio: 0.1 + 0.2, late: null, data: { a: 1 } }]);
    await writeItems(output, [{ id: 2, amount: 2.5, code: '007', ratio: 'n/a', late: 5, data: 'plain', extra: 'new' }]);
    await writeItems(output, [
      { id: 'x', amount: 3, code: 8 },
      { id: 2, late: 6, code: '007', data: 'plain' },
    ]);
    const rows = await readRows('widened');
    expect(Object.keys(rows[0])).toEqual(['id', 'amount', 'code', 'ratio', 'late', 'data', 'extra']);
    expect(rows.map((row) => Object.values({ ...row, data: row.data?.replace(' ', '') }))).toEqual([
      ['1', 2 ** 53 - 1, '7', '0.30000000000000004', null, '{"a":1}', null],
      ['2', null, '007', null, 6, 'plain', null],
      ['x', 3, '8', null, null, undefined, null],
    ]);
  });

  test('widens booleans to the text true and false', async () => {
    const createRows = (values, firstId) => values.map((flag, index) => ({ id: firstId + index, flag }));
    await writeItems(createOutput('flags'), createRows([true, false, null], 0));
    await writeItems(createOutput('flags'), createRows(['1', true], 3));
    expect((await readRows('flags')).map(({ flag }) => flag)).toEqual(['true', 'false', null, '1', 'true']);
  });

  test('names the duplicate rows that keep a column from becoming the key', async () => {
    await writeItems(createOutput('repeated'), [{ sku: 'a' }, { sku: 'a' }]);
    await expect(writeItems(createOutput('repeated', { key: 'sku' }), [{ sku: 'b' }])).rejects.toThrow(
      /already has rows with the same sku/,
    );
  });

  test('upserts by a key of several columns, exactly, and keeps rows whose key is null', async () => {
    const skus = ['a', 'A', 'a ', 'á', null, null, 'a'];
    await writeItems(
      createOutput('keyed', { key: ['shop', 'sku'] }),
      skus.map((sku, id) => ({ id, shop: 'x', sku })),
    );
    expect((await readRows('keyed')).map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test('keeps scraped keys and values as data', async () => {
    const keys = [
      'a"b',
      'a`b',
      "it's",
      'why?',
      '$1',
      'Name',
      'name',
      '',
      'x; DROP TABLE hostile',
      '__proto__',
      'constructor',
    ];
    keys.push('xmin', 'end ', '🧶', `${'é'.repeat(40)}1`, `${'é'.repeat(40)}2`);
    const createValue = (index) => `'); DROP TABLE hostile; -- \\ ? $1 🧶 ${index}`;
    const item = Object.fromEntries(keys.map((key, index) => [key, createValue(index)]));
    await writeItems(createOutput('hostile'), [{ id: 1, ...item }]);
    await writeItems(createOutput('hostile'), [
      { id: 2, ...Object.fromEntries(Object.entries(item).reverse()) },
      { id: 3, name: 'a\0b\ud800' },
    ]);
    // mysql2 refuses to return a column called __proto__.
    await database.query('ALTER TABLE hostile RENAME COLUMN "__proto__" TO proto');
    const rows = (await readRows('hostile')).map((row) => Object.values(row).slice(1));
    expect(rows.slice(0, 2)).toEqual([
      keys.map((_, index) => createValue(index)),
      keys.map((_, index) => createValue(index)),
    ]);
    expect(rows[2].filter(Boolean)).toEqual([name === 'PostgreSQL' ? 'a\ufffdb\ufffd' : 'a\0b\ufffd']);
  });

  test('writes large and numerous items', async () => {
    await writeItems(
      createOutput('large'),
      createItems(600, (id) => ({ id, body: 'é'.repeat(id < 30 ? 400_000 : 1) })),
    );
    expect(await database.query('SELECT id FROM large')).toHaveLength(600);
    expect((await database.query('SELECT body FROM large WHERE id = 3'))[0].body).toHaveLength(400_000);
  });

  test('a table that does not fit stops the crawl, is not altered, and loses nothing', async () => {
    await database.query('CREATE TABLE mine ("Name" VARCHAR(20), price INTEGER)');
    const store = createTempDirectory();
    const output = createOutput('mine');
    await expect(writeItems(output, [{ name: 'Silk', price: 2.5 }], { store })).rejects.toThrow(
      /the column "price" of the table mine is int.*, but an item has a value of the type number/i,
    );
    await database.query('ALTER TABLE mine DROP COLUMN price');
    await using crawl = await openCrawl({ store });
    await crawl.export(output);
    expect(await readRows('mine')).toEqual([{ Name: 'Silk', price: 2.5 }]);
  });

  test('a key that the items lack is named', async () => {
    await expect(writeItems(createOutput('typo', { key: 'SKUs' }), [{ sku: 1 }])).rejects.toThrow(
      /`key` is "SKUs", but .* "sku"/,
    );
  });

  test('overwrite replaces the rows of earlier crawls', async () => {
    await writeItems(createOutput('replaced'), [{ id: -1 }]);
    await writeItems(
      createOutput('replaced', { overwrite: true }),
      createItems(300, (id) => ({ id })),
    );
    expect(await readRows('replaced')).toEqual(createItems(300, (id) => ({ id })));
  });

  test('a key that merges different items of one run is a problem, and one that updates them a warning', async () => {
    const readHealth = async (table, createItem) =>
      (await writeItems(createOutput(table, { key: 'sku' }), createItems(12, createItem))).health;
    const issues = [{ code: 'DUPLICATE_KEYS', message: expect.stringMatching(/8 of 12 items .* same sku, such as 0/) }];
    expect(await readHealth('merged', (id) => ({ sku: id % 4, id }))).toMatchObject({ problems: issues });
    const updated = await readHealth('updated', (id) => ({ sku: id % 4, name: `n${id % 4}`, id }));
    expect(updated).toMatchObject({ problems: [], warnings: issues });
    expect(await readHealth('equal', (id) => ({ sku: id % 4, name: 'a' }))).toMatchObject({
      problems: [],
      warnings: [],
    });
  });

  test('another key is refused with the earlier one, unless the rows are overwritten', async () => {
    const items = createItems(2, (id) => ({ id, name: 'same' }));
    await writeItems(createOutput('rekeyed', { key: 'name' }), items.slice(0, 1));
    for (const key of ['id', undefined])
      await expect(writeItems(createOutput('rekeyed', { key }), items)).rejects.toThrow(/has the key name, but .*-O/);
    await writeItems(createOutput('rekeyed', { key: 'id', overwrite: true }), items);
    expect(await readRows('rekeyed')).toEqual(items);
  });

  test('the command takes --table and --key, and neither stores nor logs the password', async () => {
    const site = await serveTreeSite(5);
    const { run, dir } = createWorkspace();
    const flags = ['-o', database.location, '--table', 'pages', '--key', 'url', '--store', 'state', '--debug'];
    const results = [
      await run('crawl', site.seed, ...flags),
      await run('crawl', site.seed, ...flags, '--mode', 'fresh'),
    ];
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
    expect((await readRows('pages')).map(({ url }) => url)).toEqual(site.urls);
    const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
    expect([...stored, ...results.map(({ stderr }) => stderr)].filter((text) => text.includes(PASSWORD))).toEqual([]);
  });

  if (name === 'SQLite') return;

  test('a wrong password stops the crawl before its first request, and is not shown', async () => {
    const site = await serveTreeSite(1);
    for (const password of ['wrong-one', 'wrong/one', '12#wrong']) {
      const { code, stderr } = await createWorkspace().run(
        'crawl',
        site.seed,
        '-o',
        database.location.replace(PASSWORD, password),
      );
      expect([code > 0, stderr.includes('wrong')], stderr).toEqual([true, false]);
      expect(stderr).toMatch(/password/);
    }
    expect(site.hits).toEqual([]);
  });
});
