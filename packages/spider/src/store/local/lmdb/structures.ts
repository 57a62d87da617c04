import { createHash } from 'node:crypto';
import type { Key, RootDatabase } from 'lmdb';
import TinyQueue from 'tinyqueue';
import { compareByRanks, type Log, type Queues, type Ranks, type Table } from '../backend.js';

export type Tree = RootDatabase<string, Key>;

/** Holds one transaction's changes, so that only their net effect reaches the tree. */
export interface TransactionCache {
  save(): void;
  reset(): void;
}

/** LMDB's keys end at 1,978 bytes and give control characters a meaning. Text that may not fit is hashed. */
function toKeyPart(text: string): string {
  if (text.length <= 400 && !/[^ -\ud7ff]/.test(text)) return text;
  return `\ue000${createHash('sha256').update(text, 'utf16le').digest('base64url')}`;
}

/** Sorts after every number. */
const END = '~';
const MAX_READ_AHEAD = 64;

interface Slot<Value> {
  value: Value | undefined;
  /** What the tree holds, or `null` if that was never read. */
  stored: string | undefined | null;
  changed: boolean;
}

/** JSON values under the keys `name key`. */
export class DiskTable<Value> implements Table<Value>, TransactionCache {
  readonly #tree: Tree;
  readonly #name: string;
  readonly #slots = new Map<string, Slot<Value>>();

  constructor(tree: Tree, name: string) {
    this.#tree = tree;
    this.#name = name;
  }

  get(key: string): Value | undefined {
    const slot = this.#slots.get(key);
    if (slot) return slot.value;
    const stored = this.#tree.get(this.#toKey(key));
    const value = stored === undefined ? undefined : JSON.parse(stored);
    this.#slots.set(key, { value, stored, changed: false });
    return value;
  }

  set(key: string, value: Value | undefined): void {
    const slot = this.#slots.get(key);
    if (!slot) return void this.#slots.set(key, { value, stored: null, changed: true });
    slot.value = value;
    slot.changed = true;
  }

  delete(key: string): void {
    this.set(key, undefined);
  }

  /** A key that `toKeyPart` has hashed is returned in that form. */
  *entries(): Iterable<[string, Value]> {
    this.save();
    for (const { key, value } of this.#tree.getRange({ start: `${this.#name} `, end: `${this.#name}!` })) {
      yield [String(key).slice(this.#name.length + 1), JSON.parse(value)];
    }
  }

  save(): void {
    for (const [key, { value, stored, changed }] of this.#slots) {
      if (!changed) continue;
      const text = value === undefined ? undefined : JSON.stringify(value);
      // A transaction that writes nothing needs no fsync, so an idle worker's polls are cheap.
      if (text === stored) continue;
      if (text === undefined) this.#tree.removeSync(this.#toKey(key));
      else this.#tree.putSync(this.#toKey(key), text);
    }
    this.reset();
  }

  reset(): void {
    if (this.#slots.size > 0) this.#slots.clear();
  }

  #toKey(key: string): string {
    return `${this.#name} ${toKeyPart(key)}`;
  }
}

/** One queue during one transaction: the front of what the tree holds, and what has been pushed since. */
interface Queue<Entry> {
  prefix: string;
  keys: Key[];
  entries: Entry[];
  /** How many of those were popped. */
  head: number;
  isFullyRead: boolean;
  pushed: TinyQueue<Entry>;
}

/** JSON entries under the keys `[name queue, ...ranks, serial]`. The serial keeps equal ranks apart. */
export class DiskQueues<Entry> implements Queues<Entry>, TransactionCache {
  readonly #tree: Tree;
  readonly #name: string;
  readonly #ranks: Ranks<Entry>;
  readonly #compare: (a: Entry, b: Entry) => number;
  readonly #serials: Table<number>;
  readonly #queues = new Map<string, Queue<Entry>>();

  constructor(tree: Tree, name: string, ranks: Ranks<Entry>, serials: Table<number>) {
    this.#tree = tree;
    this.#name = name;
    this.#ranks = ranks;
    this.#compare = compareByRanks(ranks);
    this.#serials = serials;
  }

  push(name: string, entry: Entry): void {
    this.#getQueue(name).pushed.push(entry);
  }

  peek(name: string): Entry | undefined {
    return this.#peekFirst(this.#getQueue(name));
  }

  pop(name: string): Entry | undefined {
    const queue = this.#getQueue(name);
    const first = this.#peekFirst(queue);
    if (first === queue.pushed.peek()) queue.pushed.pop();
    else queue.head++;
    return first;
  }

  save(): void {
    for (const { prefix, keys, head, pushed } of this.#queues.values()) {
      for (const key of keys.slice(0, head)) this.#tree.removeSync(key);
      if (pushed.length === 0) continue;
      let serial = this.#serials.get(this.#name) ?? 0;
      for (const entry of pushed.data) {
        this.#tree.putSync([prefix, ...this.#ranks.map((rank) => rank(entry)), ++serial], JSON.stringify(entry));
      }
      this.#serials.set(this.#name, serial);
    }
  }

  reset(): void {
    if (this.#queues.size > 0) this.#queues.clear();
  }

  #getQueue(name: string): Queue<Entry> {
    let queue = this.#queues.get(name);
    if (!queue) {
      const pushed = new TinyQueue<Entry>([], this.#compare);
      queue = {
        prefix: `${this.#name} ${toKeyPart(name)}`,
        keys: [],
        entries: [],
        head: 0,
        isFullyRead: false,
        pushed,
      };
      this.#queues.set(name, queue);
    }
    return queue;
  }

  #peekFirst(queue: Queue<Entry>): Entry | undefined {
    if (queue.head === queue.keys.length && !queue.isFullyRead) this.#readAhead(queue);
    const stored = queue.entries[queue.head];
    const pushed = queue.pushed.peek();
    if (stored === undefined || pushed === undefined) return stored ?? pushed;
    return this.#compare(stored, pushed) <= 0 ? stored : pushed;
  }

  /** Reads more each time: a transaction may take one task from each of many queues, or many from one. */
  #readAhead(queue: Queue<Entry>): void {
    const { prefix, keys, entries, head } = queue;
    const limit = Math.min(head + 2, MAX_READ_AHEAD);
    const range = { start: keys.at(-1) ?? [prefix], exclusiveStart: head > 0, end: [prefix, END], limit };
    for (const { key, value } of this.#tree.getRange(range)) {
      keys.push(key);
      entries.push(JSON.parse(value));
    }
    queue.isFullyRead = keys.length < head + limit;
  }
}

/** Texts under the keys `[name, position]`. */
export function createDiskLog(tree: Tree, name: string): Log {
  const prefix = toKeyPart(name);
  return {
    set: (position, text) => tree.putSync([prefix, position], text),
    get: (position) => tree.get([prefix, position]),
    delete: (position) => tree.removeSync([prefix, position]),
    readAfter(position, limit) {
      const range = tree.getRange({ start: [prefix, position + 1], end: [prefix, END], limit });
      return Array.from(range, ({ value }) => value);
    },
  };
}
