import { TEXT, type VisibleTree } from '../content/visible-tree.js';
import { CURRENCY_SIGN } from './price-text.js';

const MAX_CARD_NODES = 250;
const MAX_SIBLING_COUNT = 40;
const OUTLINE_LENGTH = 5;

/** Returns the first class of `node`, and the tags of its first elements. Cards of one template have the same. */
function getOutline(tree: VisibleTree, node: number): string {
  const tags = [tree.getClass(node).trim().split(' ', 1)[0]?.replace(/\d+/g, '')];
  for (let child = node; child < tree.getEnd(node) && tags.length <= OUTLINE_LENGTH; child++) {
    // Badges, such as "Sale", are `span` elements that only some cards have.
    if (tree.getTag(child) !== TEXT && tree.getTag(child) !== 'span') tags.push(tree.getTag(child));
  }
  return tags.join(' ');
}

function hasOutboundLink(tree: VisibleTree, node: number): boolean {
  for (let child = node; child < tree.getEnd(node); child++) {
    if (tree.getTag(child) === 'a' && /^(?!#|javascript:)./.test(tree.getAttribute(child, 'href') ?? '')) return true;
  }
  return false;
}

/** Returns whether `node` is one of several similar siblings that each show a product, as in a grid. */
export function isCard(tree: VisibleTree, node: number): boolean {
  const size = tree.getEnd(node) - node;
  if (size > MAX_CARD_NODES) return false;
  const hasLink = hasOutboundLink(tree, node);
  const hasTitle = tree.hasDescendant(node, 'img', 'h2', 'h3', 'h4');
  if (!hasLink && !hasTitle) return false;
  const outline = getOutline(tree, node);
  const parent = tree.getParent(node);
  let similarCount = 0;
  let sibling = parent + 1;
  for (let count = 0; sibling < tree.getEnd(parent) && count < MAX_SIBLING_COUNT; count++) {
    const sizeRatio = (tree.getEnd(sibling) - sibling) / size;
    const isSimilar = sibling !== node && sizeRatio > 0.5 && sizeRatio < 2 && getOutline(tree, sibling) === outline;
    if (isSimilar && CURRENCY_SIGN.test(tree.getText(sibling))) similarCount++;
    sibling = tree.getEnd(sibling);
  }
  // Rows such as "Price" and "Shipping" also have links and amounts, but there are few of them.
  return similarCount >= (hasLink && (hasTitle || /^(?:li|article)$/.test(tree.getTag(node))) ? 1 : 2);
}
