import { ReqError } from '../http/errors.js';
import { pastLimit } from './limits.js';

/** The part of a tree with integer nodes that `buildTableGrid` reads. */
export interface TableSource {
  /** Returns the children of `node` that have one of `tagNames` and take part in the layout. */
  findChildren(node: number, ...tagNames: string[]): number[];
  getAttribute(node: number, name: string): string | undefined;
}

/** A row of a `TableGrid`. */
export interface TableRow {
  /** The `tr` element. */
  node: number;
  /** The cell at each column. A cell that spans is repeated, and a column that no cell covers is undefined. */
  cells: (number | undefined)[];
  /** Whether the row is in a `thead`. */
  isInHead: boolean;
  /** Whether the row is in a `thead` or has only `th` cells. */
  isHeading: boolean;
}

/** The layout of a table's cells. */
export interface TableGrid {
  rows: TableRow[];
  columnCount: number;
}

/** The HTML standard's limits. */
const MAX_SPAN = { colspan: 1000, rowspan: 65_534 };
/** The number of slots that spans and short rows may add to the table's own cells. */
const MAX_FILLED_SLOTS = 1_000_000;

function getSpan(source: TableSource, cell: number, name: keyof typeof MAX_SPAN): number {
  const value = source.getAttribute(cell, name);
  if (value === undefined) return 1;
  const size = Number.parseInt(value, 10);
  if (size > MAX_SPAN[name]) {
    throw new ReqError('PARSE', `a table cell has a ${name} of ${size}, and the limit is ${MAX_SPAN[name]}`);
  }
  if (size === 0 && name === 'rowspan') return Number.POSITIVE_INFINITY;
  return size > 0 ? size : 1;
}

/**
 * Returns the rows of the element `table` that have cells, as a browser lays them out: the head first and the foot
 * last. Throws `PARSE` if the spans exceed the limits.
 * @example buildTableGrid(source, table).rows.map(({ cells }) => cells.length);
 */
export function buildTableGrid(source: TableSource, table: number): TableGrid {
  const groups = ['thead', 'tbody', 'tfoot'].flatMap((sectionName) =>
    source.findChildren(table, sectionName).map((section) =>
      source.findChildren(section, 'tr').map((node) => {
        const isInHead = sectionName === 'thead';
        const isHeading = isInHead || source.findChildren(node, 'td').length === 0;
        const row: TableRow = { node, cells: [], isInHead, isHeading };
        return { row, ownCells: source.findChildren(node, 'td', 'th') };
      }),
    ),
  );
  const entries = groups.flat();
  const maxSlots = MAX_FILLED_SLOTS + entries.reduce((sum, { ownCells }) => sum + ownCells.length, 0);
  let columnCount = 0;
  let slotCount = 0;
  for (const group of groups) {
    for (const [rowIndex, { row, ownCells }] of group.entries()) {
      let column = 0;
      for (const cell of ownCells) {
        while (row.cells[column] !== undefined) column++;
        const endColumn = column + getSpan(source, cell, 'colspan');
        const covered = group.slice(rowIndex, rowIndex + getSpan(source, cell, 'rowspan'));
        columnCount = Math.max(columnCount, endColumn);
        slotCount += covered.length * (endColumn - column);
        if (Math.max(slotCount, columnCount * entries.length) > maxSlots) {
          throw pastLimit(MAX_FILLED_SLOTS, 'table cells that only spans or short rows would fill');
        }
        for (const { row: coveredRow } of covered)
          for (let index = column; index < endColumn; index++) coveredRow.cells[index] ??= cell;
        column = endColumn;
      }
    }
  }
  return { rows: entries.map(({ row }) => row).filter(({ cells }) => cells.length > 0), columnCount };
}
