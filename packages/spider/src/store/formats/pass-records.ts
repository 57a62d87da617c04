import type { Health } from '../../model/health/health.js';
import type { HealthContext } from '../../model/health/health-policy.js';
import { createDigest } from '../../platform/digest.js';
import { readAllRecords, readRecordPages } from '../readers.js';
import type { ItemLog, RecordStore, RecordWrite } from '../store.js';
import { CRAWL } from '../store.js';

/** The namespaces of the mode `'changes'`. */
export const STAGED = 'staged';
export const BASELINE = 'baseline';
export const PAGES = 'pages';
export const VALIDATORS = 'validators';
export const BODIES = 'bodies';

/** The `IssueReport`s of pages, each with its `pass`, in every mode. */
export const ISSUES = 'issues';
/** The `[url, finalUrl]` of each redirect, if an output needs them. */
export const REDIRECTS = 'redirects';

/** An item of the current pass in `STAGED`, or its last published version in `BASELINE`. */
export interface ItemRecord {
  key: unknown;
  item: unknown;
  /** The URL of its task, or empty for an item of `onStart`. */
  page: string;
  /** The last pass that found it. */
  pass: number;
}

/** A URL in `PAGES`. */
export interface PageRecord {
  /** The last pass in which the page was handled or was gone. */
  pass: number;
  /** The URL that linked or redirected to it. */
  referrer?: string;
  /** Whether it queued a task, so that its failure can hide other pages. */
  isHub?: boolean;
  /** Whether it failed in the previous pass. */
  hasFailed?: boolean;
  invalidItemCount?: number;
  /** Its items that had the key of a different item on the same page. */
  duplicateKeyCount?: number;
  /** What it showed in place of its content. */
  notice?: 'login' | 'outage';
  /** What it lacked, if it gave no reason for that. */
  missing?: 'items' | 'itemsAndLinks';
  /** Set with `notice` or `missing`. */
  url?: string;
}

/** The `changes` record in `CRAWL`. */
export interface PassRecord {
  phase: 'crawling' | 'publishing' | 'ended' | 'resetting';
  /** False if a limit ended the pass. */
  isComplete?: boolean;
}

/** The `health` record in `CRAWL`. */
export interface HealthRecord {
  pass: number;
  health: Health;
  /** The last healthy pass before this one, and the one that the next pass is compared with. */
  baseline?: HealthContext['baseline'];
  nextBaseline?: HealthContext['baseline'];
  /** The pages whose items are kept although they are empty, and for how many consecutive passes they have been. */
  emptyPages?: [pageName: string, passCount: number][];
}

export const getPageName = (url: string): string => createDigest(url);
export const getBaselineName = (key: unknown): string => createDigest(JSON.stringify(key));
/** Several pages may have an item with the same key. */
export const getStagedName = (key: unknown, page: string): string => createDigest(JSON.stringify([key, page]));

export const createJsonWrite = (namespace: string, name: string, value: object | null): RecordWrite => ({
  namespace,
  name,
  value: value && JSON.stringify(value),
});

export async function readJsonRecord<Value>(store: RecordStore, namespace: string, name: string) {
  const record = await store.readRecord(namespace, name);
  return record && (JSON.parse(record.value) as Value);
}

export async function* readJsonRecords<Value>(store: RecordStore, namespace: string): AsyncGenerator<Value> {
  for await (const { value } of readAllRecords(store, namespace)) yield JSON.parse(value);
}

export const readPassRecord = (store: RecordStore) => readJsonRecord<PassRecord>(store, CRAWL, 'changes');
export const createPassWrite = (record: PassRecord): RecordWrite => createJsonWrite(CRAWL, 'changes', record);
export const createHealthWrite = (record: HealthRecord): RecordWrite => createJsonWrite(CRAWL, 'health', record);
export const readHealthRecord = (store: RecordStore) => readJsonRecord<HealthRecord>(store, CRAWL, 'health');

/** `delivered` is how many items every sink had when a run last ended, and `trimmed` how many the log has deleted. */
type LogMark = 'delivered' | 'trimmed';

export const readLogMark = async (store: RecordStore, name: LogMark): Promise<number> =>
  Number((await store.readRecord(CRAWL, name))?.value ?? 0);

export const writeLogMark = (store: RecordStore, name: LogMark, count: number) =>
  store.applyChanges({ records: [{ namespace: CRAWL, name, value: String(count) }] });

/** Deletes the changes that the outputs hold, so that the log does not grow with the number of passes. */
export async function deleteDeliveredItems(store: RecordStore & ItemLog): Promise<void> {
  const count = await readLogMark(store, 'delivered');
  await writeLogMark(store, 'trimmed', count);
  await store.deleteItems(count);
}

/** Returns what `SinkSession.readBaseline` is for the crawl in `store`. */
export async function findBaselineReader(store: RecordStore): Promise<(() => AsyncIterable<unknown[]>) | undefined> {
  if (!(await readPassRecord(store))) return undefined;
  return async function* () {
    for await (const batch of readRecordPages(store, BASELINE)) yield batch.map(({ value }) => JSON.parse(value).item);
  };
}

/** Returns the final URL of each URL in `REDIRECTS`. */
export const readRedirects = async (store: RecordStore): Promise<Map<string, string>> =>
  new Map(await Array.fromAsync(readJsonRecords<[string, string]>(store, REDIRECTS)));
