/** Values by key. A value that was read and changed must be `set` again. */
export interface Table<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value): unknown;
  delete(key: string): unknown;
  entries(): Iterable<[string, Value]>;
}

/** Small integers by key, for very many keys. */
export type Marks = Pick<Table<number>, 'get' | 'set'>;

/** Compresses a run of entries, if possible, into a function that restores them. */
export type Pack<Entry> = (entries: Entry[]) => (() => Entry[]) | undefined;

/** Named priority queues. */
export interface Queues<Entry> {
  push(name: string, entry: Entry): void;
  peek(name: string): Entry | undefined;
  pop(name: string): Entry | undefined;
}

/** The numbers that order a queue's entries, most significant first. Ties are unordered. */
export type Ranks<Entry> = readonly ((entry: Entry) => number)[];

export function compareByRanks<Entry>(ranks: Ranks<Entry>): (a: Entry, b: Entry) => number {
  return (a, b) => {
    for (const rank of ranks) {
      const difference = rank(a) - rank(b);
      if (difference !== 0) return difference;
    }
    return 0;
  };
}

/** Texts by position, written in ascending order. */
export interface Log {
  set(position: number, text: string): unknown;
  get(position: number): string | undefined;
  delete(position: number): unknown;
  readAfter(position: number, limit: number): string[];
}

/** The plain structures that `LocalStore` keeps a crawl in. They are used only inside `transact`. */
export interface Backend {
  readonly isDurable: boolean;
  table<Value>(name: string): Table<Value>;
  marks(name: string): Marks;
  queues<Entry>(name: string, ranks: Ranks<Entry>, pack?: Pack<Entry>): Queues<Entry>;
  log(name: string): Log;
  /** Runs `work` atomically, after all work that was submitted earlier. */
  transact<Result>(work: () => Result): Promise<Result>;
  /** Empties the structures called `names`, by default every one. */
  clear(names?: readonly string[]): void;
  close(): Promise<void>;
}
