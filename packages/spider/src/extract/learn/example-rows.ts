import { listChildElements } from '../child-elements.js';
import type { Location } from './example-value.js';
import { findMainList } from './main-list.js';
import type { PageIndex } from './page-index.js';
import { isHeaderRow, listPeers } from './rows.js';
import { listFollowingElements } from './selectors.js';

/** The row that holds an example, and all the rows of its list. */
export interface ExampleRow {
  row: number;
  rows: number[];
}

const MAX_ANCHORS = 12;
const MAX_ROW_DEPTH = 12;

/** Returns whether `peer` has an element where `row` has `target`, by the same tags and a similar last class. */
function hasCounterpart(index: PageIndex, row: number, target: number, peer: number): boolean {
  if (!index.contains(row, target)) {
    const [[sibling], [peerSibling]] = [listFollowingElements(index, row, 1), listFollowingElements(index, peer, 1)];
    return sibling !== undefined && peerSibling !== undefined && hasCounterpart(index, sibling, target, peerSibling);
  }
  let nodes = [peer];
  for (const step of target === row ? [] : [target, ...index.listAncestors(target, row, Infinity)].reverse()) {
    nodes = nodes.flatMap((node) =>
      listChildElements(index.document, node).filter((child) => index.getTag(child) === index.getTag(step)),
    );
  }
  const classes = target === row ? [] : index.getClasses(target);
  const hasText = index.getTextLength(target) > 0;
  return nodes.some(
    (node) =>
      (!hasText || index.getTextLength(node) > 0) &&
      (classes.length === 0 || index.getClasses(node).some((name) => classes.includes(name))),
  );
}

/** Returns whether `row` is one property of a record, such as `<tr><th>ISBN<td>…`, rather than a record. */
function isPropertyRow(index: PageIndex, row: number, targets: number[]): boolean {
  const [target = row] = targets;
  const [label] = index.listPrecedingTexts(
    index.contains(row, target) && target !== row ? target : index.document.getEnd(row) - 1,
    1,
  );
  if (targets.length > 1) return false;
  if (/^[^:]{1,30}:/.test(index.document.getReadableText(row)) && index.document.select('a[href]', row).length === 0)
    return true;
  return label !== undefined && label > row && /^(?:th|dt)$/.test(index.getTag(index.document.getParent(label)));
}

/** Returns the repeated element that holds one location of each field, or undefined if there is none. */
export function findExampleRow(index: PageIndex, fieldLocations: Location[][]): ExampleRow | undefined {
  const anchorLists = fieldLocations.toSorted((a, b) => a.length - b.length).slice(0, 2);
  const anchors = anchorLists.flatMap((locations) => locations.slice(0, MAX_ANCHORS));
  const candidates = new Set(
    anchors.flatMap(({ element }) => [element, ...index.listAncestors(element, 0, MAX_ROW_DEPTH)]),
  );
  let best: (ExampleRow & { score: number }) | undefined;
  for (const row of candidates) {
    const [sibling] = listFollowingElements(index, row, 1);
    const findIn = (locations: Location[], scope = -1) =>
      locations.find(({ element }) => scope >= 0 && index.contains(scope, element));
    const targets = fieldLocations.flatMap(
      (locations) => (findIn(locations, row) ?? findIn(locations, sibling))?.element ?? [],
    );
    if (targets.length < fieldLocations.length) continue;
    const peers = listPeers(index, row).filter((peer) => peer === row || !isHeaderRow(index, peer));
    const spansSibling = targets.some((target) => !index.contains(row, target));
    const countCounterparts = (peer: number) =>
      targets.filter((target) => hasCounterpart(index, row, target, peer)).length;
    const counts = peers.map(countCounterparts);
    const completeRows = peers.filter((_, position) => counts[position] === targets.length);
    if (completeRows.length < 2 || isPropertyRow(index, row, targets)) continue;
    if (spansSibling && completeRows.includes(sibling as number)) continue;
    // A row may lack some fields, such as the price of a sold-out product.
    const rows = spansSibling ? completeRows : peers.filter((_, position) => (counts[position] as number) > 0);
    const meanLength = completeRows.reduce((sum, peer) => sum + index.getTextLength(peer), 0) / completeRows.length;
    const isBareLeaf = targets.includes(row) && index.getClasses(row).length === 0 && index.getTag(row) !== 'li';
    const weight = (index.isPeripheral(row) ? 0.1 : 1) * (isBareLeaf ? 0.2 : 1) * (spansSibling ? 0.5 : 1);
    const nameBonus = index.getClasses(row).length > 0 || /^(?:li|tr|article)$/.test(index.getTag(row)) ? 1.05 : 1;
    const score = completeRows.length * Math.sqrt(meanLength + 1) * weight * nameBonus;
    if (score > (best?.score ?? 0)) best = { row, rows, score };
  }
  return best;
}

/**
 * Returns the row of the main list in which the first field is a link. Each other field must be in that row or be the
 * page's heading, unless `allowsPartialRow` is set: then it may be on the linked page.
 */
export function findMainListRow(
  index: PageIndex,
  fieldLocations: Location[][],
  allowsPartialRow: boolean,
): ExampleRow | undefined {
  const [locations = []] = fieldLocations;
  const isHeading = ({ element }: Location) => index.getTag(element) === 'h1';
  const links = locations.filter(
    ({ element, isPartial }) =>
      !isPartial && [element, ...index.listAncestors(element, 0, 3)].some((node) => index.getTag(node) === 'a'),
  );
  const rows = links.length > 0 && !locations.some(isHeading) ? findMainList(index) : undefined;
  for (const row of rows ?? []) {
    const isInRow = ({ element }: Location) => index.contains(row, element);
    const link = links.find(isInRow);
    if (!rows || !link || isPropertyRow(index, row, [link.element])) continue;
    if (
      allowsPartialRow ||
      fieldLocations.every((others) => others.some((other) => isInRow(other) || isHeading(other)))
    )
      return { row, rows };
  }
  return undefined;
}
