import type { RecordWrite, StoredRecord } from '../store.js';
import type { Backend, Log, Table } from './backend.js';

/** Named records. Each namespace is a log ordered by version, with an index by name. */
export class Records {
  readonly #backend: Backend;
  readonly #logs = new Map<string, Log>();
  /** `namespace name` maps to a record's version, and `namespace` alone the newest in the namespace. */
  readonly #versions: Table<number>;

  constructor(backend: Backend) {
    this.#backend = backend;
    this.#versions = backend.table('versions');
  }

  getVersion(namespace: string): number {
    return this.#versions.get(namespace) ?? 0;
  }

  readRecord(namespace: string, name: string): StoredRecord | undefined {
    const version = this.#versions.get(`${namespace} ${name}`);
    const text = version === undefined ? undefined : this.#getLog(namespace).get(version);
    return text === undefined ? undefined : JSON.parse(text);
  }

  readRecords(namespace: string, version: number, limit: number): StoredRecord[] {
    return this.#getLog(namespace)
      .readAfter(version, limit)
      .map((text) => JSON.parse(text));
  }

  writeRecord({ namespace, name, value }: RecordWrite): void {
    const key = `${namespace} ${name}`;
    const previous = this.#versions.get(key);
    if (previous !== undefined) this.#getLog(namespace).delete(previous);
    if (value === null) {
      this.#versions.delete(key);
      return;
    }
    const version = this.getVersion(namespace) + 1;
    this.#versions.set(namespace, version);
    this.#versions.set(key, version);
    this.#getLog(namespace).set(version, JSON.stringify({ name, value, version }));
  }

  #getLog(namespace: string): Log {
    return this.#logs.getOrInsertComputed(namespace, () => this.#backend.log(`records ${namespace}`));
  }
}
