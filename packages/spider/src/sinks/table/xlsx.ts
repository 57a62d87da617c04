import { importOptionalPeer } from '../../platform/optional-peer.js';
import { getCell, toText } from './column-types.js';
import type { TableWriter } from './table-file-sink.js';

/** Excel's limits. One row of each sheet is its header. */
const MAX_CELL_CHARS = 32_767;
const MAX_SHEET_ROWS = 1_048_575;
/** Excel shows, and saves, only this many digits of a number. */
const MAX_EXACT_INTEGER = 1e15;

type Cell = string | number | boolean | null;

function toCell(value: unknown): Cell {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value !== 'number') return toText(value);
  return Number.isSafeInteger(value) && Math.abs(value) >= MAX_EXACT_INTEGER ? String(value) : value;
}

/** Returns `cell` as parts that each fit a cell, without splitting a surrogate pair. */
function splitCell(cell: Cell): Cell[] {
  if (typeof cell !== 'string' || cell.length <= MAX_CELL_CHARS) return [cell];
  return cell.match(new RegExp(`.{1,${MAX_CELL_CHARS - 1}}(?:[\\udc00-\\udfff])?`, 'gs')) ?? [];
}

export async function loadXlsxWriter(): Promise<TableWriter> {
  const { default: writeExcelFile } = await importOptionalPeer('write-excel-file', import('write-excel-file/node'));
  return async (path, { types, rows }) => {
    const keys = [...types.keys()];
    const header = [...keys];
    /** The index of the column that continues a long text, by the index of its key and the number of its part. */
    const overflowIndexes = new Map<string, number>();
    const data: Cell[][] = [];
    for await (const row of rows) {
      const cells: Cell[] = [];
      for (const [keyIndex, key] of keys.entries()) {
        for (const [partIndex, part] of splitCell(toCell(getCell(row, key))).entries()) {
          const addColumn = () => header.push(`${key} (${partIndex + 1})`) - 1;
          cells[partIndex ? overflowIndexes.getOrInsertComputed(`${keyIndex} ${partIndex}`, addColumn) : keyIndex] =
            part;
        }
      }
      data.push(Array.from(cells, (cell) => cell ?? null));
    }
    const headerRow = header.map((value) => ({ value, fontWeight: 'bold' as const }));
    const sheets = Array.from({ length: Math.ceil(data.length / MAX_SHEET_ROWS) || 1 }, (_, index) => ({
      sheet: index === 0 ? 'items' : `items ${index + 1}`,
      data: [headerRow, ...data.slice(index * MAX_SHEET_ROWS, (index + 1) * MAX_SHEET_ROWS)],
      stickyRowsCount: 1,
    }));
    await writeExcelFile(sheets).toFile(path);
  };
}
