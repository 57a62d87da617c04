import { redactUrl } from '@spinneret/req';
import { compareItems } from '../../model/change.js';
import type { HealthIssue } from '../../model/health/health.js';
import { formatCount } from '../../platform/text.js';
import type { HealthRecord, ItemRecord, PageRecord } from '../../store/formats/pass-records.js';
import {
  BASELINE,
  getPageName,
  getStagedName,
  readJsonRecord,
  readJsonRecords,
  STAGED,
} from '../../store/formats/pass-records.js';
import type { RecordStore } from '../../store/store.js';
import { isNoticeItem } from './page-notice.js';
import type { PassCoverage } from './pass-coverage.js';

/** A page that is empty in this many consecutive passes is evidence of removal. */
const EMPTY_PASSES_FOR_REMOVAL = 3;
const NOTICE_NAMES = { login: 'a login page', outage: 'a maintenance or error notice' };

/** The pages of this pass that have a `notice` or are `missing` something, by page name. */
export type SuspectPages = Map<string, Pick<PageRecord, 'url' | 'notice' | 'missing'>>;

interface ReviewOptions {
  store: RecordStore;
  coverage: PassCoverage;
  suspectPages: SuspectPages;
  hasStagedKey(key: unknown): boolean;
  /** The `emptyPages` of the previous pass. */
  previousEmptyPages: HealthRecord['emptyPages'];
}

/** Counts, by page name, the baseline items that a suspect page would remove, or replace with its notice. */
async function countAffectedItems({ store, coverage, suspectPages, hasStagedKey }: ReviewOptions) {
  const counts = new Map<string, number>();
  const hasNotices = suspectPages.values().some(({ notice }) => notice);
  for await (const { key, item, page } of readJsonRecords<ItemRecord>(store, BASELINE)) {
    const isStaged = hasStagedKey(key);
    if (isStaged && !hasNotices) continue;
    const ownName = getPageName(page);
    const name = isStaged ? ownName : await coverage.findEvidence(ownName);
    const suspect = name && suspectPages.get(name);
    if (!suspect || (suspect.missing === 'items' && name !== ownName)) continue;
    if (isStaged) {
      const staged = suspect.notice && (await readJsonRecord<ItemRecord>(store, STAGED, getStagedName(key, page)));
      if (!staged || !compareItems(key, item, staged.item)) continue;
      if (suspect.notice === 'outage' && !isNoticeItem(staged.item, item)) continue;
    }
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

/** Finds the pages that had items or links, and now have a notice or nothing in their place. */
export async function reviewRemovals(options: ReviewOptions) {
  const previousPassCounts = new Map(options.previousEmptyPages);
  const affectedPages = Array.from(await countAffectedItems(options), ([name, itemCount]) => ({
    ...options.suspectPages.get(name),
    name,
    itemCount,
    passCount: (previousPassCounts.get(name) ?? 0) + 1,
  })).filter(({ notice, passCount }) => notice || passCount < EMPTY_PASSES_FOR_REMOVAL);
  const problems: HealthIssue[] = [];
  const warnings: HealthIssue[] = [];
  for (const [notice, pages] of Map.groupBy(affectedPages, ({ notice }) => notice)) {
    const items = formatCount(
      pages.reduce((sum, { itemCount }) => sum + itemCount, 0),
      'item',
    );
    const subject = `${formatCount(pages.length, 'page')} that led to ${items}`;
    const example = `(e.g. ${redactUrl(pages[0]?.url ?? '')})`;
    if (notice) {
      const message = `${subject} answered with ${NOTICE_NAMES[notice]} ${example}`;
      problems.push({ code: 'PAGE_UNAVAILABLE', message });
    } else {
      const outcome = `The items are kept until a page is empty in ${EMPTY_PASSES_FOR_REMOVAL} consecutive passes, or acceptChanges (--accept-changes) is set`;
      warnings.push({ code: 'EMPTY_PAGE', message: `${subject} gave none in this pass ${example}. ${outcome}` });
    }
  }
  const emptyPages = affectedPages.flatMap(({ notice, name, passCount }): [string, number][] =>
    notice ? [] : [[name, passCount]],
  );
  return { problems, warnings, emptyPages };
}
