import type { Noise } from '../../../model/trail.js';

/** A page that differs by more than this between two requests has changing content, not noise. */
const MAX_NOISY_SEGMENTS = 5;
const MAX_NOISY_WORDS = 80;

/** The words of each text node of a page. */
export type Segments = readonly (readonly string[])[];

function countCommonPrefix(first: readonly string[], second: readonly string[]): number {
  const index = first.findIndex((word, position) => word !== second[position]);
  return index === -1 ? first.length : index;
}

/** Returns `known` extended by the words in which two responses for one URL differ, if those are few. */
export function findNoise(first: Segments, second: Segments, known: Noise | undefined): Noise | undefined {
  if (first.length !== second.length) return known;
  const spans = new Map((known?.segmentCount === first.length ? known.spans : []).map((span) => [span[0], span]));
  let noisyWordCount = 0;
  for (const [index, words] of first.entries()) {
    const otherWords = second[index] ?? [];
    if (words.join(' ') === otherWords.join(' ')) continue;
    const prefixLength = countCommonPrefix(words, otherWords);
    const suffixLength = countCommonPrefix(
      words.slice(prefixLength).reverse(),
      otherWords.slice(prefixLength).reverse(),
    );
    const [, knownPrefixLength = Infinity, knownSuffixLength = Infinity] = spans.get(index) ?? [];
    spans.set(index, [index, Math.min(prefixLength, knownPrefixLength), Math.min(suffixLength, knownSuffixLength)]);
    noisyWordCount += words.length - prefixLength - suffixLength;
  }
  const isNoise = spans.size > 0 && spans.size <= MAX_NOISY_SEGMENTS && noisyWordCount <= MAX_NOISY_WORDS;
  return isNoise ? { segmentCount: first.length, spans: [...spans.values()] } : known;
}

/** Removes `noise` from `segments`, if they have the layout on which it was found. */
export function removeNoise(segments: Segments, noise: Noise | undefined): Segments {
  if (noise?.segmentCount !== segments.length) return segments;
  return segments.map((words, index) => {
    const [, prefixLength, suffixLength = 0] = noise.spans.find((span) => span[0] === index) ?? [];
    if (prefixLength === undefined) return words;
    return words.filter((_word, position) => position < prefixLength || position >= words.length - suffixLength);
  });
}
