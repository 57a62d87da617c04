import type { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import { parseRow } from '../table/column-types.js';
import { BOM, detectLineLayout, type Format, type Layout } from './format.js';

interface CsvLayout extends Layout {
  /** What precedes the header: a BOM, Excel's `sep=` line. */
  preamble: string;
  delimiter: string;
  newline: string;
  columns: string[];
  /** How many columns the header in the file names, if it has one yet. Rows may be wider until it is rewritten. */
  headerColumnCount?: number;
  /** How many columns an existing file's header named. A key matches these whatever its case and word separators. */
  foreignColumnCount?: number;
}

const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-[\d.,]*\d%?$/;
const ROWS_PER_CHUNK = 500;

/** A header, then a row for each item, with cells by key. */
const createTableFormat = (defaults: { delimiter: string; bom: boolean }): Format<CsvLayout> => ({
  createLayout({ bom = defaults.bom, columns = [] }) {
    const preamble = bom ? BOM : '';
    const table: CsvLayout = {
      prefix: '',
      trailer: '',
      preamble,
      delimiter: defaults.delimiter,
      newline: '\n',
      columns: [...columns],
    };
    return columns.length > 0 ? { ...table, trailer: formatHeader(table) } : table;
  },

  async detectLayout(file, { columns = [] }, knownLayout) {
    if (knownLayout?.headerColumnCount !== undefined) return { ...knownLayout, ...detectLineLayout(file) };
    const [preamble = '', declaredDelimiter] = /^\uFEFF?(?:sep=(.)(?=[\r\n]))?[\r\n]*/.exec(file.head) ?? [];
    const delimiter = declaredDelimiter ?? detectDelimiter(file.head.slice(preamble.length), defaults.delimiter);
    let names: string[] | undefined;
    let rowCount = 0;
    for await (const row of await parseRows(file.read(Buffer.byteLength(preamble)), delimiter)) {
      names ??= row;
      if ((++rowCount <= 2 && !isHeader(names, row)) || row.length > names.length)
        throw new Error('its first row is not a header that names every column');
    }
    const headerKeys = parseHeaderKeys(names ?? []);
    const layout = detectLineLayout(file);
    const table = {
      ...layout,
      preamble,
      delimiter,
      newline: layout.prefix,
      columns: headerKeys,
      headerColumnCount: headerKeys.length,
      foreignColumnCount: headerKeys.length,
    };
    createColumnFinder(table)(columns);
    return table;
  },

  encode(items, table) {
    const getColumnIndexes = createColumnFinder(table);
    const rows = items.map((text) => {
      const row: string[] = [];
      const record = parseRow(text);
      const values = Object.values(record);
      getColumnIndexes(Object.keys(record)).forEach((column, index) => {
        row[column] = toCell(values[index]);
      });
      return row;
    });
    const prefix = table.headerColumnCount === undefined ? formatHeader(table) : table.prefix;
    Object.assign(table, {
      prefix: '',
      trailer: '',
      headerColumnCount: table.headerColumnCount ?? table.columns.length,
    });
    return prefix + formatRows(rows, table);
  },

  isStale: ({ headerColumnCount, columns }) => headerColumnCount !== undefined && headerColumnCount < columns.length,

  async *rewrite(read, table, dropCount) {
    yield formatHeader(table);
    const rows: string[][] = [];
    for await (const row of await parseRows(read(Buffer.byteLength(table.preamble)), table.delimiter, 2)) {
      if (rows.push(row) === ROWS_PER_CHUNK + 2 * dropCount)
        yield formatRows(rows.splice(0, rows.length - dropCount), table);
    }
    yield formatRows(rows.slice(0, rows.length - dropCount), table);
    Object.assign(table, { prefix: '', trailer: '', headerColumnCount: table.columns.length });
  },
});

export const csv = createTableFormat({ delimiter: ',', bom: true });
export const tsv = createTableFormat({ delimiter: '\t', bom: false });

/** False for a title, a row of group names above the header, and a row of data. pandas leaves its index unnamed. */
function isHeader(cells: string[], nextRow: string[]): boolean {
  const isTitle = cells.length > 1 && cells.slice(1).every((cell) => cell === '');
  const hasUnnamedColumn = nextRow.some((cell, index) => index > 0 && cell !== '' && cells[index] === '');
  return !isTitle && !hasUnnamedColumn && !cells.some((cell) => /^https?:\/\//i.test(cell));
}

/** The keys that a header's cells stand for. One typed as `a, b` has the key `b`. */
function parseHeaderKeys(cells: string[]): string[] {
  const isOnlySpacing = new Set(cells.map((cell) => cell.trim())).size === new Set(cells).size;
  return cells.map((cell) => {
    const name = isOnlySpacing ? cell.trim() : cell;
    return name.startsWith("'") && FORMULA.test(name.slice(1)) ? name.slice(1) : name;
  });
}

/** `Unit Price`, `unit_price` and `unitPrice` give the same result. */
const normalizeName = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** Finds a distinct column for each key of an item, and adds one on the right for a key that has none. */
function createColumnFinder({ columns, foreignColumnCount = 0 }: CsvLayout): (keys: readonly string[]) => number[] {
  const indexes = new Map(columns.map((name, index) => [name, index]));
  const foreignColumns = columns.slice(0, foreignColumnCount);
  const foreignIndexes = new Map(foreignColumns.map((name, index) => [normalizeName(name), index]));
  return (keys) => {
    let usedIndexes: Set<number | undefined> | undefined;
    return keys.map((key) => {
      const exactIndex = indexes.get(key);
      if (exactIndex !== undefined) return exactIndex;
      usedIndexes ??= new Set(keys.map((other) => indexes.get(other)));
      const index = foreignIndexes.get(normalizeName(key));
      if (index === undefined || usedIndexes.has(index)) return indexes.getOrInsert(key, columns.push(key) - 1);
      usedIndexes.add(index);
      return index;
    });
  };
}

/** An apostrophe keeps a spreadsheet from running scraped text as a formula. */
function toCell(value: unknown): string {
  if (typeof value !== 'string') return value === null ? '' : JSON.stringify(value);
  return FORMULA.test(value) && !NEGATIVE_NUMBER.test(value) ? `'${value}` : value;
}

function formatHeader(table: CsvLayout): string {
  return table.preamble + formatRows([table.columns.map(toCell)], table);
}

function formatRows(rows: string[][], { columns, delimiter, newline }: CsvLayout): string {
  const length = Math.max(columns.length, 1);
  return stringify(
    rows.map((row) => Array.from({ length: Math.max(length, row.length) }, (_, index) => row[index] ?? '')),
    // A single empty cell is quoted, or its row would be a blank line, which readers skip.
    { delimiter, record_delimiter: newline, quoted_match: /[\r\n]/, quoted_empty: length === 1 || undefined },
  );
}

async function parseRows(bytes: Readable, delimiter: string, from = 1): Promise<AsyncIterable<string[]>> {
  const { parse } = await import('csv-parse');
  const lenientOptions = { relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
  const parser = parse({ ...lenientOptions, from, delimiter, record_delimiter: ['\r\n', '\n', '\r'] });
  parser.on('close', () => bytes.destroy());
  return bytes.on('error', (error) => parser.destroy(error)).pipe(parser);
}

function detectDelimiter(head: string, fallback: string): string {
  const [line = ''] = head.replace(/"[^"]*"/g, '').split(/[\r\n]/, 1);
  return [fallback, ',', ';', '\t', '|'].reduce((best, next) =>
    line.split(next).length > line.split(best).length ? next : best,
  );
}
