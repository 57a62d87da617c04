import { createLruCache, type ReqErrorCode } from '@spinneret/req';
import type { CrawlEvents, PauseReason, WaitKind } from '../../model/events.js';
import type { Settings } from '../../model/settings.js';
import type { Logger } from '../../platform/logger.js';
import { formatDuration } from '../../platform/text.js';
import type { HostPace } from '../../store/store.js';

const MAX_HOSTS = 100_000;
/** The least time for which the tasks of a host that exceeded its budget fail without a request. */
const MIN_SUSPENSION_MS = 60_000;
const LONG_WAIT_MS = 60_000;
const WAIT_DESCRIPTIONS: Record<WaitKind, string> = {
  host: 'before its next request (Retry-After)',
  task: 'before a retry (Retry-After)',
  interval: 'between requests (Crawl-delay)',
};

/** Why the tasks of a host fail without a request, and until when. */
interface Suspension {
  until: number;
  code: ReqErrorCode;
  reason: string;
}

interface Dependencies {
  settings: Pick<Settings, 'clock' | 'throttleBudgetMs'>;
  log: Logger;
  events: CrawlEvents;
  setHostPace(host: string, pace: HostPace): void;
}

/** Pauses hosts, and suspends those that are down or throttled for longer than their budget. */
export class HostBackoff {
  readonly #dependencies: Dependencies;
  /** Since when each host has responded only with 429. */
  readonly #throttledSince = createLruCache<number>(MAX_HOSTS);
  readonly #suspensions = createLruCache<Suspension>(MAX_HOSTS);
  /** When the last wait that was logged for each host ends. */
  readonly #loggedUntil = createLruCache<number>(MAX_HOSTS);

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  getSuspension(host: string): Suspension | undefined {
    const suspension = this.#suspensions.get(host);
    return suspension && suspension.until > this.#dependencies.settings.clock.now() ? suspension : undefined;
  }

  recordStatus(host: string, status: number): void {
    if (status !== 429) this.#throttledSince.delete(host);
    else if (!this.#throttledSince.has(host)) this.#throttledSince.set(host, this.#dependencies.settings.clock.now());
  }

  /** Pauses `host`. If the pause would exceed `throttleBudgetMs`, suspends it instead, so that the crawl can end. */
  pauseHost(host: string, pauseMs: number, pauseReason: PauseReason): void {
    const { settings, events, setHostPace } = this.#dependencies;
    if (pauseMs <= 0) return;
    const now = settings.clock.now();
    if (now + pauseMs - (this.#throttledSince.get(host) ?? now) > settings.throttleBudgetMs) {
      this.#throttledSince.delete(host);
      const reason = `the host asks for a longer wait than throttleBudgetMs (${formatDuration(pauseMs)} more)`;
      this.suspendHost(host, 'HTTP_STATUS', reason, pauseMs);
      return;
    }
    setHostPace(host, { pauseMs });
    events.emit('hostPaused', { host, pauseMs, reason: pauseReason });
    this.reportWait(host, pauseMs, 'host');
  }

  /** Makes the tasks of `host` fail with `code` and `reason`, without a request, for at least a minute. */
  suspendHost(host: string, code: ReqErrorCode, reason: string, durationMs = 0): void {
    const { settings, log } = this.#dependencies;
    if (!this.getSuspension(host)) log.warn(`Giving up on ${host}: ${reason}`);
    this.#suspensions.set(host, {
      until: settings.clock.now() + Math.max(durationMs, MIN_SUSPENSION_MS),
      code,
      reason,
    });
  }

  /** Emits the longest of the intervals that apply to a request to `host`, if there is one. */
  reportPace(host: string, crawlDelayMs: number, limiterDelayMs: number, hostDelayMs: number): void {
    const delayMs = Math.max(crawlDelayMs, limiterDelayMs, hostDelayMs);
    if (delayMs === 0) return;
    const source = delayMs === crawlDelayMs ? 'crawlDelay' : delayMs === limiterDelayMs ? 'limiter' : 'hostDelay';
    this.#dependencies.events.emit('requestPaced', { host, delayMs, source });
  }

  /** Logs and emits a wait of a minute or more that `host` has asked for. */
  reportWait(host: string, waitMs: number, kind: WaitKind): void {
    if (waitMs < LONG_WAIT_MS) return;
    const { settings, log, events } = this.#dependencies;
    const now = settings.clock.now();
    events.emit('longWait', { host, waitMs, kind });
    if (now + waitMs - (this.#loggedUntil.get(host) ?? now) < LONG_WAIT_MS) return;
    this.#loggedUntil.set(host, now + waitMs);
    log.warn(`${host} asks for a wait of ${formatDuration(waitMs)} ${WAIT_DESCRIPTIONS[kind]}`);
  }
}
