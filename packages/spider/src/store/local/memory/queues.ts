import TinyQueue from 'tinyqueue';
import { compareByRanks, type Pack, type Queues, type Ranks } from '../backend.js';

/** The length of a run of entries. */
const RUN_LENGTH = 48;
/** Runs are packed only past this many entries in all, so that a small crawl spends no time on it. */
const PACKING_THRESHOLD = 20_000;

/** A run of entries in order, or a function that unpacks it. */
interface Run<Entry> {
  entries: Entry[] | (() => Entry[]);
  next?: Run<Entry>;
}

/** Most entries arrive in order and pass through a list of runs in constant time; a heap takes the rest. */
class Queue<Entry> {
  readonly #compare: (a: Entry, b: Entry) => number;
  /** The run being read, last entry first; the full runs; and the run being filled. */
  #head: Entry[] = [];
  #first: Run<Entry> | undefined;
  #last: Run<Entry> | undefined;
  #tail: Entry[] = [];
  #newest: Entry | undefined;
  #heap: TinyQueue<Entry> | undefined;
  size = 0;

  constructor(compare: (a: Entry, b: Entry) => number) {
    this.#compare = compare;
  }

  push(entry: Entry, pack: Pack<Entry> | undefined): void {
    this.size++;
    if (this.#newest !== undefined && this.#compare(this.#newest, entry) > 0) {
      this.#heap ??= new TinyQueue<Entry>([], this.#compare);
      this.#heap.push(entry);
      return;
    }
    this.#newest = entry;
    if (this.#tail.push(entry) < RUN_LENGTH) return;
    const run = { entries: pack?.(this.#tail) ?? this.#tail, next: undefined };
    if (this.#first && this.#last) this.#last.next = run;
    else this.#first = run;
    this.#last = run;
    this.#tail = [];
  }

  peek(): Entry | undefined {
    if (this.#head.length === 0) this.#loadNextRun();
    const listed = this.#head.at(-1);
    const heaped = this.#heap?.peek();
    if (listed === undefined || heaped === undefined) return listed ?? heaped;
    return this.#compare(listed, heaped) <= 0 ? listed : heaped;
  }

  pop(): Entry | undefined {
    const entry = this.peek();
    this.size--;
    return entry === this.#head.at(-1) ? this.#head.pop() : this.#heap?.pop();
  }

  #loadNextRun(): void {
    const run = this.#first;
    if (run) {
      this.#first = run.next;
      this.#head = (Array.isArray(run.entries) ? run.entries : run.entries()).reverse();
    } else if (this.#tail.length > 0) {
      [this.#head, this.#tail] = [this.#tail.reverse(), this.#head];
    } else {
      this.#newest = undefined;
    }
  }
}

export class MemoryQueues<Entry> implements Queues<Entry> {
  readonly #queues = new Map<string, Queue<Entry>>();
  readonly #compare: (a: Entry, b: Entry) => number;
  readonly #pack: Pack<Entry> | undefined;
  #size = 0;

  constructor(ranks: Ranks<Entry>, pack?: Pack<Entry>) {
    this.#compare = compareByRanks(ranks);
    this.#pack = pack;
  }

  push(name: string, entry: Entry): void {
    const queue = this.#queues.getOrInsertComputed(name, () => new Queue(this.#compare));
    queue.push(entry, ++this.#size > PACKING_THRESHOLD ? this.#pack : undefined);
  }

  peek(name: string): Entry | undefined {
    return this.#queues.get(name)?.peek();
  }

  pop(name: string): Entry | undefined {
    const queue = this.#queues.get(name);
    if (!queue) return undefined;
    this.#size--;
    if (queue.size === 1) this.#queues.delete(name);
    return queue.pop();
  }

  clear(): void {
    this.#queues.clear();
    this.#size = 0;
  }
}
