// SWDE: `learnRule` on a site's first three pages, and `extractFields` on the others.
import { createRequire } from 'node:module';
import { createResponse } from '../datasets.mjs';
import { computeValueF1, splitWords } from '../metrics.mjs';

const { decodeHTML } = createRequire(import.meta.url)('entities');
const TRAINING_PAGE_COUNT = 3;

const toWords = (value) => splitWords(decodeHTML(String(value)).toLowerCase()).join(' ');

/** An example has the first labelled value of each field. A result is right if it is any of the labelled values. */
function evaluate({ pages }, { learnRule, extractFields }) {
  const examples = pages.slice(0, TRAINING_PAGE_COUNT).map((page) => ({
    response: createResponse(page),
    item: Object.fromEntries(
      Object.entries(page.fields).flatMap(([name, values]) => values.slice(0, 1).map((value) => [name, value])),
    ),
  }));
  const { fields } = learnRule(examples, { onMissingValue() {} });
  return pages.slice(TRAINING_PAGE_COUNT).flatMap((page) => {
    const record = extractFields(createResponse(page), fields);
    return Object.entries(page.fields).map(([name, values]) => ({
      isPredicted: Boolean(record[name]),
      isExpected: values.length > 0,
      isCorrect: Boolean(record[name]) && values.map(toWords).includes(toWords(record[name])),
    }));
  });
}

export default {
  metric: 'F1 of values',
  floor: 0.9,
  contenders: [{ name: 'spinneret', load: () => import('@spinneret/spider') }],
  groupExamples: (lines) =>
    Array.from(
      Map.groupBy(lines, ({ site }) => site),
      ([site, pages]) => ({ site, pages }),
    ),
  getSite: ({ site }) => site,
  evaluate,
  score: (results) => computeValueF1(results.flat()),
};
