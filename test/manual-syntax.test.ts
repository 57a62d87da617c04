import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSpider } from '@spinneret/spider';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createProgram } from '../packages/spider/dist/cli/program.js';
import { MANUAL_PAGES, readCodeBlocks, splitCommands } from './support/manual.js';
import { createTempDirectory } from './support/serve.js';

const FLAG = /(?<![\w-])--[a-z][\w-]*/g;

const readFlagReference = () => ['docs/cli.md', 'docs/testing.md'].map((page) => readFileSync(page, 'utf8')).join('\n');

const listBlocks = (language) =>
  MANUAL_PAGES.flatMap((page) =>
    readCodeBlocks(page).flatMap((block) => (block.language === language ? [{ page, code: block.code }] : [])),
  );

/** Returns the arguments of each `spinneret` call in `command`, as `sh` splits them. No program is executed. */
function splitArguments(command) {
  const script = `PATH=; npx() { "$@"; }; spinneret() { printf '%s\\t' "$@" >&3; echo >&3; }\n${command}`;
  const { status, output } = spawnSync('sh', ['-c', script], {
    cwd: createTempDirectory(),
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
  });
  expect(status, command).toBe(0);
  const lines = output[3].split('\n').slice(0, -1);
  return lines.map((line) => line.split('\t').slice(0, -1));
}

/** Throws if the command's parser rejects `args`. It does not run the subcommand. */
function parseArguments(args) {
  const program = createProgram(args);
  for (const command of [program, ...program.commands]) command.exitOverride().configureOutput({ outputError() {} });
  for (const command of program.commands) command.action(() => {});
  program.parse(args, { from: 'user' });
}

const definedFlags = new Set(createProgram([]).commands.flatMap(({ options }) => options.map(({ long }) => long)));

it('parses every spinneret command line in the manual', () => {
  const commands = listBlocks('sh')
    .flatMap(({ code }) => splitCommands(code))
    .filter((command) => /^(npx )?spinneret /.test(command));
  expect(commands.length).toBeGreaterThan(30);
  for (const args of commands.flatMap(splitArguments)) expect(() => parseArguments(args), args.join(' ')).not.toThrow();
});

it("parses the example of each flag in the reference's tables", () => {
  const examples = Array.from(readFlagReference().matchAll(/\| `(-[^`]+)` +\|[^|]+\|$/gm), ([, example]) => example);
  expect(examples.length).toBeGreaterThan(40);
  for (const example of examples) {
    const [args] = splitArguments(`spinneret ${example}`);
    const isAccepted = ['crawl', 'get', 'test'].some((name) => {
      try {
        parseArguments([name, 'argument', ...args]);
        return true;
      } catch {
        return false;
      }
    });
    expect(isAccepted, example).toBe(true);
  }
});

it('loads every YAML block in the manual as a rules file', () => {
  onTestFinished(() => {
    vi.unstubAllEnvs();
  });
  const path = join(createTempDirectory(), 'rules.yaml');
  const blocks = listBlocks('yaml');
  expect(blocks.length).toBeGreaterThan(5);
  for (const { page, code } of blocks) {
    // A URL is valid both as a password and as a webhook.
    for (const [, name] of code.matchAll(/\$\{(\w+)\}/g)) vi.stubEnv(name, 'http://127.0.0.1/');
    writeFileSync(path, code);
    expect(() => loadSpider(path), page).not.toThrow();
  }
});

it('has every flag in the reference, and no other', () => {
  expect(new Set(readFlagReference().match(FLAG))).toEqual(new Set([...definedFlags, '--help']));
});

it('has every subcommand in the reference', () => {
  const reference = readFileSync('docs/cli.md', 'utf8');
  for (const command of createProgram([]).commands) expect(reference).toMatch(new RegExp(`\`${command.name()}[ \`]`));
});
