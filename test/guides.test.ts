import { execFile } from 'node:child_process';
import { globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { startDemoSite } from '../examples/demo-site/server.ts';
import { MANUAL_PAGES, readCodeBlocks, splitCommands } from './support/manual.js';
import { createTempDirectory, serve } from './support/serve.js';

const DEMO_ORIGIN = 'http://127.0.0.1:8080';
const SPINNERET = resolve('packages/spider/bin/spinneret.js');
const NPX_FUNCTION = 'npx() { shift; "$NODE" "$SPINNERET" "$@"; }';

const splitLines = (text) => text.trimEnd().split(/\r?\n/);
const parseJsonLines = (text) => splitLines(text).map((line) => JSON.parse(line));

function runShell(script, options) {
  return new Promise((resolve) => {
    execFile('sh', ['-c', script], options, (error, stdout, stderr) =>
      resolve({ exitCode: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Saves the files and runs the commands of `page` in order. `exitCodes` has one expected code for each command. */
async function followGuide(page, exitCodes) {
  const origin = await startDemoSite();
  const cwd = createTempDirectory();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(resolve('node_modules/zod'), join(cwd, 'node_modules/zod'));
  // Receives any request for a host other than the demo site.
  const proxy = await serve({});
  let externalConnectionCount = 0;
  proxy.server.on('connection', () => externalConnectionCount++);
  const env = {
    NODE: process.execPath,
    SPINNERET,
    ALL_PROXY: proxy.url,
    NO_PROXY: '127.0.0.1',
  };

  const preamble = [NPX_FUNCTION];
  const results = [];
  const blocks = readCodeBlocks(`docs/${page}`).map((block) => ({
    ...block,
    code: block.code.replaceAll(DEMO_ORIGIN, origin),
  }));
  for (const { language, code, fileName } of blocks) {
    if (fileName) writeFileSync(join(cwd, fileName), code);
    for (const command of language === 'sh' ? splitCommands(code) : []) {
      if (command.startsWith('export ')) {
        preamble.push(command);
        continue;
      }
      const result = await runShell([...preamble, command].join('\n'), { cwd, env });
      expect(result.exitCode, `${command}\n${result.stderr}`).toBe(exitCodes[results.length]);
      results.push(result);
    }
  }
  expect(results).toHaveLength(exitCodes.length);
  expect(externalConnectionCount).toBe(0);
  return {
    cwd,
    origin,
    outputs: results.map(({ stdout }) => stdout),
    getBlocks: (language) => blocks.filter((block) => block.language === language).map(({ code }) => code),
    readFile: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

const GUIDE_TESTS = {
  async 'tutorial.md'(page) {
    const { outputs, readFile } = await followGuide(page, [0, 0, 3, 0, 0, 0, 0]);
    expect(parseJsonLines(outputs[1])).toContainEqual({ Product: 'Silk yarn', Price: '3.25' });
    expect(splitLines(readFile('prices.csv'))).toHaveLength(13);
    expect(parseJsonLines(outputs[3])).toContainEqual({ name: 'Silk yarn', price: 3.25 });
    expect(outputs[5]).toContain('finished');
    expect(splitLines(readFile('tutorial.csv'))).toHaveLength(13);
  },
  async 'spreadsheet.md'(page) {
    const { outputs, readFile } = await followGuide(page, [0, 0, 0, 0]);
    expect(splitLines(outputs[0])).toHaveLength(4);
    expect(outputs[1]).toBe('2.50\n');
    const [header, ...rows] = splitLines(readFile('products.csv'));
    expect(header).toBe('\uFEFFname,url,price,image');
    expect(rows).toHaveLength(12);
  },
  async 'logging-in.md'(page) {
    const { outputs } = await followGuide(page, [0, 0, 0]);
    expect(splitLines(outputs[0])).toEqual(['csrf', 'user', 'password']);
    for (const output of outputs.slice(1)) expect(parseJsonLines(output).map(({ id }) => id)).toEqual(['A-17', 'A-18']);
  },
  async 'json-apis.md'(page) {
    const { cwd, origin, outputs, getBlocks, readFile } = await followGuide(page, [0, 0, 0]);
    expect(JSON.parse(outputs[0]).next).toBe('5');
    const items = parseJsonLines(readFile('products.jsonl'));
    expect(items).toHaveLength(12);
    expect(parseJsonLines(outputs[2])).toEqual(items);

    const rows = [null, '', '2.50'].map((price, id) => ({ id, name: 'a', price }));
    for (const secondPage of ['{"error":"quota exceeded"}', '<h1>Back soon</h1>']) {
      const api = await serve(({ url }) =>
        url.includes('cursor') ? secondPage : JSON.stringify({ data: rows, next: '3' }),
      );
      writeFileSync(join(cwd, 'faulty.ts'), getBlocks('ts')[0].replace(origin, api.url));
      const { exitCode, stdout } = await runShell(`"${process.execPath}" "${SPINNERET}" run faulty.ts`, {
        cwd,
        env: {},
      });
      expect([exitCode, parseJsonLines(stdout).map(({ price }) => price)]).toEqual([3, [null, null, 2.5]]);
    }
  },
  async 'markdown-corpus.md'(page) {
    const { cwd, outputs, readFile } = await followGuide(page, [0, 0, 0, 0]);
    expect(outputs[0]).toMatch(/^# Washing silk\n/);
    const items = parseJsonLines(readFile('pages.jsonl'));
    expect(items.map(({ markdown }) => markdown.trim())).toContain(outputs[0].trim());
    expect(globSync('corpus/**/*.md', { cwd })).toHaveLength(items.length);
  },
  async 'monitoring.md'(page) {
    const { outputs, readFile } = await followGuide(page, [0, 0, 0, 0]);
    expect(parseJsonLines(readFile('monitor.jsonl'))).toHaveLength(12);
    expect(parseJsonLines(readFile('changes.jsonl')).map(({ change }) => change)).toEqual(Array(12).fill('added'));
    expect(outputs[3]).toBe('');
    expect(readFile('monitor.new.yaml')).toContain('css: .price');
  },
  async 'report.md'(page) {
    const { readFile } = await followGuide(page, [0, 0]);
    expect(readFile('titles.csv')).toContain('Silk yarn');
    expect(parseJsonLines(readFile('titles.jsonl'))).toHaveLength(1);
    expect(readFile('report.html')).toContain('Content-Security-Policy');
  },
  async 'link-audit.md'(page) {
    const { outputs, getBlocks, readFile } = await followGuide(page, [3, 3]);
    expect(outputs[0].trim()).toBe(getBlocks('text')[0]);
    expect(readFile('links.csv')).toMatch(/\/history,false,404,/);
  },
  async 'testing.md'(page) {
    const { outputs, getBlocks } = await followGuide(page, [0, 0, 0, 0]);
    expect(outputs[1]).toMatch(/^passed {2}product-2 /m);
    expect(outputs[3].trim()).toBe(getBlocks('text')[1]);
  },
  async 'learn.md'(page) {
    const { getBlocks, readFile } = await followGuide(page, [0, 0]);
    expect(readFile('shop.yaml').trim()).toBe(getBlocks('yaml')[0]);
    expect(splitLines(readFile('shop.csv'))).toHaveLength(13);
  },
};

it.each(Object.keys(GUIDE_TESTS))('%s gives its stated results', { timeout: 90_000 }, (page) =>
  GUIDE_TESTS[page](page),
);

it('follows every page that uses the demo site', () => {
  const demoPages = MANUAL_PAGES.filter((page) => readCodeBlocks(page).some(({ code }) => code.includes(DEMO_ORIGIN)));
  expect(demoPages.toSorted()).toEqual(
    Object.keys(GUIDE_TESTS)
      .map((page) => `docs/${page}`)
      .toSorted(),
  );
});
