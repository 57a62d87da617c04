// Scores the prices in the text of a page, to find the one of its main product.
import { TEXT, type VisibleTree } from '../content/visible-tree.js';
import { type Price, parsePrice } from '../values/price.js';
import { addAdjacentCurrency, CURRENCY_SIGN, findPriceElement, MAX_PRICE_NODES, readPriceText } from './price-text.js';
import { isCard } from './product-cards.js';

export interface PriceCandidate extends Price {
  score: number;
  /** Whether the page shows it as the price before a discount. */
  isFormer: boolean;
}

const PRICE_NAME = /price|preis|prix|precio|prezzo|pre[cç]o|prijs|pris\b|cena|fiyat|amount|cost|цена|[价價価]|가격/i;
const CURRENT_NAME = /sale|special|current|final|now|actual|our|main|new|offer|deal|promo|selling/i;
const FORMER_NAME =
  /(?<![a-z])(?:old|was|list|rrp|msrp|uvp|before|prev|orig)|strike|compare|crossed|barr?ed|full-?price|through|former|saving|(?<![a-z])save|shipping|delivery|install?ment|monthly|per-?unit|unit-?price|base-?price|excl/i;
const FOREIGN_NAME =
  /related|recommend|similar|upsell|up-sell|cross-?sell|carousel|also|accessor|recent|mini-?(?:cart|basket)|header-?cart|footer|menu|sponsor|bundle|warranty|review/i;
const FOREIGN_TEXT =
  /\b(?:was|save|saving|rrp|msrp|list price|uvp|statt|instead|off|shipping|delivery|versand|livraison|envío|spedizione|over|orders?|month|mo|monat|mois|total|subtotal)\b/i;
const LARGE_FONT = /font(?:-size)?:[^;]{0,10}\b[2-4]\d(?:px|pt)/;
const NODES_BEFORE_HEADING = 400;
const MAX_LABEL_DISTANCE = 7;
const MAX_LABEL_LENGTH = 24;
const MAX_PRICE_LENGTH = 60;
const MAX_CANDIDATES = 300;

const getNames = (tree: VisibleTree, node: number): string =>
  `${tree.getClass(node)} ${tree.getAttribute(node, 'id') ?? ''} ${tree.getAttribute(node, 'itemprop') ?? ''} ${tree.getAttribute(node, 'data-testid') ?? tree.getAttribute(node, 'data-test') ?? ''}`;

function scoreContext(
  tree: VisibleTree,
  textNode: number,
  element: number,
  heading: number,
): Omit<PriceCandidate, keyof Price> {
  let names = '';
  let penalty = 0;
  let isFormer = false;
  let distance = 0;
  for (let node = tree.getParent(textNode); node > 0; node = tree.getParent(node)) {
    if (node <= heading && heading < tree.getEnd(node)) break;
    const tag = tree.getTag(node);
    const ownNames = getNames(tree, node);
    if (node < element) distance++;
    if (distance <= 2) names += ` ${ownNames}`;
    const isStruck =
      tag === 'del' || tag === 's' || tag === 'strike' || /line-through/.test(tree.getAttribute(node, 'style') ?? '');
    if (isStruck || (distance <= 1 && FORMER_NAME.test(ownNames))) isFormer = true;
    else if (tag === 'nav' || tag === 'footer' || (distance > 0 && isCard(tree, node))) return { score: -10, isFormer };
    else if (tag === 'a' || tag === 'header' || FOREIGN_NAME.test(ownNames)) penalty = 3;
  }
  const isNamed = PRICE_NAME.test(names);
  return {
    score: (isNamed ? 3 : 0) + (isNamed && CURRENT_NAME.test(names) ? 0.5 : 0) - (isFormer ? 4 : penalty),
    isFormer,
  };
}

/** Returns the text directly before `element`, such as "Price:" or "Shipping". */
function readLabel(tree: VisibleTree, element: number): string {
  for (let node = element - 1; node > Math.max(0, element - MAX_LABEL_DISTANCE); node--) {
    const text = tree.getTag(node) === TEXT ? tree.getText(node).trim() : '';
    if (text !== '') return text.length <= MAX_LABEL_LENGTH && !/\d/.test(text) ? text : '';
  }
  return '';
}

/** Returns the price of which the text node `node` is a part, and the node after it. */
function readCandidate(tree: VisibleTree, node: number, heading: number, locale: string | undefined) {
  const parent = tree.getParent(node);
  const isSmall =
    tree.getEnd(parent) - parent <= MAX_PRICE_NODES && tree.getText(parent).trim().length <= MAX_PRICE_LENGTH * 4;
  const element = isSmall ? findPriceElement(tree, node) : node;
  const text = addAdjacentCurrency(tree, element, readPriceText(tree, element));
  const hasCurrency = CURRENCY_SIGN.test(text);
  // An element that is named as a price may have a currency that is unknown here, or none.
  if (!hasCurrency && !(/^[\d.,' -]+(?:\p{L}{1,4}\.?)?$/u.test(text) && PRICE_NAME.test(getNames(tree, parent))))
    return undefined;
  const price = parsePrice(text, { locale });
  if (!price || price.amount <= 0 || (hasCurrency && !price.currency && !/\p{Sc}|kr|kn|Rs|р\./iu.test(text)))
    return undefined;
  const label = readLabel(tree, element);
  const { score: contextScore, isFormer } = scoreContext(tree, node, element, heading);
  const score =
    contextScore +
    (hasCurrency ? 1 : 0) +
    (text.length < 16 ? 1 : 0) +
    (PRICE_NAME.test(label + text) ? 1 : 0) +
    (LARGE_FONT.test(tree.getAttribute(parent, 'style') ?? '') || /^h[1-4]$/.test(tree.getTag(parent)) ? 2 : 0) -
    (FOREIGN_TEXT.test(text) || (FOREIGN_TEXT.test(label) && !/free/i.test(label)) ? 3 : 0);
  const end = /^\D*[\d.,' ]+\D*$/.test(text) ? tree.getEnd(element) : node + 1;
  return { candidate: { ...price, score, isFormer }, end };
}

/** Returns the prices in `tree`, the most likely one of the product named by the node `heading` first. */
export function findPriceCandidates(tree: VisibleTree, heading: number, locale: string | undefined): PriceCandidate[] {
  const candidates: PriceCandidate[] = [];
  const start = Math.max(1, heading - NODES_BEFORE_HEADING);
  // Distances count the text nodes that are not blank, because the amount of markup differs between sites.
  let distance = 0;
  for (let node = start; node < heading; node++)
    if (tree.getTag(node) === TEXT && tree.getText(node).trim()) distance--;
  for (let node = start, end = 0; node < tree.nodeCount && candidates.length < MAX_CANDIDATES; node++) {
    const text = tree.getTag(node) === TEXT ? tree.getText(node).trim() : '';
    if (text === '') continue;
    distance++;
    if (node < end || text.length > MAX_PRICE_LENGTH || !/\d/.test(text)) continue;
    const result = readCandidate(tree, node, heading, locale);
    if (!result) continue;
    result.candidate.score -= Math.log2(1 + (distance <= 0 ? (1 - distance) * 3 : distance) / 15);
    candidates.push(result.candidate);
    end = result.end;
  }
  return candidates.sort((first, second) => second.score - first.score);
}
