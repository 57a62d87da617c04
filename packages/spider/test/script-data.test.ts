import { extractScriptData } from '@spinneret/spider';
import { stringify } from 'devalue';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPageResponse } from './page-response.js';

const toJson = (value) => JSON.stringify(value).replaceAll('<', '\\u003c');
const createFlight = (chunks) =>
  `<script>(self.__next_f=self.__next_f||[]).push([0])</script>${chunks.map((chunk) => `<script>self.__next_f.push(${toJson([1, chunk])})</script>`).join('')}`;
const createNuxt = (payload) => `<script type=application/json id=__NUXT_DATA__>${payload}</script>`;

function extract(html) {
  const errors = [];
  return {
    data: extractScriptData(createPageResponse(html), { onError: ({ message }) => errors.push(message) }),
    errors,
  };
}

test('reads JSON scripts by id, or else by index', () => {
  const html = `<script id=__NEXT_DATA__ type=application/json>{"props":{"id":9007199254740993}}</script>
    <script type=application/json>[1]</script><script type=text/template>a = 1</script><script src=a.js></script>`;
  expect(extract(html)).toEqual({
    data: { __NEXT_DATA__: { props: { id: '9007199254740993' } }, 'script-1': [1] },
    errors: [],
  });
});

test.each([
  [
    "window.a = {b: 'c', 'd': [1, -2.5e1, !0, null, void 0,], /* e */ f: `g`, h() {}, i: j}",
    { a: { b: 'c', d: [1, -25, true, null, null], f: 'g' } },
  ],
  [
    'var a = [1], b; const c = {d: 9007199254740993}; window["e"].f = "g" + "h"',
    { a: [1], c: { d: '9007199254740993' }, 'e.f': 'gh' },
  ],
  [
    String.raw`window.a = JSON.parse('{"b":"\u00e9\'"}'); self.c = JSON.parse(decodeURIComponent("%5B1%5D"))`,
    { a: { b: "é'" }, c: [1] },
  ],
  ['window.a = {b: 1}; window.a = window.a || {}; q = q || []; q.push({c: 1}, 2)', { a: { b: 1 }, q: [{ c: 1 }, 2] }],
  [
    '!function () { var local = 1; other = 2; window.a = {at: new Date(0)} }()',
    { a: { at: '1970-01-01T00:00:00.000Z' } },
  ],
  ['// window.a = 1\nlog("window.b = 2"); function f() { window.c = 3 }', {}],
  [
    'window.__NUXT__=(function(a,b,c){b.x=a;c[0]=b;return {data:[b,c],ok:a}}(1,{},Array(1)))',
    { __NUXT__: { data: [{ x: 1 }, [{ x: 1 }]], ok: 1 } },
  ],
])('reads %s', (source, data) => {
  expect(extract(`<script>${source}</script>`)).toEqual({ data, errors: [] });
});

test('evaluates nothing, and sets no prototype', () => {
  const { data } =
    extract(`<script>window.a = {b: (globalThis.wasEvaluated = true), get c() { throw 1 }, __proto__: {isPolluted: 1}};
    window.d = (function (e) { e.__proto__.isPolluted = 1; return e })({}); window.__proto__ = {isPolluted: 1}</script>
    ${createNuxt('[{"__proto__":1,"f":2},{"isPolluted":2},1]')}`);
  expect(JSON.stringify(data)).toBe(
    '{"a":{"__proto__":{"isPolluted":1}},"__proto__":{"isPolluted":1},"__NUXT_DATA__":{"f":1}}',
  );
  expect([globalThis.wasEvaluated, {}.isPolluted, data.isPolluted, data.a.isPolluted]).toEqual(
    Array(4).fill(undefined),
  );
});

const DEEP_ARRAY = '['.repeat(50_000) + ']'.repeat(50_000);
const DOUBLING_PAYLOAD = JSON.stringify([...Array.from({ length: 60 }, (_, index) => [index + 1, index + 1]), 1]);

test.each([
  ['a syntax error', '<script>window.b = {</script>', /"script-1".*Unexpected token/],
  ['deep JSON', `<script type=application/json id=b>${DEEP_ARRAY}</script>`, /"b".*over 500 levels/],
  ['a deep literal', `<script>window.b = ${DEEP_ARRAY}</script>`, /stack/],
  ['references that double', createNuxt(DOUBLING_PAYLOAD), /expand/],
  ['a huge sparse array', '<script>window.b = (function (c) { c[4000000000] = 1; return c })([])</script>', /expand/],
])('reports %s, and keeps the other values', (_, html, message) => {
  expect(extract(`<script>window.a = 1</script>${html}`)).toEqual({
    data: { a: 1 },
    errors: [expect.stringMatching(message)],
  });
});

test('reads a Nuxt payload with refs, collections and a cycle', () => {
  const payload =
    '[["ShallowReactive",1],{"ref":2,"empty":4,"tags":6,"at":7,"self":1},["Ref",3],"a",["EmptyRef",5],"false",["Set",3],["Date","2026-03-04T00:00:00.000Z"]]';
  expect(extract(createNuxt(payload)).data).toEqual({
    __NUXT_DATA__: { ref: 'a', empty: false, tags: ['a'], at: '2026-03-04T00:00:00.000Z', self: null },
  });
});

test('resolves the references of flight data', () => {
  const stream =
    '1:I[5,[],""]\n:HL["/a.css"]\n2:T4,é\na3:["$","p",null,{"item":{"price":"$$5","text":"$2","no":"$undefined"}}]\n4:{"same":"$3:props:item"}\n';
  const item = { price: '$5', text: 'é\na' };
  expect(extract(createFlight([stream])).data).toEqual({
    __next_f: { 2: 'é\na', 3: ['$', 'p', null, { item }], 4: { same: item } },
  });
});

const jsonValues = fc
  .jsonValue({ stringUnit: 'grapheme' })
  .filter((value) => !/\d{16}|__proto__/.test(JSON.stringify(value)));

test('any JSON value round-trips as a literal, through JSON.parse and as a Nuxt payload', async () => {
  const property = fc.property(jsonValues, (value) => {
    const html = `<script>window.a = ${toJson(value)}; var b = JSON.parse(${toJson(toJson(value))})</script>${createNuxt(stringify([value]))}`;
    expect(toJson(extract(html))).toBe(toJson({ data: { a: value, b: value, __NUXT_DATA__: [value] }, errors: [] }));
  });
  await fc.assert(property, { seed: 15, numRuns: 300 });
});

test('flight rows round-trip wherever the chunks are split', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a1:T,$\n"é😀') });
  const rowLists = fc.array(
    fc.oneof(
      texts,
      jsonValues.filter((value) => !toJson(value).includes('$')),
    ),
    { minLength: 1 },
  );
  const property = fc.property(rowLists, fc.nat(), (rows, splitIndex) => {
    const writeRow = (row) =>
      typeof row === 'string' ? `T${Buffer.byteLength(row).toString(16)},${row}` : `${toJson(row)}\n`;
    const characters = [...rows.map((row, id) => `${id.toString(16)}:${writeRow(row)}`).join('')];
    const chunks = [characters.splice(0, splitIndex % characters.length).join(''), characters.join('')];
    const expected = Object.fromEntries(rows.map((row, id) => [id.toString(16), row]));
    expect(toJson(extract(createFlight(chunks)))).toBe(toJson({ data: { __next_f: expected }, errors: [] }));
  });
  await fc.assert(property, { seed: 15, numRuns: 300 });
});

test('arbitrary scripts and flight streams give plain JSON', async () => {
  const sources = fc.string({
    unit: fc.constantFrom(...'{}[]():,;="`.\n-!a1', 'window.a=', '$1', '1:', 'T2,', '(function(a){return ', '})('),
  });
  const property = fc.property(sources, (source) => {
    const { data } = extract(`<script>${source}</script>${createFlight([source])}${createNuxt(source)}`);
    expect(JSON.parse(JSON.stringify(data))).toEqual(data);
  });
  await fc.assert(property, { seed: 15, numRuns: 500 });
});
