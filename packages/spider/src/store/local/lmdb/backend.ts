import { getErrorMessage } from '@spinneret/req';
import { SpiderError } from '../../../model/errors.js';
import { findSpaceProblem } from '../../../platform/disk-space.js';
import { FORMAT_VERSION } from '../../formats/format-1.js';
import type { Backend, Log, Marks, Queues, Ranks, Table } from '../backend.js';
import { createDiskLog, DiskQueues, DiskTable, type TransactionCache, type Tree } from './structures.js';

/** The key that marks an LMDB file as a crawl. Its value is the format version, and empty in format 1. */
export const SIGNATURE = 'spinneret';

interface Call {
  work(): void;
  resolve(): void;
  reject(error: Error): void;
}

/**
 * Keeps a crawl in one LMDB tree. Calls made together share a transaction. It runs in one synchronous step,
 * so no user hook runs while this process holds the write lock.
 */
export class DiskBackend implements Backend {
  readonly isDurable = true;
  readonly #tree: Tree;
  readonly #label: string;
  readonly #path: string;
  readonly #caches: TransactionCache[] = [];
  readonly #serials: Table<number>;
  #calls: Call[] = [];
  #closing: Promise<void> | undefined;

  constructor(tree: Tree, label: string, path: string) {
    this.#path = path;
    this.#tree = tree;
    this.#label = label;
    this.#serials = this.table('serials');
  }

  table<Value>(name: string): Table<Value> {
    const table = new DiskTable<Value>(this.#tree, name);
    this.#caches.push(table);
    return table;
  }

  marks(name: string): Marks {
    return this.table(name);
  }

  queues<Entry>(name: string, ranks: Ranks<Entry>): Queues<Entry> {
    const queues = new DiskQueues(this.#tree, name, ranks, this.#serials);
    // Queues take serials as they are saved, so they are saved before the tables.
    this.#caches.unshift(queues);
    return queues;
  }

  log(name: string): Log {
    return createDiskLog(this.#tree, name);
  }

  transact<Result>(work: () => Result): Promise<Result> {
    if (this.#closing) return Promise.reject(new SpiderError('STORE', `${this.#label} is closed`));
    if (this.#calls.length === 0) setImmediate(() => this.#commitBatch());
    return new Promise((resolve, reject) => {
      let result: Result;
      this.#calls.push({
        work() {
          result = work();
        },
        resolve: () => resolve(result),
        reject,
      });
    });
  }

  clear(names?: readonly string[]): void {
    if (names) for (const cache of this.#caches) cache.save();
    for (const cache of this.#caches) cache.reset();
    for (const name of names ?? []) {
      // A structure's keys are its name, then a space or the separator of a list, which both sort before `!`.
      for (const key of this.#tree.getKeys({ start: name, end: `${name}!` })) this.#tree.removeSync(key);
    }
    if (names) return;
    this.#tree.clearSync();
    this.#tree.putSync(SIGNATURE, String(FORMAT_VERSION));
  }

  close(): Promise<void> {
    this.#commitBatch();
    this.#closing ??= this.#tree.close();
    return this.#closing;
  }

  #commitBatch(): void {
    const calls = this.#calls;
    if (calls.length === 0) return;
    this.#calls = [];
    try {
      this.#tree.transactionSync(() => {
        for (const call of calls) call.work();
        for (const cache of this.#caches) cache.save();
      });
      for (const call of calls) call.resolve();
    } catch (cause) {
      const reason = findSpaceProblem(this.#path) ?? getErrorMessage(cause);
      const error = new SpiderError('STORE', `${this.#label} failed: ${reason}`, { cause });
      for (const call of calls) call.reject(error);
    } finally {
      for (const cache of this.#caches) cache.reset();
    }
  }
}
