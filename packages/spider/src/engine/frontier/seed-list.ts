import { HttpRequest, parseHttpUrl, redactUrl } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import { type LooseTaskArguments, type LooseTaskOptions, type Target, Task, validateTarget } from '../../model/task.js';
import { createOccurrenceKeys } from './dedupe-key.js';
import { SeedCredentials } from './seed-credentials.js';

export type SeedSource = Iterable<unknown> | AsyncIterable<unknown>;

const MAX_PRESCANNED_SEEDS = 10_000;

/** The seeds that a spider has been given and no run has read yet. */
export class SeedList {
  /** The origins of the seeds from `seedTask` and at the start of a list, which are known before `onStart` runs. */
  readonly origins = new Set<string>();
  readonly createOccurrenceKey = createOccurrenceKeys('seed');
  readonly credentials = new SeedCredentials();
  /** Set while a run is reading. */
  onAdded: (() => void) | undefined;
  readonly #createRequest: (target: Target) => HttpRequest;
  /** A seed with no options is just its URL. */
  #listed: (Task | string)[] = [];
  readonly #sources: AsyncIterable<Task>[] = [];
  /** The generators and streams that a run has begun to read, and not finished. */
  readonly #openSources = new Set<SeedSource>();

  /** The lists from `seedFrom` that no run has taken yet. */
  #lists: [SeedSource, LooseTaskArguments][] = [];
  #previousSeeds: { listed: (Task | string)[]; lists: [SeedSource, LooseTaskArguments][] } | undefined;

  constructor(createRequest: (target: Target) => HttpRequest) {
    this.#createRequest = createRequest;
  }

  /** A task for a seed. Throws if it is unusable. */
  create(target: Target, args: LooseTaskArguments): Task {
    validateTarget(target, 'A seed');
    const request = this.#createRequest(target);
    if (!parseHttpUrl(request.url)) {
      const shown = JSON.stringify(redactUrl(request.url).slice(0, 200));
      throw createUsageError(`The seed ${shown} is not a URL that starts with http:// or https://`);
    }
    const seed = createSeedTask(target instanceof HttpRequest ? request : request.url).apply(args);
    this.credentials.extractFromSeed(seed);
    return seed;
  }

  /** Takes a task from `create`; `hasNoOptions` says that it has no options. */
  add(task: Task, hasNoOptions: boolean): void {
    this.origins.add(new URL(task.url).origin);
    this.#listed.push(
      hasNoOptions && task.session === undefined && typeof task.target === 'string' ? task.target : task,
    );
    this.onAdded?.();
  }

  addSource(source: SeedSource, args: LooseTaskArguments): void {
    if (typeof source !== 'object' || !(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source))) {
      throw createUsageError('seedFrom needs a list, a generator or a stream of seeds; for one, use seedTask');
    }
    for (const seed of Array.isArray(source) ? source.slice(0, MAX_PRESCANNED_SEEDS) : []) {
      const target: unknown = seed?.target ?? seed;
      const url = parseHttpUrl(target instanceof HttpRequest ? target.url : String(target));
      if (url) this.origins.add(url.origin);
    }
    if (Array.isArray(source) || source instanceof Set) this.#lists.push([source, args]);
    this.#sources.push(this.#read(source, args));
    this.onAdded?.();
  }

  /** Returns the URLs of the first `limit` seeds from `seedTask` that no run has read. */
  listUrls(limit: number): string[] {
    return this.#listed.slice(0, limit).map((seed) => (typeof seed === 'string' ? seed : seed.url));
  }

  /** Before a run that must start from the seeds: lists those of the previous run again, unless there are new ones. */
  repeatSeeds(): void {
    if (this.#previousSeeds && this.#listed.length + this.#lists.length === 0) {
      this.#listed = this.#previousSeeds.listed;
      for (const [source, args] of this.#previousSeeds.lists) this.addSource(source, args);
    }
    this.#previousSeeds = { listed: [...this.#listed], lists: [...this.#lists] };
  }

  /** The seeds from `seedTask` since the last call; each is freed as it is read. */
  takeListed(): Iterable<Task> {
    const listed = this.#listed.reverse();
    this.#listed = [];
    return (function* () {
      for (let seed = listed.pop(); seed; seed = listed.pop())
        yield typeof seed === 'string' ? createSeedTask(seed) : seed;
    })();
  }

  takeSources(): AsyncIterable<Task>[] {
    this.#lists = [];
    return this.#sources.splice(0);
  }

  /** Whether an earlier run ended, and so closed, a generator or stream that it had not finished. Returns true only once. */
  takeInterrupted(): boolean {
    const wasInterrupted = this.#openSources.size > 0;
    this.#openSources.clear();
    return wasInterrupted;
  }

  #read(source: SeedSource, args: LooseTaskArguments): AsyncIterable<Task> {
    // A readline interface drops the lines that arrive before it has an iterator.
    const iterator = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : undefined;
    if (Array.isArray(source) || source instanceof Set) return this.#readList(source.values(), args);
    return this.#readOnce(iterator ? { [Symbol.asyncIterator]: () => iterator } : source, args);
  }

  /** A list's iterator is never closed, so the next run resumes it. */
  async *#readList(rest: Iterable<unknown>, args: LooseTaskArguments): AsyncGenerator<Task> {
    let finished = false;
    try {
      for (const seed of rest) if (!isBlank(seed)) yield this.#createFromSource(seed, args);
      finished = true;
    } finally {
      if (!finished) this.#sources.push(this.#readList(rest, args));
    }
  }

  async *#readOnce(source: SeedSource, args: LooseTaskArguments): AsyncGenerator<Task> {
    this.#openSources.add(source);
    for await (const seed of source) if (!isBlank(seed)) yield this.#createFromSource(seed, args);
    this.#openSources.delete(source);
  }

  #createFromSource(seed: unknown, args: LooseTaskArguments): Task {
    if (!(seed instanceof Object && 'target' in seed)) return this.create(seed as Target, args);
    const { target, ...options } = seed as { target: Target } & LooseTaskOptions;
    return this.create(target, [...args, options]);
  }
}

const isBlank = (seed: unknown) => typeof seed === 'string' && seed.trim() === '';

function createSeedTask(target: HttpRequest | string): Task {
  const task = new Task(target);
  task.isSeed = true;
  return task;
}
