import type { Health } from '../../model/health/health.js';
import {
  assessHealth,
  type HealthContext,
  hasKeyConflicts,
  type PassSummary,
} from '../../model/health/health-policy.js';
import { type IssueReport, selectIssues } from '../../model/health/issue-reporter.js';
import { type ItemProfile, ItemProfiler } from '../../model/health/item-profile.js';
import type { Settings } from '../../model/settings.js';
import type { Stats } from '../../model/stats.js';
import type { HealthRecord, ItemRecord, PageRecord } from '../../store/formats/pass-records.js';
import {
  createHealthWrite,
  getPageName,
  ISSUES,
  PAGES,
  readHealthRecord,
  readJsonRecords,
  STAGED,
} from '../../store/formats/pass-records.js';
import { readItemBatches } from '../../store/readers.js';
import type { RecordWrite, Store, Totals } from '../../store/store.js';
import { PassCoverage } from './pass-coverage.js';
import { reviewRemovals, type SuspectPages } from './removal-review.js';
import { StagedKeys } from './staged-keys.js';

/** What this process has observed during its run. */
export interface RunObservations extends Pick<HealthContext, 'selectors' | 'unmatchedHooks'> {
  stats: Stats;
  profile: ItemProfile;
}

interface ReviewOptions {
  store: Store;
  settings: Settings;
  observations: RunObservations;
  hasOutputs: boolean;
  /** False if a limit ended the pass. */
  isComplete: boolean;
}

interface ItemSummary
  extends Pick<PassSummary, 'profile' | 'itemCount' | 'invalidItemCount' | 'duplicateKeyCount' | 'keyConflicts'> {
  removals?: Awaited<ReturnType<typeof reviewRemovals>>;
}

/** Summarises the items in the log. They are read again only if other workers or runs have added some. */
async function summariseLog({ store, observations }: ReviewOptions, totals: Totals): Promise<ItemSummary> {
  const { counters, items: ownCount } = observations.stats;
  const newCount = totals.items - totals.earlierItems;
  let { profile } = observations;
  if (store.sharing !== 'process' && profile.itemCount !== newCount) {
    const profiler = new ItemProfiler();
    for await (const items of readItemBatches(store, totals.earlierItems, totals.items)) {
      for (const json of items) profiler.addItem(JSON.parse(json));
    }
    profile = profiler.getProfile();
  }
  // Dropped items are not stored, so this process's share of them stands for the pass.
  const scale = ownCount > 0 ? newCount / ownCount : 1;
  const [invalidItemCount = 0, unchangedCount = 0] = ['invalid', 'unchanged'].map((reason) =>
    Math.round((counters[`items.${reason}`] ?? 0) * scale),
  );
  return { profile, itemCount: newCount + unchangedCount, invalidItemCount };
}

async function summariseStaged(
  { store, isComplete }: ReviewOptions,
  { pass }: Totals,
  previous?: HealthRecord,
): Promise<ItemSummary> {
  const profiler = new ItemProfiler();
  const keys = new StagedKeys();
  for await (const { key, item, page } of readJsonRecords<ItemRecord>(store, STAGED)) {
    profiler.addItem(item, page || undefined);
    keys.addKey(key);
  }
  const summary = { profile: profiler.getProfile(), itemCount: keys.size, invalidItemCount: 0, duplicateKeyCount: 0 };
  const suspectPages: SuspectPages = new Map();
  for await (const page of readJsonRecords<PageRecord>(store, PAGES)) {
    if (page.pass !== pass) continue;
    summary.invalidItemCount += page.invalidItemCount ?? 0;
    summary.duplicateKeyCount += page.duplicateKeyCount ?? 0;
    const { url, notice, missing } = page;
    if (url) suspectPages.set(getPageName(url), { url, notice, missing });
  }
  const keyConflicts = await keys.estimateConflicts(store);
  keyConflicts.count += summary.duplicateKeyCount;
  if (suspectPages.size === 0) return { ...summary, keyConflicts };
  const removals = await reviewRemovals({
    store,
    suspectPages,
    coverage: await PassCoverage.load(store, pass, isComplete),
    hasStagedKey: (key) => keys.hasKey(key),
    previousEmptyPages: previous?.emptyPages,
  });
  return { ...summary, keyConflicts, removals };
}

/** Assesses the pass that has just ended. Returns its health, and the write that stores it for the next pass. */
export async function reviewPass(options: ReviewOptions): Promise<{ health: Health; record: RecordWrite }> {
  const { store, settings, observations, hasOutputs } = options;
  const [totals, stored] = await Promise.all([store.readTotals(), readHealthRecord(store)]);
  const { pass, pages, failed, skipped } = totals;
  const isChanges = settings.mode === 'changes';
  const { removals, ...items } = await (isChanges
    ? summariseStaged(options, totals, stored)
    : summariseLog(options, totals));
  // An incremental pass visits only a part of the site.
  const isComplete = options.isComplete && (isChanges || pass === 0);
  const isOutputEmpty = hasOutputs && totals.items + items.itemCount === 0 && pages + failed + skipped > 0;
  const baseline = stored?.pass === pass ? stored.baseline : stored?.nextBaseline;
  const hasSeenEveryPage = isComplete && pages > 0 && observations.stats.pages === pages;
  const health = assessHealth(
    { ...items, pageCount: pages, failedCount: failed, isComplete, isOutputEmpty },
    {
      expect: settings.expect,
      itemKey: isChanges && typeof settings.itemKey === 'string' ? settings.itemKey : undefined,
      baseline,
      selectors: observations.selectors,
      unmatchedHooks: hasSeenEveryPage ? observations.unmatchedHooks : [],
    },
  );
  const reports = await Array.fromAsync(readJsonRecords<IssueReport & { pass: number }>(store, ISSUES));
  const { problems, warnings } = selectIssues(reports, pass);
  health.problems.unshift(...(removals?.problems ?? []));
  health.problems.push(...problems);
  health.warnings.push(...warnings);
  const emptyPages = settings.acceptChanges ? undefined : removals?.emptyPages;
  if (emptyPages) health.warnings.push(...(removals?.warnings ?? []));
  if (settings.acceptChanges) health.warnings.unshift(...health.problems.splice(0));
  const isRepresentative = settings.acceptChanges || (items.itemCount > 0 && (isComplete || !baseline?.isComplete));
  const isBaseline = health.problems.length === 0 && isRepresentative;
  const nextBaseline = isBaseline
    ? {
        profile: items.profile,
        isComplete,
        keyCount: isChanges ? items.itemCount : undefined,
        hasKeyConflicts: hasKeyConflicts(items),
      }
    : baseline;
  const record: HealthRecord = { pass, health, baseline, nextBaseline, emptyPages };
  return { health, record: createHealthWrite(record) };
}
