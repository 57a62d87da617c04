import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace } from './command.js';
import { links, redirect, serve } from './crawling.js';

async function createShop(options = {}) {
  const pages = {
    '/': links('/silk', '/wool'),
    '/silk': '<h1>Silk</h1><b>3</b>',
    '/wool': '<h1>Wool</h1><b>4</b>',
    '/login': '<h1>Sign in</h1>',
  };
  const site = await serve(pages);
  const rules = [
    { name: 'list', url: '/' },
    { name: 'product', url: ['/silk', '/wool'], fields: { name: 'h1', price: 'b' } },
  ];
  const { run, dir, read } = createWorkspace({ 'shop.json': JSON.stringify({ seeds: site.url, rules, ...options }) });
  const readFixtures = () =>
    Object.fromEntries(
      readdirSync(join(dir, 'shop.json.fixtures')).map((name) => [name, read(`shop.json.fixtures/${name}`)]),
    );
  return { pages, readFixtures, record: (...flags) => run('test', 'shop.json', '--record', ...flags) };
}

test('names fixtures by rule, and keeps them if the site or a selector is broken', { timeout: 60_000 }, async () => {
  const { pages, record, readFixtures } = await createShop();
  expect(await record()).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/^list-1 .*\nproduct-1 .*\nproduct-2 /),
  });
  const [fixtures, originalPages] = [readFixtures(), { ...pages }];
  for (const [changedPages, message] of [
    [{ '/': redirect('/login') }, 'answered with a login page'],
    [{ '/': 'Down for maintenance' }, 'No item and no task came from 1 page'],
    [{ '/silk': '<h1>Silk</h1>', '/wool': '<h1>Wool</h1>' }, 'price: empty in every recorded item, but filled'],
  ]) {
    Object.assign(pages, originalPages, changedPages);
    expect(await record()).toMatchObject({ code: 4, stderr: expect.stringContaining(message) });
    expect(readFixtures()).toEqual(fixtures);
  }
  expect((await record('--accept-changes')).code).toBe(0);
  expect(readFixtures()).not.toEqual(fixtures);
});

test.each([
  [{ fillRate: { price: 0.95 } }, 4],
  [{ fillRate: { price: 0.1 } }, 0],
])('with expect %j, a first recording with an empty field exits with %i', async (expectations, code) => {
  const { pages, record } = await createShop({ expect: expectations });
  Object.assign(pages, { '/silk': '<h1>Silk</h1>', '/wool': '<h1>Wool</h1>' });
  expect(await record()).toMatchObject({
    code,
    stderr: expect.stringContaining('price: empty in every recorded item'),
  });
});
