import { readFileSync } from 'node:fs';
import { extractFields, toMarkdown } from '@spinneret/spider';
import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { serve } from '../../../test/support/serve.js';
import { createWorkspace, parseJsonLines } from './command.js';
import { createPageResponse, escapeHtml } from './page-response.js';

const convert = (html, options) => toMarkdown(createPageResponse(html), options).trimEnd();
const listNodes = (node) => [node, ...(node.children ?? []).flatMap(listNodes)];

test.each([
  ['<p>10<sup>6</sup> H<sub>2</sub>O', '10<sup>6</sup> H<sub>2</sub>O'],
  [
    String.raw`<p>a_ \(x_1 * \frac{a}{b}\) and $$\sum_{i} [i]$$ *`,
    String.raw`a\_ \(x_1 * \frac{a}{b}\) and $$\sum_{i} [i]$$ \*`,
  ],
  [String.raw`<p>\(a&lt;b\) $$[x](javascript:go)$$`, String.raw`\(a< b\) $$[x] (javascript:go)$$`],
  [
    '<span class=katex><math><semantics><mi>x</mi><annotation encoding=application/x-tex>x_{1}</annotation></semantics></math><span class=katex-html>x1</span></span>',
    '$x_{1}$',
  ],
  ['<p>a <script type="math/tex; mode=display">e^{i}</script>', 'a $$e^{i}$$'],
  ['<img src=/blank.gif width=1 data-original=/a.png>', '![](https://site.test/a.png)'],
  ['<img src="data:image/gif;base64,AA" data-lazy-src=/a.png>', '![](https://site.test/a.png)'],
  ['<img srcset="/w_1,h_1/s.png 320w,/w_9,h_9/l.png 960w, /m.png 640w">', '![](https://site.test/w_9,h_9/l.png)'],
  ['<img src="data:image/gif;base64,AA"><noscript><img src=/a.png></noscript>', '![](https://site.test/a.png)'],
  ['<p>$x_{1} * y$ costs $5 * 2 or $6_', '$x_{1} * y$ costs $5 \\* 2 or $6\\_'],
  [
    '<math><mn>1</mn><mo>+</mo><msup><mi>x</mi> <mn>2</mn></msup><mo>+</mo><mfrac><mn>1</mn><mn>2</mn></mfrac></math>',
    '$1+{x}^{2}+\\frac{1}{2}$',
  ],
  ['<picture><source srcset=/a.webp><img alt=A></picture>', '![A](https://site.test/a.webp)'],
  ['<p>a<a href=#top><img src=up.gif alt=top></a><img src=/t.gif width=1>', 'a'],
  [
    '<dl><dt class="sig py">f(<em>a</em>,\n *b)<a class=headerlink href=#f>¶</a><dd>Doc</dl>',
    '```\nf(a, *b)\n```\n\nDoc',
  ],
  ['<dl><dt>Term<dd>Definition</dl>', '**Term**\n\nDefinition'],
  ['<div class="admonition warning"><p class=admonition-title>Warning<p>Hot</div>', '> **Warning**\n>\n> Hot'],
  ['<table><td class=linenos><pre>1\n2</pre><td><pre>a\nb</pre></table>', '```\na\nb\n```'],
  ['<ol><li><p>a<pre>b\n\nc</pre><li><blockquote>d</blockquote></ol>', '1. a\n\n   ```\n   b\n\n   c\n   ```\n2. > d'],
  ['<p><b>Note:</b>text snake_case a<br><br>b', 'Note:text snake_case a\n\nb'],
  ['<p>a&#27;[2Jb<pre>c&#7;</pre>', 'a\\[2Jb\n\n```\nc\n```'],
  [
    '<button aria-expanded=false aria-controls=a>Returns</button><div id=a hidden>Free</div><button>Buy</button>',
    'Returns\n\nFree',
  ],
  [
    '<h3>Is it free?</h3><div style="display:none">Yes</div><p>End</p><div hidden>Error</div>',
    '### Is it free?\n\nYes\n\nEnd',
  ],
  ['<details><summary>Size</summary>Large</details>', '**Size**\n\nLarge'],
  [
    '<main><p>a</p><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>d</p></main><div hidden id="S:0"><p>b</p><template id="P:1"></template></div><div hidden id="S:1">c</div>',
    'a\n\nb\n\nc\n\nd',
  ],
  ['<p>a</p><div hidden id="S:0"><p>b</p></div>', 'a\n\nb'],
])('converts %s', (html, expected) => {
  expect(convert(html)).toBe(expected);
});

describe('options', () => {
  const html = '<main><p><a href=/a>Link</a> <img src=/i.png alt=I></p><p class=x>X</p><p id=y>Y</p></main>';

  test.each([
    [{ exclude: ['.x', '#y'], links: false }, 'Link ![I](https://site.test/i.png)'],
    [{ exclude: '.x', images: false }, '[Link](https://site.test/a)\n\nY'],
    [{ selector: 'p', exclude: '.x, a, img' }, 'Y'],
  ])('%j', (options, expected) => {
    expect(convert(html, options)).toBe(expected);
  });

  test('an unknown option is an error that names it', () => {
    expect(() => convert(html, { link: false })).toThrow(/toMarkdown.*link/);
  });

  test('a field has the same options', () => {
    const resp = createPageResponse(html);
    const options = { exclude: '.x', links: false, images: false };
    const fields = { page: { css: ':markdown', ...options }, element: { css: 'main', as: 'markdown', ...options } };
    expect(extractFields(resp, fields)).toEqual({ page: 'Link\n\nY\n', element: 'Link\n\nY' });
    expect(() => extractFields(resp, { name: { css: 'p', links: false } })).toThrow(/need `as: markdown`/);
  });

  test('the command has a flag for each', async () => {
    const { url } = await serve({ '/': html.replace('/a', '/') });
    const { run } = createWorkspace();
    const flags = ['--markdown', '--exclude', '.x', '--no-links', '--no-images'];
    expect((await run('get', url, ...flags)).stdout).toBe('Link\n\nY\n');
    expect(parseJsonLines((await run('crawl', url, ...flags)).stdout)).toMatchObject([{ markdown: 'Link\n\nY\n' }]);
    expect(await run('crawl', url, '--exclude', '.x')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('needs --markdown'),
    });
  });
});

describe('scraped text stays text', () => {
  const texts = (...extraUnits) =>
    fc.string({
      maxLength: 6,
      unit: fc.constantFrom(...'*_`#<>[]()!&;-+=|~:. a1é', '<b>', '&amp;', '](x)', '1. ', '---', ...extraUnits),
    });
  const wrappers = [
    '_',
    '_',
    '<b>_</b>',
    '<i>_</i>',
    '<b><i>_</i></b>',
    '<code>_</code>',
    '<a href=/a>_</a>',
    '<br>_',
    '<span>_</span>',
  ];
  const blocks = fc.constantFrom('<p>', '<h2>', '<ul><li>', '<blockquote>');
  const createHtml = (block, parts) =>
    block + parts.map(([wrapper, text]) => wrapper.replace('_', () => escapeHtml(text))).join('');
  const parseNodes = (html) => listNodes(fromMarkdown(convert(html, { selector: 'body' })));

  test('inside any inline markup', async () => {
    const partLists = fc.array(fc.tuple(fc.constantFrom(...wrappers), texts('\\')), { maxLength: 6 });
    const property = fc.property(blocks, partLists, (block, parts) => {
      const text = parts.map(([, part]) => part).join('');
      fc.pre(!/\\[([].*\\[)\]]/.test(text));
      const nodes = parseNodes(createHtml(block, parts));
      expect(
        nodes
          .map(({ value }) => value)
          .join('')
          .replaceAll(' ', ''),
      ).toBe(text.replaceAll(' ', ''));
      expect(nodes.filter(({ type }) => /^(?:html|image|code|definition|thematicBreak)$/.test(type))).toEqual([]);
    });
    await fc.assert(property, { seed: 15, numRuns: 2000 });
  });

  test('inside TeX delimiters', async () => {
    const partLists = fc.array(
      fc.tuple(fc.constantFrom(...wrappers), texts('\\', '$', '$$', '\\(', '\\)', '\\[', '\\]', '<a:b>')),
      { maxLength: 6 },
    );
    const property = fc.property(blocks, partLists, (block, parts) => {
      const isForeign = ({ type, url }) =>
        /^(?:html|image|definition)$/.test(type) || (url && url !== 'https://site.test/a');
      expect(parseNodes(createHtml(block, parts)).filter(isForeign)).toEqual([]);
    });
    await fc.assert(property, { seed: 15, numRuns: 2000 });
  });
});

const apacheManual = needs('/usr/share/doc/apache2-doc/manual/en', "test of Apache's manual as Markdown");
test.runIf(apacheManual)("a page of Apache's manual has no breadcrumbs, language links or arrows", () => {
  const markdown = convert(readFileSync(`${apacheManual}/mod/mod_alias.html`));
  expect(markdown).toMatch(/^# Apache Module mod_alias\n/);
  expect(markdown).toMatch(/^## .*ScriptAliasMatch.* Directive$/m);
  expect(markdown).not.toMatch(/!\[|Available Languages|\[HTTP Server\]|Copyright/);
});
