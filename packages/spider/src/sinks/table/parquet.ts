import { importOptionalPeer } from '../../platform/optional-peer.js';
import { type ColumnType, getCell, type Row, toText } from './column-types.js';
import type { Table, TableWriter } from './table-file-sink.js';

const PARQUET_TYPES = {
  null: 'STRING',
  boolean: 'BOOLEAN',
  integer: 'INT64',
  number: 'DOUBLE',
  text: 'STRING',
  json: 'JSON',
  timestamp: 'STRING',
} as const;
/** One row group is in memory at a time. */
const ROW_GROUP_BYTES = 8 * 1024 * 1024;

function toParquetValue(value: unknown, type: ColumnType): unknown {
  if (value === null) return null;
  return type === 'integer' ? BigInt(value as number) : type === 'text' ? toText(value) : value;
}

async function* convertRows({ types, rows }: Table): AsyncIterable<Row> {
  const columns = [...types];
  for await (const row of rows) {
    yield Object.fromEntries(columns.map(([key, type]) => [key, toParquetValue(getCell(row, key), type)]));
  }
}

export async function loadParquetWriter(): Promise<TableWriter> {
  const { fileWriter, parquetWriteRows } = await importOptionalPeer('hyparquet-writer', import('hyparquet-writer'));
  return async (path, table) =>
    parquetWriteRows({
      writer: fileWriter(path),
      columns: Array.from(table.types, ([name, type]) => ({ name, type: PARQUET_TYPES[type] })),
      rows: convertRows(table),
      rowGroupSize: Math.ceil(ROW_GROUP_BYTES / Math.max(table.meanRowBytes, 64)),
    });
}
