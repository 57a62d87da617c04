import { type Change, type ChangeCounts, compareItems } from '../../model/change.js';
import type { ItemRecord, PageRecord } from '../../store/formats/pass-records.js';
import {
  BASELINE,
  BODIES,
  createJsonWrite,
  getBaselineName,
  getPageName,
  getStagedName,
  PAGES,
  readHealthRecord,
  readJsonRecord,
  STAGED,
  VALIDATORS,
} from '../../store/formats/pass-records.js';
import { readRecordPages } from '../../store/readers.js';
import type { RecordStore, RecordWrite, StoredRecord } from '../../store/store.js';
import { PassCoverage } from './pass-coverage.js';

const MAX_SAMPLES = 200;

/**
 * Compares the staged items of a pass with the baseline, and appends the differences to the item log. Each batch of
 * changes is committed with its baseline records, so a publication that was killed can simply run again.
 */
export class Publisher {
  readonly counts: ChangeCounts = { added: 0, changed: 0, removed: 0, unchanged: 0 };
  readonly samples: Change[] = [];
  /** The items that were not published because a different item on another page has their key. */
  duplicateKeyCount = 0;
  readonly #store: RecordStore;
  readonly #pass: number;

  constructor(store: RecordStore, pass: number) {
    this.#store = store;
    this.#pass = pass;
  }

  async publish(isComplete: boolean): Promise<void> {
    const store = this.#store;
    const coverage = await PassCoverage.load(store, this.#pass, isComplete);
    for (const [name] of (await readHealthRecord(store))?.emptyPages ?? []) coverage.excludePage(name);
    for await (const batch of readRecordPages(store, STAGED)) await this.#publishStaged(batch, coverage);
    for await (const batch of readRecordPages(store, BASELINE)) {
      // Records are in the order of their last write, so all that follow were found in this pass too.
      const missing = batch.filter(({ value }) => (JSON.parse(value) as ItemRecord).pass < this.#pass);
      await this.#publishRemovals(missing, coverage);
      if (missing.length < batch.length) break;
    }
    if (isComplete) await this.#deleteStaleRecords(coverage);
  }

  async #publishStaged(batch: StoredRecord[], coverage: PassCoverage): Promise<void> {
    const store = this.#store;
    const candidates = await Promise.all(
      batch.map(async ({ value }) => {
        const staged: ItemRecord = JSON.parse(value);
        const name = getBaselineName(staged.key);
        const previous = await readJsonRecord<ItemRecord>(store, BASELINE, name);
        return { name, staged, previous, kept: previous && (await this.#findKeptVersion(staged, previous, coverage)) };
      }),
    );
    const changes: Change[] = [];
    const writes: RecordWrite[] = [];
    const keptByName = new Map<string, ItemRecord>();
    for (const { name, staged, previous, kept = keptByName.get(name) } of candidates) {
      const { key, item } = staged;
      if (kept) {
        if (kept.pass === this.#pass && compareItems(key, kept.item, item)) this.duplicateKeyCount++;
        continue;
      }
      keptByName.set(name, staged);
      const change: Change | undefined = previous
        ? compareItems(key, previous.item, item)
        : { change: 'added', key, item };
      if (change) changes.push(change);
      else this.counts.unchanged++;
      writes.push(createJsonWrite(BASELINE, name, staged));
    }
    await this.#commitChanges(changes, [...writes, ...batch.map(({ name }) => createJsonWrite(STAGED, name, null))]);
  }

  /** An item that is on several pages stays with one of them, or their differences would show as changes. */
  async #findKeptVersion(
    staged: ItemRecord,
    previous: ItemRecord,
    coverage: PassCoverage,
  ): Promise<ItemRecord | undefined> {
    if (previous.pass === this.#pass) return previous;
    if (previous.page === staged.page) return undefined;
    if (coverage.hasNewlyFailed(previous.page)) return previous;
    return readJsonRecord<ItemRecord>(this.#store, STAGED, getStagedName(staged.key, previous.page));
  }

  async #publishRemovals(missing: StoredRecord[], coverage: PassCoverage): Promise<void> {
    const changes: Change[] = [];
    const deletions: RecordWrite[] = [];
    for (const { name, value } of missing) {
      const { key, item, page }: ItemRecord = JSON.parse(value);
      if (!(await coverage.isCovered(getPageName(page)))) continue;
      changes.push({ change: 'removed', key, item });
      deletions.push(createJsonWrite(BASELINE, name, null));
    }
    await this.#commitChanges(changes, deletions);
  }

  /** Deletes the records of the pages that are no longer linked, and the bodies that two passes have not used. */
  async #deleteStaleRecords(coverage: PassCoverage): Promise<void> {
    for await (const batch of readRecordPages(this.#store, PAGES)) {
      const deletions: RecordWrite[] = [];
      for (const { name, value } of batch) {
        const isStale = (JSON.parse(value) as PageRecord).pass < this.#pass && (await coverage.isCovered(name));
        if (isStale) deletions.push(createJsonWrite(PAGES, name, null));
      }
      await this.#commitChanges([], deletions);
    }
    for await (const batch of readRecordPages(this.#store, VALIDATORS)) {
      const stale = batch.filter(({ value }) => JSON.parse(value).pass < this.#pass - 1);
      const namespaces = [VALIDATORS, BODIES];
      await this.#commitChanges(
        [],
        stale.flatMap(({ name }) => namespaces.map((each) => createJsonWrite(each, name, null))),
      );
      if (stale.length < batch.length) break;
    }
  }

  async #commitChanges(changes: Change[], records: RecordWrite[]): Promise<void> {
    if (records.length === 0) return;
    await this.#store.applyChanges({ items: changes.map((change) => JSON.stringify(change)), records });
    for (const { change } of changes) this.counts[change]++;
    this.samples.push(...changes.slice(0, MAX_SAMPLES - this.samples.length));
  }
}
