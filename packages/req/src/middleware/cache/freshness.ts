// The decisions of a private cache by RFC 9111. Ages and lifetimes are in seconds.
import { HeaderMap } from '../../http/headers.js';
import { isSecretName } from '../../http/redaction.js';
import type { Entry } from './entry.js';

const HEURISTIC_STATUSES = new Set([200, 203, 204, 300, 301, 308]);
const DIRECTIVE = /([^\s,="]+)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"?|([^\s,]*)))?/g;
const HTTP_DATE =
  /^(?:\w+, *\d\d?[ -][a-z]{3}[ -]\d{2,4} \d\d:\d\d:\d\d (?:GMT|UTC|[+-]\d{4})|(\w+ \w+ +\d+ [\d:]{8} \d{4}))$/i;

/** Returns the Cache-Control directives by lower-case name. The first of duplicates wins. */
export function parseDirectives(headers: HeaderMap): Map<string, string> {
  const header = headers.get('cache-control') ?? (/no-cache/i.test(headers.get('pragma') ?? '') ? 'no-cache' : '');
  const directives = new Map<string, string>();
  for (const [, name = '', quoted, token] of header.matchAll(DIRECTIVE))
    directives.getOrInsert(name.toLowerCase(), quoted ?? token ?? '');
  return directives;
}

const parseSeconds = (text: string | undefined) => (/^\d+$/.test(text ?? '') ? Number(text) : undefined);

/** Returns the Unix time in the header `name`. `Date.parse` alone would take `3000` or `0` for a year. */
function parseDate(headers: HeaderMap, name: string): number | undefined {
  const [text, withoutZone] = HTTP_DATE.exec(headers.getAll(name)[0]?.trim() ?? '') ?? [];
  const time = Date.parse(withoutZone ? `${text} GMT` : (text ?? ''));
  return Number.isNaN(time) ? undefined : time / 1000;
}

function getLifetime({ status, storedAt }: Entry, headers: HeaderMap, directives: Map<string, string>): number {
  if (directives.has('max-age')) return parseSeconds(directives.get('max-age')) ?? 0;
  const date = parseDate(headers, 'date') ?? storedAt / 1000;
  if (headers.has('expires')) return Math.max(0, (parseDate(headers, 'expires') ?? 0) - date);
  if (!HEURISTIC_STATUSES.has(status) && !directives.has('public')) return 0;
  return Math.max(0, date - (parseDate(headers, 'last-modified') ?? date)) / 10;
}

/** Returns the current age of `entry` (section 4.2.3). */
export function getAge({ headers: fields, storedAt, requestedAt = storedAt }: Entry, now: number): number {
  const headers = HeaderMap.fromRaw(fields);
  // Date has no fractions of a second.
  const apparentAge = Math.floor(storedAt / 1000) - (parseDate(headers, 'date') ?? Infinity);
  const statedAge = parseSeconds(headers.get('age')?.split(',')[0]?.trim()) ?? 0;
  return Math.max(apparentAge, statedAge + (storedAt - requestedAt) / 1000) + Math.max(0, now - storedAt) / 1000;
}

const listVaryNames = (headers: HeaderMap): string[] =>
  headers
    .get('vary')
    ?.toLowerCase()
    .match(/[^\s,]+/g) ?? [];

/** Whether a response with this `status` and these `headers` may be stored (section 3). */
export function isStorable(status: number, headers: HeaderMap): boolean {
  const directives = parseDirectives(headers);
  if (directives.has('no-store') || listVaryNames(headers).includes('*')) return false;
  const isExplicit = directives.has('max-age') || directives.has('public') || headers.has('expires');
  return isExplicit || HEURISTIC_STATUSES.has(status);
}

/** Returns the `requestHeaders` that the response varies on. Credentials are part of the key, and are not stored. */
export function selectVariedHeaders(requestHeaders: HeaderMap, responseHeaders: HeaderMap): Record<string, string> {
  const names = listVaryNames(responseHeaders);
  return Object.fromEntries([...requestHeaders].filter(([name]) => names.includes(name) && !isSecretName(name)));
}

/** Whether `entry` is the variant for a request with `requestHeaders` (section 4.1). */
export function matchesVariant(entry: Entry, requestHeaders: HeaderMap): boolean {
  const stored = new HeaderMap(entry.variedHeaders ?? entry.policy?.reqh ?? {});
  return listVaryNames(HeaderMap.fromRaw(entry.headers)).every(
    (name) => name !== '*' && (isSecretName(name) || stored.get(name) === requestHeaders.get(name)),
  );
}

/** Whether `entry` answers a request with the directives `requested` without revalidation (sections 4.2 and 5.2). */
export function isFresh(entry: Entry, requested: Map<string, string>, now: number): boolean {
  const headers = HeaderMap.fromRaw(entry.headers);
  const directives = parseDirectives(headers);
  if (!isStorable(entry.status, headers) || directives.has('no-cache') || requested.has('no-cache')) return false;
  const age = getAge(entry, now);
  if (age >= (parseSeconds(requested.get('max-age')) ?? Infinity)) return false;
  const remaining = getLifetime(entry, headers, directives) - age - (parseSeconds(requested.get('min-fresh')) ?? 0);
  if (!requested.has('max-stale') || directives.has('must-revalidate')) return remaining > 0;
  return -remaining < (parseSeconds(requested.get('max-stale')) ?? Infinity);
}
