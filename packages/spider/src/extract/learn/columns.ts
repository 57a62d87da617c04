import type { PageIndex } from './page-index.js';

/** The elements that have the same path in each row of a list. */
export interface Column {
  kind: 'text' | 'link' | 'image';
  /** By row index, the row's elements. */
  cells: Map<number, number[]>;
}

const MAX_ROW_NODES = 600;
const PROSE_CONTAINER = /entry-content|entry-summary|post-content|articleBody/;
const VALUE_CONTAINER = /^h[1-6] |title|excerpt|summary|description|entry|content|articleBody/i;
const SKIPPED_TAG = /^(?:script|style|template|noscript|svg|button|select|label)$/;
const SKIPPED_CLASS = /screen-?reader|sr-only|visually-?hidden|more-link|read-?more/i;

/** Returns whether the descendants of `node` are parts of one value: a price, a title or prose. */
function isSingleValue(index: PageIndex, node: number): boolean {
  const { document } = index;
  const names = [index.getTag(node), document.getAttribute(node, 'itemprop'), ...index.getClasses(node)].join(' ');
  if (/(?:^| )price(?: |$)/i.test(names)) return index.getTextLength(node) < 100;
  if (!VALUE_CONTAINER.test(names)) return false;
  for (let inner = node + 1, end = Math.min(document.getEnd(node), node + MAX_ROW_NODES); inner < end; inner++) {
    const tag = index.getTag(inner);
    if (/^(?:h[1-6]|time)$/.test(tag) && !PROSE_CONTAINER.test(names)) return false;
    const isNamed = index.getClasses(inner).length > 0 && index.getTextLength(inner) > 0;
    if (isNamed && !PROSE_CONTAINER.test(names)) return false;
  }
  return PROSE_CONTAINER.test(names) || /^h\d|title|excerpt/i.test(names) || document.select('p', node).length > 0;
}

/** Returns the columns of `rows`, in document order. */
export function listColumns(index: PageIndex, rows: number[]): Column[] {
  const { document } = index;
  const columns = new Map<string, Column>();
  for (const [rowIndex, row] of rows.entries()) {
    const addCell = (kind: Column['kind'], path: string, node: number) => {
      const cells = columns
        .getOrInsertComputed(`${kind} ${path}`, () => ({ kind, cells: new Map() }))
        .cells.getOrInsert(rowIndex, []);
      if (!cells.includes(node)) cells.push(node);
    };
    const paths = new Map([[row, '']]);
    /** By parent and step, how many such children have been seen. */
    const stepCounts = new Map<string, number>();
    let cellEnd = 0;
    for (let node = row, end = Math.min(document.getEnd(row), row + MAX_ROW_NODES); node < end; node++) {
      const parent = document.getParent(node);
      const tag = index.getTag(node);
      if (!tag) {
        if (node >= cellEnd && index.getTextLength(node) > 0) addCell('text', paths.get(parent) ?? '', parent);
        continue;
      }
      if (node > row) {
        if (SKIPPED_TAG.test(tag) || SKIPPED_CLASS.test(document.getAttribute(node, 'class') ?? '')) {
          node = document.getEnd(node) - 1;
          continue;
        }
        const isCell = tag === 'td' || tag === 'th';
        const step = isCell ? 'td' : `${tag}.${index.getClasses(node)[0] ?? ''}`;
        const count = stepCounts.get(`${parent} ${step}`) ?? 0;
        stepCounts.set(`${parent} ${step}`, count + 1);
        // Repeated links and list items are the values of one column. Other repeated elements are separate columns.
        const isRepeatable = /^(?:a|li)\./.test(step) || /tag|badge|chip|categor|genre/i.test(step);
        paths.set(node, `${paths.get(parent)}/${step}${isRepeatable ? '' : count}`);
        if (
          node >= cellEnd &&
          ((isCell && parent === row && document.getEnd(node) - node <= 8) || isSingleValue(index, node))
        ) {
          cellEnd = document.getEnd(node);
          if (index.getTextLength(node) > 0) addCell('text', paths.get(node) ?? '', node);
        }
      }
      if (tag === 'a' && !/^(?:#|javascript:|$)/.test(document.getAttribute(node, 'href') ?? ''))
        addCell('link', paths.get(node) ?? '', node);
      if (tag === 'img') addCell('image', paths.get(node) ?? '', node);
    }
  }
  return [...columns.values()];
}

/** Returns the first element of `column` in each row that has one. */
export const listFirstCells = ({ cells }: Column): number[] => [...cells.values()].map(([node]) => node as number);

/** Returns the text directly inside `node`, or all its text if it is a table cell or one value. */
export function readOwnKey(index: PageIndex, node: number): string {
  if (/^t[dh]$/.test(index.getTag(node)) || isSingleValue(index, node)) return index.getKey(node);
  const { document } = index;
  let key = '';
  for (let child = document.getFirstChild(node); child >= 0; child = document.getNextSibling(child)) {
    if (document.isText(child)) key += index.getKey(child);
  }
  return key;
}
