import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspace, parseJsonLines } from './command.js';
import { range, serve } from './crawling.js';

/** `runPass` returns the exit code and the changes of one more pass of the rules file `rules.yaml`. */
function createMonitor(rulesFile, itemKey) {
  const { run, read, dir } = createWorkspace({ 'rules.yaml': rulesFile });
  const flags = ['--store', 'state', '--mode', 'changes', '--item-key', itemKey];
  async function runPass() {
    const { code, stdout, stderr } = await run('run', 'rules.yaml', ...flags);
    return { code, stderr, changes: parseJsonLines(stdout) };
  }
  async function applyRepair() {
    const before = read('rules.yaml');
    const result = await run('repair', 'rules.yaml', '--store', 'state');
    expect(read('rules.yaml')).toBe(before);
    writeFileSync(join(dir, 'rules.yaml'), result.stdout);
    return result;
  }
  return { runPass, applyRepair };
}

test('repair mends rows and fields of a list and its detail pages, and keeps the rest of the file', {
  timeout: 120_000,
}, async () => {
  const classes = { tile: 'tile', price: 'price', weight: 'weight' };
  let hasWeight = true;
  const renderTile = (id) =>
    `<li class=${classes.tile}><a href=/p/${id}>Yarn ${id}</a> <span class=${classes.price}>${id + 3},25 €</span> <span>new</span>`;
  const renderProduct = (id) =>
    `<h1>Details</h1><p>Soft</p>${hasWeight ? `<p class=${classes.weight}>Weight: ${id * 7 + 50} g</p>` : ''}`;
  const site = await serve(({ url }) =>
    url === '/' ? `<ul>${range(8, renderTile).join('')}</ul>` : renderProduct(Number(url.slice(3))),
  );
  const { runPass, applyRepair } = createMonitor(
    `seeds: ${site.url}/
rules:
  # The catalogue
  - { name: list, url: /, each: .tile, fields: { name: a, url: a@href, price: { css: .price, as: price } } }
  - { name: product, from: list.url, fields: { weight: { css: .weight, regex: '\\d+', as: number } } }
`,
    'url',
  );
  expect((await runPass()).changes).toHaveLength(8);
  for (const renamed of [{ price: 'amount', weight: 'mass' }, { tile: 'card' }]) {
    Object.assign(classes, renamed);
    expect(await runPass()).toMatchObject({ code: 4, changes: [] });
    const { code, stdout, stderr } = await applyRepair();
    expect([code, stdout], stderr).toEqual([0, expect.stringContaining('# The catalogue')]);
    expect(await runPass()).toMatchObject({ code: 0, changes: [] });
  }
  hasWeight = false;
  expect(await applyRepair()).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('values of weight were not found'),
  });
});
