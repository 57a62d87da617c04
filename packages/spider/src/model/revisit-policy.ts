/** What a page's hooks produced. */
export interface PageYield {
  url: string;
  /** The URLs of all the tasks that they added, duplicates included. */
  links: readonly string[];
  /** How many of those were not known to have been seen. */
  newTaskCount: number;
  itemCount: number;
}

/** `itemless` is a page with links and no item, which means something only in a crawl that has items. */
export type HubKind = 'list' | 'itemless';

/** Returns the prefix of the URLs below a page: `/news/` for `/news`, `/news/`, `/news.html` and `/news/index.php`. */
function getChildPrefix(url: string): string | undefined {
  if (url.includes('?')) return undefined;
  return `${url.replace(/(?:\/index)?\.\w{2,5}$|\/$/, '')}/`;
}

/** Whether a page is likely to gain links or rows, so that each incremental pass should fetch it again. */
export function classifyHub({ url, links, newTaskCount, itemCount }: PageYield): HubKind | undefined {
  if (newTaskCount > 0 || itemCount > 1) return 'list';
  const prefix = getChildPrefix(url);
  if (prefix && links.some((link) => link.length > prefix.length && link.startsWith(prefix) && link !== url))
    return 'list';
  return links.length > 0 && itemCount === 0 ? 'itemless' : undefined;
}

/** Whether `status` says that a page has been removed. */
export const isGoneStatus = (status: number | undefined): boolean => status === 404 || status === 410;
