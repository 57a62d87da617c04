import { readFileSync } from 'node:fs';
import { HttpResponse, req } from '@spinneret/req';
import { structuredData, toMarkdown } from '@spinneret/spider';
import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';

const response = (body, type = 'text/html; charset=utf-8') =>
  new HttpResponse({
    request: req.get('https://site.test/docs/page'),
    status: 200,
    headers: { 'content-type': type },
    body,
  });
const markdown = (html, options) => toMarkdown(response(html), options).trimEnd();
const STORY = 'A story that is much longer than all that stands around it on this page.';

describe('toMarkdown', () => {
  test.each([
    ['<h2>Title<a href="#t">¶</a></h2><p>a<b> bold </b>\n <i>b</i><br>c<hr>', '## Title\n\na **bold** *b*\\\nc\n\n---'],
    ['<ul><li>a<ol><li>b<li>c</ol><li><p>d</ul>', '- a\n  1. b\n  2. c\n- d'],
    ['<ol start=3><li>a</ol>', '3. a'],
    ['<ul><li>a</li><ul><li>b</ul></ul><blockquote><p>q<p>r', '- a\n  - b\n\n> q\n>\n> r'],
    [
      '<pre><code class="language-js">a\n  ```<br>&lt;b>\n</code></pre>x <code>a`b</code>',
      '````js\na\n  ```\n<b>\n````\n\nx ``a`b``',
    ],
    [
      '<base href=/v2/><a href="a b">x</a> <img src=../i.png alt="an [i]">',
      '[x](https://site.test/v2/a%20b) ![an \\[i\\]](https://site.test/i.png)',
    ],
    ['<a href="javascript:go()">x</a><img src="data:image/png;base64,AA">', 'x'],
    ['<a href=/s><h3>Head</h3><p>Text</p></a>', '### [Head](https://site.test/s)\n\n[Text](https://site.test/s)'],
    [
      '<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c|d<td><p>e<p>f<td>g<tr><td>h<td>i</table>',
      '| a | | b |\n| - | - | - |\n| c\\|d | e f | g |\n| | h | i |',
    ],
    ['<table><tr><td><h1>Layout</h1><td><p>Text</table>', '# Layout\n\nText'],
    ['a<script>b</script><style>c</style><p hidden>d</p><p style="display: none">e</p><template>f</template>', 'a'],
  ])('converts %s', (html, expected) => {
    expect(markdown(html)).toBe(expected);
  });

  test.each([
    `<p>Outside</p><main><nav>Menu</nav><p>${STORY}</p><div class="post-share"><a href=/>Share</a></div></main>`,
    `<p>Outside</p><article>${STORY}</article>`,
    `<header>Site</header><div id=sidebar>Side</div><form><p>${STORY}</p></form><aside>Also</aside><footer>Legal</footer>`,
    `<ul class=navbar><li>Home</ul><div class="page sidebar">${STORY}</div><div role=contentinfo>Legal</div>`,
  ])('finds the content of %s', (html) => {
    expect(markdown(html)).toBe(STORY);
  });

  test('converts what a selector names, and leaves the tree as it was', () => {
    const resp = response('<nav><div><div>Menu</div></div></nav><main><a href=a>Text</a><script>1</script></main>');
    const before = resp.html().html();
    expect([toMarkdown(resp, { selector: 'nav div' }), toMarkdown(resp)]).toEqual([
      'Menu\n',
      '[Text](https://site.test/docs/a)\n',
    ]);
    expect(resp.html().html()).toBe(before);
  });

  test('keeps a noscript that holds content, and not one that asks for scripts', () => {
    expect(markdown(`<body><noscript>Turn JavaScript on</noscript><noscript>${STORY.repeat(5)}</noscript>`)).toBe(
      STORY.repeat(5),
    );
  });

  test('gives other text as it is, and nothing for a binary', () => {
    expect(toMarkdown(response('# a *b*', 'text/markdown'))).toBe('# a *b*');
    expect(toMarkdown(response('%PDF-1.7', 'application/pdf'))).toBe('');
  });

  test("a page's text stays text", async () => {
    const pieces = fc.constantFrom(...'*_`#<>[]()!\\&;-+=|~. a1', '<script>', '&amp;', 'http://a');
    const staysText = (text) => {
      const html = `<p>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}`;
      const [paragraph] = fromMarkdown(markdown(html)).children;
      expect(paragraph.children).toMatchObject([{ type: 'text', value: text.trim().replace(/ +/g, ' ') }]);
    };
    const texts = fc.string({ unit: pieces }).filter((text) => text.trim() !== '');
    await fc.assert(fc.property(texts, staysText), { seed: 7, numRuns: 300 });
  });

  test.each(['<div>', '<b>', '<blockquote>', '<ul><li>', '<pre>', '<table><td>'])(
    'survives deeply nested %s',
    (tags) => {
      const text = markdown(`${tags}word `.repeat(tags.includes('table') ? 500 : 1000));
      expect(text.match(/word/g).length).toBeGreaterThanOrEqual(500);
      expect(text.length).toBeLessThan(100_000);
    },
  );

  test('converts a page of 40,000 sections', () => {
    const section = '<h2>Part</h2><p>Some <em>fine</em> silk.</p><ul><li><a href=/p>Item</a></ul>';
    expect(markdown(`<main>${section.repeat(40_000)}`).split('## Part')).toHaveLength(40_001);
  });

  const manual = needs('/usr/share/doc/python3.11/html', "test of Python's manual as Markdown");
  test.runIf(manual)("converts a page of Python's manual", () => {
    const text = markdown(readFileSync(`${manual}/library/json.html`));
    expect(text).toMatch(/^# .*JSON encoder and decoder\n/);
    expect(text).toContain('```python3\n>>> import json\n');
    expect(text).toContain('| JSON | Python |\n| - | - |\n| object | dict |');
    expect(text).not.toMatch(/Previous topic|Report a Bug|¶/);
  });
});

describe('structuredData', () => {
  const block = (json) => `<script type="application/ld+json">${json}</script>`;

  test('reads every block that it can', () => {
    const blocks = [
      '{"a":1}',
      '{oops',
      '[{"b":"x\ny"},3]',
      '//<![CDATA[\n{"id":9007199254740993}\n//]]>',
      '<!--{"c":1}-->',
      '',
    ];
    const { jsonLd, errors } = structuredData(response(blocks.map(block).join('')));
    expect(jsonLd).toEqual([{ a: 1 }, { b: 'x y' }, { id: '9007199254740993' }, { c: 1 }]);
    expect(errors).toEqual([expect.stringContaining('oops')]);
  });

  test('reads OpenGraph and meta tags', () => {
    const html = `<meta charset=utf-8><meta property=og:title content="A &amp; B"><meta name=og:title content="A &amp; B">
      <meta property=og:image content=/1.png><meta property=og:image content=2.png><meta property=article:tag content=silk>
      <meta name=Description content=" Text "><meta name=twitter:card content=summary><meta name=__proto__ content=x>`;
    const { openGraph, meta } = structuredData(response(html));
    expect(openGraph).toEqual({
      title: 'A & B',
      image: ['https://site.test/1.png', 'https://site.test/docs/2.png'],
      'article:tag': 'silk',
    });
    expect(Object.entries(meta)).toEqual([
      ['description', 'Text'],
      ['twitter:card', 'summary'],
      ['__proto__', 'x'],
    ]);
  });

  test('finds nothing in what is not a page', () => {
    expect(structuredData(response('{}', 'application/json'))).toEqual({
      jsonLd: [],
      microdata: [],
      openGraph: {},
      meta: {},
      errors: [],
    });
  });
});
