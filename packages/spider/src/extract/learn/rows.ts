import { listChildElements } from '../child-elements.js';
import type { PageIndex } from './page-index.js';
import { listSelectors } from './selectors.js';

const MAX_GROUP_DEPTH = 3;
const NEVER_ROW = /^(?:html|head|body|main|td|th|thead|option|br|script|style|meta|link)$/;

/** Returns whether `first` and `second` have the same tag, and share a class unless one has none. */
function areSimilar(index: PageIndex, first: number, second: number): boolean {
  if (index.getTag(first) !== index.getTag(second)) return false;
  // Table rows often alternate their classes.
  if (index.getTag(first) === 'tr') return true;
  const [own, other] = [index.getClasses(first), index.getClasses(second)];
  if (own.length === 0 || other.length === 0)
    return own.length === other.length || /^(?:li|article)$/.test(index.getTag(first));
  return own.some((name) => other.includes(name));
}

/** Returns `row` and the elements like it: its siblings, and its cousins in a grid or in repeated sections. */
export function listPeers(index: PageIndex, row: number): number[] {
  if (NEVER_ROW.test(index.getTag(row))) return [row];
  const chain = [row, ...index.listAncestors(row, 0, MAX_GROUP_DEPTH)];
  // Only an ancestor with a class, or a table, row, list item or section, is known to be a repeated container.
  const depth = Math.max(
    0,
    chain.findLastIndex(
      (node) => index.getClasses(node).length > 0 || /^(?:table|tr|li|section)$/.test(index.getTag(node)),
    ),
  );
  let peers = [index.document.getParent(chain[depth] as number)];
  for (const model of chain.slice(0, depth + 1).reverse()) {
    peers = peers.flatMap((parent) =>
      listChildElements(index.document, parent).filter((child) => areSimilar(index, model, child)),
    );
  }
  // The rows of another table belong to the list only if they have the same columns.
  const countCells = (node: number) => listChildElements(index.document, node).length;
  const parent = index.document.getParent(row);
  if (index.getTag(row) === 'tr')
    peers = peers.filter((peer) => index.contains(parent, peer) || countCells(peer) === countCells(row));
  const isPeripheral = index.isPeripheral(row);
  const byParent = Map.groupBy(peers, (peer) => index.document.getParent(peer));
  return [...byParent.values()].flatMap((group) =>
    group.includes(row) || index.isPeripheral(group[0] as number) === isPeripheral ? group : [],
  );
}

/** Returns the selector that matches `rows` and the fewest other elements. */
export function chooseRowSelector(index: PageIndex, rows: number[]): string {
  const rowSet = new Set(rows);
  const models = new Set([rows[0], rows.at(-1)] as number[]);
  const selectors = [...models].flatMap((row) => listSelectors(index, row, 0)).sort((a, b) => a.cost - b.cost);
  let best = { css: '', loss: Infinity };
  for (const { css, cost } of selectors) {
    if (cost >= best.loss) break;
    // A header row has no values, so it does no harm.
    const matches = index.document.select(css).filter((node) => rowSet.has(node) || !isHeaderRow(index, node));
    const hitCount = matches.filter((node) => rowSet.has(node)).length;
    const errorCount = 2 * (rows.length - hitCount) + (matches.length - hitCount);
    const loss = cost + (errorCount > 0 ? 8 + (20 * errorCount) / rows.length : 0);
    if (loss < best.loss) best = { css, loss };
  }
  const hasHeaderRow = index.document.select(best.css).some((node) => !rowSet.has(node) && isHeaderRow(index, node));
  return hasHeaderRow ? `${best.css}:has(td)` : best.css;
}

export const isHeaderRow = (index: PageIndex, node: number): boolean =>
  index.getTag(node) === 'tr' && listChildElements(index.document, node).every((cell) => index.getTag(cell) === 'th');

/** Returns up to `count` elements of `list`, evenly spaced. */
export function sampleEvenly<Value>(list: Value[], count: number): Value[] {
  if (list.length <= count) return list;
  return Array.from(
    { length: count },
    (_, index) => list[Math.round((index * (list.length - 1)) / (count - 1))] as Value,
  );
}
