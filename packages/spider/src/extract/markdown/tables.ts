import { buildTableGrid, ReqError, type TableRow } from '@spinneret/req';
import { createWordSet } from '../content/tags.js';
import type { VisibleTree } from '../content/visible-tree.js';

/** Markdown pads the header to the widest row, so a wider table is written as paragraphs. */
const MAX_COLUMNS = 100;
const LAYOUT_TAGS = createWordSet('table h1 h2 h3 blockquote pre');
const ROW_CONTAINER_TAGS = createWordSet('table thead tbody tfoot tr');

/** The cells of a table by row and column, with holes where a cell spans. */
type CellMatrix = (number | undefined)[][];

/** Returns the rows of `table`, or none if its spans exceed the limits. */
function readRows(tree: VisibleTree, table: number): TableRow[] {
  // Pages span a whole row with any large `colspan`.
  const getAttribute = (node: number, name: string): string | undefined => {
    const value = tree.getAttribute(node, name);
    return name === 'colspan' && Number(value) > MAX_COLUMNS ? String(MAX_COLUMNS) : value;
  };
  try {
    return buildTableGrid({ findChildren: tree.findChildren.bind(tree), getAttribute }, table).rows;
  } catch (error) {
    if (error instanceof ReqError) return [];
    throw error;
  }
}

function isLayoutTable(tree: VisibleTree, table: number): boolean {
  for (let node = table + 1; node < tree.getEnd(table); node++) {
    const tag = tree.getTag(node);
    // Past its depth limit, the tree has `div` elements in place of rows and cells.
    if (LAYOUT_TAGS.has(tag) || (tag === 'div' && ROW_CONTAINER_TAGS.has(tree.getTag(tree.getParent(node)))))
      return true;
  }
  return tree.getAttribute(table, 'role') === 'presentation';
}

/** Returns the grid of `table`, or undefined if it lays out the page or has content that a cell cannot hold. */
export function buildCellMatrix(tree: VisibleTree, table: number): CellMatrix | undefined {
  if (isLayoutTable(tree, table)) return undefined;
  const grid: CellMatrix = [];
  for (const row of readRows(tree, table)) {
    const cells: CellMatrix[number] = [];
    row.cells.forEach((cell, column) => {
      if (cell !== undefined && cell !== row.cells[column - 1] && tree.getParent(cell) === row.node)
        cells[column] = cell;
    });
    if (cells.length > MAX_COLUMNS) return undefined;
    if (cells.length > 0) grid.push(cells);
  }
  return grid.some((cells) => cells.length > 1 || tree.getTag(cells[0] ?? 0) === 'th') ? grid : undefined;
}

/** Returns `rows` as a GitHub-flavoured table whose header is the first row. */
export function formatTable([header = [], ...rows]: string[][]): string {
  const columnCount = rows.reduce((count, cells) => Math.max(count, cells.length), header.length);
  const formatCell = (cell: string) => (cell ? ` ${cell.replaceAll('|', '\\|')} |` : ' |');
  const formatRow = (cells: string[]) => `|${cells.map(formatCell).join('')}${' |'.repeat(columnCount - cells.length)}`;
  return [formatRow(header), `|${' - |'.repeat(columnCount)}`, ...rows.map(formatRow)].join('\n');
}
