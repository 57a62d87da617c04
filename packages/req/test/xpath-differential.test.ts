import { DOMParser } from '@xmldom/xmldom';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import xpath from 'xpath';
import { respond } from './reading.js';

const name = fc.constantFrom('a', 'b', 'dd');
const { element } = fc.letrec((tie) => ({
  element: fc
    .tuple(name, fc.constantFrom('', ' k="1"', ' k="2.5"', ' k="x y"'), fc.array(tie('node'), { maxLength: 5 }))
    .map(([tag, attributes, children]) => `<${tag}${attributes}>${children.join('')}</${tag}>`),
  node: fc.oneof({ maxDepth: 4 }, fc.constantFrom('1', ' x ', '<b/>', '<!--c-->'), {
    weight: 3,
    arbitrary: tie('element'),
  }),
}));

// The reference library's `following` and `preceding` axes depart from the standard, so a later test covers them.
const AXES =
  'child descendant descendant-or-self parent ancestor ancestor-or-self self following-sibling preceding-sibling';
const PREDICATES =
  `1;2;last();position() < 3;position() mod 2 = 0;@k;@k = 1;@k != 1;@k >= 2;not(*);count(*) > 1;. = "1";b or dd
;b and @k;contains(., "x");starts-with(@k, "x");normalize-space() = "x";string-length() > 1;name() = "a";@k = //b/@k;b[2]
;following-sibling::b;.//dd;text() = true()`.split(/\n?;/);
const predicates = fc
  .array(fc.constantFrom(...PREDICATES), { maxLength: 2 })
  .map((list) => list.map((text) => `[${text}]`).join(''));
const step = fc
  .tuple(
    fc.constantFrom('/', '//'),
    fc.constantFrom('', '', '', '', ...AXES.split(' ').map((axis) => `${axis}::`)),
    fc.oneof(name, fc.constantFrom('*', 'text()', 'comment()')),
    predicates,
  )
  .map((parts) => parts.join(''));
const path = fc.array(step, { minLength: 1, maxLength: 2 }).map((steps) => `//*${steps.join('')}`);
const expression = fc.oneof(
  path,
  fc.tuple(path, path).map(([first, second]) => `${first} | ${second}`),
  path.chain((text) =>
    fc.constantFrom(`(${text})[2]`, `(${text})[last()]/..`, `${text}/@k`, `count(${text})`, `string(${text})`),
  ),
);

const getStringValue = (node) => (node.nodeType === 9 ? node.documentElement : node).textContent;

test('generated expressions give the results of the xpath library', { timeout: 600_000 }, async () => {
  const property = fc.property(element, expression, (xml, source) => {
    const result = xpath.select(source, new DOMParser().parseFromString(xml, 'text/xml'));
    const expected = Array.isArray(result) ? result.map(getStringValue) : [String(result)];
    expect(respond(xml, 'application/xml').xpath(source)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: process.env.FULL_DIFFERENTIAL ? 30_000 : 1500 });
});

test('ancestor, descendant, following, preceding and self partition a document', async () => {
  const property = fc.property(element, (xml) => {
    const resp = respond(xml, 'application/xml');
    const axes = ['ancestor', 'descendant', 'following', 'preceding', 'self'].map((axis) => `${axis}::*`);
    const total = axes.map((axis) => `count(${axis})`).join(' + ');
    expect(resp.xpath(`//*[${total} != count(//*) or count(${axes.join(' | ')}) != count(//*)]`)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['//dt/following::dd[1]', ['1', '2']],
  ['//dd[2]/preceding::*[2]', ['1']],
  ['//dd/@id/following::text()[1]', ['1']],
  ['id("x")/@id/..', ['1']],
  ['//svg/@viewbox | //foreignObject', ['0 1', 'f']],
  ['substring("12345", 1.5, 2.6)', ['234']],
  ['substring("12345", 0, 3)', ['12']],
  ['substring("12345", -1 div 0, 1 div 0)', ['']],
  ['translate("--aaa--", "abc-", "ABC")', ['AAA']],
  ['concat(substring-before("a/b", "/"), substring-after("a/b/c", "/"))', ['ab/c']],
  ['concat(round(-2.5), floor(1.9), ceiling(1.1), -5 mod 2, sum(//dd))', ['-212-13']],
  [
    'concat(1 div 10000000, " ", 100000000000 * 100000000000, " ", number("1e3"))',
    [`0.0000001 1${'0'.repeat(22)} NaN`],
  ],
  ['count(//div) * 2 div 1', ['0']],
])('%s', (source, expected) => {
  const page = '<dl><dt>a<dd id=x>1<dt>b<dd>2</dl><svg viewBox="0 1"><foreignObject>f</foreignObject></svg>';
  expect(respond(page).xpath(source)).toEqual(expected);
});

test.each([
  ['count(1)', 'count() needs a node set, not a number'],
  ['contains(.)', 'contains() does not take 1 arguments'],
  ['sibling::a', 'expected the name of an axis but found "sibling"'],
  ['//a[@href', 'expected "]" but found the end'],
  ['$name', 'variables are not supported'],
])('%s is refused', (source, message) => {
  expect(() => respond('').xpath(source)).toThrow(message);
});
