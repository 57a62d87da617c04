import { req } from '@spinneret/req';
import { extractArticle, toMarkdown } from '@spinneret/spider';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasWordPress, startWordPress } from '../../../test/support/wordpress.js';
import { createJsonLd, createPageResponse } from './page-response.js';

const createSentence = (subject) =>
  `${subject} is described here at some length, so that this paragraph is about as long as one in a real story, and reads like prose.`;
const createParagraphs = (...subjects) => subjects.map((subject) => `<p>${createSentence(subject)}</p>`).join('');
const repeatHtml = (count, createHtml) => Array.from({ length: count }, (_, index) => createHtml(index)).join('');
const STORY = createParagraphs('Warp', 'Weft', 'Loom');
const STORY_TEXT = ['Warp', 'Weft', 'Loom'].map(createSentence).join('\n\n');
const FRAME = [
  '<header><a href=/>Site</a><nav><a href=/a>Section</a></nav></header>',
  `<footer>${createParagraphs('Legal')}</footer>`,
];
const extract = (html, options) => extractArticle(createPageResponse(FRAME.join(html), options));

describe('main content', () => {
  test.each([
    [
      'comments',
      `<article><h1>T</h1>${STORY}</article><section id=comments>${createParagraphs(...'ABCDEFGH')}</section>`,
    ],
    ['a cookie notice', `<div class=cookie-consent>${createParagraphs(...'ABCDEFGH')}</div><div>${STORY}</div>`],
    ['breadcrumbs', `<div><a href=/>Home</a> &gt; <a href=/a>Looms</a></div><h1>T</h1>${STORY}`],
    ['related links', `<h1>T</h1>${STORY}<h3>You may also like</h3><ul><li><a href=/b>Another story</a></ul>`],
    [
      'teasers',
      `<main><h1>T</h1>${STORY}<div>${repeatHtml(3, (index) => `<div><img src=a.png><a href=/${index}>The title of another story</a></div>`)}</div></main>`,
    ],
    ['a form', `<h1>T</h1>${STORY}<form><label>Name <input></label><p>Required fields are marked</p></form>`],
    ['no part of a story inside aside', `<aside><h1>T</h1>${STORY}</aside>`],
    ['no part of a story inside aside, with no heading', `<main><aside class=sidebar>${STORY}</aside></main>`],
  ])('omits %s', (_, html) => {
    expect(extract(html).text).toBe(STORY_TEXT);
  });

  test.each([
    [
      'the posts of a thread',
      `<h1>T</h1><div class=post><div class=post-body>${STORY}</div></div><div class=post><div class=post-body>A short reply that still matters.</div></div>`,
      ['Warp', 'A short reply'],
    ],
    [
      'the comments of a page with no story',
      `<h1>T</h1><div class=comments>${repeatHtml(3, (index) => `<div class=comment>${createParagraphs(`Reply ${index}`)}</div>`)}</div>`,
      ['Reply 0', 'Reply 2'],
    ],
    [
      'the cards of a listing',
      `<main><h1>Yarn</h1><p>All our yarn.</p><ul class=grid>${repeatHtml(6, (index) => `<li><img src=a.png><a href=/${index}>Hand-dyed silk yarn number ${index}</a><span class=date>May ${index + 1}</span></li>`)}</ul></main>`,
      ['number 0', 'number 5', 'May 6'],
    ],
    [
      'cells named like boilerplate',
      `<h1>T</h1>${STORY}<table><tr><td class=date>May 1<td class=comment>Rain<td class=share>5%</table>`,
      ['May 1\tRain\t5%'],
    ],
    [
      'a section named like boilerplate',
      `<h1>T</h1>${STORY}<section id=navigation><h2>Related work</h2>${createParagraphs('Stars')}</section>`,
      ['Related work', 'Stars'],
    ],
    [
      'an aside within an article',
      `<article><h1>T</h1>${STORY}<aside>${createParagraphs('Background')}</aside></article>`,
      ['Background'],
    ],
    [
      'an answer that a class hides',
      `<h1>T</h1>${STORY}<button aria-expanded=false>Can I return it?</button><div class=hidden>Within 30 days.</div>`,
      ['Can I return it?', 'Within 30 days.'],
    ],
    [
      'a list of references',
      `<h1>T</h1>${STORY}<h2>See also</h2><ul><li><a href=/a>Spinning</a><li><a href=/b>Dyeing</a></ul>`,
      ['Spinning\nDyeing'],
    ],
    [
      'a long aside within main',
      `<main><h1>T</h1>${createParagraphs('Intro')}<aside>${STORY}</aside></main>`,
      ['Intro', 'Weft'],
    ],
    [
      'the price and specifications of a product',
      `<main><h1>T</h1><form>$12.00 <button>Buy</button></form><div class=entry-content>${STORY}</div><table><tr><th>Weight<td>500 grams</table></main>`,
      ['$12.00', 'Weight\t500 grams'],
    ],
    ['exponents', `<h1>T</h1>${STORY}<p>10<sup>6</sup>, 2<sup>n+1</sup>, 1<sup>st</sup>`, ['10^6, 2^(n+1), 1st']],
  ])('keeps %s', (_, html, expectedParts) => {
    const { text } = extract(html);
    expect(expectedParts.filter((part) => !text.includes(part))).toEqual([]);
    expect(text).not.toContain('Legal');
  });

  test('a page with nothing but navigation gives that', () => {
    expect(extractArticle(createPageResponse('<nav><a href=/a>Looms</a></nav>')).text).toBe('Looms');
  });

  test('markdown is the result of toMarkdown, with the heading from outside the body', () => {
    const resp = createPageResponse(`<h1>Silk</h1><p>Kicker</p><div itemprop=articleBody>${STORY}</div>`);
    expect([extractArticle(resp).markdown, toMarkdown(resp)]).toEqual(Array(2).fill(`# Silk\n\n${STORY_TEXT}\n`));
  });

  test.each([
    ['text/plain', 'Plain text', 'Plain text'],
    ['application/pdf', '%PDF-1.7', ''],
    ['text/html', '', ''],
  ])('a %s body has no metadata', (type, body, text) => {
    expect(extractArticle(createPageResponse(body, { type }))).toEqual({ text, markdown: text });
  });
});

describe('metadata', () => {
  const graph = [
    { '@type': 'Person', '@id': '#desk', name: 'Editorial Desk' },
    {
      '@type': 'NewsArticle',
      headline: 'Silk',
      author: [{ '@id': '#desk' }, 'Workshop Team'],
      datePublished: '2026-03-04T10:00:00+01:00',
    },
  ];

  test.each([
    [
      createJsonLd({ '@graph': graph }),
      { title: 'Silk', author: 'Editorial Desk, Workshop Team', publishedAt: '2026-03-04T10:00:00+01:00' },
    ],
    [
      '<title>Silk - a history | Loom Notes</title><meta name=author content="By Editorial Desk"><meta property=article:published_time content=2026-03-04><meta property=og:locale content=en_GB>',
      { title: 'Silk - a history', author: 'Editorial Desk', publishedAt: '2026-03-04', language: 'en-GB' },
    ],
    [
      '<html lang=de><title>Alles über Seide – Webstuhl</title><h1>Webstuhl</h1><h2>Alles über Seide</h2><p class=byline>Von Redaktion | 4. März 2026</p>',
      { title: 'Alles über Seide', author: 'Redaktion', publishedAt: '2026-03-04', language: 'de' },
    ],
    [
      '<html lang="not a tag"><h1>Silk</h1><p class=date>03/04/2026</p>',
      { title: 'Silk', author: undefined, publishedAt: undefined, language: undefined },
    ],
  ])('reads %s', (head, expected) => {
    expect(extractArticle(createPageResponse(head + STORY))).toMatchObject(expected);
  });
});

describe.runIf(hasWordPress('tests of articles on WordPress'))('WordPress', () => {
  test.each(['twentytwentyone', 'twentytwentythree'])(
    'a post in %s has its metadata, and no comments or form labels',
    { timeout: 120_000 },
    async (theme) => {
      const { url, posts, close } = await startWordPress({ postCount: 3, theme });
      onTestFinished(close);
      const [{ title, author, date, path, paragraphs }] = posts;
      const resp = await req.get(url + path).do();
      expect(resp.text()).toContain('comment on part 1');
      const article = extractArticle(resp);
      expect(article).toMatchObject({ title, author, language: 'en-US' });
      expect(new Date(article.publishedAt).toISOString()).toBe(date);
      const joinBody = (heading, list) => [paragraphs[0], heading, paragraphs[1], list, paragraphs[2]].join('\n\n');
      expect(article.text).toBe(joinBody('Measurements', 'Wash cold\nDry flat'));
      expect(article.markdown).toBe(`# ${title}\n\n${joinBody('## Measurements', '- Wash cold\n- Dry flat')}\n`);
      const archive = extractArticle(await req.get(url).do());
      expect([archive.author, archive.publishedAt]).toEqual([undefined, undefined]);
      expect(posts.filter((post) => !archive.markdown.includes(post.title))).toEqual([]);
    },
  );
});
