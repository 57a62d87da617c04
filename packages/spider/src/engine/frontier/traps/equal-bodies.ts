import { crc32 } from 'node:zlib';
import type { HttpResponse } from '@spinneret/req';
import { countSlashes, hasRepeatedDirectory, listDirectories } from './loops.js';

const GENERATION_SIZE = 20_000;
const MAX_URLS_PER_BODY = 8;
const INDEX_FILE = /(?<=\/)(?:index|default)\.(?:s?html?|php|aspx?|jsp|cfm|cgi)$/i;

export interface BodyEntry {
  url: string;
  taskId: number;
  session: string | undefined;
  length: number;
  /** An earlier entry with the same checksum. */
  next: BodyEntry | undefined;
}

const getSite = ({ host }: URL) => host.replace(/^www\./, '');
const getAliasPath = ({ pathname }: URL) =>
  pathname
    .replace(INDEX_FILE, '')
    .replace(/\/$|\.html?$/, '')
    .toLowerCase();

function isQuerySubset(smaller: URL, larger: URL): boolean {
  return smaller.searchParams.entries().every(([name, value]) => larger.searchParams.has(name, value));
}

/**
 * Whether two URLs are usual spellings of one address. They may differ in scheme, `www.`, case, a trailing slash,
 * `.html` or an index file; with `allowsExtraParameters`, also in parameters that only one of them has.
 */
export function areAliases(first: URL, second: URL, allowsExtraParameters: boolean): boolean {
  if (getSite(first) !== getSite(second) || getAliasPath(first) !== getAliasPath(second)) return false;
  if (first.search === second.search) return true;
  return allowsExtraParameters && (isQuerySubset(first, second) || isQuerySubset(second, first));
}

/** The address of a directory's index page however it is spelled, or undefined for any other page. */
export function getIndexAddress(url: URL): string | undefined {
  const directory = url.pathname.replace(INDEX_FILE, '');
  return directory.endsWith('/') ? getSite(url) + directory + url.search : undefined;
}

/** Whether the relative links of `resp` would lead to the same paths from `otherUrl`. */
export function hasSameLinks(resp: HttpResponse, otherUrl: URL): boolean {
  const url = new URL(resp.url);
  if (listDirectories(url).join('/') === listDirectories(otherUrl).join('/')) return true;
  const listPaths = (page: HttpResponse) =>
    page
      .links()
      .flatMap((link) => URL.parse(link)?.pathname ?? [])
      .filter((path) => path !== url.pathname && path !== otherUrl.pathname);
  return listPaths(resp).join(' ') === listPaths(resp.with({ url: otherUrl.href })).join(' ');
}

/** Whether `resp` is the page at `earlierUrl` with directories inserted, and its links would insert them again. */
export function isNestedCopy(resp: HttpResponse, earlierUrl: URL): boolean {
  const url = new URL(resp.url);
  const slashCount = countSlashes(url.pathname);
  if (url.host !== earlierUrl.host || slashCount <= countSlashes(earlierUrl.pathname)) return false;
  const remaining = listDirectories(url).values();
  if (!listDirectories(earlierUrl).every((directory) => remaining.some((other) => other === directory))) return false;
  const earlierLinks = new Set(resp.with({ url: earlierUrl.href }).links());
  return resp.links().some((link) => {
    const linkUrl = new URL(link);
    return !earlierLinks.has(link) && countSlashes(linkUrl.pathname) > slashCount && hasRepeatedDirectory(linkUrl);
  });
}

/** The most recent pages by the checksum of their body. Two generations bound its memory. */
export class BodyIndex {
  #current = new Map<number, BodyEntry>();
  #previous: Map<number, BodyEntry> | undefined;

  /** Adds `entry` in front of the earlier entries with the same checksum. Returns the checksum. */
  addEntry(body: Buffer, entry: BodyEntry): number {
    const checksum = crc32(body) | 0;
    entry.next = this.#current.get(checksum) ?? this.#previous?.get(checksum);
    // The oldest entry is kept, because it is the original of any nested copies.
    let last = entry;
    for (let count = 2; last.next?.next && count < MAX_URLS_PER_BODY; count++) last = last.next;
    if (last.next?.next) last.next = last.next.next;
    this.#current.set(checksum, entry);
    if (this.#current.size >= GENERATION_SIZE) {
      this.#previous = this.#current;
      this.#current = new Map();
    }
    return checksum;
  }
}
