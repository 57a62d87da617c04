// scrapinghub/article-extraction-benchmark: the text of news and blog articles.
import { compareMultisets, computeF1, computeMean, splitWords } from '../metrics.mjs';
import { TEXT_CONTENDERS } from '../text-contenders.mjs';

const SHINGLE_LENGTH = 4;

function splitShingles(text) {
  const words = splitWords(text);
  const length = words.length && Math.max(1, words.length - SHINGLE_LENGTH + 1);
  return Array.from({ length }, (_, index) => words.slice(index, index + SHINGLE_LENGTH).join(' '));
}

const computeDefinedMean = (results, key) => computeMean(results.map((result) => result[key]).filter(Number.isFinite));

export default {
  metric: 'F1 of 4-word shingles',
  floor: 0.95,
  contenders: TEXT_CONTENDERS,
  evaluate: (example, extractText) =>
    compareMultisets(splitShingles(extractText(example, example.readBody())), splitShingles(example.articleBody)),
  score: (results) => computeF1(computeDefinedMean(results, 'precision'), computeDefinedMean(results, 'recall')),
};
