/**
 * How a link's URL relates to the current page's: it has the next page number, a greater offset or page number, or a
 * lesser one.
 */
export type UrlStep = 'next' | 'later' | 'earlier' | undefined;

const PAGE_PARAMETER =
  /^(?:.*page[d_-]?(?:n(?:um(?:ber)?|o|r)|index|id)?|p|pg|pn|pag|pagina|seite|strona|sayfa|pagen_\d+)\]?$/i;
const OFFSET_PARAMETER = /^(?:.*(?:offset|start)(?:index)?|from|skip|first|st|s|o|after)\]?$/i;
const SIZE_PARAMETER = /per_?-?page|size|limit|^page_id$/i;
const PAGE_SEGMENT = /(?:^|[/_.,-])(?:page|pagina|seite|strona|p|pg|index|list)[/_-]?(\d{1,6})(?=\/?$|\.\w+$|\/)/i;

/** Returns the page number or offset that `url` has under a conventional name. */
function readPosition(url: URL): { isOffset: boolean; value: number } | undefined {
  const parameters = [...url.searchParams].filter(
    ([name, value]) => /^\d{1,9}$/.test(value) && !SIZE_PARAMETER.test(name),
  );
  const page = parameters.find(([name]) => PAGE_PARAMETER.test(name))?.[1] ?? PAGE_SEGMENT.exec(url.pathname)?.[1];
  if (page) return { isOffset: false, value: Number(page) };
  const offset = parameters.find(([name]) => OFFSET_PARAMETER.test(name))?.[1];
  return offset ? { isOffset: true, value: Number(offset) } : undefined;
}

/** Compares the position in `target` with that in `current`. */
export function compareUrls(current: URL, target: URL): UrlStep {
  const [from, to] = [readPosition(current), readPosition(target)];
  if (to) {
    const start = from?.value ?? (to.isOffset ? 0 : 1);
    if (!to.isOffset && to.value === start + 1) return 'next';
    // Without a number in the current URL, page 1 is the next page of a zero-based pager, or else this page.
    return to.value > start ? 'later' : from ? 'earlier' : undefined;
  }
  const [before, after] = [current, target].map(({ pathname, search }) => (pathname + search).split(/(\d+)/));
  if (!before || !after || before.length !== after.length) return undefined;
  const changed = before.flatMap((part, index) => (part === after[index] ? [] : [index]));
  const [index = 0] = changed;
  // Odd indexes hold the digits.
  return changed.length === 1 && index % 2 === 1 && Number(after[index]) > Number(before[index]) ? 'later' : undefined;
}
