import type { SkipReason } from '../../model/task.js';
import { formatCount } from '../../platform/text.js';

/** The reasons that can end a crawl early without the user having asked for it, each with its remedy. */
const ADVICE: Partial<Record<SkipReason, string>> = {
  scope: 'are on other hosts or outside the filters (allow, --allow)',
  robots: 'are disallowed by robots.txt (obeyRobots: false, --ignore-robots)',
  nofollow: 'are marked nofollow (obeyNofollow: false, --ignore-nofollow)',
  binary: 'are files, not pages (binaries: true in followLinks)',
  dropped: 'were dropped by onTask or --allow',
  logout: 'would log out (followLogout: true, --follow-logout)',
  trap: 'lead into a crawler trap (allowTraps, --allow-traps)',
};

/** Counts what became of the links on the seeds' pages, to explain a crawl that ends early. */
export class SeedLinkReport {
  #queuedCount = 0;
  readonly #skipCounts = new Map<SkipReason, number>();

  addPage(queuedCount: number, skipReasons: readonly SkipReason[]): void {
    this.#queuedCount += queuedCount;
    for (const reason of skipReasons) {
      if (reason in ADVICE) this.#skipCounts.set(reason, (this.#skipCounts.get(reason) ?? 0) + 1);
    }
  }

  /** The warning for a finished crawl of `pageCount` pages, if most links were skipped and the crawl stayed small. */
  createWarning(pageCount: number): string | undefined {
    const skipCount = this.#skipCounts.values().reduce((sum, count) => sum + count, 0);
    const linkCount = skipCount + this.#queuedCount;
    if (skipCount <= this.#queuedCount || pageCount > linkCount) return undefined;
    const causes = [...this.#skipCounts]
      .sort((a, b) => b[1] - a[1])
      .map(([reason, count]) => `${count} ${ADVICE[reason]}`);
    const skipped = `${skipCount} of the seeds' ${formatCount(linkCount, 'link')}`;
    return `The crawl ended after ${formatCount(pageCount, 'page')}, and skipped ${skipped}: ${causes.join('; ')}`;
  }
}
