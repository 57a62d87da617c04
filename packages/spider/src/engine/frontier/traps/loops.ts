import type { LoopTrail } from '../../../model/trail.js';
import { createDigest } from '../../../platform/digest.js';
import { type PageContent, removeEcho, removeVolatileText, splitWords } from './page-content.js';

/** A loop ends after this many consecutive repeats, or earlier once they have fanned out to this many URLs. */
const MAX_REPEAT_COUNT = 16;
const MAX_FAN_OUT = 64;

const SESSION_NAME = /sess|^sid$|_sid$|token|nonce|^(?:_|rand|rnd|random|nocache|cachebuster)$/i;
/** A value of `Math.random()` or `Date.now()`. */
const CACHE_BUSTER = /^(?:0\.\d{10,}|1\d{12})$/;
const TOKEN_VALUE = /(?=[a-z]{0,40}\d)[a-z\d]{10}/i;
/** A word that alternates between letters and digits, as a request id does. */
const RANDOM_WORD = /\b(?=[a-z\d]{6,64}\b)[a-z\d]*?(?:\d[a-z]+\d|[a-z]\d+[a-z])[a-z\d]*/gi;
const RELATIVE_DIRECTORY_LINK = /<a\s[^<>]{0,300}?href\s?=\s?["']?[^\s"'<>/?#:][^\s"'<>/?#:]{0,200}\//i;

export const listDirectories = ({ pathname }: Pick<URL, 'pathname'>): string[] => pathname.split('/').slice(1, -1);

export function countSlashes(pathname: string): number {
  let count = 0;
  for (let index = pathname.indexOf('/'); index !== -1; index = pathname.indexOf('/', index + 1)) count++;
  return count;
}

export function hasRepeatedDirectory(url: Pick<URL, 'pathname'>): boolean {
  const directories = listDirectories(url);
  return new Set(directories).size < directories.length;
}

export const hasRelativeDirectoryLink = (html: string): boolean => RELATIVE_DIRECTORY_LINK.test(html);

/** Equal for one page served under different paths, even if it displays its path or, with a `fanOut` over 1, a counter or an id. */
export function createPathSignature(url: URL, { text, hrefs, sources }: PageContent, fanOut: number): string {
  const targets = [...hrefs, ...sources].map((href) => removeEcho(href, url.pathname)).join(' ');
  const stableText = fanOut > 1 ? text.replace(RANDOM_WORD, '').replace(/\d+/g, '') : removeVolatileText(text);
  const words = new Set(splitWords(`${stableText} ${targets}`));
  return createDigest(`${url.host} ${[...words].sort().join(' ')} ${targets}`);
}

/** Whether the query of `url` repeats a parameter, or has one that may differ on every visit. */
export function hasSuspectQuery({ search }: URL): boolean {
  if (search === '') return false;
  const names = new Set<string>();
  for (const parameter of search.slice(1).split(/[&?]/)) {
    const [name = '', value = ''] = parameter.split('=', 2);
    if (names.has(name) || SESSION_NAME.test(name) || TOKEN_VALUE.test(value)) return true;
    names.add(name);
  }
  return false;
}

/** The last value of each parameter. A second `?` separates parameters too. */
const parseQuery = ({ search }: URL) => new Map(new URLSearchParams(search.slice(1).replaceAll('?', '&')));

/** The names of the parameters in which the page at `url` puts one new token on several of its links. */
function findReissuedNames(url: URL, links: readonly URL[]): Set<string> {
  const ownValues = parseQuery(url);
  const pairs = new Set<string>();
  const names = new Set<string>();
  for (const [name, value] of links.flatMap((link) => [...parseQuery(link)])) {
    if (!TOKEN_VALUE.test(value) || value === ownValues.get(name)) continue;
    if (pairs.has(`${name}=${value}`)) names.add(name);
    pairs.add(`${name}=${value}`);
  }
  return names;
}

/**
 * Signatures that are equal for one page served under queries that differ in tokens and repeats. `loose` also
 * ignores a displayed clock time or query.
 */
export function createQuerySignatures(
  url: URL,
  { text, sources }: PageContent,
  links: readonly URL[],
): { strict: string; loose: string } {
  const reissuedNames = findReissuedNames(url, links);
  const isSignificant = ([name, value]: [string, string]) =>
    !CACHE_BUSTER.test(value) && !reissuedNames.has(name) && !SESSION_NAME.test(name);
  const collapseUrl = (link: URL) =>
    `${link.host}${link.pathname}?${[...parseQuery(link)].filter(isSignificant).sort().join('&')}${link.hash}`;
  const images = sources.flatMap((source) => URL.parse(source, url.href) ?? []);
  const urls = [...new Set([url, ...links, ...images].map(collapseUrl))].join(' ');
  const looseText = removeVolatileText(removeEcho(text, url.search).replace(/ ?\|/g, '|'));
  return { strict: createDigest(`strict ${urls} ${text}`), loose: createDigest(`loose ${urls} ${looseText}`) };
}

/** Extends `trail` by a page that repeats an earlier one and has `linkCount` links further into the loop. */
export const advanceLoop = (trail: LoopTrail | undefined, linkCount: number): LoopTrail => ({
  repeatCount: (trail?.repeatCount ?? 0) + 1,
  fanOut: (trail?.fanOut ?? 1) * Math.max(1, linkCount),
});

export const isLoopProven = ({ repeatCount, fanOut }: LoopTrail): boolean =>
  repeatCount >= MAX_REPEAT_COUNT || (repeatCount >= 2 && fanOut > MAX_FAN_OUT);
