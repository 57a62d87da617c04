export const FORMAT_NAME = 'spinneret-store';
export const FORMAT_VERSION = 2;

/** The JSON keys of format 1 that format 2 renames. User data is stored inside JSON strings, so none can match. */
export const RENAMED_KEYS: Record<string, string> = {
  at: 'time',
  free: 'isUncounted',
  handled: 'hasHandler',
  lane: 'queue',
  lead: 'prefix',
  lost: 'lostLeaseCount',
  named: 'headerColumnCount',
  permit: 'hasPermit',
  rescues: 'errorHookRetries',
  sealed: 'isClean',
  silentAt: 'expiresAt',
  stamp: 'startTime',
  supersedes: 'expiredToken',
  throttles: 'throttledRetries',
  turn: 'sequence',
};

/** The tables, queues and record namespaces that format 2 renames. */
export const RENAMED_STRUCTURES: Record<string, string> = {
  lanes: 'queues',
  gates: 'limiters',
  grants: 'leases',
  suspects: 'isolated',
  strikes: 'crashes',
};

/** The record namespaces whose values have `RENAMED_KEYS`. */
export const UPGRADED_NAMESPACES = ['workers', 'outputs', 'revisits'];

/** Renames the format 1 keys in `json`. Text in format 2 is returned unchanged. */
export const upgradeJson = (json: string): string =>
  json.replace(/(?<=[{,]")\w+(?=":)/g, (key) => (Object.hasOwn(RENAMED_KEYS, key) && RENAMED_KEYS[key]) || key);
