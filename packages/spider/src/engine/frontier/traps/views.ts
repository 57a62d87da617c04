import { crc32 } from 'node:zlib';
import { createLruCache } from '@spinneret/req';
import { type PageContent, removeEcho, removeVolatileText } from './page-content.js';
import { isSequenceStep } from './sequence-steps.js';

const MAX_ENTRIES = 100_000;
/** How many views of one path must bring nothing new before further combinations are skipped. */
const MIN_STALE_VIEWS = 10;
/** A pager with at most this many terms is always followed to its end. */
const MAX_PAGER_TERMS = 3;

/** The filters and sort keys of a query: each `name=value`, with a list of values split into one term each. */
function listTerms({ searchParams }: URL): string[] {
  return [...searchParams].flatMap(([name, value]) => value.split(/[.,|]/).map((part) => `${name}=${part}`));
}

/** Whether a parameter of `link` holds the query of `page`, as an address to return to. */
function hasReturnAddress(page: URL, link: URL): boolean {
  const query = page.search.slice(1);
  return query !== '' && link.searchParams.values().some((value) => value === query || value.endsWith(`?${query}`));
}

/** What the sorted and filtered views of each path have shown, to tell when their combinations add nothing. */
export class ViewHistory {
  readonly #entries = createLruCache<number>(MAX_ENTRIES);

  /** Whether `link` only combines terms that other links had, or is a known path with `page` as its return address. */
  isRecombination(page: URL, link: URL): boolean {
    const path = link.host + link.pathname;
    if (hasReturnAddress(page, link)) return !this.#addEntry(`return ${path} ${this.#removeReturnAddress(page, link)}`);
    if (link.pathname !== page.pathname) return false;
    const terms = listTerms(link);
    const newTerms = terms.filter((term) => this.#addEntry(`term ${path} ${term}`));
    if (terms.length < 2 || newTerms.length > 0) return false;
    return terms.length > MAX_PAGER_TERMS || !isSequenceStep(page.href, link.href);
  }

  /** Records a view. Returns whether it shows nothing new, and enough other views of its path did not either. */
  addView(page: URL, { text, sources }: PageContent, links: readonly URL[]): boolean {
    const path = page.host + page.pathname;
    const targets = links.flatMap((link) => {
      if (link.pathname === page.pathname) return listTerms(link);
      return link.pathname + this.#removeReturnAddress(page, link);
    });
    const parts = new Set([...removeVolatileText(removeEcho(text, page.search)).split('|'), ...sources, ...targets]);
    const pathChecksum = crc32(path);
    const newParts = [...parts].filter((part) =>
      this.#addEntry(`${crc32(part.trim(), pathChecksum)} ${part.trim().length}`),
    );
    if (newParts.length > 0) return false;
    const staleCount = (this.#entries.get(`stale ${path}`) ?? 0) + 1;
    this.#entries.set(`stale ${path}`, staleCount);
    return staleCount >= MIN_STALE_VIEWS;
  }

  #removeReturnAddress(page: URL, link: URL): string {
    const query = page.search.slice(1);
    return [...link.searchParams].filter(([, value]) => query === '' || !value.endsWith(query)).join('&');
  }

  /** Returns whether `key` is new. */
  #addEntry(key: string): boolean {
    if (this.#entries.get(key) !== undefined) return false;
    this.#entries.set(key, 1);
    return true;
  }
}
