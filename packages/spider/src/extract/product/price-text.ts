// Joins the parts of an amount that markup splits into several elements.
import { BLOCK_TAGS } from '../content/tags.js';
import { TEXT, type VisibleTree } from '../content/visible-tree.js';

export const CURRENCY_SIGN =
  /[\p{Sc}円元원]|\b(?:[A-Z]{3}|kr|[Kk]n|Rs|Ft|lei|Lei|TL|Rp|RM)\b|zł|Kč|руб|грн|лв|\d ?(?:б\.)?р\./u;
export const MAX_PRICE_NODES = 24;

/** Returns the text of `node`, with a decimal point before cents that only their markup sets apart. */
export function readPriceText(tree: VisibleTree, node: number): string {
  let text = '';
  for (let child = node; child < tree.getEnd(node); child++) {
    const tag = tree.getTag(child);
    if (tag === TEXT) {
      const part = tree.getText(child);
      text =
        /^\s*\d\d(?![\d.,%])/.test(part) && /(?<![.,]\d?)\d\s?$/.test(text.slice(-5))
          ? `${text.trimEnd()}${/\.\d{3}/.test(text) ? ',' : '.'}${part.trim()}`
          : text + part;
    } else if (child > node && (tag === 'del' || tag === 's' || tag === 'strike')) child = tree.getEnd(child) - 1;
    else if (BLOCK_TAGS.has(tag)) text += ' ';
  }
  return text.replace(/\s+/g, ' ').trim();
}

/** Returns the largest element around the text node `node` that holds just this one amount. */
export function findPriceElement(tree: VisibleTree, node: number): number {
  let element = tree.getParent(node);
  for (let parent = tree.getParent(element); parent > 0; parent = tree.getParent(parent)) {
    if (tree.getEnd(parent) - parent > MAX_PRICE_NODES) break;
    if (!/^\D{0,5}\d[\d.,' ]*(?:€ ?\d\d)?\D{0,6}$/.test(readPriceText(tree, parent))) break;
    const text = readPriceText(tree, element);
    if (CURRENCY_SIGN.test(text) && /[.,]\d\d(?!\d)/.test(text)) break;
    element = parent;
    if (BLOCK_TAGS.has(tree.getTag(parent)) && CURRENCY_SIGN.test(readPriceText(tree, parent))) break;
  }
  return element;
}

/** Returns `text`, the amount in `element`, with the currency sign that directly precedes or follows the element. */
export function addAdjacentCurrency(tree: VisibleTree, element: number, text: string): string {
  if (!/^[\d.,' ]+$/.test(text)) return text;
  const getOwnText = (node: number) => (node < tree.nodeCount && tree.getTag(node) === TEXT ? tree.getText(node) : '');
  const end = tree.getEnd(element);
  const prefix = /\p{Sc}$/u.exec(getOwnText(element - 1).trimEnd())?.[0] ?? '';
  const suffix = /^[\p{Sc}円元원]/u.exec((getOwnText(end) + getOwnText(end + 1)).trimStart())?.[0] ?? '';
  return prefix ? prefix + text : text + suffix;
}
