// Turns the wide cases into rows for the harness.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { BENCH, COMMAND } from '../harness/paths.mjs';
import { folder } from '../harness/sites.mjs';
import { CASES } from './cases.mjs';

const JOB = [process.execPath, join(BENCH, 'jobs/wide.mjs')];

/** Named by their content, so that a changed case gets new files. */
function served(files) {
  const entries = Object.entries(files);
  const hash = entries.flat().reduce((sum, part) => sum.update(part), createHash('sha1'));
  return { root: folder(`wide-${hash.digest('hex').slice(0, 12)}`, () => entries), locations: '' };
}

function toRow({ name, unit, size, files, site, store, prepare, command }, scale) {
  const at = (label, n, words) => ({
    name: label,
    site: () => (files ? served(files(n)) : site(n)),
    job: { case: name, n },
    units: n,
    store,
    before: prepare && [...JOB, 'prepare'],
    command: words,
    slow: true,
  });
  const usual = Math.ceil(size * scale);
  const library = () => JOB;
  const shell = (job) => [process.execPath, COMMAND, ...command({ ...job, origin: job.origins[0] })];
  const contenders = [at('library', usual, library), at('library-10x', 10 * usual, library)];
  // One unit shows what the command costs to start and to load this feature.
  if (command)
    contenders.push(at('command-start', 1, shell), at('command', usual, shell), at('command-10x', 10 * usual, shell));
  return { name, title: name, unit, needs: store === 'redis' ? ['redis-server'] : [], contenders };
}

export function wideRows(scale) {
  const start = (name, ...args) => ({ name, command: () => [process.execPath, ...args] });
  const startUp = [
    start('node', '-e', ''),
    start('version', COMMAND, '--version'),
    start('help', COMMAND, 'crawl', '--help'),
  ];
  return [
    ...CASES.map((each) => toRow(each, scale)),
    { name: 'start-up', title: "The command's start-up", contenders: startUp },
  ];
}
