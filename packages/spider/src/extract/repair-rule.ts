import { isDeepStrictEqual } from 'node:util';
import type { HttpResponse } from '@spinneret/req';
import { toFieldQuery } from './fields/query.js';
import { extractFields } from './fields/record.js';
import { isBlank, type StaticField } from './fields/types.js';
import { type LearnedRule, learnRule } from './learn-rule.js';

/** A selector is right if it reads this share of the old values. The others may have changed on the site. */
const MIN_MATCH_RATE = 0.5;
const MAX_EXAMPLES = 6;

type Row = Record<string, unknown>;
type Selectors = Pick<LearnedRule, 'each' | 'fields'>;

/** An item of the last healthy pass, and its page as it is now. */
export interface RepairSample {
  response: HttpResponse;
  item: Row;
}

export interface Repair extends Selectors {
  /** The broken fields for which no selector was found. `fields` has only the others. */
  unrepairedNames: string[];
}

/** Returns the share of the values of `name` in `samples` that `rule` reads, and whether it reads any value. */
function evaluateField(rule: Selectors, name: string, samples: RepairSample[]) {
  const { required: _required, default: _default, ...query } = toFieldQuery(rule.fields[name] ?? '');
  const readValues = (response: HttpResponse): unknown[] => {
    const fields = { value: query };
    const rows = rule.each
      ? extractFields(response, { rows: { each: rule.each, fields } }).rows
      : [extractFields(response, fields)];
    return ((rows ?? []) as Row[]).map(({ value }) => value);
  };
  const valuesByResponse = new Map<HttpResponse, unknown[]>();
  const filled = samples.filter(({ item }) => !isBlank(item[name]));
  const results = filled.map(({ response, item }) => {
    const values = valuesByResponse.getOrInsertComputed(response, readValues);
    return { isEqual: values.some((value) => isDeepStrictEqual(value, item[name])), isFilled: !values.every(isBlank) };
  });
  const getRate = (key: 'isEqual' | 'isFilled') =>
    filled.length ? results.filter((each) => each[key]).length / filled.length : 1;
  return { matchRate: getRate('isEqual'), fillRate: getRate('isFilled') };
}

/** Returns the candidates for a field: its `learned` selector with all of its `old` options, then with fewer. */
function listCandidates(old: StaticField, learned: StaticField): StaticField[] {
  const {
    css: _css,
    xpath: _xpath,
    label: _label,
    jsonPath: _jsonPath,
    regex,
    between,
    ...options
  } = toFieldQuery(old);
  const { as: _as, ...selector } = toFieldQuery(learned);
  return [
    { ...selector, regex, between, ...options },
    { ...selector, ...options },
    { ...toFieldQuery(learned), ...options },
  ].map((query) => {
    const entries = Object.entries(query).filter(([, value]) => value !== undefined);
    return entries.length === 1 && query.css ? query.css : Object.fromEntries(entries);
  });
}

/**
 * Learns new selectors for the fields of `rule` that no longer read their values. Returns undefined if none is broken.
 * @param suspectNames The fields with a health problem. Any other is broken only if it is now empty.
 * @example repairRule({ fields: { price: '.price' } }, [{ response, item: { price: '3.25' } }])?.fields;
 */
export function repairRule(
  rule: Selectors,
  samples: RepairSample[],
  suspectNames: ReadonlySet<string> = new Set(),
): Repair | undefined {
  const names = Object.keys(rule.fields);
  const brokenNames = names.filter((name) => {
    const { matchRate, fillRate } = evaluateField(rule, name, samples);
    return (suspectNames.has(name) ? matchRate : fillRate) < MIN_MATCH_RATE;
  });
  if (brokenNames.length === 0) return undefined;
  // Examples that have the broken values come first.
  const countValues = ({ item }: RepairSample) => brokenNames.filter((name) => !isBlank(item[name])).length;
  const examples = samples
    .toSorted((a, b) => countValues(b) - countValues(a))
    .slice(0, MAX_EXAMPLES)
    .map(({ response, item }) => ({
      response,
      item: Object.fromEntries(names.filter((name) => !isBlank(item[name])).map((name) => [name, item[name]])),
    }));
  const learned = learnRule(examples, { list: rule.each ? undefined : false, onMissingValue() {} });

  const repairWithRows = (each: string | undefined): Repair => {
    const repair: Repair = { each, fields: {}, unrepairedNames: [] };
    for (const [name, old] of Object.entries(rule.fields)) {
      const isRight = (field: StaticField) =>
        evaluateField({ each, fields: { [name]: field } }, name, samples).matchRate >= MIN_MATCH_RATE;
      if (!brokenNames.includes(name) && each === rule.each) continue;
      const replacement = learned.fields[name];
      const field = [old, ...(replacement ? listCandidates(old, replacement) : [])].find(isRight);
      if (!field) repair.unrepairedNames.push(name);
      else if (field !== old) repair.fields[name] = field;
    }
    return repair;
  };
  const [kept, relearned] = [repairWithRows(rule.each), repairWithRows(rule.each && (learned.each ?? rule.each))];
  return relearned.unrepairedNames.length < kept.unrepairedNames.length ? relearned : kept;
}
