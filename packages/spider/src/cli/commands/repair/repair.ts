import { compilePatterns } from '@spinneret/req';
import { parseDocument } from 'yaml';
import { type BaselineItem, openCrawl } from '../../../api/stored-crawl.js';
import type { StaticField } from '../../../extract/fields/types.js';
import { repairRule } from '../../../extract/repair-rule.js';
import { createUsageError } from '../../../model/errors.js';
import { parsePatterns } from '../../../rules/compile.js';
import { loadRules, loadSpider } from '../../../rules/rules-file.js';
import type { Row, Rule } from '../../../rules/types.js';
import type { SpiderFlags } from '../../flags/definitions.js';
import { readText } from '../../flags/input.js';
import { EXIT, printError } from '../../process/exit.js';
import { printOutput } from '../../process/print.js';
import { fetchPages } from './fetch-pages.js';

/** For each rule, the most items that are compared and the most pages that are fetched. */
const MAX_SAMPLES = 30;
const MAX_PAGES = 6;
const MAX_SCANNED_ITEMS = 10_000;

/** Prints `file` with new selectors for its broken fields. It never writes to the file. */
export async function runRepairCommand(file: string, flags: SpiderFlags): Promise<void> {
  if (!/\.(?:ya?ml|json)$/i.test(file)) {
    const advice = 'In a script, pass the items of openCrawl().baseline() to repairRule';
    throw createUsageError(`repair takes a .yaml or .json rules file, not "${file}". ${advice}`);
  }
  const rules = loadRules(file);
  const document = parseDocument(readText(file).replace(/\r\n?/g, '\n'), { merge: true });
  const source = document.toJS();
  const omit = Object.keys({ ...source, ...source.options }).filter((key) => key !== 'store' && key !== 'name');
  const { store, name } = loadSpider(file, { store: flags.store, name: flags.name }, { omit }).options;
  if (!store) throw createUsageError('repair needs the --store of a crawl that ran with --mode changes');
  await using crawl = await openCrawl({ store, name });
  const items: BaselineItem[] = [];
  for await (const item of crawl.baseline()) if (items.push(item) >= MAX_SCANNED_ITEMS) break;
  if (items.length === 0)
    throw createUsageError('The store has no healthy items. repair needs a healthy pass of --mode changes');
  const suspectNames = new Set(
    (await crawl.health())?.problems.flatMap(({ field }) => (field ? [field, field.replace(/\..*/, '')] : [])),
  );

  const samplesByRule = rules.map((rule) => selectSamples(rule, rules, items));
  const urls = new Set(samplesByRule.flat().map(({ url }) => url));
  const responses = await fetchPages(file, [...urls], [source.seeds ?? []].flat().length > 0, flags);
  if (urls.size > 0 && responses.size === 0)
    throw new Error('None of the pages of the last healthy items could be fetched');
  let brokenRuleCount = 0;
  for (const [index, rule] of rules.entries()) {
    if (!rule.fields || !['string', 'undefined'].includes(typeof rule.each)) continue;
    const selectors = { each: rule.each as string | undefined, fields: rule.fields as Record<string, StaticField> };
    const samples = (samplesByRule[index] ?? []).flatMap(({ url, item }) => {
      const response = responses.get(url);
      return response ? [{ response, item }] : [];
    });
    const result = samples.length > 0 && repairRule(selectors, samples, suspectNames);
    if (!result) continue;
    brokenRuleCount++;
    const replaceSelector = (path: string[], before: unknown, after: unknown) => {
      document.setIn([...(Array.isArray(source) ? [] : ['rules']), index, ...path], after);
      printError(
        `Rule "${rule.name}": ${path.at(-1)} was ${JSON.stringify(before)} and is now ${JSON.stringify(after)}`,
      );
    };
    if (result.each !== rule.each) replaceSelector(['each'], rule.each, result.each);
    for (const [field, query] of Object.entries(result.fields))
      replaceSelector(['fields', field], rule.fields[field], query);
    for (const field of result.unrepairedNames) {
      printError(`Rule "${rule.name}": the last healthy values of ${field} were not found on their pages`);
      process.exitCode = EXIT.incomplete;
    }
  }
  if (brokenRuleCount === 0) printError('No broken field was found, so the file is unchanged');
  if (brokenRuleCount === 0 && suspectNames.size > 0) process.exitCode = EXIT.incomplete;
  await printOutput(
    /\.json$/i.test(file) ? `${JSON.stringify(document.toJS(), null, 2)}\n` : document.toString({ lineWidth: 0 }),
  );
}

/** Returns how many links lead from the pages of `rule` to the pages that emit its rows. */
function countHops(rule: Rule, rules: Rule[], visited: Rule[] = [rule]): number {
  const isConsumer = (other: Rule) => [other.from ?? []].flat().some((field) => field.startsWith(`${rule.name}.`));
  const consumer = rules.find((other) => !visited.includes(other) && isConsumer(other));
  return consumer ? 1 + countHops(consumer, rules, [...visited, consumer]) : 0;
}

/** Selects the baseline's items that `rule` read, with the URLs of their pages. */
function selectSamples(rule: Rule, rules: Rule[], items: BaselineItem[]): { url: string; item: Row }[] {
  if (!rule.fields) return [];
  const hopCount = countHops(rule, rules);
  const matches = rule.url && !rule.from && !rule.next ? compilePatterns(parsePatterns(rule.url)) : () => true;
  const urls = new Set<string>();
  const samples = [];
  for (const { item, pages } of items) {
    const [url, row] = [pages[hopCount], Object(item)];
    if (!url || !matches(new URL(url)) || !Object.keys(rule.fields).every((name) => name in row)) continue;
    if (urls.size < MAX_PAGES) urls.add(url);
    if (urls.has(url) && samples.push({ url, item: row }) >= MAX_SAMPLES) break;
  }
  return samples;
}
