import { hash } from 'node:crypto';
import { getErrorMessage } from '@spinneret/req';
import { type ColumnType, checkColumnCount, widenType } from '../table/column-types.js';
import { createColumnName, foldName } from './column-name.js';
import type { ColumnDefinition, Connection, TableColumn } from './dialect.js';
import type { TableState } from './table-state.js';

/** The column of an item key. Only a column that Spinneret created is ever altered. */
interface ColumnMapping {
  key: string;
  name: string;
  isCreated: boolean;
}

export type MappedColumn = TableColumn & { key: string };

/** The messages of SQLite, PostgreSQL and MySQL. */
const DUPLICATE_ROWS = /^(?:UNIQUE constraint failed|could not create unique index|Duplicate entry)/;

const KEY_INDEX_NAME = /^spinneret_[\da-f]{20}$/;

const createShortHash = (text: string) => hash('sha1', text).slice(0, 20);

/** Creates a table, and adds and widens its columns, so that it holds the items without loss. */
export class TableSchema {
  readonly #connection: Connection;
  readonly #state: TableState;
  readonly #table: string;
  readonly #uniqueKeys: readonly string[];
  readonly #mappings = new Map<string, ColumnMapping>();
  /** The text columns that are known to have a value, so that their type is final. */
  readonly #filledColumns = new Set<string>();
  #columns = new Map<string, TableColumn>();
  #hasUniqueIndex = false;

  constructor(connection: Connection, state: TableState, table: string, uniqueKeys: readonly string[]) {
    this.#connection = connection;
    this.#state = state;
    this.#table = table;
    this.#uniqueKeys = uniqueKeys;
  }

  get exists(): boolean {
    return this.#columns.size > 0;
  }

  /** The columns that hold item keys, in the table's order. */
  get mappedColumns(): MappedColumn[] {
    const keysByName = new Map(this.#mappings.values().map(({ key, name }) => [name, key]));
    return [...this.#columns.values()].flatMap((column) => {
      const key = keysByName.get(column.name);
      return key === undefined ? [] : { ...column, key };
    });
  }

  async loadColumns(): Promise<void> {
    await this.#readColumns();
    for (const json of await this.#state.listValues('column ')) {
      const mapping: ColumnMapping = JSON.parse(json);
      if (this.#columns.has(mapping.name)) this.#mappings.set(mapping.key, mapping);
    }
  }

  /** Changes the table so that each key in `types` has a column that holds values of its type. */
  async fitTypes(types: Map<string, ColumnType>): Promise<void> {
    const added: ColumnDefinition[] = [];
    for (const [key, type] of types) {
      const { name, isCreated } = this.#mappings.get(key) ?? (await this.#mapKey(key));
      const keyCount = this.#uniqueKeys.includes(key) ? this.#uniqueKeys.length : undefined;
      const column = this.#columns.get(name);
      if (column) await this.#fitColumn(column, isCreated, { name, type, keyCount });
      else added.push({ name, type, keyCount });
    }
    if (added.length > 0) await this.#addColumns(added);
    if (this.#uniqueKeys.length > 0 && !this.#hasUniqueIndex) await this.#createUniqueIndex();
  }

  /** Throws if an earlier crawl has created the unique index of another key. With `shouldDrop`, drops that index. */
  async checkEarlierKey(shouldDrop: boolean): Promise<void> {
    const keyNames = this.#uniqueKeys.map((key) => this.#mappings.get(key)?.name ?? key);
    const indexColumns = await this.#connection.readIndexColumns(this.#table);
    for (const [indexName, rows] of Map.groupBy(indexColumns, (row) => String(row.index_name))) {
      const names = rows.map((row) => String(row.column_name));
      if (!KEY_INDEX_NAME.test(indexName) || new Set(names).symmetricDifference(new Set(keyNames)).size === 0) continue;
      if (shouldDrop) await this.#connection.dropIndex(this.#table, indexName);
      else {
        const found = `the table ${this.#table} has the key ${names.join(', ')}, but \`key\` (--key) is ${keyNames.join(', ') || 'not set'}`;
        throw new Error(
          `${found}. Use the same key or another table, replace its rows with \`overwrite\` (-O), or drop its index ${indexName}`,
        );
      }
    }
  }

  /** Returns the column name of `key`, which must be in the unique key. */
  getKeyColumnName(key: string): string {
    const name = this.#mappings.get(key)?.name ?? this.#columns.get(key)?.name;
    if (name !== undefined) return name;
    const keys = [...this.#mappings.keys()].slice(0, 20).map((known) => JSON.stringify(known));
    throw new Error(`\`key\` is ${JSON.stringify(key)}, but the items have only the keys ${keys.join(', ')}`);
  }

  async #mapKey(key: string): Promise<ColumnMapping> {
    checkColumnCount(this.#mappings.size + 1);
    const mappedNames = [...this.#mappings.values()].map(({ name }) => name);
    const freeNames = [...this.#columns.keys()].filter((name) => !mappedNames.includes(name));
    const existing = freeNames.includes(key) ? key : freeNames.find((name) => foldName(name) === foldName(key));
    const name = existing ?? createColumnName(key, [...mappedNames, ...freeNames]);
    const mapping = { key, name, isCreated: existing === undefined };
    // Saved before the column exists, or a restart would take the column for the user's.
    await this.#state.writeValue(`column ${createShortHash(key)}`, JSON.stringify(mapping));
    this.#mappings.set(key, mapping);
    return mapping;
  }

  async #fitColumn(column: TableColumn, isCreated: boolean, required: ColumnDefinition): Promise<void> {
    // The database converts a value for any other type, or rejects it.
    if (!column.type || column.type === required.type || required.type === 'null') return;
    const isUntyped = isCreated && column.type === 'text' && !(await this.#hasValue(column.name));
    const type = isUntyped ? required.type : widenType(column.type, required.type);
    if (type === column.type || (!isCreated && acceptsValues(column.type, required.type))) return;
    if (!isCreated) {
      const found = `the column ${JSON.stringify(column.name)} of the table ${this.#table} is ${column.declaredType}`;
      throw new Error(`${found}, but an item has a value of the type ${required.type}; alter the column or the items`);
    }
    await this.#connection.changeColumnType(this.#table, column, { ...required, type });
    await this.#readColumns();
  }

  async #hasValue(name: string): Promise<boolean> {
    if (this.#filledColumns.has(name)) return true;
    const { quoteName, query } = this.#connection;
    const rows = await query(`SELECT 1 FROM ${quoteName(this.#table)} WHERE ${quoteName(name)} IS NOT NULL LIMIT 1`);
    if (rows.length > 0) this.#filledColumns.add(name);
    return rows.length > 0;
  }

  async #addColumns(columns: ColumnDefinition[]): Promise<void> {
    const { quoteName, getSqlType, query, tableOptionsSql } = this.#connection;
    const definitions = columns.map((column) => `${quoteName(column.name)} ${getSqlType(column)}`);
    const table = quoteName(this.#table);
    if (this.exists) for (const definition of definitions) await query(`ALTER TABLE ${table} ADD COLUMN ${definition}`);
    else await query(`CREATE TABLE ${table} (${definitions.join(', ')}) ${tableOptionsSql}`);
    await this.#readColumns();
  }

  async #createUniqueIndex(): Promise<void> {
    const names = this.#uniqueKeys.map((key) => this.getKeyColumnName(key));
    const indexName = `spinneret_${createShortHash(JSON.stringify([this.#table, names]))}`;
    await this.#connection.createUniqueIndex(this.#table, indexName, names).catch((cause) => {
      if (!DUPLICATE_ROWS.test(getErrorMessage(cause))) throw cause;
      const found = `the table ${this.#table} already has rows with the same ${names.join(', ')}`;
      throw new Error(`${found}, so that cannot be its \`key\`; delete them, or use another table`, { cause });
    });
    this.#hasUniqueIndex = true;
  }

  async #readColumns(): Promise<void> {
    this.#columns = new Map((await this.#connection.readColumns(this.#table)).map((column) => [column.name, column]));
  }
}

/** A JSON column holds any value, and an integer column holds booleans as 1 and 0. */
const acceptsValues = (columnType: ColumnType, valueType: ColumnType): boolean =>
  columnType === 'json' || (columnType === 'integer' && valueType === 'boolean');
