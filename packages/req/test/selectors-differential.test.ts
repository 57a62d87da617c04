import { readableText } from '@spinneret/req';
import { load } from 'cheerio';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { respond } from './reading.js';

const OPTIONS = { seed: 1, numRuns: process.env.FULL_DIFFERENTIAL ? 30_000 : 1000 };
const tagName = fc.constantFrom(...'div div div span span ul section x-y svg template'.split(' '));
const attributes = fc.constantFrom('', '', ' class=a', ' class="b a"', ' class="&#97; é"', ' lang=EN-us', ' title=""');
const { content } = fc.letrec((tie) => ({
  content: fc.array(tie('node'), { minLength: 1, maxLength: 4 }).map((nodes) => nodes.join('')),
  node: fc.oneof({ maxDepth: 4 }, fc.constantFrom('x', 'Y', '<br>', '<!--c-->', '<span></span>'), {
    weight: 4,
    arbitrary: fc
      .tuple(tagName, attributes, tie('content'))
      .map(([tag, rest, inner]) => `<${tag}${rest}>${inner}</${tag}>`),
  }),
}));

const CONDITIONS =
  `.a .a .b .é [class] [class=a] [class^=b] [class$=a] [class*="b "] [class!=a] [lang|=en] [CLASS="A"i] [title=""]
  :first-child :last-child :only-child :first-of-type :last-of-type :only-of-type :empty :root :nth-child(odd) :nth-child(n)
  :nth-last-child(2) :nth-of-type(-n+2) :nth-last-of-type(1) :contains(x) :icontains(y) :parent :enabled :scope :scope`.split(
    /\s+(?!")/,
  );
const { selector } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    { weight: 3, arbitrary: fc.constantFrom('', '', '', '', '', '', '', '', '', '', '', '', ...CONDITIONS) },
    fc.tuple(fc.constantFrom('not', 'is', 'has'), tie('selector')).map(([name, inner]) => `:${name}(${inner})`),
  ),
  compound: fc.tuple(fc.oneof(fc.constant('*'), tagName), tie('condition')).map((parts) => parts.join('')),
  complex: fc
    .tuple(
      fc.constantFrom('', '', '', '', '', '', '', '> ', '+ ', '~ ', ':scope > ', ':scope ', ':scope + ', ':scope ~ '),
      tie('compound'),
      fc.array(fc.tuple(fc.constantFrom(' ', ' ', ' > ', ' + ', ' ~ '), tie('compound')), { maxLength: 2 }),
    )
    .map((parts) => parts.flat(2).join('')),
  selector: fc.array(tie('complex'), { minLength: 1, maxLength: 2 }).map((list) => list.join(', ')),
}));
const position = fc.constantFrom(
  '',
  '',
  '',
  '',
  ':first',
  ':last',
  ':eq(1)',
  ':odd',
  ':even',
  ':lt(2)',
  ':gt(0)',
  ':first span',
  ':odd > *:last',
  ':lt(3) * + *:nth-child(2)',
  ':last ~ *',
  ':first + * span',
  ':odd ~ *:first > *',
  ':not(:first)',
  ':not(:odd) > :not(.a *)',
  ':first :has(> *)',
  ':even > :not(:scope)',
);

/** Returns the path of each node of a selection from its root. */
const getPaths = (selection) =>
  selection.toArray().map(function getPath(node) {
    return node.parent ? `${getPath(node.parent)}/${node.parent.children.indexOf(node)}` : '';
  });

function readSelections($, scope, css) {
  const scopes = [$.root(), $(scope), $(scope).last(), $($(scope).toArray().reverse())];
  return scopes.map((from) => ({
    ...Object.fromEntries(
      ['find', 'filter', 'not', 'closest', 'children'].map((name) => [name, getPaths(from[name](css))]),
    ),
    is: from.is(css),
    text: from.text(),
    // Stock cheerio's `html()` of a template moves its content.
    html: from.not('template').html(),
    class: from.attr('class'),
  }));
}

const attempt = (read) => {
  try {
    return read();
  } catch {
    return 'error';
  }
};

test('generated selectors match what they match in stock cheerio', { timeout: 600_000 }, async () => {
  const property = fc.property(content, tagName, selector, position, (page, scope, css, filter) => {
    const expected = attempt(() => readSelections(load(page), scope, css + filter));
    fc.pre(expected !== 'error');
    expect(readSelections(respond(page).html(), scope, css + filter)).toEqual(expected);
  });
  await fc.assert(property, OPTIONS);
});

const EDITS = {
  remove: (nodes) => nodes.remove(),
  empty: (nodes) => nodes.not('template').empty(),
  append: (nodes) => nodes.not('template').append('<span class=a>n<b>m</b></span>'),
  before: (nodes) => nodes.before('t<div></div>'),
  replaceWith: (nodes) => nodes.replaceWith('<ul class=b></ul>'),
  wrap: (nodes) => nodes.wrap('<section></section>'),
  unwrap: (nodes) => nodes.unwrap('div, span'),
  setText: (nodes) => nodes.not('template').text('<t>'),
  setHtml: (nodes) => nodes.not('template').html('<div class=a>h</div>'),
  toggleClass: (nodes) => nodes.toggleClass('a'),
  removeAttr: (nodes) => nodes.removeAttr('class'),
  appendClone: (nodes, $) => $('body').append(nodes.first().clone()),
  move: (nodes, $) => nodes.length > 0 && $('body').prepend(nodes.last()),
  assignName: (nodes) => nodes.not('template').each((_, node) => void Object.assign(node, { name: 'ul' })),
  assignAttribute: (nodes) => nodes.each((_, node) => void Object.assign(node.attribs, { class: 'b' })),
  assignAttributes: (nodes) => nodes.each((_, node) => void Object.assign(node, { attribs: { class: 'a' } })),
  assignData: (nodes) =>
    nodes.contents().each((_, node) => void (node.type === 'text' && Object.assign(node, { data: 'd' }))),
};

test('generated edits give the results of stock cheerio', { timeout: 600_000 }, async () => {
  const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.constantFrom('div', 'span', '.a', 'ul *', 'b'));
  const property = fc.property(content, fc.array(edit, { minLength: 1, maxLength: 4 }), (page, edits) => {
    const resp = respond(page);
    const [$, stock] = [resp.html(), load(page)];
    for (const [name, css] of edits) {
      for (const api of [$, stock]) EDITS[name](api(css), api);
      expect(readSelections($, 'div', '.a, ul > :first-child')).toEqual(
        readSelections(stock, 'div', '.a, ul > :first-child'),
      );
      expect(resp.document().getOuterHtml(0)).toBe(stock.html());
      expect(resp.xpath('//*[@class="b"]')).toEqual(Array.from(stock('[class=b]'), (node) => stock(node).text()));
      expect(readableText($('body'))).toBe(readableText(stock('body')));
    }
  });
  await fc.assert(property, { ...OPTIONS, numRuns: OPTIONS.numRuns / 4 });
});

const LOCAL_EXPRESSIONS = `. .. ../.. ./span .//text() count(*) @class name() .//*[last()] (.//*)[2] ./../span
  following-sibling::*[1] following-sibling::span[2]/text() preceding-sibling::*[@class][1]/@class ancestor::div[1]/*[1]
  ../following-sibling::*[1] parent::div preceding-sibling::text()[1] following-sibling::*[1][span] *[../span]`.split(
  /\s+/,
);

test('a local XPath query gives the same result before and after the edited tree is indexed', async () => {
  const property = fc.property(content, fc.constantFrom(...LOCAL_EXPRESSIONS), fc.nat(), (page, expression, index) => {
    // The padding makes indexing the tree more expensive than the query.
    const resp = respond(`<main>${page}</main><p>${'<i></i>'.repeat(3000)}`);
    const nodes = resp.html()('main, main *').contents();
    const context = nodes[index % nodes.length];
    const read = () => [resp.xpath(expression, context), attempt(() => getPaths(resp.xpathNodes(expression, context)))];
    resp.html()('main').prepend('<span class=n>new</span>');
    const local = read();
    resp.document();
    expect(local).toEqual(read());
  });
  await fc.assert(property, { ...OPTIONS, numRuns: OPTIONS.numRuns / 4 });
});

test('an edit of a children array is seen by the next query', () => {
  const resp = respond('<p><i>1</i><b>2</b></p>');
  resp.html()('p')[0].children.reverse();
  expect([resp.html()('p').text(), resp.xpath('//p/*')]).toEqual(['21', ['2', '1']]);
});

test('XPath and table() read a selection that was removed or cloned', () => {
  const resp = respond('<div><table><tr><th>a<tr><td>1</table></div>');
  for (const selection of [resp.html()('div').clone(), resp.html()('div').remove()]) {
    expect([resp.xpath('.//td', selection), resp.table(selection)]).toEqual([['1'], [{ a: '1' }]]);
  }
});
