/** Returns the set of the whitespace-separated words of `list`. */
export const createWordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const BLOCK_TAGS = createWordSet(`address article aside blockquote body caption center dd details dialog div dl
  dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav noscript ol
  p pre search section summary table tbody td tfoot th thead tr ul`);

export const HEADING_TAGS = createWordSet('h1 h2 h3 h4 h5 h6');
