import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRobotsTxt } from '../dist/engine/downloader/robots/parser.js';

const parse = (text, agent = 'Foo/1.0') => parseRobotsTxt(Buffer.from(text), agent);
const allows = (rules, path) => parse(`User-agent: *\n${rules}`).allows(new URL(`http://a.test${path}`).href);

test.each([
  ['Disallow: /a', '/a/b', false],
  ['Disallow: /a\nAllow: /a', '/a', true],
  ['Disallow: /', '/robots.txt', true],
  ['Disallow:', '/', true],
  ['Disallow: /*.pdf$', '/a.pdf#page', false],
  ['Disallow: /*.pdf$', '/a.pdf?x', true],
  ['Disallow: /%7Eann', '/~ann', false],
  ['Disallow: /~ann', '/%7eann', false],
  ['Disallow: /voilà # note', '/voilà', false],
  ['Disallow: /a b', '/a b', false],
  ['Disallow: /a%2Fb', '/a/b', true],
  ['Disallow: /a%2Ab', '/a*b', false],
  ['Disallow: /a%2Ab', '/axb', true],
  ['Disallow: /a$b', '/a$b', false],
  ['Disallow: /go?to=https://b', '/go?to=https%3A%2F%2Fb', false],
  ["Disallow: /?q='", "/?q='", false],
  ['Sitemap: /s.xml\nUser-agent: bar\nDisallow: /', '/a', false],
])('%j on %s gives %s', (rules, path, allowed) => expect(allows(rules, path)).toBe(allowed));

test.each([
  'Foo',
  'foo/1.0 (+https://a.test)',
  'Mozilla/5.0 (compatible; Foo/1.0; +https://a.test)',
  'Mozilla/5.0 (X11; Linux) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0 Safari/537.36 Foo/2',
])('finds the product token of %s', (agent) => {
  expect(parse('User-agent: *\nAllow: /\nUser-agent: FOO/3\nDisallow: /', agent).allows('http://a.test/')).toBe(false);
  expect(parse('User-agent: Fo\nUser-agent: Food\nDisallow: /', agent).allows('http://a.test/')).toBe(true);
});

test('a Crawl-delay is for the agents just above it', () => {
  const text = 'User-agent: *\nCrawl-delay: 0.5\n\nUser-agent: slow\nCrawl-delay: 30\nUser-agent: odd\nCrawl-delay: x';
  expect(['Foo', 'slow', 'odd'].map((agent) => parse(text, agent).crawlDelayMs)).toEqual([500, 30_000, 0]);
});

test('lists each sitemap once', () => {
  const text = 'Sitemap: http://a.test/地图.xml\r\nUser-agent: bar\r\nsitemap:/b.xml\r\nSITEMAP: /b.xml';
  expect(parse(text).sitemaps).toEqual(['http://a.test/地图.xml', '/b.xml']);
});

test('reads a 500 KB file to its end, and a pattern of many stars', () => {
  const rules = Array.from({ length: 22_000 }, (_, i) => `Disallow: /*/item${i}$`).join('\n');
  expect(allows(rules, '/shop/item21999')).toBe(false);
  expect(allows(rules, '/shop/item22000')).toBe(true);
  expect(allows(`Disallow: /${'*a'.repeat(500)}*b$`, `/${'a'.repeat(5000)}`)).toBe(true);
});

test('agrees with trying every rule as a regular expression', async () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 }).map((rest) => `/${rest}`);
  const rule = fc.record({ glob: text('a', 'ab', 'b/', '*'), end: fc.constantFrom('', '$'), allow: fc.boolean() });
  await fc.assert(
    fc.property(fc.array(rule, { maxLength: 30, size: 'max' }), text('a', 'ab', 'b/'), (rules, path) => {
      const [winner] = rules
        .filter(({ glob, end }) => new RegExp(`^${glob.replaceAll('*', '.*')}${end}`).test(path))
        .sort((a, b) => (b.glob + b.end).length - (a.glob + a.end).length || b.allow - a.allow);
      const lines = rules.map(({ glob, end, allow }) => `${allow ? 'Allow' : 'Disallow'}: ${glob}${end}`);
      expect(allows(lines.join('\n'), path)).toBe(winner?.allow ?? true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('any bytes after a rule leave it in force', async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ size: 'large' }), (bytes) => {
      const body = Buffer.concat([Buffer.from('User-agent: *\nDisallow: /a\n'), bytes]);
      expect(parseRobotsTxt(body, 'Foo').allows('http://a.test/a')).toBe(false);
    }),
    { seed: 1 },
  );
});
