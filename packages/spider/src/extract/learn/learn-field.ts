import { FlatElement } from '../fields/elements.js';
import { compileStaticField } from '../fields/record.js';
import { type FieldQuery, isBlank, type StaticField } from '../fields/types.js';
import { type Candidate, listCandidates } from './candidates.js';
import { type ExampleValue, findLocations, isSameValue, type Location } from './example-value.js';
import { type PageIndex, toValueKey } from './page-index.js';
import { listFollowingElements } from './selectors.js';

/** A page or a row. */
export interface Sample {
  index: PageIndex;
  /** The row's element, or 0 for the page. */
  scope: number;
  /** The values that the field should produce here. Undefined if they are unknown, as in a row without an example. */
  values?: ExampleValue[];
  /** Where the values are, if that is already known. */
  locations?: Location[];
}

interface Evaluation extends Candidate {
  /** The cost, plus penalties for wrong, missing and ambiguous results. */
  loss: number;
  errorRate: number;
  /** The indexes of the samples in which it reads a right value. */
  matchedSamples: number[];
}

const MAX_LOCATIONS = 8;
const MAX_SOURCE_SAMPLES = 3;
const MAX_CANDIDATES = 700;
const ERROR_WEIGHT = 30;
const AMBIGUITY_WEIGHT = 1.2;
const UNFILLED_ROW_WEIGHT = 6;
const PERIPHERAL_COST = 1.5;
const SCALAR_FOR_LIST_COST = 6;

/** Returns the query that best reads the `values` of `samples`, or undefined if none reads any of them. */
export function learnField(name: string, samples: Sample[], isList: boolean): FieldQuery | undefined {
  const type = samples.flatMap(({ values = [] }) => values)[0]?.type;
  const candidates = collectCandidates(name, samples).flatMap(({ query, cost }): Candidate[] => {
    const typed = type ? { ...query, as: type } : query;
    const scalar = { query: typed, cost: cost + (isList ? SCALAR_FOR_LIST_COST : 0) };
    return isList ? [{ query: { ...typed, all: true }, cost }, scalar] : [scalar];
  });
  const evaluations: Evaluation[] = [];
  let best: Evaluation | undefined;
  for (const candidate of candidates.sort((a, b) => a.cost - b.cost)) {
    if (best && candidate.cost >= best.loss) break;
    const evaluation = evaluateCandidate(candidate, samples, best?.loss ?? Infinity);
    if (evaluation.matchedSamples.length === 0) continue;
    evaluations.push(evaluation);
    if (!best || evaluation.loss < best.loss) best = evaluation;
  }
  return best && (best.errorRate > 0 ? extendWithAlternative(best, evaluations, samples) : best).query;
}

/** Returns `query` as a string if it is only a CSS selector. */
export const simplifyQuery = (query: FieldQuery): StaticField =>
  Object.keys(query).length === 1 && query.css !== undefined ? query.css : query;

function collectCandidates(name: string, samples: Sample[]): Candidate[] {
  const hint = toValueKey(name).replace(/s$/, '');
  const candidates = new Map<string, Candidate>();
  for (const sample of samples.filter(({ values }) => values?.length).slice(0, MAX_SOURCE_SAMPLES)) {
    const { index, scope, values = [] } = sample;
    for (const value of values.slice(0, 2)) {
      for (const [rank, location] of (sample.locations ?? findSampleLocations(sample, value)).entries()) {
        const isPeripheral = scope === 0 && index.isPeripheral(location.element);
        const extraCost = rank * 0.05 + (isPeripheral ? PERIPHERAL_COST : 0);
        for (const { query, cost } of listCandidates(index, scope, location, value, hint)) {
          const candidate = candidates.getOrInsert(JSON.stringify(query), { query, cost: cost + extraCost });
          candidate.cost = Math.min(candidate.cost, cost + extraCost);
        }
      }
    }
  }
  const sorted = [...candidates.values()].sort((a, b) => a.cost - b.cost);
  // Positional paths cost the most, and are the only ones that work in markup without names.
  return sorted.filter(({ query }, rank) => rank < MAX_CANDIDATES || query.css?.includes(':nth-of-type'));
}

function findSampleLocations({ index, scope }: Sample, value: ExampleValue): Location[] {
  const locations = findLocations(index, value, scope, index.document.getEnd(scope));
  const [sibling] = locations.length === 0 && scope > 0 ? listFollowingElements(index, scope, 1) : [];
  const found =
    sibling === undefined ? locations : findLocations(index, value, sibling, index.document.getEnd(sibling));
  return found.slice(0, MAX_LOCATIONS);
}

/** Evaluates `candidate` on `samples`. It stops once the loss exceeds `maxLoss` by more than one sample's error. */
function evaluateCandidate(candidate: Candidate, samples: Sample[], maxLoss: number): Evaluation {
  const { query, cost } = candidate;
  const { read } = compileStaticField({ ...query, all: true }, '');
  const labelledCount = samples.filter(({ values }) => values).length;
  const evaluation: Evaluation = { query, cost, loss: cost, errorRate: 0, matchedSamples: [] };
  for (const [sampleIndex, { index, scope, values }] of samples.entries()) {
    const matches = read(index.page, scope > 0 ? new FlatElement(index.document, scope) : undefined) as unknown[];
    const results = (query.all ? matches : matches.slice(0, 1)).filter((value) => !isBlank(value));
    // A selector with several different matches depends on their order.
    if (!query.all && matches.some((value) => value !== matches[0]))
      evaluation.loss += AMBIGUITY_WEIGHT / samples.length;
    if (!values) {
      if (results.length === 0) evaluation.loss += UNFILLED_ROW_WEIGHT / (samples.length - labelledCount);
      continue;
    }
    const score = scoreResults(values, results);
    if (score > 0 && values.length > 0) evaluation.matchedSamples.push(sampleIndex);
    // Among equal words, the exact punctuation and case are preferred.
    if (score > 0 && values[0] && !values[0].type && !results.includes(values[0].text))
      evaluation.loss += 0.3 / labelledCount;
    evaluation.errorRate += (1 - score) / labelledCount;
    evaluation.loss += (ERROR_WEIGHT * (1 - score)) / labelledCount;
    if (evaluation.loss - cost > ERROR_WEIGHT * 0.7 && evaluation.loss > maxLoss) break;
    if (maxLoss < ERROR_WEIGHT / labelledCount && evaluation.loss > maxLoss) break;
  }
  return evaluation;
}

/** Returns the F1 of `results` against `values`. */
function scoreResults(values: ExampleValue[], results: unknown[]): number {
  if (values.length === 0 || results.length === 0) return Number(values.length === results.length);
  const recall = values.filter((value) => results.some((result) => isSameValue(value, result))).length / values.length;
  if (recall === 0) return 0;
  const precision =
    results.filter((result) => values.some((value) => isSameValue(value, result))).length / results.length;
  const duplicateFactor = new Set(results).size < results.length ? 0.95 : 1;
  return (2 * precision * recall * duplicateFactor) / (precision + recall);
}

/** Pages may show a field in two ways, such as a regular and a sale price. A selector list reads both. */
function extendWithAlternative(best: Evaluation, evaluations: Evaluation[], samples: Sample[]): Evaluation {
  const getShape = ({ css = '', ...rest }: FieldQuery) => JSON.stringify([/@[\w-]+$|::text$/.exec(css)?.[0], rest]);
  if (!best.query.css || best.query.css === '.') return best;
  const alternatives = evaluations
    .filter(({ query }) => query.css && /^[^.@:]|^\.\w/.test(query.css) && getShape(query) === getShape(best.query))
    .filter(
      ({ matchedSamples }) => best.query.all || matchedSamples.some((index) => !best.matchedSamples.includes(index)),
    )
    .slice(0, 60);
  let extended = best;
  for (const { query, cost } of alternatives) {
    const union = { query: { ...query, css: `${best.query.css}, ${query.css}` }, cost: best.cost + cost };
    const evaluation = evaluateCandidate(union, samples, extended.loss);
    if (evaluation.loss < extended.loss) extended = evaluation;
  }
  return extended;
}
