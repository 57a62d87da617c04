// Runs one row: its contenders take turns, round after round, each against a fresh server.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measure, medians } from './measure.mjs';
import { serve } from './nginx.mjs';
import { OUT } from './paths.mjs';
import { profiled } from './profile.mjs';
import { withRedis } from './programs.mjs';

const countLines = (path) => readFileSync(path, 'latin1').split('\n').length - 1;

async function runOnce(row, contender, { prof }) {
  const name = `${row.suite}-${row.name}-${contender.name}`;
  const dir = join(OUT, 'runs', name);
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir, { recursive: true });
  const site = await (contender.site ?? row.site)?.();
  const ca = site?.tls ? { NODE_EXTRA_CA_CERTS: join(dir, 'cert.pem'), SSL_CERT_FILE: join(dir, 'cert.pem') } : {};

  const start = async (origins, store, database) => {
    const job = {
      origins,
      seeds: origins?.map((origin) => `${origin}/index.html`),
      store,
      database,
      ...row.job,
      ...contender.job,
    };
    writeFileSync(join(dir, 'job.json'), JSON.stringify(job));
    const prepared = contender.before && (await measure(contender.before, dir));
    if (prepared?.code || prepared?.problem) return prepared;
    const command = contender.command(job);
    const run = (words) => measure(words, dir, ca, contender.limitSeconds);
    return prof && command[0] === process.execPath ? profiled(name, command, run) : run(command);
  };
  const withStore = (origins) => {
    if (contender.withDatabase) return contender.withDatabase((url) => start(origins, undefined, url));
    if (contender.store === 'redis') return withRedis((url) => start(origins, url));
    return start(origins, contender.store === 'disk' ? 'store' : undefined);
  };

  const { code, cause, ...run } = await (site ? serve(site, dir, withStore) : withStore());
  rmSync(join(dir, 'store'), { recursive: true, force: true });
  if (code && !contender.exitCodes?.includes(code)) run.problem = `exit code ${code}: ${cause}`;
  if (row.output && !run.problem) run.itemCount = countLines(join(dir, row.output));
  return { ...run, units: contender.units };
}

/** The work that most contenders did. */
function usualWork(runs) {
  const works = runs.filter((run) => !run.problem).map((run) => run.work);
  const votes = (work) => works.filter((other) => other?.digest === work?.digest).length;
  return works.toSorted((a, b) => votes(b) - votes(a))[0];
}

/** Gives each contender's result, by name. One with a `problem` is not ranked. */
export async function runRow(row, options) {
  const runs = new Map(row.contenders.map((contender) => [contender, []]));
  for (let round = 0; round < options.rounds; round++) {
    for (const [contender, own] of runs) {
      if (own.some((run) => run.problem) || (round > 0 && contender.slow && !options.even)) continue;
      const run = await runOnce(row, contender, options);
      own.push(run);
      const outcome = run.problem ?? `${run.cpu.toFixed(2)} s CPU, ${run.wall.toFixed(2)} s wall`;
      console.error(`${row.suite} ${row.name} ${contender.name}: ${outcome}`);
    }
  }
  const usual = usualWork([...runs.values()].map((own) => own[0]));
  const summary = (own) => ({
    ...medians(own),
    work: own[0].work,
    problem: own.map((run) => run.problem ?? row.check?.(run, usual)).find(Boolean),
    runs: own.map(({ cpu, wall }) => ({ cpu, wall })),
  });
  return Object.fromEntries([...runs].map(([{ name }, own]) => [name, summary(own)]));
}
