// The benchmark's command line. See README.md.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SCRAPY } from './harness/contenders.mjs';
import { OUT } from './harness/paths.mjs';
import { find, installPeers, PEERS } from './harness/programs.mjs';
import { runRow } from './harness/row.mjs';
import { tables } from './report/tables.mjs';
import { SUITES } from './suites.mjs';

if (process.argv[2] === 'accuracy') {
  const { runAccuracy } = await import('./accuracy/run.mjs');
  await runAccuracy(process.argv.slice(3));
  process.exit();
}

const [FLAG, TEXT] = [{ type: 'boolean' }, { type: 'string' }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: TEXT, rounds: TEXT, out: TEXT, quick: FLAG, even: FLAG, prof: FLAG, merge: FLAG, list: FLAG },
});
const { quick, prof, even, out = join(OUT, 'results.json') } = values;
const rounds = Number(values.rounds ?? (quick || prof ? 1 : 3));
const only = values.only?.split(',');
const id = (row) => `${row.suite}/${row.name}`;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function chooseRows() {
  const all = Object.entries(SUITES).flatMap(([suite, rows]) =>
    rows(quick ? 0.1 : 1).map((row) => ({ suite, ...row })),
  );
  const names =
    positionals.length > 0 ? positionals : Object.keys(SUITES).filter((name) => values.list || name !== 'wide');
  const isNamed = (row, name) => name === row.suite || name === id(row);
  const rows = all.filter((row) => names.some((name) => isNamed(row, name)));
  const contenders = rows.flatMap((row) => row.contenders.map(({ name }) => name));
  const unknown =
    names.find((name) => !rows.some((row) => isNamed(row, name))) ?? only?.find((name) => !contenders.includes(name));
  if (unknown) refuse(`Nothing here is called "${unknown}"; --list shows the rows and their contenders`);
  return rows.map((row) => ({ ...row, contenders: row.contenders.filter(({ name }) => only?.includes(name) ?? true) }));
}

function canRun(name, { needs = [] }) {
  const missing = needs.find((need) => !find(need));
  if (missing) console.error(`${name} is left out: ${missing} was not found`);
  return !missing;
}

function describeSetup() {
  const scrapy = find(SCRAPY) && execFileSync(SCRAPY, ['version'], { encoding: 'utf8' }).trim().split(' ')[1];
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}`;
  return {
    date: new Date().toISOString().slice(0, 10),
    machine,
    node: process.version,
    quick,
    peers: { ...PEERS, scrapy },
  };
}

const rows = chooseRows();
if (values.list) {
  for (const row of rows) console.log(id(row).padEnd(24), row.contenders.map(({ name }) => name).join(', '));
  process.exit();
}
if (!(rounds >= 1)) refuse('--rounds takes a number, 1 or more');
if (!find('nginx') || !find('time')) refuse('The benchmark needs nginx and GNU time: apt install nginx time');
if (rows.some((row) => row.contenders.some(({ peer }) => peer))) installPeers();
mkdirSync(OUT, { recursive: true });

const saved = values.merge && existsSync(out) ? JSON.parse(readFileSync(out, 'utf8')).rows : {};
const results = { ...describeSetup(), rows: saved };
for (const row of rows) {
  if (!canRun(id(row), row)) continue;
  const contenders = row.contenders.filter((contender) => canRun(`${id(row)} ${contender.name}`, contender));
  if (contenders.length === 0) continue;
  const fresh = await runRow({ ...row, contenders }, { rounds, prof, even });
  saved[id(row)] = { title: row.title, unit: row.unit, contenders: { ...saved[id(row)]?.contenders, ...fresh } };
  // The profiler slows what it watches.
  if (!prof) writeFileSync(out, `${JSON.stringify(results, null, 2)}\n`);
}
console.log(tables(results));
