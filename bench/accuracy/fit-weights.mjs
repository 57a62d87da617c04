// Prints the weights of packages/spider/src/extract/content/content-root.ts, fitted on the tuning sites only:
//   DATASETS_DIR=… node bench/accuracy/fit-weights.mjs
// It maximizes the expected F1 of a softmax over each page's candidates, by gradient ascent with an L2 penalty.
import { listCandidates } from '../../packages/spider/dist/extract/content/content-root.js';
import { analyzePage } from '../../packages/spider/dist/extract/content/main-content.js';
import { VisibleTree } from '../../packages/spider/dist/extract/content/visible-tree.js';
import { convertNodes } from '../../packages/spider/dist/extract/markdown/converter.js';
import { createResponse, getHostName, isHeldOut, readExamples } from './datasets.mjs';
import { compareMultisets, computeF1, splitWords } from './metrics.mjs';

const [ITERATION_COUNT, LEARNING_RATE, L2_PENALTY] = [2000, 20, 0.0004];

function evaluateCandidates(example) {
  const resp = createResponse(example);
  const tree = new VisibleTree(resp.document(), 0);
  const { measures, heading, removed } = analyzePage(tree, resp.url);
  const expected = splitWords((example.text ?? example.articleBody).toLowerCase());
  return listCandidates(measures, removed, heading).map(({ features, getRoot }) => {
    const text = convertNodes(tree, [getRoot()], { format: 'text' }, removed);
    const { precision, recall } = compareMultisets(splitWords(text.toLowerCase()), expected);
    return { features, f1: computeF1(precision, recall) };
  });
}

const examples = ['articles', 'main-content']
  .flatMap(readExamples)
  .filter((example) => !isHeldOut(getHostName(example)));
const pages = examples.map(evaluateCandidates).filter((candidates) => candidates.length > 0);
const names = Object.keys(pages[0][0].features);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const weights = names.map(() => 0);
for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
  const gradient = weights.map((weight) => -L2_PENALTY * weight);
  for (const candidates of pages) {
    const odds = candidates.map(({ features }) => Math.exp(sum(names.map((name, k) => weights[k] * features[name]))));
    const total = sum(odds);
    const expectedF1 = sum(candidates.map(({ f1 }, index) => f1 * odds[index])) / total;
    for (const [index, { features, f1 }] of candidates.entries()) {
      const factor = ((odds[index] / total) * (f1 - expectedF1)) / pages.length;
      for (const [k, name] of names.entries()) gradient[k] += factor * features[name];
    }
  }
  for (const k of names.keys()) weights[k] += LEARNING_RATE * gradient[k];
}
for (const [k, name] of names.entries()) console.log(`${name}: ${weights[k].toFixed(1)},`);
