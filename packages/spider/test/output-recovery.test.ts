import * as fs from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, range } from './crawling.js';
import { deliver, readOutput } from './deliver.js';

const log = range(6, (index) => ({ id: `item${index}`, [`key${index >> 1}`]: 'a\nb' }));
const itemIds = log.map(({ id }) => id);
const findIds = (path) => readOutput(path).match(/(?:item|foreign)\d/g) ?? [];

/** Delivers `log`, and returns the checkpoint and the directory's files on either side of each save. */
async function recordSnapshots(name, session = {}) {
  const directory = createTempDirectory();
  const store = {};
  const snapshots = [];
  const onStep = () => {
    const files = fs.readdirSync(directory).map((file) => [file, fs.readFileSync(join(directory, file))]);
    if (store.saved) snapshots.push({ saved: store.saved, files });
  };
  await deliver(join(directory, name), log, { store, onStep, session });
  return snapshots;
}

function restoreFiles(files, name) {
  const directory = createTempDirectory();
  for (const [file, content] of files) fs.writeFileSync(join(directory, file), content);
  return join(directory, name);
}

const isInterrupted = ({ saved }) => !saved.state.isClean && !saved.state.isReplacing;

describe('content appended between a kill and the resume', () => {
  test.each([
    ['out.jsonl', '{"id":"foreign1"}\n{"id":"foreign2"}\n'],
    ['out.jsonl', '{"id":"foreign1"}\r\nforeign2'],
    ['out.csv', 'foreign1\n,,,,,,,foreign2\n'],
    ['out.tsv', 'foreign1\tforeign2'],
    ['out.jsonl.gz', gzipSync('{"id":"foreign1"}\n{"id":"foreign2"}\n')],
  ])('to %s is kept, with each item once (%#)', async (name, foreign) => {
    const snapshots = (await recordSnapshots(name)).filter(isInterrupted).filter(({ saved }) => saved.position > 0);
    expect(snapshots.length).toBeGreaterThan(5);
    for (const { saved, files } of snapshots) {
      const path = restoreFiles(files, name);
      fs.appendFileSync(path, foreign);
      await deliver(path, log, { store: { saved } });
      expect(findIds(path).sort()).toEqual(['foreign1', 'foreign2', ...itemIds]);
    }
  });

  test.each(['out.json', 'out.xml'])('after the end of %s is refused and left in place', async (name) => {
    for (const { saved, files } of (await recordSnapshots(name)).filter(isInterrupted)) {
      const path = restoreFiles(files, name);
      fs.appendFileSync(path, 'foreign1\n');
      const before = readOutput(path);
      await expect(deliver(path, log, { store: { saved } })).rejects.toThrow(/has been changed/);
      expect(readOutput(path)).toBe(before);
    }
  });

  test('after a partial write is refused and left in place', async () => {
    const snapshots = await recordSnapshots('out.jsonl');
    const { saved, files } = snapshots.findLast(({ saved }) => saved.state.pendingPosition > saved.position);
    const path = restoreFiles(files, 'out.jsonl');
    fs.truncateSync(path, fs.statSync(path).size - 5);
    fs.appendFileSync(path, 'foreign1\n');
    await expect(deliver(path, log, { store: { saved } })).rejects.toThrow(/follows a partial write/);
    expect(findIds(path)).toContain('foreign1');
  });

  test('is cut if it is an unterminated fragment of a JSON line', async () => {
    const { saved, files } = (await recordSnapshots('out.jsonl')).findLast(isInterrupted);
    const path = restoreFiles(files, 'out.jsonl');
    fs.appendFileSync(path, '{"id":"foreign1');
    await deliver(path, log, { store: { saved } });
    expect(findIds(path)).toEqual(itemIds);
  });
});

test.each(['out.jsonl', 'out.csv', 'out.json', 'out.csv.gz'])(
  '%s follows a store that returns to any earlier checkpoint',
  async (name) => {
    const session = { mayLoseWrites: true };
    const snapshots = await recordSnapshots(name, session);
    for (const { saved } of snapshots.filter((_, index) => index % 2 === 0)) {
      const path = restoreFiles(snapshots.at(-1).files, name);
      // The pages that are fetched again commit in another order.
      const keptCount = saved.state.pendingPosition;
      const newLog = [...log.slice(0, keptCount), ...log.slice(keptCount).toReversed()];
      await deliver(path, newLog, { store: { saved }, session });
      expect(findIds(path)).toEqual(newLog.map(({ id }) => id));
    }
  },
);

describe('a compressed file', () => {
  test.each(['out.jsonl.gz', 'out.csv.zst', 'out.json.zst', 'out.xml.gz'])('%s is valid when empty', async (name) => {
    const [path, plainPath] = [name, name.replace(/\.\w+$/, '')].map((file) => join(createTempDirectory(), file));
    for (const items of [[], log, log]) {
      for (const each of [path, plainPath]) await deliver({ path: each, append: true }, items);
      expect(readOutput(path)).toBe(readOutput(plainPath));
    }
  });

  test('ends as small as one compressed at once', async () => {
    const path = join(createTempDirectory(), 'out.jsonl.gz');
    const items = range(200, (index) => ({ url: `https://example.org/products/${index}` }));
    await deliver(path, items, { batch: 1, durable: false });
    expect(fs.statSync(path).size).toBeLessThan(gzipSync(readOutput(path)).length * 1.1);
  });

  test.each([
    ['out.csv.gz', gzipSync('ID\r\nold'), 'ID\r\nold\r\nnew\r\n'],
    ['out.jsonl.gz', gzipSync('1\n'), '1\n{"id":"new"}\n'],
  ])('%s from another program is appended to', async (name, content, expected) => {
    const path = restoreFiles([[name, content]], name);
    await deliver({ path, append: true }, [{ id: 'new' }]);
    expect(readOutput(path)).toBe(expected);
  });

  test.each([
    ['out.json.gz', gzipSync('[1]'), /Decompress it first/],
    ['out.jsonl.gz', gzipSync('1\n2\n').subarray(0, -4), /unexpected end of file/],
    ['out.jsonl.zst', Buffer.from('1\n2\n3\n'), /cannot be appended/],
  ])('%s that cannot be appended to is refused', async (name, content, message) => {
    const path = restoreFiles([[name, content]], name);
    await expect(deliver({ path, append: true }, [1])).rejects.toThrow(message);
    expect(fs.readFileSync(path)).toEqual(content);
  });
});

test.each([
  ['URL,Status,Title\n', { url: 'u', status: 200, title: 't' }, 'URL,Status,Title\nu,200,t\n'],
  ['Unit Price;in-stock\n', { in_stock: true, unitPrice: 4 }, 'Unit Price;in-stock\n4;true\n'],
  ['URL\n', { url: 'lower', URL: 'upper' }, 'URL,url\nupper,lower\n'],
  ['A B\n', { ab: 1, a_b: 2 }, 'A B,a_b\n1,2\n'],
])('the CSV header %j matches keys in another case', async (header, item, expected) => {
  const path = restoreFiles([['out.csv', header]], 'out.csv');
  await deliver({ path, append: true }, [item]);
  expect(readOutput(path)).toBe(expected);
});

test('TSV quotes a cell that has a tab or a line break, and keeps formulas as text', async () => {
  const path = join(createTempDirectory(), 'out.tsv');
  await deliver(path, [{ a: 'x,y', b: 'l1\nl2', c: 't\tt', d: '=1' }]);
  expect(readOutput(path)).toBe('a\tb\tc\td\nx,y\t"l1\nl2"\t"t\tt"\t\'=1\n');
});
