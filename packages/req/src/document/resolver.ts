import { percentEncode } from '../encoding/encoding.js';

// A reference that the URL parser would leave as it is, after a prefix that picks the directory.
const SEGMENT = '[\\w~@-][\\w~@%.,+=-]*';
const PREFIX = /^(?:https?:\/\/[\w.:-]+\/|(?:\.\.?\/){0,20})/;
const PLAIN = new RegExp(
  `(?:^/|${PREFIX.source})(?:${SEGMENT}/){0,50}(?:${SEGMENT})?(?:\\?[\\w~@%.,+=&;:/-]*)?(?:#[\\w~@%.,+=&;:/-]*)?$`,
);

export const isHttp = (url: string): boolean => url.startsWith('http:') || url.startsWith('https:');

/** A browser writes a link's query in the page's encoding, and the rest of it in UTF-8. */
function resolveHref(href: string, base: string, encoding: string): string | undefined {
  const url = (URL.parse(href, base) ?? URL.parse(href))?.href;
  if (!url || encoding === 'utf-8' || !/^(https?|ftp|file):/.test(url)) return url;
  const encoded = href.replace(/^([^?#]*\?)([^#]*)/, (_, path: string, query: string) => {
    return path + query.replace(/\P{ASCII}+/gu, (text) => percentEncode(text, encoding, 'query'));
  });
  return encoded === href ? url : URL.parse(encoded, base)?.href;
}

let lastRootUrl = '';
let lastOrigin = '';

/** Returns `base` without its path. Consecutive pages mostly share it. */
function getOrigin(base: string): string | undefined {
  if (lastRootUrl === '' || !base.startsWith(lastRootUrl)) {
    lastRootUrl = URL.parse('/', base)?.href ?? '';
    lastOrigin = lastRootUrl.slice(0, -1);
  }
  return lastOrigin || undefined;
}

/** Resolves one page's references. */
export class Resolver {
  readonly #base: string;
  readonly #encoding: string;
  readonly #isHttpBase: boolean;
  #origin: string | undefined;
  #prefixes: Map<string, string | undefined> | undefined;

  constructor(url: string, baseHref: string | undefined, encoding: string) {
    const base = baseHref === undefined ? undefined : resolveHref(baseHref, url, encoding);
    this.#base = base && !/^(data|javascript):/.test(base) ? base : url;
    this.#isHttpBase = isHttp(this.#base);
    this.#encoding = encoding;
  }

  /** The absolute URL, or undefined for a malformed one. Most links need no URL parser, which takes 1 µs each. */
  resolve(href: string): string | undefined {
    if (!this.#isHttpBase || href[0] === '?' || !PLAIN.test(href)) return resolveHref(href, this.#base, this.#encoding);
    if (href[0] === '/') {
      this.#origin ??= getOrigin(this.#base);
      return this.#origin && this.#origin + href;
    }
    const prefix = href[0] === '.' || href[0] === 'h' ? (PREFIX.exec(href)?.[0] ?? '') : '';
    const start = this.#resolvePrefix(prefix || (href === '' || href[0] === '#' ? '' : './'));
    return start && start + href.slice(prefix.length);
  }

  #resolvePrefix(prefix: string): string | undefined {
    this.#prefixes ??= new Map();
    let start = this.#prefixes.get(prefix);
    if (start === undefined) {
      start = URL.parse(prefix, this.#base)?.href;
      this.#prefixes.set(prefix, start);
    }
    return start;
  }
}
