import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createDedupeKey, normalizeUrl } from '../dist/engine/frontier/dedupe-key.js';

const at = (rest) => new URL(`http://a.test${rest}`).href;
const pieces = fc.constantFrom(...'/ ? & = # % %2F %2f %41 %25 %26 %2e %D6%D0 a b A + . 2 5'.split(' '));
const url = fc.array(pieces, { maxLength: 12 }).map((parts) => at(`/${parts.join('')}`));

it.each([
  ['/a#x', '/a'],
  ['/a?', '/a'],
  ['/%7euser/%e4', '/~user/%E4'],
  ['/?b=2&a=1', '/?a=1&b=2'],
])('takes %s and %s for one page', (a, b) => expect(createDedupeKey(at(a))).toBe(createDedupeKey(at(b))));

it.each([
  ['/a', '/a/'],
  ['/a', '/A'],
  ['/a%2Fb', '/a/b'],
  ['/a%252Fb', '/a%2Fb'],
  ['/?flag', '/?flag='],
  ['/?q=%D6%D0', '/?q=%CE%C4'],
  ['/?a=1&a=2', '/?a=2&a=1'],
  ['/?a=1%26b=2', '/?a=1&b=2'],
  [`/${'x'.repeat(5000)}1`, `/${'x'.repeat(5000)}2`],
])('tells two pages apart: %#', (a, b) => expect(createDedupeKey(at(a))).not.toBe(createDedupeKey(at(b))));

it('normalises once and for all, and keeps what a server would decode', async () => {
  const meaning = (href) => {
    const [path, ...query] = href.split('#')[0].split('?');
    return [
      path.split('/').map(unescape),
      query
        .join('?')
        .split('&')
        .map((pair) => pair.split('=').map(unescape))
        .sort(),
    ];
  };
  const property = fc.property(url, (href) => {
    expect(normalizeUrl(normalizeUrl(href))).toBe(normalizeUrl(href));
    expect(meaning(normalizeUrl(href))).toEqual(meaning(href));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
