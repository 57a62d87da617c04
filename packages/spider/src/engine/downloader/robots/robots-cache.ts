import {
  createChallengeError,
  createLruCache,
  decideRetry,
  type FailedAttempt,
  type HttpRequest,
  type HttpResponse,
  ReqError,
  type RetryHistory,
  type RetryPolicy,
  type SendOptions,
} from '@spinneret/req';
import type { RobotsTxt } from '../../../model/context.js';
import { SpiderError } from '../../../model/errors.js';
import type { Refusal } from '../../../model/refusal.js';
import type { Clock } from '../../../platform/clock.js';
import { toError } from '../../../platform/errors.js';
import type { HostBackoff } from '../host-backoff.js';
import { deriveRequest } from '../host-health.js';
import { classifyFailure, getOutagePauseMs, OUTAGE_URL_COUNT, type OutageLimits } from '../outage-policy.js';
import { getRobotsPolicy } from '../retry-policy.js';
import { downloadRobotsTxt } from './download.js';
import { parseRobotsTxt } from './parser.js';

const TTL_MS = 24 * 3_600_000;
/** How long the tasks of an origin whose robots.txt is unreadable fail before it is fetched again. */
const ERROR_TTL_MS = 60_000;
const MAX_CACHE_BYTES = 128 * 2 ** 20;
const ENTRY_OVERHEAD_BYTES = 200;

export const ALLOW_ALL: RobotsTxt = {
  allows: () => true,
  findDisallowRule: () => undefined,
  crawlDelayMs: 0,
  sitemaps: [],
};

/** An origin's rules, or its error, or else the retry that its tasks are waiting for. */
interface Entry {
  expiresAt: number;
  bytes?: number;
  rules?: RobotsTxt;
  error?: Error;
  history?: RetryHistory;
  outage?: Outage;
}

/** The wait for an unreadable robots.txt. */
interface Outage {
  startedAt: number;
  /** Up to `OUTAGE_URL_COUNT` of the URLs that are waiting. */
  urls: Set<string>;
  /** One of them was linked from this origin, so the origin has worked. */
  hasControl: boolean;
}

interface Dependencies {
  clock: Clock;
  userAgent: string;
  retryPolicy: RetryPolicy;
  limits: OutageLimits;
  backoff: HostBackoff;
  send(request: HttpRequest, session: string | undefined, options: SendOptions): Promise<HttpResponse>;
}

/** Fetches and caches each origin's robots.txt. */
export class RobotsCache {
  readonly #dependencies: Dependencies;
  readonly #entries = createLruCache<Entry>(MAX_CACHE_BYTES);
  readonly #loading = new Map<string, Promise<Entry>>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  getCached(origin: string): RobotsTxt | undefined {
    return this.#getUnexpired(origin)?.rules;
  }

  /** Whether `load` would start a request. */
  needsFetch(origin: string): boolean {
    return !this.#loading.has(origin) && !this.#getUnexpired(origin);
  }

  /** Returns the rules for the origin of `request`, fetched through its proxy. Rejects if they are unreadable. */
  async load(request: HttpRequest, session: string | undefined, referrer?: string): Promise<RobotsTxt | Refusal> {
    const { origin, href } = request.parsedUrl;
    if (this.needsFetch(origin)) {
      const loading = this.#fetch(request, session).then((entry) => {
        this.#entries.set(origin, entry, { size: ENTRY_OVERHEAD_BYTES + (entry.bytes ?? 0) });
        return entry;
      });
      this.#loading.set(
        origin,
        loading.finally(() => this.#loading.delete(origin)),
      );
    }
    const {
      rules,
      error,
      outage,
      expiresAt = 0,
    } = (await this.#loading.get(origin)) ?? this.#entries.get(origin) ?? {};
    if (rules) return rules;
    if (outage && outage.urls.size < OUTAGE_URL_COUNT) outage.urls.add(href);
    if (outage && referrer?.startsWith(`${origin}/`)) outage.hasControl = true;
    if (!error) return { kind: 'deferred', delayMs: Math.max(0, expiresAt - this.#dependencies.clock.now()) };
    const code = error instanceof ReqError ? error.code : 'NETWORK';
    if (code === 'REJECTED') return { kind: 'skipped', reason: 'rejected', detail: error.message };
    throw new ReqError(code, `not fetched, because robots.txt could not be read: ${error.message}`, {
      request,
      cause: error,
    });
  }

  #getUnexpired(origin: string): Entry | undefined {
    const entry = this.#entries.get(origin);
    return entry && entry.expiresAt > this.#dependencies.clock.now() ? entry : undefined;
  }

  async #fetch(page: HttpRequest, session: string | undefined): Promise<Entry> {
    const { clock, userAgent, send } = this.#dependencies;
    const request = deriveRequest(new URL('/robots.txt', page.parsedUrl), page);
    try {
      const response = await downloadRobotsTxt(request, (attempt, options) => send(attempt, session, options));
      if (response && response.status >= 429) {
        const challengeError = createChallengeError(response);
        if (challengeError) throw challengeError;
        response.ensureOk();
      }
      const expiresAt = clock.now() + TTL_MS;
      return response?.ok
        ? { rules: parseRobotsTxt(response.body, userAgent), bytes: response.body.length, expiresAt }
        : { rules: ALLOW_ALL, expiresAt };
    } catch (error) {
      if (error instanceof SpiderError) throw error;
      const { code, response } = error instanceof ReqError ? error : {};
      if (code === 'ABORTED') return { expiresAt: 0 };
      if (code === 'TOO_MANY_REDIRECTS') return { rules: ALLOW_ALL, expiresAt: clock.now() + TTL_MS };
      return this.#handleFailure({
        request,
        response: code === 'BLOCKED' ? undefined : response,
        error: toError(error),
      });
    }
  }

  #handleFailure(attempt: FailedAttempt): Entry {
    const { clock, retryPolicy, limits, backoff } = this.#dependencies;
    const { origin, host } = attempt.request.parsedUrl;
    const now = clock.now();
    const previous = this.#entries.get(origin);
    // Expired rules are better than none.
    if (previous?.rules) return { ...previous, expiresAt: now + ERROR_TTL_MS };
    const policy = getRobotsPolicy(retryPolicy, attempt.response?.status);
    const { history = {}, outage = { startedAt: now, urls: new Set<string>(), hasControl: false } } = previous ?? {};
    const { retry } = decideRetry(attempt, history, policy, now);
    const firstRetry = decideRetry(attempt, {}, policy, now).retry;
    const symptom = classifyFailure(attempt);
    const { hasControl, urls, startedAt } = outage;
    const isOutage = firstRetry && symptom && (hasControl || urls.size >= OUTAGE_URL_COUNT);
    const pauseMs = isOutage ? getOutagePauseMs({ symptom, hasControl }, now - startedAt, limits) : undefined;
    const delayMs = retry?.delayMs ?? (pauseMs && Math.max(pauseMs, firstRetry?.delayMs ?? 0));
    if (delayMs === undefined) return { error: attempt.error, expiresAt: now + ERROR_TTL_MS };
    backoff.pauseHost(host, delayMs, 'robots');
    return { history: retry?.history ?? history, outage, expiresAt: now + delayMs };
  }
}
