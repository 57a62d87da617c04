import { SpiderError } from '../model/errors.js';
import type { ItemLog, RecordStore, StoredRecord } from './store.js';

const PAGE_SIZE = 500;

/** Reads the records of `namespace` with a version above `after`, a page at a time. */
export async function* readRecordPages(
  store: RecordStore,
  namespace: string,
  after = 0,
): AsyncGenerator<StoredRecord[]> {
  for (let version = after; ;) {
    const page = await store.readRecords(namespace, version, PAGE_SIZE);
    const last = page.at(-1);
    if (last) yield page;
    if (!last || page.length < PAGE_SIZE) return;
    version = last.version;
  }
}

export async function* readAllRecords(store: RecordStore, namespace: string, after = 0): AsyncGenerator<StoredRecord> {
  for await (const page of readRecordPages(store, namespace, after)) yield* page;
}

/** Reads the items after position `start` up to `end`, in batches. Throws if the log ends before `end`. */
export async function* readItemBatches(
  log: ItemLog,
  start: number,
  end: number,
  size = 1000,
): AsyncGenerator<string[]> {
  for (let position = start; position < end;) {
    const items = await log.readItems(position, Math.min(size, end - position));
    if (items.length === 0)
      throw new SpiderError('STORE', `The item log ends at item ${position}; expected ${end} items`);
    position += items.length;
    yield items;
  }
}
