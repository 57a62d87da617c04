// What a crawler reads from every page: its title, base URL, robots directives and links.
import { stripFragment } from '../http/url.js';
import type { IndexedDocument } from './indexed-document.js';
import { Kind } from './node-arrays.js';
import { Tag } from './parser/tags.js';
import { isHttp, type Resolver } from './resolver.js';

/** Returns the first HTML element named `tag` outside template content that passes `test`, or -1. */
function findActiveElement(document: IndexedDocument, tag: number, test?: (node: number) => boolean): number {
  const { nameIds, kinds } = document;
  for (let node = 1; node < nameIds.length; node++) {
    const nameId = nameIds[node];
    if ((nameId !== tag && nameId !== Tag.template) || kinds[node] !== Kind.htmlElement) continue;
    if (nameId === Tag.template) node = document.getEnd(node) - 1;
    else if (!test || test(node)) return node;
  }
  return -1;
}

export function readTitle(document: IndexedDocument): string {
  const title = findActiveElement(document, Tag.title);
  return title < 0 ? '' : document.getText(title);
}

export function readBaseHref(document: IndexedDocument): string | undefined {
  const base = findActiveElement(document, Tag.base, (node) => document.getSourceAttribute(node, 'href') !== undefined);
  return base < 0 ? undefined : document.getSourceAttribute(base, 'href');
}

/** Whether robots directives forbid following links. Those after a crawler's name, `bot: …`, are its alone. */
function forbidsFollowing(directives: string): boolean {
  for (const directive of directives.toLowerCase().split(/[,;]/)) {
    if (/^\s*(?!max-|unavailable_after)[\w-]+\s*:/.test(directive)) return false;
    if (!directive.includes(':') && /\b(nofollow|none)\b/.test(directive)) return true;
  }
  return false;
}

/** Whether a robots meta tag or the X-Robots-Tag header says not to follow the page's links. */
export function isNofollowPage(document: IndexedDocument, robotsHeader: string | null): boolean {
  const forbids = (meta: number): boolean =>
    document.getSourceAttribute(meta, 'name')?.trim().toLowerCase() === 'robots' &&
    forbidsFollowing(document.getSourceAttribute(meta, 'content') ?? '');
  return (
    (robotsHeader !== null && forbidsFollowing(robotsHeader)) || findActiveElement(document, Tag.meta, forbids) >= 0
  );
}

const NOFOLLOW = /(^|[\s,])nofollow($|[\s,])/i;

/**
 * Returns the http(s) URLs of the links at or inside `roots`, without fragments, each with whether a link to it may be
 * followed. Without `roots` it reads the whole page as it was served.
 */
export function collectLinks(
  document: IndexedDocument,
  resolver: Resolver,
  roots?: number[],
  hashRoutes = false,
): Map<string, boolean> {
  const { nameIds } = document;
  const getAttribute = (node: number, name: string): string | undefined =>
    roots ? document.getAttribute(node, name) : document.getSourceAttribute(node, name);
  const urls = new Map<string, boolean>();
  // Most of a long page's links repeat a few targets, with other fragments.
  const followedTargets = new Set<string>();
  let node = 0;
  for (const root of roots?.toSorted((a, b) => a - b) ?? [0]) {
    const end = document.getEnd(root);
    for (node = Math.max(node, root); node < end; node++) {
      const nameId = nameIds[node];
      const isAnchor = nameId === Tag.a || nameId === Tag.area;
      if (!isAnchor && nameId !== Tag.iframe && nameId !== Tag.frame) continue;
      const href = getAttribute(node, isAnchor ? 'href' : 'src');
      if (href === undefined) continue;
      const isHashRoute = hashRoutes && /^[^#]*#[/!]/.test(href);
      // The `#` stays, so that a space before it is not trimmed.
      const target = isHashRoute ? href : href.slice(0, href.indexOf('#') + 1 || undefined);
      if (followedTargets.has(target)) continue;
      const rel = getAttribute(node, 'rel');
      const isFollowed = rel === undefined || !NOFOLLOW.test(rel);
      if (isFollowed) followedTargets.add(target);
      const resolved = resolver.resolve(target);
      if (!resolved || !isHttp(resolved)) continue;
      const url = isHashRoute ? resolved : stripFragment(resolved);
      urls.set(url, isFollowed || urls.get(url) === true);
    }
  }
  return urls;
}
