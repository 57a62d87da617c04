// The arithmetic that the sets share.

export const computeMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const computeF1 = (precision, recall) => (2 * precision * recall) / (precision + recall) || 0;

/** Returns the F1 of `{ isPredicted, isExpected, isCorrect }` results, one for each example. */
export function computeValueF1(results) {
  const count = (key) => results.filter((result) => result[key]).length;
  return computeF1(count('isCorrect') / count('isPredicted'), count('isCorrect') / count('isExpected'));
}

export const splitWords = (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Returns the precision and recall of the multiset `actual` against `expected`; NaN where the divisor is empty. */
export function compareMultisets(actual, expected) {
  const remaining = new Map();
  for (const token of expected) remaining.set(token, (remaining.get(token) ?? 0) + 1);
  let matchCount = 0;
  for (const token of actual) {
    if (!remaining.get(token)) continue;
    remaining.set(token, remaining.get(token) - 1);
    matchCount++;
  }
  return { precision: matchCount / actual.length, recall: matchCount / expected.length };
}
