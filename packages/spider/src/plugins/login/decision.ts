/** What is known when a page looks logged out. The counts are this worker's. */
export interface LogoutEvidence {
  /** The request lacked a cookie of the latest login. */
  isMissingCookies: boolean;
  /** How often this page has been repeated after its cookies were restored. */
  restoreCount: number;
  /** How often it has been repeated after a login. */
  loginCount: number;
  /** Whether any page has been logged in since the latest login. */
  hasSuccessSinceLogin: boolean;
  /** How often pages have been postponed since then, to see whether others succeed. */
  postponeCount: number;
  /** Logins since a page that had been logged out last recovered. */
  futileLoginCount: number;
}

export type Recovery = 'restoreCookies' | 'logIn' | 'postponePage' | 'failPage' | 'stopCrawl';

const MAX_RESTORES = 3;
const MAX_POSTPONEMENTS = 3;
/** A short session can expire again before a page is repeated, so a page gets a second login. */
const MAX_LOGINS_PER_PAGE = 2;
/** Bounds the attempts with a wrong password on a site where public pages keep succeeding. */
const MAX_FUTILE_LOGINS = 5;

/** Decides what to do about a page that looks logged out. */
export function decideRecovery(evidence: LogoutEvidence): Recovery {
  const { isMissingCookies, restoreCount, loginCount, hasSuccessSinceLogin, postponeCount, futileLoginCount } =
    evidence;
  if (isMissingCookies && restoreCount < MAX_RESTORES) return 'restoreCookies';
  if (loginCount >= MAX_LOGINS_PER_PAGE) return 'failPage';
  if (!hasSuccessSinceLogin && (loginCount > 0 || postponeCount > 0))
    return postponeCount < MAX_POSTPONEMENTS ? 'postponePage' : 'stopCrawl';
  return futileLoginCount >= MAX_FUTILE_LOGINS ? 'stopCrawl' : 'logIn';
}
