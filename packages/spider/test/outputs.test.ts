import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createTempDirectory } from '../../../test/support/serve.js';
import { createSinks } from '../dist/sinks/registry.js';
import { deliver, readOutput as read } from './deliver.js';

const log = Array.from({ length: 8 }, (_, n) => ({ n, [`k${n >> 1}`]: '中\n"' }));
const failure = (message) => expect.objectContaining({ code: 'OUTPUT', message: expect.stringMatching(message) });

/** A script that delivers `count` items to an output, and prints the error's codes and message if that fails. */
const script = (option, count) => `
  import { createSinks } from '${new URL('../dist/sinks/registry.js', import.meta.url)}';
  const [output] = createSinks(${JSON.stringify(option)});
  await output.open({ saveCheckpoint: async () => {} });
  try {
    for (let n = 1; n <= ${count}; n++) await output.writeBatch(['{"n":' + n + '}'], n).then(() => output.flush());
  } catch (error) {
    console.error(error.code, error.cause.code, error.message);
  }
  await output.close();`;

describe.each(['jsonl', 'csv', 'json', 'xml', 'csv.zst', 'json.gz'])('a .%s file', (format) => {
  const newPath = () => join(createTempDirectory(), `out.${format}`);

  test.each([{}, { append: true }, { overwrite: true }])(
    'with %j is the same after a kill at any step',
    async (mode) => {
      const dir = createTempDirectory();
      const path = join(dir, `out.${format}`);
      if (mode.append || mode.overwrite) await deliver(path, [{ old: 1 }]);
      const store = {};
      const moments = new Set();
      const onStep = () => {
        const files = fs.readdirSync(dir).map((name) => [name, fs.readFileSync(join(dir, name), 'latin1')]);
        moments.add(JSON.stringify({ saved: store.saved, files }));
      };
      await deliver({ path, ...mode }, log, { store, onStep });
      const whole = read(path);

      expect(moments.size).toBeGreaterThan(10);
      for (const moment of moments) {
        const { saved, files } = JSON.parse(moment);
        const killed = createTempDirectory();
        for (const [name, content] of files) fs.writeFileSync(join(killed, name), content, 'latin1');
        const resumed = join(killed, `out.${format}`);
        // The kill falls inside the write that the next checkpoint would confirm.
        const isWritten =
          saved?.state.pendingPosition > saved?.position && fs.statSync(resumed).size > saved.state.offset;
        if (isWritten) fs.truncateSync(resumed, Math.ceil((saved.state.offset + fs.statSync(resumed).size) / 2));
        await deliver({ path: resumed, ...mode }, log, { store: { saved }, batch: 3 });
        expect(read(resumed)).toBe(whole);
        expect(fs.readdirSync(killed)).toHaveLength(1);
      }
    },
  );

  test('is left alone by a finished crawl, takes more items later, and is written again if deleted', async () => {
    const [path, atOnce] = [newPath(), newPath()];
    await deliver(atOnce, log);
    const store = await deliver({ path, overwrite: true }, log.slice(0, 3));
    const { mtimeMs } = fs.statSync(path);
    await deliver({ path, overwrite: true }, log.slice(0, 3), { store });
    expect(fs.statSync(path).mtimeMs).toBe(mtimeMs);
    await deliver({ path, overwrite: true }, log, { store });
    expect(read(path)).toBe(read(atOnce));
    fs.rmSync(path);
    await deliver(path, log, { store });
    expect(read(path)).toBe(read(atOnce));
  });

  test.each([
    ['edited', (old) => `${old.slice(0, 12)}#${old.slice(13)}`],
    ['added to', (old) => `${old}mine\n`],
    ['cut short', (old) => old.slice(0, -1)],
  ])('is refused once someone has %s it', async (_, change) => {
    const path = newPath();
    const store = await deliver(path, log.slice(0, 3));
    const changed = change(fs.readFileSync(path, 'latin1'));
    fs.writeFileSync(path, changed, 'latin1');
    await expect(deliver(path, log, { store })).rejects.toEqual(failure(/has been changed/));
    expect(fs.readFileSync(path, 'latin1')).toBe(changed);
  });

  test('is refused by a new crawl if it has items, and only then', async () => {
    const path = join(createTempDirectory(), 'new', 'directory', `out.${format}`);
    await deliver(path, []);
    await deliver(path, log);
    const before = read(path);
    await expect(deliver(path, log)).rejects.toEqual(failure(/already has content.*append.*overwrite/));
    expect(read(path)).toBe(before);
  });
});

test('a file that is deleted while it is written stops the crawl', async () => {
  const path = join(createTempDirectory(), 'out.jsonl');
  const store = {};
  const onStep = () => store.saved?.position === 2 && fs.rmSync(path, { force: true });
  await expect(deliver(path, log, { store, onStep })).rejects.toEqual(failure(/deleted while/));
});

test('a late column keeps the file’s permissions and the link to it', async () => {
  const dir = createTempDirectory();
  fs.writeFileSync(join(dir, 'real.csv'), '', { mode: 0o640 });
  fs.symlinkSync('real.csv', join(dir, 'link.csv'));
  await deliver(join(dir, 'link.csv'), log);
  expect(fs.statSync(join(dir, 'real.csv')).mode & 0o777).toBe(0o640);
  expect(read(join(dir, 'real.csv'))).toContain('k3');
});

test('a path that cannot be a file is refused', async () => {
  const dir = createTempDirectory();
  fs.writeFileSync(join(dir, 'file'), '');
  await expect(deliver(join(dir, 'file', 'a', 'out.csv'), log)).rejects.toEqual(failure(/file is not a directory/));
  await expect(deliver({ path: dir, format: 'csv' }, log)).rejects.toEqual(failure(/it is a directory/));
});

test.runIf(needs('/dev/full', 'full disk test'))('a full disk is a clear error', async () => {
  await expect(deliver({ path: '/dev/full', format: 'jsonl' }, log)).rejects.toEqual(failure(/the disk is full/));
});

test.runIf(needs('prlimit', 'file size limit test'))('a write that fails halfway leaves a whole document', () => {
  const path = join(createTempDirectory(), 'out.json');
  const { stderr } = spawnSync('prlimit', ['--fsize=200', process.execPath, '--input-type=module'], {
    input: script(path, 99),
  });
  expect(String(stderr)).toMatch(/^OUTPUT EFBIG Cannot write to .*out\.json/);
  expect(JSON.parse(read(path)).at(-1)).toEqual({ n: 20 });
});

describe('standard output', () => {
  const run = (option, count) => spawn(process.execPath, ['--input-type=module', '-e', script(option, count)]);

  test('takes JSONL, or the format it is given', async () => {
    expect(await text(run('-', 2).stdout)).toBe('{"n":1}\n{"n":2}\n');
    expect(await text(run({ path: '-', format: 'csv' }, 2).stdout)).toBe('n\n1\n2\n');
  });

  test('reports a closed pipe without an uncaught exception', async () => {
    const child = run('-', 1e9);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect(stderr).toMatch(/^OUTPUT EPIPE Cannot write to standard output/);
    expect(code).toBe(0);
  });
});

test('a sink that fails is closed, and gets its unflushed items again under the same ids', async () => {
  const calls = [];
  let broken = true;
  const sink = {
    name: 'db',
    async write(item, id) {
      if (broken && item.n === 3) throw new Error('connection lost');
      calls.push(id);
    },
    flush: () => calls.push('flush'),
    close: () => calls.push('close'),
  };
  const store = {};
  await expect(deliver(sink, log, { store })).rejects.toEqual(failure(/sink db: connection lost/));
  broken = false;
  await deliver(sink, log.slice(0, 4), { store });
  expect(calls.join(' ')).toBe('c-1 c-2 flush c-3 close c-3 c-4 flush close');
});

test.each([
  ['out.txt', /no known format/],
  [['out.csv', './a/../out.csv'], /listed twice/],
  [{ path: 'out.csv', append: true, overwrite: true }, /both/],
  [{ path: 'out.csv', apend: true }, /unknown option "apend"/],
  [{ path: 'out.csv', columns: 'a,b' }, /list of distinct names/],
  [{ file: 'out.csv' }, /An output is a path/],
])('the option %j is refused', (option, message) => {
  expect(() => createSinks(option)).toThrow(
    expect.objectContaining({ code: 'INVALID_USE', message: expect.stringMatching(message) }),
  );
});
