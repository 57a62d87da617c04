import { stripFragment } from '@spinneret/req';
import type { PageOutput } from '../../model/change.js';
import { readItemKey } from '../../model/item.js';
import type { Settings } from '../../model/settings.js';
import { createDigest } from '../../platform/digest.js';
import type { PageRecord } from '../../store/formats/pass-records.js';
import { createJsonWrite, getPageName, getStagedName, PAGES, STAGED } from '../../store/formats/pass-records.js';
import type { RecordWrite } from '../../store/store.js';
import { inspectPage } from './page-notice.js';

/** Returns the records that hold the items of `page` until the pass is published. */
export function stageItems(page: PageOutput, pass: number, itemKey: Settings['itemKey']) {
  const itemsByName = new Map<string, string>();
  const records: RecordWrite[] = [];
  let duplicateKeyCount = 0;
  for (const json of page.items) {
    const key = readItemKey(json, itemKey) ?? createDigest(json);
    const name = getStagedName(key, page.url);
    if (itemsByName.has(name)) {
      if (itemsByName.get(name) !== json) duplicateKeyCount++;
      continue;
    }
    itemsByName.set(name, json);
    const value = `${JSON.stringify({ key, page: page.url, pass }).slice(0, -1)},"item":${json}}`;
    records.push({ namespace: STAGED, name, value });
  }
  return { records, duplicateKeyCount };
}

/** Returns the records of the items of `page`, and those that mark it as visited in `pass`. */
export function stagePage(page: PageOutput, pass: number, itemKey: Settings['itemKey']): RecordWrite[] {
  const { url, referrer, isHub, invalidItemCount } = page;
  const { records, duplicateKeyCount } = stageItems(page, pass, itemKey);
  const record: PageRecord = {
    pass,
    referrer,
    isHub: isHub || undefined,
    invalidItemCount: invalidItemCount || undefined,
    duplicateKeyCount: duplicateKeyCount || undefined,
  };
  const inspection = pass > 0 ? inspectPage(page) : undefined;
  if (inspection) Object.assign(record, inspection, { url });
  records.push(createJsonWrite(PAGES, getPageName(url), record));
  const finalUrl = stripFragment(page.response?.url ?? url);
  if (finalUrl !== url) records.push(createJsonWrite(PAGES, getPageName(finalUrl), { pass, referrer: url }));
  return records;
}
