import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMarkerSearch } from '../src/interstitials/marker-search.ts';

const MARKERS = ['abcab', 'bbbbbbba', 'cabcabcabc'];
const text = fc.string({ unit: fc.constantFrom('a', 'b', 'C', 'A', 'x', 'bbbb', 'cab'), maxLength: 30 });

test('the search finds a marker exactly when one starts before the end, in either case', async () => {
  const findAny = createMarkerSearch(MARKERS);
  const property = fc.property(text, fc.nat(80), (source, end) => {
    const findFirst = (marker) => {
      const offset = source.toLowerCase().indexOf(marker);
      return offset < end ? offset : -1;
    };
    expect(findAny(Buffer.from(source), end) >= 0).toBe(MARKERS.some((marker) => findFirst(marker) >= 0));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
