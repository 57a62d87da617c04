import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conformance, needs } from '../../../test/support/needs.js';
import { markup } from './generated-markup.js';
import { dumpTree, html5libCases, PAGE_URL, respond } from './reading.js';

// FULL_DIFFERENTIAL=1 reads every real page and generates a hundred times more markup.
const FULL = Boolean(process.env.FULL_DIFFERENTIAL);
const UTF8 = 'text/html; charset=utf-8';
const SELECTORS = ['a[href]', 'img, link[rel=next], b', '.c, [href^="/"]', 'div#i, span, li, option, input, title'];
const ATTRIBUTES = ['href', 'class', 'id', 'src'];

const isLive = (element) =>
  !element.parent || (element.parent.name !== 'template' && (!element.parent || isLive(element.parent)));
const isHtml = (element) => element.namespace.endsWith('xhtml') && isLive(element);

/** What stock cheerio and the URL parser make of a page. */
function plainReading($) {
  const baseHref = $('base[href]').toArray().find(isHtml)?.attribs.href;
  const base = URL.parse(baseHref ?? '', PAGE_URL)?.href ?? PAGE_URL;
  const links = $('a[href], area[href], frame[src], iframe[src]')
    .toArray()
    .map(({ name, attribs }) => URL.parse(attribs[name.endsWith('frame') ? 'src' : 'href'], base))
    .filter((url) => url && /^https?:$/.test(url.protocol))
    .map((url) => url.href.split('#')[0]);
  const title = $($('title').toArray().find(isHtml)).text();
  return { title: title.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, ''), links: [...new Set(links)] };
}

function expectPlainResults(body, label = String(body)) {
  // cheerio's parser drops most of the content of a `select`. The conformance tests cover that element.
  const source = Buffer.from(
    Buffer.from(body)
      .toString('latin1')
      .replace(/<(\/?)select/gi, '<$1x-select'),
    'latin1',
  );
  const page = respond(source, UTF8);
  const $ = load(page.text(), { scriptingEnabled: false });
  const attributesOf = (selection) => ATTRIBUTES.map((name) => selection.attr(name));
  const actual = { title: page.title(), links: page.links({ selector: ':root' }), text: page.html().root().text() };
  const expected = { ...plainReading($), text: $.root().text() };
  for (const css of SELECTORS) {
    actual[css] = page.select(css).map(attributesOf);
    expected[css] = Array.from($(css), (element) => attributesOf($(element)));
  }
  actual.tree = dumpTree(page.html().root()[0]);
  expected.tree = dumpTree($.root()[0]);
  if (JSON.stringify(actual) !== JSON.stringify(expected)) expect(actual, label).toEqual(expected);
}

describe('the readers agree with stock cheerio', { timeout: FULL ? 900_000 : 60_000 }, () => {
  const benchmark = join(dirname(createRequire(import.meta.url).resolve('htmlparser-benchmark/package.json')), 'files');
  const sites = ['python3.11/html', 'postgresql-doc-15/html', 'git-doc', 'sqlite3'].map(
    (name) => `/usr/share/doc/${name}`,
  );

  for (const site of [benchmark, ...sites]) {
    test.runIf(needs(site, 'comparison on its pages'))(`on the pages in ${site.split('/').slice(-2).join('/')}`, () => {
      const files = readdirSync(site, { recursive: true }).filter((name) => name.endsWith('.html'));
      const step = FULL ? 1 : Math.ceil(files.length / 6);
      expect(files.length).toBeGreaterThan(0);
      for (let at = 0; at < files.length; at += step)
        expectPlainResults(readFileSync(join(site, files[at])), files[at]);
    });
  }

  const datasets = process.env.DATASETS_DIR ?? 'DATASETS_DIR';
  test.runIf(needs(datasets, 'comparison on the labelled pages'))('on the labelled pages', () => {
    const files = readdirSync(datasets, { recursive: true }).filter((name) => name.endsWith('.html.gz'));
    expect(files.length).toBeGreaterThan(1000);
    for (let index = 0; index < files.length; index += FULL ? 1 : 100) {
      expectPlainResults(gunzipSync(readFileSync(join(datasets, files[index]))), files[index]);
    }
  });

  const cases = conformance('html');
  test.runIf(cases)('on the inputs of html5lib', () => {
    for (const { data } of html5libCases(cases, 'utf8')) expectPlainResults(data);
  });

  test('on generated markup', async () => {
    // cheerio's parser departs from the standard on an end tag inside HTML that is inside SVG or MathML, and on a table
    // inside a template inside a table.
    const deviations = /<(?:svg|math)\b.*<\/(?:title|desc|mi|foreignObject)>|<table.*<template.*table/is;
    const pages = fc.tuple(markup, markup).map((parts) => parts.join(''));
    await fc.assert(
      fc.property(
        pages.filter((page) => !deviations.test(page)),
        (page) => expectPlainResults(page),
      ),
      { seed: 1, numRuns: FULL ? 150_000 : 1500 },
    );
  });

  test.each([
    '<p><a href=1>x<p>y',
    '<a href=1><div>x</a>y</div>',
    '<p><a href=1><div>x</div></a>',
    '<p><button></p></button><a href=1><div>x</div></a>',
    '<ul><li><a href=1><li>x</li></a>',
    '<b><a href=1>x</b>y</a>',
    '<table><tr><td><a href=1>x</a></td><a href=2>y</a></table>',
    '<table><tr><td><base href=/a/></td><base href=/b/></table><a href=x></a>',
    '<template><base href=/t/><title>no</title><a href=1></a></template><title>yes</title>',
    '<svg><title>no</title><a xlink:href=1></a><style><a href=2></a></style></svg>',
    '<script><!--<script></script><a href=1>--></script><a href=2></a>',
    '<frameset><frame src=1></frameset><a href=2></a>',
    '<plaintext><a href=1></a>',
    '<a href="a\0b">\0</a>',
    '<a href=1></a><a href="2',
    '\ufeff<title>\ufeffa</title>',
  ])('on %j', (page) => expectPlainResults(page));
});

test('resolveUrl agrees with the URL parser', async () => {
  const part = fc.constantFrom(
    ..."a B.html . .. / / ../ ./ %2e %41 ? # = & : @ ~ - é \\ ' http://h/ https://H:443/ //".split(' '),
    ' ',
  );
  const href = fc.array(part, { maxLength: 6 }).map((parts) => parts.join(''));
  const url = fc.constantFrom('http://h/', 'https://u:p@h:8/a/b/c?q=/#f', 'http://h/a//b/?');
  await fc.assert(
    fc.property(href, url, (href, url) => {
      expect(respond('', UTF8, { url }).tryResolveUrl(href)).toBe(URL.parse(href, url)?.href);
    }),
    { seed: 1, numRuns: FULL ? 200_000 : 5000 },
  );
});
