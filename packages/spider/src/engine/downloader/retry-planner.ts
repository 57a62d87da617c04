import { decideRetry, type FailedAttempt, type RetryPolicy, retryAfterMs } from '@spinneret/req';
import type { Clock } from '../../platform/clock.js';
import type { TaskHistory } from '../../store/formats/stored-task.js';
import type { HostBackoff } from './host-backoff.js';
import { getFailedRequest, type HostHealth } from './host-health.js';
import { classifyFailure } from './outage-policy.js';

export interface PlannedRetry {
  delayMs: number;
  history: TaskHistory;
}

interface Dependencies {
  clock: Clock;
  backoff: HostBackoff;
  health: HostHealth;
}

/** Combines a request's retry policy with the state of its host. */
export class RetryPlanner {
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Pauses the host if it is down or requests a delay. Resolves with the retry, if there is to be one. */
  async planRetry(
    attempt: FailedAttempt,
    history: TaskHistory,
    policy: RetryPolicy,
    { session, referrer }: { session?: string; referrer?: string },
  ): Promise<PlannedRetry | undefined> {
    const { clock, backoff, health } = this.#dependencies;
    const { response } = attempt;
    const { host } = getFailedRequest(attempt).parsedUrl;
    const { retry, hostPauseMs } = decideRetry(attempt, history, policy, clock.now());
    const headerMs = response && retryAfterMs(response.headers.get('retry-after'), clock.now());
    const requestedMs = headerMs === undefined ? undefined : Math.min(headerMs, policy.maxDelayMs ?? Infinity);
    const symptom = classifyFailure(attempt);
    if (symptom && (retry ?? decideRetry(attempt, {}, policy, clock.now()).retry)) {
      const failure = { ...attempt, symptom, session, referrer, isLastAttempt: !retry, retryAfterMs: requestedMs };
      const delayMs = await health.assessFailure(failure);
      if (delayMs !== undefined)
        return { delayMs, history: { ...history, outageRetries: (history.outageRetries ?? 0) + 1 } };
    }
    // A 503 speaks for the whole host only through Retry-After, and not if the host has served others since the last.
    const isPageFault =
      response?.status === 503 && (!requestedMs || (!!history.retries && health.wasHealthyWithin(host, requestedMs)));
    if (hostPauseMs > 0 && !isPageFault) backoff.pauseHost(host, hostPauseMs, 'throttled');
    else if (retry && requestedMs) backoff.reportWait(host, retry.delayMs, 'task');
    return retry;
  }
}
