import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { HttpRequest } from '@spinneret/req';
import type { Settings } from '../../model/settings.js';
import { readAllRecords } from '../../store/readers.js';
import type { NewTask, RecordWrite, Store } from '../../store/store.js';

const LINKS = 'links';
const BATCH_SIZE = 500;

/** One page's links. */
export interface PageLinks {
  depth: number;
  /** The dedupe key and depth of each link. */
  edges: [key: string, depth: number][];
  /** Other keys under which this page is reached: a redirect's final URL, or an alias with the same body. */
  aliases: string[];
  /** The links that `maxDepth` excluded. */
  cutTasks: NewTask[];
}

/** The handlers and requests that a memory store's records refer to by index, since JSON cannot hold them. */
const referencesByStore = new WeakMap<object, { values: unknown[]; indexes: Map<unknown, number> }>();

/** The depth of the shortest known path to each key. Every page's own `depth` is an upper bound. */
export function findShortestDepths(pages: ReadonlyMap<string, Omit<PageLinks, 'cutTasks'>>): Map<string, number> {
  const depths = new Map<string, number>();
  const aliasesByKey = new Map<string, string[]>();
  const keysByDepth: string[][] = [];
  const relax = (key: string, depth: number) => {
    if (depth >= (depths.get(key) ?? Infinity)) return;
    depths.set(key, depth);
    keysByDepth[depth] ??= [];
    keysByDepth[depth].push(key);
  };
  for (const [key, { depth, aliases }] of pages) {
    relax(key, depth);
    for (const alias of aliases) {
      aliasesByKey.getOrInsert(key, []).push(alias);
      aliasesByKey.getOrInsert(alias, []).push(key);
    }
  }
  for (let depth = 0; depth < keysByDepth.length; depth++) {
    for (const key of keysByDepth[depth] ?? []) {
      if (depths.get(key) !== depth) continue;
      for (const alias of aliasesByKey.get(key) ?? []) relax(alias, depth);
      const page = pages.get(key);
      for (const [target, targetDepth] of page?.edges ?? []) {
        relax(target, depth + Math.max(0, targetDepth - (page?.depth ?? 0)));
      }
    }
  }
  return depths;
}

/**
 * Keeps `maxDepth` exact. A page has the depth at which it is first queued, which a longer path can overstate. So
 * pages' links are recorded, and when the queue is empty those that a shorter path brings within reach are queued.
 */
export class LinkGraph {
  readonly #store: Store;
  readonly #maxDepth: number;
  /** One process that crawls one host breadth-first needs no records, because the depth barrier is exact there. */
  #isRecording: boolean;
  #firstQueue: string | undefined;

  constructor({ maxDepth = Infinity, order }: Settings, store: Store) {
    this.#store = store;
    this.#maxDepth = maxDepth;
    this.#isRecording = order === 'depth' || store.sharing !== 'process';
  }

  /** Whether a page can be queued too deep. One at depth 1 cannot. */
  get isEnabled(): boolean {
    return this.#maxDepth >= 2 && this.#maxDepth < Infinity;
  }

  /** Returns the record of the page with `key`, if one is needed. `queuedTasks` are its new tasks. */
  createRecord(key: string, links: PageLinks, queuedTasks: readonly NewTask[]): RecordWrite | undefined {
    this.observeTasks(queuedTasks);
    if (!this.#isRecording || links.edges.length + links.aliases.length === 0) return undefined;
    const { values, indexes } = this.#getReferences();
    const json = JSON.stringify(links, function (this: Record<string, unknown>, name, value) {
      const original = this[name];
      if (typeof original !== 'function' && !(original instanceof HttpRequest)) return value;
      return { $reference: indexes.getOrInsertComputed(original, () => values.push(original) - 1) };
    });
    return { namespace: LINKS, name: key, value: deflateRawSync(json, { level: 1 }).toString('base64') };
  }

  /** Starts recording once a task has a priority or is in a second host queue. */
  observeTasks(tasks: readonly NewTask[]): void {
    for (const { task, queue } of tasks) {
      this.#firstQueue ??= queue;
      this.#isRecording ||= task.priority !== 0 || queue !== this.#firstQueue;
    }
  }

  /** Queues the excluded links that are within `maxDepth` by a shorter path. Returns whether any was new. */
  async queueReachableTasks(): Promise<boolean> {
    if (!this.isEnabled) return false;
    const pages = new Map<string, Omit<PageLinks, 'cutTasks'>>();
    for await (const { name, value } of readAllRecords(this.#store, LINKS)) {
      const { cutTasks: _cutTasks, ...page } = this.#parseRecord(value);
      pages.set(name, page);
    }
    const depths = findShortestDepths(pages);
    let hasQueued = false;
    for await (const { name, value } of readAllRecords(this.#store, LINKS)) {
      if ((depths.get(name) ?? Infinity) >= (pages.get(name)?.depth ?? 0)) continue;
      const tasks = this.#parseRecord(value).cutTasks.flatMap((cutTask) => {
        const depth = depths.get(cutTask.key ?? '') ?? Infinity;
        return depth <= this.#maxDepth ? { ...cutTask, task: { ...cutTask.task, depth } } : [];
      });
      for (let start = 0; start < tasks.length; start += BATCH_SIZE) {
        const result = await this.#store.applyChanges({ tasks: tasks.slice(start, start + BATCH_SIZE) });
        hasQueued ||= result.tasks.some((outcome) => outcome !== 'duplicate');
      }
    }
    return hasQueued;
  }

  #parseRecord(value: string): PageLinks {
    const json = inflateRawSync(Buffer.from(value, 'base64')).toString();
    const { values } = this.#getReferences();
    return JSON.parse(json, values.length > 0 ? (_name, parsed) => values[parsed?.$reference] ?? parsed : undefined);
  }

  #getReferences() {
    return referencesByStore.getOrInsertComputed(this.#store, () => ({ values: [], indexes: new Map() }));
  }
}
