import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createWorkspace, serveTreeSite } from './command.js';
import { createTempDirectory } from './crawling.js';
import { deliver } from './deliver.js';

const createPage = (path, markdown = `Text of ${path}`) => ({ url: `http://a.test${path}`, markdown });
const listFiles = (directory) => fs.globSync('**/*.md', { cwd: directory }).sort();

function readPage(directory, path) {
  const [, frontMatter, markdown] = /^---\n(.*?)\n---\n\n(.*)\n$/s.exec(fs.readFileSync(join(directory, path), 'utf8'));
  return { ...parse(frontMatter, { version: '1.1' }), markdown };
}

const readPages = (directory) => listFiles(directory).map((path) => readPage(directory, path));

test('front matter gives any text back as text', async () => {
  const directory = createTempDirectory();
  const page = { ...createPage('/'), title: 'a: b\n---\n# "c"', flag: 'no', date: '2026-01-02', tags: ['!x', 1] };
  await deliver(`${directory}/`, [page]);
  expect(readPage(directory, 'a.test/index.md')).toEqual(page);
});

test('every item gets its own portable path inside the directory', async () => {
  const root = createTempDirectory();
  const paths = ['/a', '/a.html', '/A', '/a/', '/a.md/b', '/a?x=1', '/a?x=2', '/a', '/..%2F..%2Fup', '/%2e%2e%5Cb/-rf'];
  paths.push('/.env', '/con', '/%00/%FF', `/${'𠀀'.repeat(300)}`, '/d'.repeat(500));
  await deliver(
    `${root}/corpus/`,
    paths.map((path, index) => createPage(path, `Page ${index}`)),
  );
  const files = listFiles(root);
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(paths.length);
  for (const file of files) expect(file).toMatch(/^corpus\/a\.test(\/[\p{L}\d_][\p{L}\d_.-]*)+\.md$/u);
  expect(files).toEqual(
    expect.arrayContaining(['a.md', 'a/index.md', 'a-x-1.md', 'con_.md'].map((name) => `corpus/a.test/${name}`)),
  );
});

test('links to pages of the corpus become relative, and other links and code stay', async () => {
  const directory = createTempDirectory();
  const unchanged = '[c](http://a.test/absent) `[d](http://a.test/)`\n\n```\n[e](http://a.test/)\n```\n';
  const markdown = `${unchanged}[a](http://a.test/#top "T") [b](http://a.test/wiki/B_\\(x\\)) [f](http://a.test/docs) <http://a.test/>`;
  await deliver(`${directory}/`, [createPage('/docs/', markdown), createPage('/'), createPage('/wiki/B_(x)')]);
  expect(readPage(directory, 'a.test/docs/index.md').markdown).toBe(
    `${unchanged}[a](../index.md#top "T") [b](../wiki/B_-x.md) [f](index.md) [http://a.test/](../index.md)`,
  );
});

test('is the same after a resume from any checkpoint', async () => {
  const directory = createTempDirectory();
  const log = ['/a', '/b', '/a', '/a.html', '/a'].map((path, index) => createPage(path, `Page ${index}`));
  const store = {};
  const checkpoints = new Set();
  await deliver(`${directory}/`, log, { store, onStep: () => checkpoints.add(store.saved) });
  const expected = readPages(directory);
  expect(expected).toHaveLength(log.length);
  for (const saved of [...checkpoints].filter(Boolean)) {
    await deliver(`${directory}/`, log, { store: { saved } });
    expect(readPages(directory)).toEqual(expected);
  }
  fs.rmSync(directory, { recursive: true });
  await deliver(`${directory}/`, log, { store });
  expect(readPages(directory)).toEqual(expected);
});

test.each([
  ['append', ['new', 'old', 'new']],
  ['overwrite', ['new', 'new']],
])('%s replaces the pages of an earlier crawl, and never another file', async (mode, expected) => {
  const directory = createTempDirectory();
  await deliver(`${directory}/`, [createPage('/a', 'old'), createPage('/b', 'old')]);
  fs.writeFileSync(join(directory, 'a.test/c.md'), '---\nmine: true\n---\n\nmine\n');
  const log = [createPage('/a', 'new'), createPage('/c', 'new')];
  await expect(deliver(`${directory}/`, log)).rejects.toThrow(/already has content/);
  await deliver({ path: `${directory}/`, [mode]: true }, log, { session: { crawlId: 'next' } });
  expect(readPages(directory).map(({ markdown }) => markdown)).toEqual([...expected, 'mine']);
});

test.each([
  [{ markdown: 'x' }, /no http\(s\) `url`/],
  [{ url: 'http://a.test/' }, /no `markdown`/],
])('the item %j is refused', async (item, message) => {
  await expect(deliver(`${createTempDirectory()}/`, [item])).rejects.toThrow(message);
});

test('the command writes linked Markdown, across runs and a renamed directory', async () => {
  const site = await serveTreeSite(5);
  const { run, dir } = createWorkspace();
  await run('crawl', site.seed, '--store', 'state', '-o', 'first/', '--limit', '2');
  fs.renameSync(join(dir, 'first'), join(dir, 'corpus'));
  expect(await run('crawl', site.seed, '--store', 'state', '-o', 'corpus/')).toMatchObject({ code: 0 });
  const pages = readPages(join(dir, 'corpus'));
  expect(pages.map(({ url }) => url)).toEqual(site.urls);
  expect(pages[0]).toMatchObject({ title: 'Page 0', markdown: expect.stringContaining('[To 3](3.md)') });
});
