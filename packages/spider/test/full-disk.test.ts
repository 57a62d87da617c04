import { hash } from 'node:crypto';
import { cpSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { hasLibreOffice, queryDuckDb, readSpreadsheet } from '../../../test/support/table-readers.js';
import { canMountVolume, mountVolume } from '../../../test/support/volume.js';
import { createWorkspace, parseJsonLines } from './command.js';
import { links, range, serve } from './crawling.js';

const PAGE_COUNT = 40;
const ITEMS_PER_PAGE = 10;
const EXPECTED_IDS = range(PAGE_COUNT * ITEMS_PER_PAGE);

/** Serves items that take about 420 KiB as JSON, and compress badly. Returns the arguments that crawl them. */
async function serveItems() {
  const createText = (id) => range(12, (part) => hash('sha512', `${id} ${part}`, 'base64url')).join('');
  const site = await serve(({ url }) => {
    const page = Number(url.slice(1)) || 0;
    const ids = range(ITEMS_PER_PAGE, (index) => page * ITEMS_PER_PAGE + index);
    const children = [1, 2, 3].map((step) => page * 3 + step).filter((child) => child < PAGE_COUNT);
    return links(...children) + ids.map((id) => `<p id=${id}>${createText(id)}</p>`).join('');
  });
  return ['crawl', `${site.url}/0`, '--each', 'p', '--field', 'id=@id', '--field', 'text=.'];
}

function readSqlite(path) {
  using database = new DatabaseSync(path);
  return database.prepare('SELECT id FROM items').all();
}

const READERS = {
  'items.jsonl': (path) => parseJsonLines(readFileSync(path, 'utf8')),
  'items.json': (path) => JSON.parse(readFileSync(path, 'utf8')),
  'items.csv.gz': (path) => parse(gunzipSync(readFileSync(path)), { columns: true, bom: true }),
  'items.sqlite': readSqlite,
  'items.parquet': (path) => queryDuckDb(`SELECT id FROM '${path}'`),
  'items.xlsx': readSpreadsheet,
  'corpus/': (path) =>
    globSync(`${path}**/*.md`).map((file) => ({ id: /^id: "(\d+)"/m.exec(readFileSync(file, 'utf8'))[1] })),
};

async function expectEachItemOnce(directory, output) {
  const rows = await READERS[output](join(directory, output));
  expect(rows.map(({ id }) => Number(id)).sort((a, b) => a - b)).toEqual(EXPECTED_IDS);
}

/** Crawls until a volume of `sizeKib` is full, and again after it has grown. `getFlags` receives its path. */
async function crawlOnVolume(sizeKib, getFlags) {
  const volume = await mountVolume(sizeKib);
  const { run, dir } = createWorkspace({}, { commandPrefix: volume.commandPrefix });
  const args = [...(await serveItems()), ...getFlags(volume.path, dir)];
  const failure = await run(...args);
  volume.resize(100_000);
  const resumed = await run(...args);
  expect([failure.code, resumed.code], failure.stderr + resumed.stderr).toEqual([1, 0]);
  cpSync(volume.externalPath, join(dir, 'volume'), { recursive: true });
  return { stderr: failure.stderr, directory: join(dir, 'volume') };
}

describe.runIf(canMountVolume('full disk tests'))(
  'a full disk is named, and loses nothing',
  { timeout: 120_000 },
  () => {
    test.each([
      ['items.jsonl', 200],
      ['items.json', 200],
      ['items.csv.gz', 200],
      ['items.sqlite', 20],
      ['items.sqlite', 300],
      // The smaller size fills with the spool, and the larger with the file itself.
      ['items.parquet', 200],
      ['items.parquet', 600],
      ...(hasLibreOffice() ? [['items.xlsx', 600]] : []),
      ['corpus/', 200],
    ])('%s on %i KiB', async (output, sizeKib) => {
      const getFlags = (volume, workspace) => ['--store', join(workspace, 'state'), '-o', join(volume, output)];
      const { stderr, directory } = await crawlOnVolume(sizeKib, getFlags);
      expect(stderr).toContain(`${output}: the disk is full`);
      await expectEachItemOnce(directory, output);
    });

    test.each([
      ['a new store', 4, []],
      ['the store', 400, []],
      ['the store of a pass', 800, ['--mode', 'changes', '--item-key', 'id', '--key', 'id']],
    ])('%s', async (_name, sizeKib, flags) => {
      const output = flags.length > 0 ? 'items.sqlite' : 'items.jsonl';
      const getFlags = (volume) => ['--store', join(volume, 'state'), '-o', join(volume, output), ...flags];
      const { stderr, directory } = await crawlOnVolume(sizeKib, getFlags);
      expect(stderr).toMatch(/^spinneret: .*: the disk is full/m);
      expect(stderr).not.toContain('Nothing matched');
      await expectEachItemOnce(directory, output);
    });
  },
);

test.runIf(needs('prlimit', 'file size limit test'))('a file size limit is named, and loses nothing', async () => {
  const { run, dir } = createWorkspace();
  const args = [...(await serveItems()), '--store', join(dir, 'state'), '-o', join(dir, 'items.jsonl')];
  const failure = await createWorkspace({}, { commandPrefix: ['prlimit', '--fsize=300000'] }).run(...args);
  expect(failure).toMatchObject({ code: 1, stderr: expect.stringMatching(/The store .* has reached the size limit/) });
  expect(await run(...args)).toMatchObject({ code: 0 });
  await expectEachItemOnce(dir, 'items.jsonl');
});
