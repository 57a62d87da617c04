// Arbitrary markup. It has no `select`, whose content cheerio's parser drops and browsers now keep.
import * as fc from 'fast-check';

const names =
  `a a a a b b i p p div div span li ul h1 h2 table table tr td td th tbody caption col colgroup option dl dd dt pre h3 em font ruby rt hr foreignObject
    svg path title desc math mi mrow template script style textarea iframe noscript noframes button object form img image br
    input link base area body html head frameset frame nobr x-y A TITLE`.split(/\s+/);
const attribute = fc.oneof(
  fc.nat(99).map((n) => ` href="/${n}"`),
  fc.nat(99).map((n) => ` href=${n}`),
  fc.constantFrom(
    ' class="b c"',
    ' class=C',
    ' id=i',
    ' rel=NEXT',
    ' rel=next',
    " src='é>'",
    ' HREF = "?a&amp;b&copy=1"',
  ),
  fc.constantFrom(
    '/',
    ' ',
    ' href',
    ' =',
    ' x=',
    '"',
    ' title="<a href=no>"',
    ' xlink:href=x',
    '\r\nhref="a\r\nb"',
    ' a=b="c',
  ),
);
const attributes = fc.array(attribute, { maxLength: 2 }).map((list) => list.join(''));
const name = fc.constantFrom(...names);
const other = fc.constantFrom(
  ...[
    'x',
    ' ',
    '\n',
    '\r',
    'é 中',
    '😀',
    '&amp;',
    '&not',
    '\0',
    '&#32;',
    '<',
    '</',
    '>',
    '</>',
    '<?x>',
    '<!x>',
    '<!DOCTYPE html>',
  ],
  ...[
    '<!--',
    '-->',
    '<!-->',
    '--!>',
    '<!-- c -->',
    '<![CDATA[',
    ']]>',
    '<a href=plain>t</a>',
    '<table><tr><td>',
    ' a b ',
  ],
);
export const { markup } = fc.letrec((tie) => ({
  markup: fc.array(tie('piece'), { maxLength: 5 }).map((pieces) => pieces.join('')),
  piece: fc.oneof(
    { maxDepth: 4 },
    other,
    fc.tuple(name, attributes).map(([tag, rest]) => `<${tag}${rest}>`),
    name.map((tag) => `</${tag}>`),
    {
      weight: 3,
      arbitrary: fc
        .tuple(name, attributes, tie('markup'))
        .map(([tag, rest, inner]) => `<${tag}${rest}>${inner}</${tag}>`),
    },
  ),
}));
