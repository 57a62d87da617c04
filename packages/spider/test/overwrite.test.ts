import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace, serveTreeSite } from './command.js';

test('-O keeps old content after a health problem, and the pages that a limit left pending', async () => {
  const site = await serveTreeSite(5);
  const { run, read, dir } = createWorkspace({ 'old.csv': 'name\nyesterday\n' });
  expect((await run('crawl', site.seed, '--field', 'name=.absent', '-O', 'old.csv')).code).toBe(4);
  expect(read('old.csv')).toBe('name\nyesterday\n');
  const listPages = () => readdirSync(join(dir, 'corpus'), { recursive: true }).filter((path) => path.endsWith('.md'));
  await run('crawl', site.seed, '-o', 'corpus/');
  await run('crawl', site.seed, '--limit', '1', '-O', 'corpus/');
  expect(listPages()).toHaveLength(5);
});

test('-O replaces a Parquet file, and --append is refused for one', async () => {
  const site = await serveTreeSite(1);
  const { run, read } = createWorkspace({ 'old.parquet': 'yesterday' });
  expect((await run('crawl', site.seed, '--append', 'old.parquet')).stderr).toContain('cannot be appended to');
  expect((await run('crawl', site.seed, '-O', 'old.parquet')).code).toBe(0);
  expect(read('old.parquet')).toMatch(/^PAR1/);
});

test('an item key that no item has is a problem, so nothing is published', async () => {
  const site = await serveTreeSite(1);
  const result = await createWorkspace().run(
    'crawl',
    site.seed,
    '--store',
    's',
    '--mode',
    'changes',
    '--item-key',
    'URL',
  );
  expect(result).toMatchObject({
    code: 4,
    stdout: '',
    stderr: expect.stringContaining('it is the `itemKey`, but the items have url, status, title'),
  });
});
