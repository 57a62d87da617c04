// Murrough-Foley/web-content-extraction-benchmark: articles, docs, forums, products, listings and service pages.
import { compareMultisets, computeF1, computeMean, splitWords } from '../metrics.mjs';
import { TEXT_CONTENDERS } from '../text-contenders.mjs';

export default {
  metric: 'Mean F1 of words',
  floor: 0.86,
  contenders: TEXT_CONTENDERS,
  evaluate(example, extractText) {
    const texts = [extractText(example, example.readBody()), example.text];
    return compareMultisets(...texts.map((text) => splitWords(text.toLowerCase())));
  },
  score: (results) => computeMean(results.map(({ precision, recall }) => computeF1(precision, recall))),
};
