import { buildTableGrid, type FlatDocument, type TableRow, type TableSource } from '@spinneret/req';
import { listChildElements } from '../child-elements.js';
import { hasContent, normalizeLabel } from './label-text.js';

const MAX_COLUMNS = 1000;
/** Pages span a whole row with any large `colspan`, so larger values are clamped. */
const MAX_COLSPAN = 100;
const MAX_COMPARED_ROWS = 30;
const SPACER_NAME = /\b(?:spacer?|sep|separator|divider|gap|gutter|colon|pixel)\b/i;

function createTableSource(document: FlatDocument): TableSource {
  return {
    findChildren: (node, ...tagNames) =>
      listChildElements(document, node).filter((child) => tagNames.includes(document.getTagName(child) ?? '')),
    getAttribute(node, name) {
      const value = document.getAttribute(node, name);
      return name === 'colspan' && Number.parseInt(value ?? '', 10) > MAX_COLSPAN ? String(MAX_COLSPAN) : value;
    },
  };
}

/** Finds the cells that the labels in a document's tables refer to. */
export class LabelledCells {
  readonly #document: FlatDocument;
  /** For each table, the column index of each normalized header. */
  readonly #columnIndexes = new Map<number, Map<string, number>>();
  readonly #cellsByRow = new Map<number, number[]>();
  /** For each table, the cells of each row by column. */
  readonly #grids = new Map<number, Map<number, TableRow['cells']>>();
  readonly #rowsBySection = new Map<number, number[]>();

  constructor(document: FlatDocument) {
    this.#document = document;
  }

  /** Returns the cell beside or below the label's `cell`. */
  findValueCell(cell: number, scope: number): number[] | undefined {
    const document = this.#document;
    const row = document.getParent(cell);
    const cells = this.#listCells(row);
    if (!cells.includes(cell)) return undefined;
    if (this.#isHeaderRow(row, cells)) {
      const end = Math.min(document.getEnd(scope), document.getEnd(document.getParent(document.getParent(row))));
      const column = this.#listColumns(row).indexOf(cell);
      for (let nextRow = document.getEnd(row); nextRow < end; nextRow++) {
        if (document.getTagName(nextRow) !== 'tr') continue;
        const below = this.#listColumns(nextRow)[column];
        if (below === undefined) break;
        if (below !== cell) return [below];
        nextRow = document.getEnd(nextRow) - 1;
      }
    }
    const firstIndex = cells.indexOf(cell) + 1;
    const valueIndex = cells.findIndex((node, index) => index >= firstIndex && hasContent(document, node));
    const value = cells[valueIndex];
    if (value === undefined) return firstIndex < cells.length ? cells.slice(firstIndex, firstIndex + 1) : undefined;
    const isLastNumber = valueIndex === cells.length - 1 && /\d/.test(document.getText(value));
    const emptyValue = cells.slice(firstIndex, valueIndex).find((node) => !this.#isSpacer(node, cells));
    if (emptyValue !== undefined && !isLastNumber) return [emptyValue];
    const isNextLabel = document.getTagName(value) === 'th' || /[:：]$/.test(document.getReadableText(value));
    return isNextLabel ? undefined : [value];
  }

  /** Whether the empty `cell`, one of a row's `cells`, only separates a label from its value. */
  #isSpacer(cell: number, cells: number[]): boolean {
    const document = this.#document;
    const isNarrow = /^(?:[12]?\d(?:px)?|\d%)$/.test(document.getAttribute(cell, 'width') ?? '');
    if (isNarrow || /\S/.test(document.getText(cell)) || SPACER_NAME.test(document.getOuterHtml(cell))) return true;
    const section = document.getParent(document.getParent(cell));
    const rows = this.#rowsBySection.getOrInsertComputed(section, () =>
      listChildElements(document, section).slice(0, MAX_COMPARED_ROWS),
    );
    const columnIndex = cells.indexOf(cell);
    const column = rows
      .map((row) => this.#listCells(row))
      .flatMap((others) => (others.length === cells.length ? (others[columnIndex] ?? []) : []));
    // An even number of cells may be pairs of a label and a value.
    return column.length >= (cells.length % 2 === 0 ? 3 : 2) && !column.some((other) => hasContent(document, other));
  }

  #listCells(row: number): number[] {
    return this.#cellsByRow.getOrInsertComputed(row, () =>
      listChildElements(this.#document, row).slice(0, MAX_COLUMNS),
    );
  }

  #isHeaderRow(row: number, cells: number[]): boolean {
    const document = this.#document;
    const isInHead = document.getTagName(document.getParent(row)) === 'thead';
    return isInHead || cells.every((cell) => document.getTagName(cell) === 'th');
  }

  /** Returns the cell in each column of `row`. A cell that spans rows or columns is repeated. */
  #listColumns(row: number): TableRow['cells'] {
    const document = this.#document;
    const grid = this.#grids.getOrInsertComputed(document.getParent(document.getParent(row)), (table) => {
      const { rows } = buildTableGrid(createTableSource(document), table);
      return new Map(rows.map(({ node, cells }) => [node, cells]));
    });
    // In XML, a row can be outside a table section.
    return grid.get(row) ?? listChildElements(document, row);
  }

  /** Returns the cell of `row` under the header `label`: -1 if the row has none, undefined if no header matches. */
  findCellByHeader(label: string, row: number): number | undefined {
    const document = this.#document;
    const table = document.getParent(document.getParent(row));
    const indexes = this.#columnIndexes.getOrInsertComputed(table, () => {
      const headerRow = document.select('tr', table).find((node) => {
        const cells = listChildElements(document, node);
        return cells.length > 1 && this.#isHeaderRow(node, cells);
      });
      const headers = headerRow === undefined ? [] : this.#listColumns(headerRow);
      return new Map(
        headers
          .flatMap((cell, index) =>
            cell === undefined ? [] : [[normalizeLabel(document.getReadableText(cell)), index] as const],
          )
          .reverse(),
      );
    });
    const index = indexes.get(label);
    if (index === undefined) return undefined;
    return this.#isHeaderRow(row, listChildElements(document, row)) ? -1 : (this.#listColumns(row)[index] ?? -1);
  }
}
