import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createTempDirectory } from '../../../test/support/serve.js';
import { deliver } from './deliver.js';

async function written(format, items, options = {}, before = undefined) {
  const path = join(createTempDirectory(), `out.${format}`);
  if (before !== undefined) writeFileSync(path, before);
  await deliver({ path, ...options }, items, { batch: 1, durable: false });
  return readFileSync(path, 'utf8');
}
const appended = (format, before, items = [{ a: 3, b: 4 }]) => written(format, items, { append: true }, before);

describe('CSV', () => {
  const csv = (items, options) => written('csv', items, { bom: false, ...options });

  test('has one BOM, cells by key, and late columns on the right', async () => {
    const items = [
      { a: 1, b: 'x,"y"' },
      { b: 'l1\nl2\r', a: 2 },
      { a: 3, c: '中' },
    ];
    expect(await written('csv', items)).toBe('\uFEFFa,b,c\n1,"x,""y""",\n2,"l1\nl2\r",\n3,,中\n');
  });

  test('keeps formulas as text, in the header too, and numbers as numbers', async () => {
    const item = { '=h': '=1+1', b: '@x', c: '+1', d: '-1+A1', e: ' =2', f: -5, g: '-1,234.5', h: 'a=b' };
    expect(await csv([item])).toBe(`'=h,b,c,d,e,f,g,h\n'=1+1,'@x,'+1,'-1+A1,' =2,-5,"-1,234.5",a=b\n`);
  });

  test('writes other values as JSON, and scalars in a value column', async () => {
    expect(await csv([{ a: true, b: false, c: null, d: { e: [1] } }])).toBe('a,b,c,d\ntrue,false,,"{""e"":[1]}"\n');
    expect(await csv(['x', 5, [1], ''])).toBe('value\nx\n5\n[1]\n""\n');
    expect(await csv([{}, { a: 1, b: 2 }])).toBe('a,b\n,\n1,2\n');
  });

  test('starts with the given columns, even without items', async () => {
    expect(await csv([{ a: 1, c: 3 }], { columns: ['b', 'a'] })).toBe('b,a,c\n,1,3\n');
    expect(await csv([], { columns: ['b', 'a'] })).toBe('b,a\n');
  });

  test('is not rewritten for each late column', async () => {
    const items = Array.from({ length: 600 }, (_, i) => ({ text: 'x'.repeat(500), [`k${Math.floor(i / 6)}`]: i }));
    const store = {};
    const rewrites = new Set();
    const path = join(createTempDirectory(), 'out.csv');
    await deliver(path, items, {
      store,
      batch: 6,
      durable: false,
      onStep: () => rewrites.add(store.saved?.state.next?.crc),
    });
    expect(rewrites.size).toBeLessThan(30);
    expect(parse(readFileSync(path), { columns: true, bom: true })[599]).toMatchObject({ k0: '', k99: '599' });
  });

  test('gives any text back to a CSV reader', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a,"\n\r ;中') }).map((rest) => `x${rest}`);
    const items = fc.array(fc.dictionary(text, text, { minKeys: 1, maxKeys: 3 }), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(items, async (log) => {
        const rows = parse(await csv(log), { columns: true });
        expect(rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, cell]) => cell)))).toEqual(log);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('XML', () => {
  test('nests values, and names in an attribute the keys that cannot be tags', async () => {
    const text = await written('xml', [{ 名: 'a<&]]>\0', 'my "key"': [1, { b: null }] }, 5]);
    expect(text.split('\n')).toEqual([
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<items>',
      '<item><名>a&lt;&amp;]]&gt;\uFFFD</名><field name="my &quot;key&quot;"><value>1</value><value><b></b></value></field></item>',
      '<item>5</item>',
      '</items>',
      '',
    ]);
  });

  test.runIf(needs('python3', 'XML well-formedness test'))(
    'is well-formed whatever the keys and characters',
    async () => {
      const units = Array.from({ length: 0x10000 }, (_, code) => ({
        [String.fromCharCode(code)]: String.fromCharCode(code),
      }));
      const items = [...units, ...(await fc.sample(fc.jsonValue({ stringUnit: 'binary' }), { seed: 1, numRuns: 500 }))];
      const path = join(createTempDirectory(), 'out.xml');
      await deliver(path, items, { batch: 10_000 });
      const count = 'import sys, xml.etree.ElementTree as t; print(len(t.parse(sys.argv[1]).getroot()))';
      expect(Number(execFileSync('python3', ['-c', count, path]))).toBe(items.length);
    },
  );
});

test('JSON is an array and JSONL a line for each item', async () => {
  expect(await written('json', [])).toBe('[]\n');
  expect(await written('json', [{ a: 1 }, 'b'])).toBe('[\n{"a":1},\n"b"\n]\n');
  expect(await written('jsonl', [{ a: 1 }, 'b'])).toBe('{"a":1}\n"b"\n');
});

describe('append', () => {
  test.each([
    ['jsonl', '{"a":1}', '{"a":1}\n{"a":3,"b":4}\n'],
    ['jsonl', '{"a":1}\r\n\r\n', '{"a":1}\r\n{"a":3,"b":4}\n'],
    ['jsonl', ' \n', '{"a":3,"b":4}\n'],
    ['json', '\uFEFF[ ]', '\uFEFF[\n{"a":3,"b":4}\n]\n'],
    ['json', '[\n  [],\n  "中"\n]\n', '[\n  [],\n  "中",\n{"a":3,"b":4}\n]\n'],
    ['xml', '<rows><r/></rows >\r\n<!-- c -->', '<rows><r/><item><a>3</a><b>4</b></item>\n</rows >\r\n<!-- c -->'],
    ['xml', '<!-- <x> --><rows a="1" />', '<!-- <x> --><rows a="1" >\n<item><a>3</a><b>4</b></item>\n</rows>'],
    ['csv', '\uFEFFb,a\n2,1', '\uFEFFb,a\n2,1\n4,3\n'],
    ['csv', 'b;a\r\n2,5;1\r\n\r\n', 'b;a\r\n2,5;1\r\n4;3\r\n'],
    ['csv', '"b"\t"a"\r', '"b"\t"a"\r4\t3\r'],
    ['csv', 'b , a\n', 'b , a\n4,3\n'],
    ['json', '[1,]', '[1,\n{"a":3,"b":4}\n]\n'],
    ['csv', 'sep=;\r\nc;a\r\n"x\ny";5" disk', 'sep=;\r\nc;a;b\r\n"x\ny";"5"" disk";\r\n;3;4\r\n'],
  ])('to %s saved as %j', async (format, before, after) => {
    expect(await appended(format, before)).toBe(after);
    if (before.trim()) expect(await appended(format, before, [])).toBe(before);
  });

  test('finds a column whose name was escaped', async () => {
    expect(await appended('csv', "'=h,a\n1,2\n", [{ '=h': 3 }])).toBe("'=h,a\n1,2\n3,\n");
  });

  test.each([
    ['json', '[1, 2', /not a complete JSON array/],
    ['json', '{"a":[]}', /not a complete JSON array/],
    ['jsonl', '[\n1\n]\n', /one JSON document/],
    ['xml', '<items><item></item>', /not a complete XML document/],
    ['xml', '<?xml version="1.0" encoding="gbk"?><a/>', /encoding gbk/],
    ['csv', 'Prices\na,b\n1,2\n', /first row is not a header/],
    ['csv', 'Prices,\na,b\n1,2\n', /first row is not a header/],
    ['csv', 'Page,Details,\nurl,status,title\n', /first row is not a header/],
    ['csv', 'http://a.test/,200\n', /first row is not a header/],
    ['csv', 'a,b\n1,"2', /Quote Not Closed/],
    ['csv', Buffer.from('a,b\né,2\n', 'latin1'), /not UTF-8/],
    ['csv', Buffer.from('a,b\n', 'utf16le'), /not UTF-8/],
  ])('refuses %s saved as %j, and leaves it alone', async (format, before, message) => {
    const path = join(createTempDirectory(), `out.${format}`);
    writeFileSync(path, before);
    await expect(deliver({ path, append: true }, [1])).rejects.toThrow(message);
    expect(readFileSync(path)).toEqual(Buffer.from(before));
  });
});
