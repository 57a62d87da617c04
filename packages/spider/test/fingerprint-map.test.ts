import { expect, test } from 'vitest';
import { FingerprintMap } from '../src/platform/fingerprint-map.ts';

test('a million similar URLs each keep their own value, and no other URL is found', () => {
  const map = new FingerprintMap();
  const createUrl = (index) => `https://shop.example/${index % 1000}/item?id=${Math.floor(index / 1000)}`;
  const count = 1_000_000;
  for (let index = 0; index < count; index++) map.set(createUrl(index), index % 997);
  let mismatchCount = 0;
  for (let index = 0; index < count; index++) {
    if (map.get(createUrl(index)) !== index % 997 || map.get(createUrl(count + index)) !== undefined) mismatchCount++;
  }
  expect([map.size, mismatchCount]).toEqual([count, 0]);
});

test('the empty key and the value 0 are stored, and clear removes them', () => {
  const map = new FingerprintMap();
  map.set('', 0);
  expect([map.get(''), map.get('\0')]).toEqual([0, undefined]);
  map.clear();
  expect([map.get(''), map.size]).toEqual([undefined, 0]);
});
