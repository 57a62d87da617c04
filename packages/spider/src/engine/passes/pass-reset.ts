import { FAILED, type FailureRecord } from '../../store/formats/failure-record.js';
import { HISTORY } from '../../store/formats/history-record.js';
import type { PageRecord } from '../../store/formats/pass-records.js';
import {
  createJsonWrite,
  createPassWrite,
  getPageName,
  PAGES,
  readJsonRecord,
  STAGED,
} from '../../store/formats/pass-records.js';
import { readRecordPages } from '../../store/readers.js';
import type { Store } from '../../store/store.js';

/** Starts a pass from the seeds. Every step can be repeated, so the phase `resetting` resumes it after a kill. */
export async function resetPass(store: Store): Promise<void> {
  await store.applyChanges({ records: [createPassWrite({ phase: 'resetting' })] });
  const { pass } = await store.readTotals();
  for (const namespace of [STAGED, HISTORY]) {
    for await (const batch of readRecordPages(store, namespace)) {
      await store.applyChanges({ records: batch.map(({ name }) => createJsonWrite(namespace, name, null)) });
    }
  }
  for await (const batch of readRecordPages(store, FAILED)) {
    const records = await Promise.all(
      batch.map(async ({ name, value }) => {
        const { url, referrer } = (JSON.parse(value) as FailureRecord).task;
        const page = await readJsonRecord<PageRecord>(store, PAGES, getPageName(url));
        const marked: PageRecord = { pass, referrer, ...page, hasFailed: true };
        return [createJsonWrite(FAILED, name, null), createJsonWrite(PAGES, getPageName(url), marked)];
      }),
    );
    await store.applyChanges({ records: records.flat(), counts: { failed: -batch.length } });
  }
  await store.clearTasks();
  await store.startPass();
  await store.applyChanges({ records: [createPassWrite({ phase: 'crawling' })] });
}
