import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';

const docs = readdirSync('docs').filter((name) => name.endsWith('.md'));
const pages = [
  'README.md',
  'packages/req/README.md',
  'packages/spider/README.md',
  ...docs.map((name) => `docs/${name}`),
];
// Inside the repository, so that the packages resolve.
const work = resolve('out/type-checks');

/** What the compiler says about these files and snippets, as a strict consumer would set it up. */
function compile(name, include, snippets = {}) {
  const dir = join(work, name);
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir, { recursive: true });
  for (const [file, code] of Object.entries(snippets)) writeFileSync(join(dir, file), `${code}\nexport {};\n`);
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'esnext',
    allowImportingTsExtensions: true,
    types: ['node'],
    noEmit: true,
    skipLibCheck: true,
  };
  writeFileSync(join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions, include }));
  const { stdout, status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', dir], {
    encoding: 'utf8',
  });
  return { stdout, status };
}

const clean = { stdout: '', status: 0 };

it('refuses wrong meta, items and contexts, and lets routes refer to each other', () => {
  expect(compile('mistakes', [resolve('test/types')])).toEqual(clean);
});

it('compiles the script of the report page', () => {
  const args = ['node_modules/typescript/bin/tsc', '-p', 'packages/spider/src/plugins/report/page'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject(clean);
});

it('compiles the examples', () => {
  expect(compile('examples', [resolve('examples')])).toEqual(clean);
});

it('compiles every snippet in the docs', () => {
  const snippets = pages.flatMap((page) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/^```ts\n(.*?)^```/gms), ([, code], index) => [
      `${page.replaceAll('/', '-')}-${index + 1}.ts`,
      code,
    ]),
  );
  expect(snippets.length).toBeGreaterThan(20);
  expect(compile('docs', ['*.ts'], Object.fromEntries(snippets))).toEqual(clean);
});
