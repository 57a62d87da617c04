import { type HttpRequest, ReqError } from '@spinneret/req';
import type { RobotsTxt } from '../../model/context.js';
import type { Refusal } from '../../model/refusal.js';
import type { Settings } from '../../model/settings.js';
import type { Logger } from '../../platform/logger.js';
import { getOriginAndHost } from '../../platform/url-origin.js';
import type { HostPace, Lease } from '../../store/store.js';
import type { HostBackoff } from './host-backoff.js';
import type { HostQueues } from './host-queues.js';
import { ALLOW_ALL, type RobotsCache } from './robots/robots-cache.js';

/** How this request got the origin's robots.txt: from the cache, by fetching it, or by awaiting another's fetch. */
export type RobotsSource = 'cached' | 'fetched' | 'awaited';

/**
 * Decides whether the store's interval for a host must change, and whether this task must be requeued to be paced.
 * @param intervalMs The longer of the Crawl-delay and `setHostDelay`.
 * @param leased The intervals that the lease was paced by; undefined for a request that acquires its own permit.
 */
export function decideHostPace(
  intervalMs: number,
  source: RobotsSource,
  leased?: { hostIntervalMs: number; ruleIntervalMs: number },
): { pace?: HostPace; mustDefer: boolean } {
  if (!leased) return { pace: intervalMs > 0 ? { intervalMs } : undefined, mustDefer: false };
  // Tasks that were leased before the interval was known, or that awaited robots.txt, would all start at once.
  const unpacedMs = leased.hostIntervalMs === 0 ? intervalMs : 0;
  const pauseMs = source === 'cached' ? unpacedMs : Math.max(intervalMs, leased.ruleIntervalMs);
  const pace = pauseMs > 0 || intervalMs !== leased.hostIntervalMs ? { intervalMs, pauseMs } : undefined;
  return { pace, mustDefer: pauseMs > 0 && source !== 'fetched' };
}

interface Dependencies {
  settings: Settings;
  log: Logger;
  queues: HostQueues;
  robots: RobotsCache;
  backoff: HostBackoff;
  getHostDelay(host: string): number;
  setHostPace(host: string, pace: HostPace): void;
}

/** Checks each request against its host's suspension, robots.txt and Crawl-delay. The store does the waiting. */
export class HostPolicy {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Whether checking a request to `origin` would fetch its robots.txt. */
  needsRobotsFetch(origin: string): boolean {
    return this.#dependencies.settings.obeyRobots && this.#dependencies.robots.needsFetch(origin);
  }

  /** Returns the Disallow pattern that forbids `url`, if its robots.txt is cached. */
  findCachedDisallowRule(url: URL): string | undefined {
    return this.#getCachedRules(getOriginAndHost(url).origin)?.findDisallowRule(url.href);
  }

  /** Resolves with undefined if `request` may be sent. Rejects if its host is suspended or robots.txt is unreadable. */
  async checkRequestAllowed(
    request: HttpRequest,
    session: string | undefined,
    lease?: Lease,
  ): Promise<Refusal | undefined> {
    const { log, queues, robots, backoff, getHostDelay, setHostPace } = this.#dependencies;
    const { href } = request.parsedUrl;
    const { host, origin } = getOriginAndHost(request.parsedUrl);
    const suspension = backoff.getSuspension(host);
    if (suspension) throw new ReqError(suspension.code, `not fetched, because ${suspension.reason}`, { request });
    const cached = this.#getCachedRules(origin);
    const source = cached ? 'cached' : robots.needsFetch(origin) ? 'fetched' : 'awaited';
    const rules = cached ?? (await robots.load(request, session, lease?.task.referrer));
    if ('kind' in rules) return rules;
    if (source === 'fetched' && rules.crawlDelayMs > 0) {
      log.info(`${origin} asks for ${rules.crawlDelayMs / 1000} s between requests`);
      backoff.reportWait(host, rules.crawlDelayMs, 'interval');
    }

    const hostDelayMs = getHostDelay(host);
    const limiterDelayMs = lease && queues.hasRules ? queues.getRuleIntervalMs(lease.queue) : 0;
    backoff.reportPace(host, rules.crawlDelayMs, limiterDelayMs, hostDelayMs);
    const ruleIntervalMs = cached ? 0 : limiterDelayMs;
    const leased = lease && !lease.isIsolated ? { hostIntervalMs: lease.hostIntervalMs, ruleIntervalMs } : undefined;
    const { pace, mustDefer } = decideHostPace(Math.max(rules.crawlDelayMs, hostDelayMs), source, leased);
    if (pace) setHostPace(host, pace);
    if (mustDefer) return { kind: 'deferred', delayMs: 0 };
    return rules.allows(href) ? undefined : { kind: 'skipped', reason: 'robots' };
  }

  #getCachedRules(origin: string): RobotsTxt | undefined {
    return this.#dependencies.settings.obeyRobots ? this.#dependencies.robots.getCached(origin) : ALLOW_ALL;
  }
}
