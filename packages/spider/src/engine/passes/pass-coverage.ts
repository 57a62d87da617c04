import { createLruCache } from '@spinneret/req';
import { isGoneStatus } from '../../model/revisit-policy.js';
import { FAILED, type FailureRecord } from '../../store/formats/failure-record.js';
import { HISTORY, type HistoryEntry } from '../../store/formats/history-record.js';
import type { PageRecord } from '../../store/formats/pass-records.js';
import { getPageName, PAGES, readJsonRecord, readJsonRecords } from '../../store/formats/pass-records.js';
import type { RecordStore } from '../../store/store.js';

const MAX_CACHED_PAGES = 10_000;
/** A link that is skipped for one of these reasons still exists, and the spider has not chosen to exclude it. */
const UNREACHED_REASONS = ['robots', 'depth', 'trap'];

/** Decides whether a pass has evidence about a page, so that the absence of an item from it is a removal. */
export class PassCoverage {
  readonly #store: RecordStore;
  readonly #pass: number;
  /** The pages that failed, that robots.txt disallowed after they were queued, or that are unexpectedly empty. */
  readonly #unreadPages = new Set<string>();
  /** The pages with a skipped link. Another link may have reached them. */
  readonly #skippedLinks = new Set<string>();
  readonly #newlyFailedPages = new Set<string>();
  readonly #verdicts = createLruCache<string | false>(MAX_CACHED_PAGES);
  /** Whether any page that the pass did not reach may still be linked. */
  #mayHaveMissedLinks: boolean;

  private constructor(store: RecordStore, pass: number, isComplete: boolean) {
    this.#store = store;
    this.#pass = pass;
    this.#mayHaveMissedLinks = !isComplete;
  }

  static async load(store: RecordStore, pass: number, isComplete: boolean): Promise<PassCoverage> {
    const coverage = new PassCoverage(store, pass, isComplete);
    for await (const { task, failure } of readJsonRecords<FailureRecord>(store, FAILED)) {
      if (isGoneStatus(failure.status) && !task.details?.seed) continue;
      const name = getPageName(task.url);
      const page = await readJsonRecord<PageRecord>(store, PAGES, name);
      coverage.#unreadPages.add(name);
      if (page?.hasFailed) continue;
      coverage.#newlyFailedPages.add(name);
      // A link may have moved to this page, as in a list that shifts. One that keeps failing protects only its own.
      if (!page || page.isHub) coverage.#mayHaveMissedLinks = true;
    }
    for await (const entries of readJsonRecords<HistoryEntry[]>(store, HISTORY)) {
      for (const { url, skip, skips = [] } of entries) {
        if (url && skip?.[0] === 'robots') coverage.#unreadPages.add(getPageName(url));
        for (const [link, reason] of skips)
          if (UNREACHED_REASONS.includes(reason)) coverage.#skippedLinks.add(getPageName(link));
      }
    }
    return coverage;
  }

  /** Whether the page `url` has failed in this pass, but not in the previous one. */
  hasNewlyFailed(url: string): boolean {
    return this.#newlyFailedPages.has(getPageName(url));
  }

  /** Keeps the items of the page `name`, and of the pages that were reached through it. */
  excludePage(name: string): void {
    this.#unreadPages.add(name);
  }

  /** Whether the page `name` was handled, is gone, or is certain to be unlinked. */
  async isCovered(name: string): Promise<boolean> {
    return (await this.findEvidence(name)) !== false;
  }

  /** Returns the name of the page that covers the page `name`: itself or its nearest handled referrer, if it has one. */
  async findEvidence(name: string): Promise<string | false> {
    const path = new Set<string>();
    let verdict: string | false | undefined;
    for (let current = name; verdict === undefined;) {
      verdict = this.#unreadPages.has(current) ? false : this.#verdicts.get(current);
      if (verdict !== undefined) break;
      const page = await readJsonRecord<PageRecord>(this.#store, PAGES, current);
      if (page?.pass === this.#pass) verdict = current;
      else if (this.#mayHaveMissedLinks || this.#skippedLinks.has(current)) verdict = false;
      else if (page?.referrer === undefined || path.has(current)) verdict = '';
      path.add(current);
      if (page?.referrer !== undefined) current = getPageName(page.referrer);
    }
    for (const each of path) this.#verdicts.set(each, verdict);
    return verdict;
  }
}
