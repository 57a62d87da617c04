// `npm run bench -- accuracy [SET…]` scores the extractors on the labelled sets in DATASETS_DIR.
//
// Each file in sets/ is named after a set's directory, and its default export has:
//   metric, floor           The name of the score, and the lowest acceptable one
//   contenders              [{ name, peer?, load() }]; `load` resolves to the function that is scored
//   evaluate(example, fn)   Returns the result of one example
//   score(results)          Returns the score of a list of results
//   getSite(example)        Optional: the key of the split. The default is the host name
//   groupExamples(examples) Optional: regroups the lines of labels.jsonl, such as into one example for each site
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { installPeers } from '../harness/programs.mjs';
import { getHostName, isHeldOut, readExamples } from './datasets.mjs';

const SET_NAMES = readdirSync(join(import.meta.dirname, 'sets')).map((file) => parse(file).name);

async function scoreSet(setName, only) {
  const { default: set } = await import(`./sets/${setName}.mjs`);
  const { getSite = getHostName, groupExamples = (lines) => lines } = set;
  const examples = groupExamples(readExamples(setName));
  const heldOutFlags = examples.map((example) => isHeldOut(getSite(example)));
  for (const { name, peer, load } of set.contenders.filter(({ name }) => only?.includes(name) ?? true)) {
    if (peer) installPeers();
    const extract = await load();
    const results = [];
    for (const example of examples) results.push(await set.evaluate(example, extract));
    const parts = [false, true].map((flag) => results.filter((_, index) => heldOutFlags[index] === flag));
    const cells = [...parts, results].map((part) => `${set.score(part).toFixed(3)} (${part.length})`);
    const isBelowFloor = !peer && !(set.score(results) >= set.floor);
    if (isBelowFloor) process.exitCode = 1;
    const floor = peer ? '' : `${set.floor}${isBelowFloor ? ', not met' : ''}`;
    console.log(`| ${[setName, set.metric, name, ...cells, floor].join(' | ')} |`);
  }
}

/** Prints a row for each contender of the sets that `args` names. A score below its floor sets exit code 1. */
export async function runAccuracy(args) {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { only: { type: 'string' } } });
  const unknownName = positionals.find((name) => name !== 'speed' && !SET_NAMES.includes(name));
  if (unknownName || !process.env.DATASETS_DIR) {
    console.error(
      unknownName
        ? `Unknown set "${unknownName}"; expected speed or one of ${SET_NAMES.join(', ')}`
        : 'DATASETS_DIR is unset; it must name the directory of the labelled sets (see bench/README.md)',
    );
    process.exit(2);
  }
  if (positionals.includes('speed')) return (await import('./speed.mjs')).runSpeed();
  console.log('| Set | Metric | Extractor | Tuning sites | Held-out sites | All | Floor |');
  console.log('| --- | --- | --- | --- | --- | --- | --- |');
  for (const setName of positionals.length > 0 ? positionals : SET_NAMES) {
    await scoreSet(setName, values.only?.split(','));
  }
}
