import {
  createLruCache,
  type FailedAttempt,
  HttpRequest,
  type HttpResponse,
  isTransient,
  ReqError,
} from '@spinneret/req';
import type { Clock } from '../../platform/clock.js';
import type { Logger } from '../../platform/logger.js';
import { formatDuration } from '../../platform/text.js';
import type { HostBackoff } from './host-backoff.js';
import {
  classifyStatus,
  getOutagePauseMs,
  isOutageSuspected,
  OUTAGE_URL_COUNT,
  type OutageLimits,
  type Symptom,
} from './outage-policy.js';

const MAX_HOSTS = 10_000;

/** A page that has worked. If it fails too, the fault is the host's. */
interface Control {
  request: HttpRequest;
  session: string | undefined;
}

/** The failures since a host's last healthy response. */
interface FailureStreak {
  count: number;
  /** At most `OUTAGE_URL_COUNT`. */
  urls: Set<string>;
  outageStartedAt?: number;
  pausedUntil: number;
  /** The budget is spent, so failures use their retries again. */
  isExpired?: boolean;
  probe?: Promise<boolean>;
}

interface HostState {
  control?: Control;
  healthyAt: number;
  /** When a probe last succeeded. */
  probedAt?: number;
  streak?: FailureStreak;
}

/** A failed attempt that its retry policy covers. */
export interface HostFailure extends FailedAttempt {
  symptom: Symptom;
  session: string | undefined;
  /** The page that linked to the request. On the same origin it is the control, until this worker has its own. */
  referrer: string | undefined;
  isLastAttempt: boolean;
  retryAfterMs: number | undefined;
}

interface Dependencies {
  clock: Clock;
  log: Logger;
  limits: OutageLimits;
  backoff: HostBackoff;
  sendProbe(request: HttpRequest, session: string | undefined): Promise<HttpResponse>;
}

/** Returns the request that failed: the task's own, or a hop of its redirect. */
export const getFailedRequest = ({ request, response, error }: FailedAttempt): HttpRequest =>
  response?.request ?? (error instanceof ReqError ? error.request : undefined) ?? request;

/** Tells a host's outage from the failure of some of its pages, and pauses the host for as long as it is down. */
export class HostHealth {
  readonly #dependencies: Dependencies;
  readonly #hosts = createLruCache<HostState>(MAX_HOSTS);

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Records that `host` sent `response` for `request`, which is the first hop of its call. */
  recordResponse(host: string, request: HttpRequest, response: HttpResponse, session: string | undefined): void {
    const isCacheHit = response.fromCache && response.timings.totalMs === 0;
    if (isCacheHit || classifyStatus(response.status)) return;
    const state = this.#getState(host);
    this.#markHealthy(host, state);
    // The first page is kept rather than the latest: it is usually a seed, and outlives single-use links.
    if (state.control || !response.ok || response.request.method !== 'GET') return;
    const isDirect = response.redirects.length === 0;
    state.control = { request: isDirect ? request.clone() : deriveRequest(response.url, request), session };
  }

  /** Whether `host` has sent a healthy response within the last `durationMs`. */
  wasHealthyWithin(host: string, durationMs: number): boolean {
    return this.#dependencies.clock.now() - (this.#hosts.get(host)?.healthyAt ?? -Infinity) < durationMs;
  }

  /** If the host is down, pauses it and resolves with the delay of a retry that is free. Otherwise with undefined. */
  async assessFailure(failure: HostFailure): Promise<number | undefined> {
    const { clock, limits } = this.#dependencies;
    const failedRequest = getFailedRequest(failure);
    const { host, href, origin } = failedRequest.parsedUrl;
    const state = this.#getState(host);
    state.streak ??= { count: 0, urls: new Set(), pausedUntil: 0 };
    const { streak } = state;
    streak.count++;
    if (streak.urls.size < OUTAGE_URL_COUNT) streak.urls.add(href);
    if (streak.isExpired) return undefined;
    if (clock.now() < streak.pausedUntil) return streak.pausedUntil - clock.now() + limits.baseDelayMs;

    const { symptom, referrer, session, isLastAttempt, retryAfterMs } = failure;
    const control =
      state.control ??
      (referrer?.startsWith(`${origin}/`) ? { request: deriveRequest(referrer, failure.request), session } : undefined);
    const evidence = { symptom, failureCount: streak.count, urlCount: streak.urls.size, hasControl: !!control };
    const wasDown = streak.outageStartedAt !== undefined;
    if (!wasDown && !isOutageSuspected(evidence, isLastAttempt, retryAfterMs !== undefined)) return undefined;
    // A run of broken pages costs at most one probe per `baseDelayMs`, and a lone one among healthy pages costs none.
    const confirmedAt = streak.count === 1 ? state.healthyAt : (state.probedAt ?? -Infinity);
    if (!wasDown && clock.now() - confirmedAt < limits.baseDelayMs) return undefined;
    if (control) {
      streak.probe ??= this.#probe(control).finally(() => {
        streak.probe = undefined;
      });
      if (await streak.probe) {
        this.#markHealthy(host, state);
        state.probedAt = state.healthyAt;
      }
    }
    if (state.streak !== streak) return wasDown ? limits.baseDelayMs : undefined;
    return this.#pauseHost(host, streak, failure, !!control);
  }

  #pauseHost(host: string, streak: FailureStreak, failure: HostFailure, hasControl: boolean): number | undefined {
    const { clock, log, limits, backoff } = this.#dependencies;
    const { symptom, response, error, retryAfterMs = 0 } = failure;
    const now = clock.now();
    if (streak.isExpired) return undefined;
    if (now >= streak.pausedUntil) {
      const cause = response
        ? `HTTP status ${response.status}`
        : error instanceof ReqError
          ? error.reason
          : 'no answer';
      const elapsedMs = now - (streak.outageStartedAt ?? now);
      const pauseMs = getOutagePauseMs({ symptom, hasControl }, elapsedMs, limits);
      if (pauseMs === undefined) {
        streak.isExpired = true;
        // Without a control, 500s may come from a run of broken pages, so each of the others still gets its attempts.
        if (elapsedMs > 0 && (hasControl || symptom !== 'serverError')) {
          const reason = `the host has been down for ${formatDuration(elapsedMs)}: ${cause}`;
          backoff.suspendHost(host, error instanceof ReqError ? error.code : 'HTTP_STATUS', reason);
        }
        return undefined;
      }
      if (streak.outageStartedAt === undefined) log.warn(`${host} seems to be down (${cause}); pausing its tasks`);
      streak.outageStartedAt ??= now;
      streak.pausedUntil = now + Math.max(pauseMs, retryAfterMs);
      backoff.pauseHost(host, streak.pausedUntil - now, 'outage');
    }
    // The retry comes after the pause has ended, so that tasks that have not failed yet try the host first.
    return streak.pausedUntil - now + limits.baseDelayMs;
  }

  /** Resolves with whether the control page still works. */
  async #probe({ request, session }: Control): Promise<boolean> {
    // HEAD spares the body, but a server may handle it apart from GET, so only its success is conclusive.
    for (const method of ['HEAD', 'GET']) {
      try {
        const probe = Object.assign(request.clone().noCache().disableRedirect(), { method });
        const { status } = await this.#dependencies.sendProbe(probe, session);
        if (method === 'HEAD' ? status < 400 : !classifyStatus(status)) return true;
      } catch (error) {
        if (method === 'GET' && !isTransient(error)) return true;
      }
    }
    return false;
  }

  #markHealthy(host: string, state: HostState): void {
    const { clock, log } = this.#dependencies;
    const outageStartedAt = state.streak?.outageStartedAt;
    state.healthyAt = clock.now();
    state.streak = undefined;
    if (outageStartedAt !== undefined)
      log.info(`${host} is up again after ${formatDuration(state.healthyAt - outageStartedAt)}`);
  }

  #getState(host: string): HostState {
    const state = this.#hosts.get(host) ?? { healthyAt: -Infinity };
    if (state.healthyAt === -Infinity) this.#hosts.set(host, state);
    return state;
  }
}

/** Returns a GET for `url` through the proxy of `source`. */
export function deriveRequest(url: URL | string, { settings }: HttpRequest): HttpRequest {
  const request = new HttpRequest('GET', url);
  return settings.proxy === undefined ? request : request.setProxy(settings.proxy);
}
