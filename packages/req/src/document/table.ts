import type { FlatDocument } from './flat-document.js';
import { getHiddenState } from './readable-text.js';
import { buildTableGrid, type TableRow, type TableSource } from './table-grid.js';

/** How `table()` reads a table. */
export interface TableOptions {
  /** `true`, the default, takes the keys from the table; a list gives your own; `false` gives every row as an array. */
  header?: boolean | readonly string[];
  /** Attributes of a row, a cell or anything in a cell, such as `href`, to add as columns named `Title@href`. */
  attrs?: string | readonly string[];
}

interface Column {
  name: string;
  values: string[];
}
type CellReader = (cell: number | undefined) => string;

/** Returns a view of `document` without the rows and cells that have `display: none`. */
function createTableSource(document: FlatDocument): TableSource {
  return {
    getAttribute: (node, name) => document.getAttribute(node, name),
    findChildren(node, ...tagNames) {
      const children: number[] = [];
      for (let child = document.getFirstChild(node); child >= 0; child = document.getNextSibling(child)) {
        const hasTagName = tagNames.includes(document.getTagName(child) ?? '');
        if (hasTagName && getHiddenState(document, child) !== 'removed') children.push(child);
      }
      return children;
    },
  };
}

/** Returns the first attribute `name` on `cell` or inside it. */
function findAttributeInside(document: FlatDocument, cell: number | undefined, name: string): string | undefined {
  if (cell === undefined) return undefined;
  let value: string | undefined;
  for (let node = cell; value === undefined && node < document.getEnd(cell); node++) {
    value = document.getAttribute(node, name);
  }
  return value;
}

/** Returns a column for each attribute that some row has: the cells' first, then the rows' own. */
function readAttributeColumns(document: FlatDocument, rows: TableRow[], names: string[], attrs: string[]): Column[] {
  const cellColumns = names.flatMap((name, columnIndex) =>
    attrs.map((attr) => ({
      name: `${name}@${attr}`,
      values: rows.map(({ cells }) => findAttributeInside(document, cells[columnIndex], attr)),
    })),
  );
  const rowColumns = attrs.map((attr) => ({
    name: `@${attr}`,
    values: rows.map(({ node }) => document.getAttribute(node, attr)),
  }));
  return [...cellColumns, ...rowColumns]
    .filter(({ values }) => values.some((value) => value !== undefined))
    .map(({ name, values }) => ({ name, values: values.map((value) => value ?? '') }));
}

/** One cell across a whole table is its title, not the name of a column. */
const isTitle = ({ cells }: TableRow, columnCount: number): boolean =>
  columnCount > 1 && cells[0] === cells[columnCount - 1];

/** How many rows at the top name the columns. When none is marked as a heading, the first does if `isRequired`. */
function countHeadings(rows: TableRow[], columnCount: number, isRequired: boolean): number {
  const firstDataIndex = rows.findIndex((row) => !row.isHeading);
  const headRowCount = rows.filter((row) => row.isInHead).length;
  const markedCount = headRowCount || (firstDataIndex < 0 ? Math.min(1, rows.length) : firstDataIndex);
  if (!isRequired) return markedCount;
  const firstNameIndex = rows.findIndex((row) => !isTitle(row, columnCount));
  const isOnlyTitleMarked = firstNameIndex >= markedCount && rows[firstNameIndex]?.isHeading;
  return isOnlyTitleMarked ? firstNameIndex + 1 : Math.max(markedCount, 1);
}

function createColumnNames(
  headings: TableRow[],
  columnCount: number,
  customNames: readonly string[],
  getText: CellReader,
): string[] {
  const nameRows = headings.filter((row) => !isTitle(row, columnCount));
  const usedNames = new Set<string>();
  const repeatCounts = new Map<string, number>();
  return Array.from({ length: columnCount }, (_, columnIndex) => {
    const parts = new Set((nameRows.length > 0 ? nameRows : headings).map(({ cells }) => getText(cells[columnIndex])));
    const preferred = customNames[columnIndex] ?? ([...parts].filter(Boolean).join(' ') || `column_${columnIndex + 1}`);
    let name = preferred;
    while (usedNames.has(name)) {
      repeatCounts.set(preferred, (repeatCounts.get(preferred) ?? 1) + 1);
      name = `${preferred}_${repeatCounts.get(preferred)}`;
    }
    usedNames.add(name);
    return name;
  });
}

/** Returns the rows of `table`, as records or as arrays. */
export function readTable(document: FlatDocument, table: number, { header = true, attrs = [] }: TableOptions) {
  const { rows, columnCount } = buildTableGrid(createTableSource(document), table);
  const texts = new Map<number, string>();
  const readText = (cell: number): string => (document.isHidden(cell) ? '' : document.getReadableText(cell));
  const getText: CellReader = (cell) => (cell === undefined ? '' : texts.getOrInsertComputed(cell, readText));
  const headings = header ? rows.splice(0, countHeadings(rows, columnCount, header === true)) : [];
  const names = createColumnNames(headings, columnCount, typeof header === 'boolean' ? [] : header, getText);
  const columns: Column[] = [
    ...names.map((name, columnIndex) => ({ name, values: rows.map(({ cells }) => getText(cells[columnIndex])) })),
    ...readAttributeColumns(document, rows, names, [attrs].flat()),
  ];
  if (!header) return rows.map((_, rowIndex) => columns.map(({ values }) => values[rowIndex] ?? ''));
  return rows.map((_, rowIndex) =>
    Object.fromEntries(columns.map(({ name, values }) => [name, values[rowIndex] ?? ''])),
  );
}
