import type { FailedAttempt } from '@spinneret/req';

/** What a failure suggests about its host. A `serverError`, such as a 500, is more often the fault of one page. */
export type Symptom = 'unreachable' | 'unavailable' | 'serverError';

/** What is known about a host whose latest requests have all failed. */
export interface OutageEvidence {
  symptom: Symptom;
  /** Failures since the host's last healthy response. */
  failureCount: number;
  /** How many different URLs they were for. */
  urlCount: number;
  /** Whether a page of the host is known to have worked, so that a probe of it can confirm an outage. */
  hasControl: boolean;
}

export interface OutageLimits {
  baseDelayMs: number;
  outageBudgetMs: number;
}

/** This many consecutive failures start a probe. */
const PROBE_FAILURE_COUNT = 8;
/** Without a control page, failures of this many URLs are taken for an outage. */
export const OUTAGE_URL_COUNT = 3;
/** Without a control page, an outage is waited out for this many times `baseDelayMs`. */
const GRACE_FACTORS: Record<Symptom, number> = { unreachable: 24, serverError: 24, unavailable: 60 };
const MAX_PAUSE_MS = 15_000;

/** Returns the symptom of a response's `status`, or undefined if it shows that the host is up. */
export function classifyStatus(status: number): Symptom | undefined {
  if (status < 500 || status === 501) return undefined;
  return (status >= 502 && status <= 504) || (status >= 520 && status <= 530) ? 'unavailable' : 'serverError';
}

/** Returns the symptom of a failure that the retry policy would retry. */
export const classifyFailure = ({ response }: FailedAttempt): Symptom | undefined =>
  response ? classifyStatus(response.status) : 'unreachable';

/**
 * Whether a failure triggers a check for an outage of the whole host.
 * @param isLastAttempt The request has no retry left.
 * @param hasRetryAfter The host has asked for a pause, which a probe should not break until a page is at stake.
 */
export function isOutageSuspected(evidence: OutageEvidence, isLastAttempt: boolean, hasRetryAfter: boolean): boolean {
  if (!evidence.hasControl) return evidence.urlCount >= OUTAGE_URL_COUNT;
  if (isLastAttempt && evidence.symptom !== 'serverError') return true;
  return evidence.failureCount >= PROBE_FAILURE_COUNT && (isLastAttempt || !hasRetryAfter);
}

/** Returns how long to pause a host that has been down for `elapsedMs`, or undefined once its budget is spent. */
export function getOutagePauseMs(
  { hasControl, symptom }: Pick<OutageEvidence, 'hasControl' | 'symptom'>,
  elapsedMs: number,
  { baseDelayMs, outageBudgetMs }: OutageLimits,
): number | undefined {
  const budgetMs = hasControl ? outageBudgetMs : Math.min(outageBudgetMs, GRACE_FACTORS[symptom] * baseDelayMs);
  if (elapsedMs >= budgetMs) return undefined;
  // A quarter of the outage so far, so that waiting prolongs it by at most that.
  return Math.ceil(Math.min(Math.max(baseDelayMs, Math.min(elapsedMs / 4, MAX_PAUSE_MS)), budgetMs - elapsedMs));
}
