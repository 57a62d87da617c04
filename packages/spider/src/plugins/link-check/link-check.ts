import type { Plugin } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { loadLinkAudit } from './lazy.cjs';
import type { LinkAudit } from './link-audit.js';
import type { LinkResult } from './targets.js';

/** A crawl's own budgets would hold the audit for minutes on one external host. */
const OUTAGE_BUDGET_MS = 5000;
const THROTTLE_BUDGET_MS = 30_000;

/** The plugin that `withLinkCheck` returns. */
export interface LinkCheck extends Plugin {
  /** Returns one result for each target, in order of URL. @example check.listResults().filter(({ ok }) => !ok) */
  listResults(): LinkResult[];
}

/**
 * Crawls the seeds' sites, and checks their links, anchors, images, scripts and styles. External links are checked but
 * not followed.
 * @example
 * const check = withLinkCheck();
 * await createSpider().use(check).seedTask('https://example.org/').wait();
 * console.log(check.listResults());
 */
export function withLinkCheck(): LinkCheck {
  let audit: LinkAudit | undefined;
  return {
    name: 'linkCheck',
    setup(spider) {
      if (audit) throw createUsageError('withLinkCheck() holds the results of one spider; call it again for another');
      const { outageBudgetMs = OUTAGE_BUDGET_MS, throttleBudgetMs = THROTTLE_BUDGET_MS } = spider.options;
      spider.configure({ outageBudgetMs, throttleBudgetMs });
      audit = new (loadLinkAudit().LinkAudit)(spider);
    },
    listResults: () => [...(audit?.targets.listResults() ?? [])],
  };
}
