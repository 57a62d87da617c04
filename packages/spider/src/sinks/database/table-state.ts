import type { Connection } from './dialect.js';

const STATE_TABLE = '_spinneret';

/** The rows that Spinneret keeps about one table: each crawl's position, and the column of each key. */
export class TableState {
  readonly #connection: Connection;
  readonly #table: string;

  constructor(connection: Connection, table: string) {
    this.#connection = connection;
    this.#table = table;
  }

  async createIfMissing(): Promise<void> {
    const connection = this.#connection;
    if ((await connection.readColumns(STATE_TABLE)).length > 0) return;
    const columns = 'table_name VARCHAR(64), name VARCHAR(100), value TEXT, PRIMARY KEY (table_name, name)';
    await connection.query(`CREATE TABLE IF NOT EXISTS ${STATE_TABLE} (${columns}) ${connection.tableOptionsSql}`);
  }

  /** Returns the value of `name`. Inside a transaction, its row stays locked. */
  async readValue(name: string): Promise<string | undefined> {
    const sql = `SELECT value FROM ${STATE_TABLE} WHERE table_name = ? AND name = ? ${this.#connection.lockSql}`;
    return (await this.#queryState(sql, name))[0]?.value as string | undefined;
  }

  async listValues(prefix: string): Promise<string[]> {
    const rows = await this.#queryState(
      `SELECT value FROM ${STATE_TABLE} WHERE table_name = ? AND name LIKE ?`,
      `${prefix}%`,
    );
    return rows.map(({ value }) => String(value));
  }

  async writeValue(name: string, value: string): Promise<void> {
    const upsertSql = this.#connection.getUpsertSql(['table_name', 'name'], ['value']);
    await this.#queryState(
      `INSERT INTO ${STATE_TABLE} (table_name, name, value) VALUES (?, ?, ?) ${upsertSql}`,
      name,
      value,
    );
  }

  async clear(): Promise<void> {
    await this.#queryState(`DELETE FROM ${STATE_TABLE} WHERE table_name = ?`);
  }

  #queryState(sql: string, ...parameters: string[]): Promise<Record<string, unknown>[]> {
    let index = 0;
    const dialectSql = sql.replaceAll('?', () => this.#connection.getPlaceholder(++index));
    return this.#connection.query(dialectSql, [this.#table, ...parameters]);
  }
}
