import { createLruCache, type Pattern } from '@spinneret/req';
import type { LinkOptions } from './context.js';

/** The `allow` and `deny` patterns of `followLinks`, which also apply to the task's redirects. */
export interface LinkScope {
  allow?: readonly Pattern[];
  deny?: readonly Pattern[];
  /** Whether a response that is not a page is handled too. */
  binaries?: true;
}

// Equal scopes are interned, so that their patterns are compiled once and their JSON is held once.
const jsonByScope = new WeakMap<LinkScope, string>();
const scopesByJson = createLruCache<LinkScope>(1000);

const replaceRegExp = (_key: string, value: unknown) =>
  value instanceof RegExp ? { source: value.source, flags: value.flags } : value;
const reviveRegExp = (_key: string, value: Pattern | { source?: string; flags?: string }) =>
  typeof value === 'object' && value.source !== undefined ? new RegExp(value.source, value.flags) : value;

export const serializeLinkScope = (scope: LinkScope): string =>
  jsonByScope.get(scope) ?? JSON.stringify(scope, replaceRegExp);

export function parseLinkScope(json: string): LinkScope {
  let scope = scopesByJson.get(json);
  if (!scope) {
    scope = JSON.parse(json, reviveRegExp) as LinkScope;
    scopesByJson.set(json, scope);
    jsonByScope.set(scope, json);
  }
  return scope;
}

export function createLinkScope(allow: LinkOptions['allow'], deny: LinkOptions['deny'], binaries = false): LinkScope {
  const toList = (patterns: LinkOptions['allow']) => (patterns == null ? undefined : [patterns].flat());
  if (!allow && !deny && !binaries) return parseLinkScope('{}');
  return parseLinkScope(
    serializeLinkScope({ allow: toList(allow), deny: toList(deny), binaries: binaries || undefined }),
  );
}
