import { checkJsonPath, checkXPath } from '@spinneret/req';
import * as fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { errorOf, respond } from './reading.js';

const json = (body) => respond(body, 'application/json');
const xml = (body) => respond(body, 'application/xml');

test.each([
  ['text/html', '<p>', 'html'],
  ['text/html', ' {"a":1}', 'json'],
  ['text/html', '[note] <p>', 'html'],
  ['text/plain', '[1]', 'json'],
  ['text/plain', '<p>', ''],
  ['application/xhtml+xml', '<html/>', 'html'],
  ['Application/LD+JSON; charset=utf-8', '1', 'json'],
  ['application/rss+xml', '<rss/>', 'xml'],
  ['image/png', '<p>', ''],
  [null, '\ufeff\n<!DOCTYPE html>', 'html'],
  [null, '<?xml version="1.0"?><a/>', 'xml'],
  [null, '{}', 'json'],
  [null, 'hello', ''],
])('%s with %j is %j', (type, body, kind) => {
  const { isHtml, isXml, isJson } = respond(body, type);
  expect([isHtml, isXml, isJson]).toEqual([kind === 'html', kind === 'xml', kind === 'json']);
});

describe('json()', () => {
  test('keeps the digits of long integers, and nothing else changes', () => {
    const body =
      '\ufeff[9007199254740991,9007199254740993,-12345678901234567890,0.12345678901234567890,1e21,"\\" 12345678901234567890"]';
    expect(json(body).json()).toEqual([
      9007199254740991,
      '9007199254740993',
      '-12345678901234567890',
      Number('0.12345678901234567890'),
      1e21,
      '" 12345678901234567890',
    ]);
  });

  test('reads any value beside a long integer', async () => {
    const value = fc.jsonValue().filter((one) => !/(?<![.\d])\d{16}/.test(JSON.stringify(one)));
    const roundTrips = (one) => {
      const text = JSON.stringify(one);
      expect(json(`[${text},${2n ** 64n}]`).json()).toEqual([JSON.parse(text), `${2n ** 64n}`]);
    };
    await fc.assert(fc.property(value, roundTrips), { seed: 1, numRuns: 300 });
  });

  test('shows the start of a body that is not JSON', () => {
    const error = errorOf(() => json(`<!doctype html><title>Log in</title>${'x'.repeat(5000)}`).json());
    expect(error).toMatchObject({ code: 'PARSE', message: expect.stringContaining('<title>Log in</title>') });
    expect(error.message.length).toBeLessThan(300);
    expect(() => json('').json()).toThrow('it is empty');
    expect(() => json('{12345678901234567890:1}').json()).toThrow('not JSON');
  });

  test.each([
    ['zod', z.object({ user: z.object({ id: z.string().transform(Number) }) })],
    ['valibot', v.object({ user: v.object({ id: v.pipe(v.string(), v.transform(Number)) }) })],
  ])('checks and converts with %s', (_, schema) => {
    expect(json('{"user":{"id":"7"}}').json(schema)).toEqual({ user: { id: 7 } });
    expect(xml('<user><id>7</id></user>').xml({ schema })).toEqual({ user: { id: 7 } });
    expect(() => json('{"user":{"id":7}}').json(schema)).toThrow(/does not match the schema: user\.id: /);
  });

  test('refuses an asynchronous schema', () => {
    expect(() => json('1').json(z.number().refine(async () => true))).toThrow('asynchronous');
  });

  test('jsonPath gives every match', () => {
    const resp = json('{"items":[{"n":1},{"n":2},{"n":3}]}');
    expect([resp.jsonPath('$.items[?@.n > 1 && @.n < 3 && @.n].n'), resp.jsonPath('$.none')]).toEqual([[2], []]);
    expect(() => checkJsonPath('$.[')).toThrow('invalid JSONPath');
    expect(() => json('['.repeat(1e5) + ']'.repeat(1e5)).jsonPath('$..a')).toThrow('recursion limit');
  });
});

describe('xml()', () => {
  test('keeps text as text, attributes and prefixes', () => {
    const body =
      '\n<?xml version="1.0"?><r><n id="01">007</n><i:n>&#20013;&eacute;&amp;lt;</i:n><c><![CDATA[&amp;<b>]]></c></r>';
    expect(xml(body).xml()).toEqual({ r: { n: { '#text': '007', '@_id': '01' }, 'i:n': '中é&lt;', c: '&amp;<b>' } });
  });

  test('trims text at its ends only', () => {
    expect(xml('<r>\n <a> 1 <![CDATA[2]]> <b/> 3 </a>\n <c> </c></r>').xml()).toEqual({
      r: { a: { '#text': '1 2  3', b: '' }, c: '' },
    });
  });

  test('makes lists by name or by path', () => {
    const resp = xml('<r><a>1</a><b><a>2</a></b></r>');
    expect(resp.xml({ arrays: ['a'] })).toEqual({ r: { a: ['1'], b: { a: ['2'] } } });
    expect(resp.xml({ arrays: ['r.a'] })).toEqual({ r: { a: ['1'], b: { a: '2' } } });
  });

  test("expands the document's own entities", () => {
    const resp = xml('<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><r>&b;</r>');
    expect([resp.xml(), resp.xpath('/r')]).toEqual([{ r: 'xx' }, ['xx']]);
  });

  const laughs = Array.from({ length: 9 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('');
  test.each([
    ['<r><a>1</a><a>2', 'truncated'],
    ['<r>1', 'truncated'],
    ['<r><a></r>', 'not well-formed'],
    ['', 'not well-formed'],
    [`<!DOCTYPE r [<!ENTITY e0 "">${laughs}]><r>&e9;</r>`, 'entity expansion'],
    ['<!DOCTYPE r [<!ENTITY a "&a;">]><r>&a;</r>', 'entity expansion'],
    ['<!DOCTYPE r [<!ENTITY a SYSTEM "other.xml">]><r>&a;</r>', 'external entity'],
    ['<a>'.repeat(1e5) + '</a>'.repeat(1e5), 'nested elements'],
  ])('refuses bad input (%#)', (body, cause) => {
    for (const read of [(resp) => resp.xml(), (resp) => resp.xpath('/r')]) {
      expect(errorOf(() => read(xml(body)))).toMatchObject({ code: 'PARSE', message: expect.stringContaining(cause) });
    }
  });
});

describe('xpath()', () => {
  const page = `<!doctype html><html lang=en><dl id=d><dt>a<dd>1<dt>b<dd>2<!--c--></dl>
    <a href=/x class="p q">x <b>y</b></a><svg viewBox="0 1"><path d=z /></svg>`;

  test.each([
    ['//a/@href', ['/x']],
    ['//A', ['x y']],
    ['//a/text()', ['x ']],
    ['//a/@*', ['/x', 'p q']],
    ['//dd | //dt', ['a', '1', 'b', '2']],
    ['//a/@class | //b | //a', ['x y', 'p q', 'y']],
    ['//dt/following-sibling::dd[1]', ['1', '2']],
    ['//dt[1]/following-sibling::*[2]', ['b']],
    ['//dd/preceding-sibling::dt[1]', ['a', 'b']],
    ['(//dd)[last()]/preceding::*[1]', ['b']],
    ['//b/ancestor::*[1]/@href', ['/x']],
    ['//comment()', ['c']],
    ['//svg/path/@d', ['z']],
    ['id("d")/dd[. > 1]', ['2']],
    ['count(/node()) + sum(//dd)', ['4']],
    ['boolean(//table)', ['false']],
    ['concat(name(//a/@*), local-name(//b), normalize-space(//a))', ['hrefbx y']],
    ['//nothing', []],
  ])('%s', (expression, expected) => {
    expect(respond(page).xpath(expression)).toEqual(expected);
  });

  test('starts from a selection or a node, and gives selections', () => {
    const resp = respond(page);
    const terms = resp.xpathNodes('//dt');
    expect(terms.next().text()).toBe('12');
    expect([resp.xpath('text()', terms), resp.xpath('../@id', terms[1])]).toEqual([['a', 'b'], ['d']]);
    expect(resp.xpathNodes('//a/@href').attr('class')).toBe('p q');
    expect(() => resp.xpathNodes('count(//a)')).toThrow('not nodes');
  });

  test('sees edits to the tree', () => {
    const resp = respond('<p>1</p><p>2</p>');
    resp.xpath('//p');
    resp.html()('p').first().appendTo('body');
    expect(resp.xpath('//p')).toEqual(['2', '1']);
  });

  test('on XML, ignores default namespaces and matches prefixes and case as written', () => {
    const body = `<?xml version="1.0"?><set xmlns="urn:s"><url xmlns:i="urn:i" xml:lang="fr"><loc>a</loc>
      <i:loc><![CDATA[<b>]]></i:loc><Loc>c</Loc><link>d</link></url></set>`;
    for (const resp of [xml(body), respond(body, 'text/plain')]) {
      expect(['//loc', '//i:loc', '/set/url/link', '//Loc[lang("fr")]'].flatMap((one) => resp.xpath(one))).toEqual([
        'a',
        '<b>',
        'd',
        'c',
      ]);
      expect(resp.xpath('//*[local-name() = "loc" and namespace-uri() = "urn:i"]/text()')).toEqual(['<b>']);
      expect(resp.xpathNodes('//url').find('Loc').text()).toBe('c');
    }
  });

  test('reads a feed as XML even when it is labelled text/html', () => {
    expect(respond('<?xml version="1.0"?><rss><link>a</link></rss>').xpath('/rss/link')).toEqual(['a']);
  });

  test.each(['//a[', '//a[ends-with(., "x")]', ''])('refuses %j', (expression) => {
    expect(() => checkXPath(expression)).toThrow('invalid XPath');
  });
});
