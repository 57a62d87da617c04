import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open as openLmdb } from 'lmdb';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../../../test/support/serve.js';
import { open, task } from './stores.js';

const contents = (dir) => readdirSync(dir).map((file) => [file, readFileSync(join(dir, file), 'base64')]);

async function filledStore() {
  const location = join(createTempDirectory(), 'state.d');
  const store = await open({ location });
  for (let round = 0; round < 5; round++) {
    await store.applyChanges({ tasks: Array.from({ length: 500 }, (_, index) => task(`a${round}/${index}`)) });
  }
  await store.applyChanges({ items: [JSON.stringify('x'.repeat(100_000))] });
  await store.close();
  return location;
}

async function expectRefusal(address, message) {
  const before = contents(address.location);
  await expect(open(address)).rejects.toMatchObject({ code: 'STORE', message: expect.stringMatching(message) });
  expect(contents(address.location)).toEqual(before);
}

test('only the owner can read a store', async () => {
  const location = await filledStore();
  const modes = ['', ...readdirSync(location)].map((file) => [file, statSync(join(location, file)).mode & 0o777]);
  expect(Object.fromEntries(modes)).toEqual({
    '': 0o700,
    'spider.mdb': 0o600,
    'spider.mdb-lock': 0o600,
    'spinneret.json': 0o600,
  });
});

test('a poll that finds nothing writes nothing', async () => {
  const location = createTempDirectory();
  const store = await open({ location }, { hostConcurrency: 1 });
  await store.applyChanges({ tasks: [task('a1'), task('a2')] });
  await store.leaseTasks({ prefix: 'w.0.', limit: 9, isBusy: false });
  const before = readFileSync(join(location, 'spider.mdb'));
  await store.leaseTasks({ prefix: 'w.1.', limit: 9, isBusy: true });
  expect(readFileSync(join(location, 'spider.mdb')).equals(before)).toBe(true);
});

test('a call that fails changes nothing', async () => {
  const store = await open({ location: createTempDirectory() });
  const tasks = [task('a1'), task('a2', { details: { size: 1n } })];
  await expect(store.applyChanges({ tasks, items: ['1'] })).rejects.toMatchObject({ code: 'STORE' });
  expect(await store.applyChanges({ tasks: [task('a1')] })).toEqual({ tasks: ['added'], itemCount: 0, logLength: 0 });
});

test('refuses a directory that holds other things, and a file', async () => {
  const location = createTempDirectory();
  writeFileSync(join(location, 'notes.txt'), 'mine');
  await expectRefusal({ location }, /holds other files, such as notes.txt/);
  await expect(open({ location: join(location, 'notes.txt') })).rejects.toThrow(/cannot be opened.*not a directory/);
});

test.each([
  ['{"format":"spinneret-store","version":3}', /format version 3, newer/],
  ['{"format":"spinneret-store"}', /damaged/],
  ['{"form', /damaged/],
  ['null', /does not describe a store/],
])('refuses the format file %s', async (text, message) => {
  const location = await filledStore();
  writeFileSync(join(location, 'spinneret.json'), text);
  await expectRefusal({ location }, message);
});

const overwrite = (from, bytes) => (path, size) => {
  const data = readFileSync(path);
  bytes(size).copy(data, from(size));
  writeFileSync(path, data);
};

test.each([
  ['emptied', (path) => truncateSync(path, 0)],
  ['cut inside its header', (path) => truncateSync(path, 100)],
  ['cut in half', (path, size) => truncateSync(path, size / 2)],
  ['cut inside a large value', (path) => truncateSync(path, readFileSync(path).lastIndexOf('xxxx') - 8192)],
  ['replaced by garbage', overwrite(() => 0, randomBytes)],
  ['garbage after its header', overwrite(() => 32_768, randomBytes)],
  ['zeros in its second half', overwrite((size) => size / 2, Buffer.alloc)],
])('refuses a data file that is %s', async (_, damage) => {
  const location = await filledStore();
  const path = join(location, 'spider.mdb');
  damage(path, statSync(path).size);
  await expectRefusal({ location }, /is damaged: spider.mdb/);
});

test("refuses another program's LMDB file", async () => {
  const location = await filledStore();
  const path = join(location, 'other.mdb');
  const other = openLmdb({ path });
  await other.put('key', 'value');
  await other.close();
  const before = readFileSync(path);
  await expect(open({ location, name: 'other' })).rejects.toThrow(/another program wrote/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('mustExist creates nothing, and finds the only crawl or lists them', async () => {
  const location = createTempDirectory();
  await expect(open({ location: join(location, 'absent'), mustExist: true })).rejects.toThrow(/holds no crawl/);
  expect(readdirSync(location)).toEqual([]);
  await (await open({ location, name: '../News' })).applyChanges({ items: ['1'] });
  expect(await (await open({ location, mustExist: true })).readItems(0, 9)).toEqual(['1']);
  await expect(open({ location, name: 'shop', mustExist: true })).rejects.toThrow(
    'no crawl named "shop"; it has "../News"',
  );
  await open({ location, name: 'shop' });
  await expect(open({ location, mustExist: true })).rejects.toThrow('several crawls; it has "../News", "shop"');
});

test('a URL of another kind is not taken for a directory', async () => {
  await expect(open({ location: 'postgres://me:secret@localhost/db' })).rejects.toThrow(/not postgres:\/\/$/);
});
