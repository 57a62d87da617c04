import { redactUrl } from '@spinneret/req';
import type { Settings } from '../../model/settings.js';
import type { SkipReason, Task } from '../../model/task.js';
import { isDebugEnabled, type Logger } from '../../platform/logger.js';
import type { SkipEntry } from '../../store/formats/history-record.js';
import type { UrlScope } from './url-scope.js';

const MAX_SKIPPED_URLS = 100_000;
const MAX_URL_LENGTH = 2000;

const FIXED_RULES: Partial<Record<SkipReason, string>> = {
  invalid: 'it is not an http(s) URL',
  nofollow: 'the link is marked nofollow (obeyNofollow: false, --ignore-nofollow)',
  binary: 'its extension is not that of a page (binaries: true in followLinks)',
  logout: 'it would log out (followLogout: true, --follow-logout)',
  dropped: 'an onTask hook returned null',
  aborted: 'an onRequest hook called ctx.abort()',
};

interface Dependencies {
  settings: Settings;
  log: Logger;
  scope: UrlScope;
  findRobotsRule(url: URL): string | undefined;
}

/** Names the rule behind a skip, for a durable store's history and the debug log. */
export class SkipExplainer {
  readonly #dependencies: Dependencies;
  readonly #isEnabled: boolean;
  readonly #recordedUrls = new Set<string>();

  constructor(dependencies: Dependencies) {
    const { store, log } = dependencies.settings;
    this.#dependencies = dependencies;
    this.#isEnabled = store !== undefined || isDebugEnabled(log);
  }

  /** Logs the first skip of each URL and adds it to `batch`. A duplicate has the history of its original. */
  recordSkip(task: Task, reason: SkipReason, batch: { explainedSkips?: SkipEntry[] }, knownRule?: string): void {
    if (!this.#isEnabled || reason === 'duplicate') return;
    const { settings, log } = this.#dependencies;
    const { url, referrer } = task;
    const isFull = this.#recordedUrls.size >= MAX_SKIPPED_URLS;
    const isLogged = isDebugEnabled(settings.log);
    if ((isFull && !isLogged) || url.length > MAX_URL_LENGTH || this.#recordedUrls.has(url)) return;
    const rule = knownRule ?? this.describeRule(task, reason);
    if (isLogged) {
      const source = referrer === undefined ? '' : `, linked from ${redactUrl(referrer)}`;
      log.debug(`Skipped ${redactUrl(url)} (${reason}${source}): ${rule}`);
    }
    if (isFull) return;
    // The copy through a buffer releases the page's text, which a substring would keep alive.
    this.#recordedUrls.add(Buffer.from(url).toString());
    batch.explainedSkips ??= [];
    batch.explainedSkips.push([url, reason, rule]);
  }

  describeRule(task: Task, reason: SkipReason): string {
    const { settings, scope, findRobotsRule } = this.#dependencies;
    if (reason === 'depth') return `its depth ${task.depth} exceeds maxDepth (--depth) ${settings.maxDepth}`;
    if (reason === 'scope') return scope.describeExclusion(new URL(task.url), task.scope);
    if (reason === 'robots') {
      const rule = findRobotsRule(new URL(task.url));
      return rule === undefined ? 'robots.txt disallows its redirect' : `robots.txt has "Disallow: ${rule}"`;
    }
    return (reason === 'dropped' ? task.dropReason : undefined) ?? FIXED_RULES[reason] ?? reason;
  }
}
