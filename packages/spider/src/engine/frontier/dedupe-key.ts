import type { HttpRequest } from '@spinneret/req';
import { stripFragment } from '@spinneret/req';
import { createDigest } from '../../platform/digest.js';
import type { ParameterFilter } from './ignored-parameters.js';

/** Longer keys are hashed, so that every store can index them. */
const MAX_KEY_LENGTH = 200;

const limitLength = (key: string) => (key.length > MAX_KEY_LENGTH ? createDigest(key) : key);

function normalizeEscape(encoded: string): string {
  const character = String.fromCharCode(Number.parseInt(encoded.slice(1), 16));
  return /[\w~-]/.test(character) ? character : encoded.toUpperCase();
}

const getParameterName = (parameter: string) => parameter.split('=', 1)[0] ?? '';

function compareByName(a: string, b: string): number {
  const [first, second] = [getParameterName(a), getParameterName(b)];
  return first === second ? 0 : first < second ? -1 : 1;
}

/**
 * Normalizes a serialized URL: no fragment, no empty query, one case for escapes, and parameters in order of
 * name. Values of one name keep their order, and no escape that could change the meaning is decoded.
 */
export function normalizeUrl(url: string, filterParameters?: ParameterFilter): string {
  if (!/[#%?;(]/.test(url)) return url;
  // A stray percent sign could join a decoded character to make a new escape.
  const bare = stripFragment(url);
  const unescaped = /%(?![0-9a-f]{2})/i.test(bare)
    ? bare
    : bare.replace(/%[0-9a-f]{2}/gi, normalizeEscape).replace(/%2E/g, '.');
  const plain = filterParameters ? filterParameters(unescaped) : unescaped;
  const queryStart = plain.indexOf('?');
  if (queryStart === -1) return plain;
  const query = plain.slice(queryStart + 1);
  if (query === '') return plain.slice(0, queryStart);
  return query.includes('&')
    ? `${plain.slice(0, queryStart)}?${query.split('&').sort(compareByName).join('&')}`
    : plain;
}

/** Covers method, URL, body and session. For a plain GET it is the URL itself, which costs no hashing. */
export function createDedupeKey(
  target: HttpRequest | string,
  session?: string,
  filterParameters?: ParameterFilter,
  hashRoute = '',
): string {
  const plain = typeof target === 'string';
  const url = normalizeUrl(plain ? target : target.url, filterParameters) + hashRoute;
  const method = plain ? 'GET' : target.method;
  const body = plain ? '' : target.bodyKey();
  if (method === 'GET' && body === '' && session === undefined) return limitLength(url);
  return createDigest(JSON.stringify([method, url, body, session]));
}

/** The key for `dedupe: 'name'`. */
export const createNamedKey = (name: string): string => createDigest(`key ${name}`);

/** Returns a function that creates the keys for `dedupe: false`, which repeat only when `parentId` is replayed. */
export function createOccurrenceKeys(parentId: string | number): (key: string) => string {
  let counts: Map<string, number> | undefined;
  return (key) => {
    counts ??= new Map();
    const occurrence = counts.get(key) ?? 0;
    counts.set(key, occurrence + 1);
    return createDigest(`${parentId} ${occurrence} ${key}`);
  };
}
