import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createSpider } from '@spinneret/spider';
import { describe, expect, test } from 'vitest';
import { hasLibreOffice, queryDuckDb, readSpreadsheet } from '../../../test/support/table-readers.js';
import { createTempDirectory, serve } from './crawling.js';
import { createItems, writeItems } from './table-outputs.js';

const createPath = (name) => join(createTempDirectory(), name);

test('Parquet has typed columns, whenever a key or a wider value first appears', async () => {
  const path = createPath('items.parquet');
  const items = createItems(3000, (id) => ({ id, price: id, code: id, isNew: id % 2 === 0, tags: [id], empty: null }));
  await writeItems(path, [...items, { id: 3000, price: 2.5, code: '007', constructor: 'line\u2028break' }]);
  const columns = await queryDuckDb(`DESCRIBE SELECT * FROM '${path}'`);
  expect(columns.map((column) => `${column.column_name} ${column.column_type}`).join()).toBe(
    'id BIGINT,price DOUBLE,code VARCHAR,isNew BOOLEAN,tags JSON,empty VARCHAR,constructor VARCHAR',
  );
  expect((await queryDuckDb(`SELECT * FROM '${path}' WHERE id >= 2999`)).map(Object.values)).toEqual([
    [2999n, 2999, '2999', false, '[2999]', null, null],
    [3000n, 2.5, '007', null, null, null, 'line\u2028break'],
  ]);
  expect(readdirSync(dirname(path))).toEqual(['items.parquet']);
});

test('a second run of a spider in memory keeps the items of the first', async () => {
  const path = createPath('items.parquet');
  const site = await serve({ '/1': 'one', '/2': 'two' });
  const spider = createSpider({ output: path, log: 'silent' }).onResp((ctx) => ctx.addItem({ text: ctx.resp.text() }));
  await spider.seedTask(`${site.url}/1`).wait();
  await spider.seedTask(`${site.url}/2`).wait();
  expect(await queryDuckDb(`SELECT * FROM '${path}'`)).toEqual([{ text: 'one' }, { text: 'two' }]);
});

test('a file with content is replaced only with overwrite, and never once it has been edited', async () => {
  const [path, store] = [createPath('items.parquet'), createTempDirectory()];
  writeFileSync(path, 'yesterday');
  await expect(writeItems(path, [{ id: 1 }])).rejects.toThrow(/already has content/);
  await writeItems({ path, overwrite: true }, [{ id: 1 }], { store });
  expect(await queryDuckDb(`SELECT * FROM '${path}'`)).toEqual([{ id: 1n }]);
  writeFileSync(path, 'edited');
  // Each call crawls another site, which a store takes only with `acceptChanges`.
  await expect(writeItems({ path, overwrite: true }, [{ id: 2 }], { store, acceptChanges: true })).rejects.toThrow(
    /has changed since/,
  );
  expect(readFileSync(path, 'utf8')).toBe('edited');
});

describe.runIf(hasLibreOffice())('xlsx', { timeout: 120_000 }, () => {
  test('LibreOffice reads numbers as numbers, formulas as text, and the whole of a long text', async () => {
    const path = createPath('items.xlsx');
    const body = `${'a'.repeat(32_765)}${'🧶'.repeat(10)}`;
    await writeItems(path, [
      { '=1+1': '=2+2', price: 2.5, code: '007', id: 2 ** 53 - 1, isNew: true, tags: ['<a>'] },
      { '=1+1': '@SUM(A1) _x0041_', body },
    ]);
    const [first, second] = await readSpreadsheet(path);
    expect(first).toMatchObject({
      '=1+1': '=2+2',
      price: ['2.5'],
      code: '007',
      id: '9007199254740991',
      tags: '["<a>"]',
    });
    expect([second['=1+1'], second.price, second.body + second['body (2)']]).toEqual(['@SUM(A1) _x0041_', null, body]);
  });
});
