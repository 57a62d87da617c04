import { SpiderError } from '../model/errors.js';
import { createDigest } from '../platform/digest.js';
import { FAILED } from './formats/failure-record.js';
import type { Changes, RecordWrite, Store, StoredRecord, StoredTask } from './store.js';
import { REVISITS } from './store.js';

/** The record namespace of the parts of meta that many tasks have in common, by digest. */
const META = 'meta';
/** A shorter meta stays in its task, and a shorter member is joined with its neighbours. */
const MIN_PART_CHARS = 512;
/** A record is kept until the crawl is cleared, so a part gets one only if its copies in one commit are this long. */
const MIN_TOTAL_CHARS = 32 * 1024;
const MAX_CACHED_CHARS = 16 * 1024 * 1024;

/** A stored task has `metaParts` in place of `meta`: its JSON text in pieces, each a text or the digest of a record. */
interface Details {
  meta?: string;
  metaParts?: (string | [digest: string])[];
}

/** A new or requeued task, or a record of `REVISITS` or `FAILED`. */
interface TaskEntry {
  task: StoredTask;
  failure?: object;
}

const mayHaveLongMeta = ({ namespace, value }: RecordWrite) =>
  (namespace === REVISITS || namespace === FAILED) && (value?.length ?? 0) >= MIN_PART_CHARS;

const getDetails = (task: StoredTask | undefined) => (task?.details ?? {}) as Details;

/** Splits the JSON text of an object around each long member, so that other members can differ between tasks. */
function splitMeta(json: string): string[] {
  const parts = ['{'];
  const entries = Object.entries(JSON.parse(json));
  for (const [index, [key, value]] of entries.entries()) {
    const member = `${JSON.stringify(key)}:${JSON.stringify(value)}`;
    const separator = index < entries.length - 1 ? ',' : '}';
    if (member.length >= MIN_PART_CHARS) parts.push(member, separator);
    else parts[parts.length - 1] += member + separator;
  }
  return parts;
}

/** Stores once the long parts of meta that links inherit, and restores them in leased tasks. */
class SharedMeta {
  readonly #store: Pick<Store, 'applyChanges' | 'readRecord'>;
  /** Parts that have a record, by digest. */
  readonly #partsByDigest = new Map<string, string>();
  #cachedChars = 0;

  constructor(store: Pick<Store, 'applyChanges' | 'readRecord'>) {
    this.#store = store;
  }

  /** Returns `changes` with references in place of shared parts. Their records reach the store before the result. */
  compactChanges<Given extends Changes & { requeue?: { task: StoredTask } }>(changes: Given): Given {
    const { tasks = [], requeue, records = [] } = changes;
    const isLong = ({ task }: TaskEntry) => (getDetails(task).meta?.length ?? 0) >= MIN_PART_CHARS;
    const recordEntries = new Map(
      records.filter(mayHaveLongMeta).map((record) => [record, JSON.parse(record.value ?? '') as TaskEntry]),
    );
    if (recordEntries.size === 0 && !tasks.some(isLong) && !(requeue && isLong(requeue))) return changes;
    const entries = [...tasks, ...recordEntries.values(), ...(requeue ? [requeue] : [])].filter(isLong);
    const storedParts = this.#shareParts(entries.map(({ task }) => getDetails(task).meta ?? ''));
    const compactEntry = <Entry extends TaskEntry>(entry: Entry): Entry => {
      const { meta = '', ...rest } = getDetails(entry.task);
      const metaParts = storedParts.get(meta);
      if (!metaParts) return entry;
      // A failure repeats its task's meta.
      const failure = entry.failure && { failure: { ...entry.failure, meta: undefined } };
      return { ...entry, ...failure, task: { ...entry.task, details: { ...rest, metaParts } } };
    };
    const compactRecord = (record: RecordWrite): RecordWrite => {
      const entry = recordEntries.get(record);
      return entry ? { ...record, value: JSON.stringify(compactEntry(entry)) } : record;
    };
    return {
      ...changes,
      tasks: tasks.map(compactEntry),
      records: records.map(compactRecord),
      ...(requeue && { requeue: compactEntry(requeue) }),
    };
  }

  /** Returns a record of `FAILED` as it was written. */
  async restoreFailure(record: StoredRecord): Promise<StoredRecord> {
    const entry: TaskEntry | undefined = record.value.includes('"metaParts"') ? JSON.parse(record.value) : undefined;
    if (!entry || !getDetails(entry.task).metaParts) return record;
    const task = await this.restoreTask(entry.task);
    const failure = { ...entry.failure, meta: JSON.parse(getDetails(task).meta ?? '') };
    return { ...record, value: JSON.stringify({ ...entry, task, failure }) };
  }

  async restoreTask(task: StoredTask): Promise<StoredTask> {
    const { metaParts = [], ...rest } = getDetails(task);
    let meta = '';
    for (const part of metaParts) meta += typeof part === 'string' ? part : await this.#readPart(part[0]);
    return { ...task, details: { ...rest, meta } };
  }

  clearCache(): void {
    this.#partsByDigest.clear();
    this.#cachedChars = 0;
  }

  /** Writes a record for each part that `metas` repeat. Returns the stored form of each meta that refers to one. */
  #shareParts(metas: string[]): Map<string, Details['metaParts']> {
    const partsByMeta = new Map<string, string[]>();
    const useCounts = new Map<string, number>();
    for (const meta of metas) {
      for (const part of partsByMeta.getOrInsertComputed(meta, splitMeta)) {
        if (part.length >= MIN_PART_CHARS) useCounts.set(part, (useCounts.get(part) ?? 0) + 1);
      }
    }
    const references = new Map<string, [string]>();
    const records: RecordWrite[] = [];
    for (const [part, useCount] of useCounts) {
      const digest = createDigest(part);
      if (!this.#partsByDigest.has(digest)) {
        if (useCount < 2 || useCount * part.length < MIN_TOTAL_CHARS) continue;
        records.push({ namespace: META, name: digest, value: part });
        this.#cachePart(digest, part);
      }
      references.set(part, [digest]);
    }
    // Calls take effect in order, and a store that fails this one fails the next as well.
    if (records.length > 0) this.#store.applyChanges({ records }).catch(() => this.clearCache());
    const sharing = partsByMeta.entries().filter(([, parts]) => parts.some((part) => references.has(part)));
    return new Map(sharing.map(([meta, parts]) => [meta, parts.map((part) => references.get(part) ?? part)]));
  }

  async #readPart(digest: string): Promise<string> {
    const part = this.#partsByDigest.get(digest) ?? (await this.#store.readRecord(META, digest))?.value;
    if (part === undefined)
      throw new SpiderError('STORE', `The store is damaged: the meta record ${digest} is missing`);
    this.#cachePart(digest, part);
    return part;
  }

  #cachePart(digest: string, part: string): void {
    if (this.#partsByDigest.has(digest)) return;
    if (this.#cachedChars + part.length > MAX_CACHED_CHARS) this.clearCache();
    this.#partsByDigest.set(digest, part);
    this.#cachedChars += part.length;
  }
}

/** Makes `store` keep one copy of a long meta, however many tasks inherit it. */
export function addSharedMeta(store: Store): Store {
  const applyChanges = store.applyChanges.bind(store);
  const commitTasks = store.commitTasks.bind(store);
  const leaseTasks = store.leaseTasks.bind(store);
  const readRecords = store.readRecords.bind(store);
  const clear = store.clear.bind(store);
  const sharedMeta = new SharedMeta({ applyChanges, readRecord: store.readRecord.bind(store) });
  store.applyChanges = (changes) => applyChanges(sharedMeta.compactChanges(changes));
  store.commitTasks = (commits) => commitTasks(commits.map((commit) => sharedMeta.compactChanges(commit)));
  store.leaseTasks = async (request) => {
    const batch = await leaseTasks(request);
    for (const lease of batch.leases) {
      if (getDetails(lease.task).metaParts) lease.task = await sharedMeta.restoreTask(lease.task);
    }
    return batch;
  };
  store.readRecords = async (namespace, after, limit) => {
    const records = await readRecords(namespace, after, limit);
    return namespace === FAILED ? Array.fromAsync(records, (record) => sharedMeta.restoreFailure(record)) : records;
  };
  store.clear = () => {
    sharedMeta.clearCache();
    return clear();
  };
  return store;
}
