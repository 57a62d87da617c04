import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage } from '@spinneret/req';
import type { BatchSink, SinkSession } from '../contract.js';
import { type ColumnType, inferTypes, parseRow, type Row } from '../table/column-types.js';
import type { Connection, Driver } from './dialect.js';
import { KeyCollisions } from './key-collisions.js';
import { FIRST_SEEN_AT, MIRROR_COLUMNS, toMirrorRow } from './mirror.js';
import { insertRows } from './row-writer.js';
import { TableSchema } from './table-schema.js';
import { TableState } from './table-state.js';

/** How long a write is retried while the database restarts or is locked. */
const RETRY_TIMEOUT_MS = 60_000;
const RETRY_INTERVAL_MS = 250;
/** JSON.stringify escapes exactly these: a backslash, U+0000 and a lone surrogate. */
const INVALID_ESCAPES = /\\(?:\\|u0000|ud[89a-f][\da-f]{2})/g;

export interface DatabaseTarget {
  /** Identifies the database, without credentials. */
  location: string;
  isLocal: boolean;
  table: string;
  uniqueKeys: readonly string[];
  overwrite: boolean;
  loadDriver(): Promise<Driver>;
}

interface OpenTable {
  connection: Connection;
  state: TableState;
  schema: TableSchema;
}

/** Writes each item to a table exactly once: the crawl's position is committed in the transaction of its rows. */
export class DatabaseSink implements BatchSink {
  readonly key: string;
  readonly perMachine: boolean;
  readonly #target: DatabaseTarget;
  #openTable: OpenTable | undefined;
  #positionName = '';
  /** The position that the database must have reached before the next batch. */
  #committedPosition = 0;
  /** Whether the items are changes, which are applied to the rows instead of being stored. */
  #isMirror = false;
  #collisions: KeyCollisions | undefined;
  #reportIssue: SinkSession['reportIssue'];

  constructor(target: DatabaseTarget) {
    this.key = `${target.location} table ${target.table}`;
    this.perMachine = target.isLocal;
    this.#target = target;
  }

  async checkWritable(): Promise<void> {
    if (!this.#target.isLocal) await (await (await this.#target.loadDriver()).connect()).close();
  }

  async open({ crawlId, startPosition = 0, readBaseline, reportIssue }: SinkSession): Promise<number> {
    const { uniqueKeys } = this.#target;
    this.#isMirror = readBaseline !== undefined && uniqueKeys.length > 0;
    this.#collisions = uniqueKeys.length > 0 && !this.#isMirror ? new KeyCollisions(uniqueKeys) : undefined;
    this.#reportIssue = reportIssue;
    this.#positionName = `position ${crawlId}`;
    this.#committedPosition = await this.#runWithRetry(async ({ state, schema }) => {
      // The rows of a dropped table are written again.
      if (!schema.exists) await state.clear();
      else await schema.checkEarlierKey(this.#target.overwrite);
      return Number((await state.readValue(this.#positionName)) ?? 0);
    });
    if (readBaseline && this.#isMirror && this.#committedPosition < startPosition)
      await this.#copyBaseline(readBaseline(), startPosition);
    return this.#committedPosition;
  }

  async writeBatch(items: string[], position: number): Promise<void> {
    const rows = await this.#runWithRetry((open) => this.#commitBatch(open, items, position));
    if (this.#collisions) for (const row of rows) this.#collisions.addRow(row);
    this.#committedPosition = position;
  }

  close(): Promise<void> {
    const found = this.#collisions?.findIssue(this.#target.table);
    if (found) this.#reportIssue?.(found.issue, found.isProblem);
    return this.#disconnect();
  }

  async #disconnect(): Promise<void> {
    const open = this.#openTable;
    this.#openTable = undefined;
    await open?.connection.close();
  }

  /** Fills a mirror that has missed changes which the log no longer has. Repeating it changes no item's values. */
  async #copyBaseline(batches: AsyncIterable<unknown[]>, position: number): Promise<void> {
    const { table, overwrite } = this.#target;
    if (overwrite && this.#committedPosition === 0) {
      await this.#runWithRetry(
        async ({ connection, schema }) =>
          schema.exists && connection.query(`DELETE FROM ${connection.quoteName(table)}`),
      );
    }
    for await (const items of batches) {
      const changes = items.map((item) => JSON.stringify({ change: 'added', item }));
      await this.#runWithRetry(async (open) => this.#insertRows(open, await this.#prepareRows(open, changes)));
    }
    await this.#runWithRetry(({ state }) => state.writeValue(this.#positionName, String(position)));
    this.#committedPosition = position;
  }

  /** Parses `items`, and fits the table to them. It runs outside the transaction, which DDL would commit in MySQL. */
  async #prepareRows({ connection, schema }: OpenTable, items: string[]): Promise<Row[]> {
    const timestamp = connection.formatTimestamp(new Date());
    const parse = this.#isMirror ? (json: string) => toMirrorRow(JSON.parse(json), timestamp) : parseRow;
    const rows = items.map((json) => parse(replaceInvalidCharacters(json, connection.allowsNul)));
    const types = new Map<string, ColumnType>();
    for (const row of rows) inferTypes(types, row);
    for (const [key, type] of this.#isMirror ? MIRROR_COLUMNS : []) types.set(key, type);
    // A table needs a column, even for items without keys.
    if (types.size === 0 && schema.mappedColumns.length === 0) types.set('value', 'null');
    await schema.fitTypes(types);
    return rows;
  }

  #insertRows({ connection, schema }: OpenTable, rows: Row[]): Promise<void> {
    const { table, uniqueKeys } = this.#target;
    const keyColumns = uniqueKeys.map((key) => schema.getKeyColumnName(key));
    const preservedKey = this.#isMirror ? FIRST_SEEN_AT : undefined;
    return insertRows(connection, rows, { table, columns: schema.mappedColumns, keyColumns, preservedKey });
  }

  /** Returns the rows of `items`. */
  async #commitBatch(open: OpenTable, items: string[], position: number): Promise<Row[]> {
    const { connection, state } = open;
    const { table, overwrite } = this.#target;
    const rows = await this.#prepareRows(open, items);
    await connection.query(connection.beginSql);
    const storedPosition = Number((await state.readValue(this.#positionName)) ?? 0);
    if (storedPosition < this.#committedPosition) {
      throw new Error(`the database has lost the rows after item ${storedPosition}; run the crawl again to write them`);
    }
    // It is past the start of the batch if the reply to an earlier commit was lost.
    const newRows = rows.slice(Math.max(0, storedPosition - (position - rows.length)));
    if (newRows.length > 0) {
      if (overwrite && storedPosition === 0) await connection.query(`DELETE FROM ${connection.quoteName(table)}`);
      await this.#insertRows(open, newRows);
      await state.writeValue(this.#positionName, String(position));
    }
    await connection.query('COMMIT');
    return rows;
  }

  /** Closing the connection after an error also rolls back its transaction. */
  async #runWithRetry<Result>(work: (open: OpenTable) => Promise<Result>): Promise<Result> {
    const driver = await this.#target.loadDriver();
    const deadline = performance.now() + RETRY_TIMEOUT_MS;
    for (;;) {
      try {
        return await work(this.#openTable ?? (await this.#connectToTable(driver)));
      } catch (error) {
        // Closing may free space, which would hide the cause.
        const reason = driver.findCause?.(error);
        await this.#disconnect().catch(() => {});
        if (reason) throw new Error(`${reason} (${getErrorMessage(error)})`, { cause: error });
        if (!driver.isTransient(error) || performance.now() >= deadline) throw error;
        await sleep(RETRY_INTERVAL_MS);
      }
    }
  }

  async #connectToTable(driver: Driver): Promise<OpenTable> {
    const { table, uniqueKeys } = this.#target;
    const connection = await driver.connect();
    const state = new TableState(connection, table);
    const open = { connection, state, schema: new TableSchema(connection, state, table, uniqueKeys) };
    this.#openTable = open;
    await state.createIfMissing();
    await open.schema.loadColumns();
    return open;
  }
}

/** Replaces each character that the database cannot store with U+FFFD. */
function replaceInvalidCharacters(json: string, allowsNul: boolean): string {
  if (!json.includes('\\u')) return json;
  return json.replace(INVALID_ESCAPES, (text) =>
    text === '\\\\' || (allowsNul && text === '\\u0000') ? text : '\ufffd',
  );
}
