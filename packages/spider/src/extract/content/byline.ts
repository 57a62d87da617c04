// Finds the author and the date in the visible text, for pages whose metadata lacks them.
import { parseDate } from '../values/date.js';
import type { MainContent } from './main-content.js';
import { TEXT, type VisibleTree } from './visible-tree.js';

const AUTHOR_CLASS = /author|byline|writer|autor|auteur|username/i;
const DATE_CLASS = /(?<!up|vali|candi)date|publish|posted|timestamp|byline|meta|datum|fecha/i;
const FOREIGN_CLASS = /(?:^|[\s_-])(?:comments?|related|sidebar|latest)(?:[\s_-]|$)/i;
const MODIFIED_CLASS = /updated|modified/i;
const AUTHOR_PREFIX =
  /^(?:(?:written|posted|published|words|story) )?(?:by|von|par|por|door|di|authors?|autor|автор)(?::\s*|\s+)/i;
const AUTHOR_SUFFIX =
  /\s(?:[|·•–—/-]|on|in|updated|published|posted)(?:\s.*|$)|,?(?:\s(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|(?:Sept?|Oct|Nov|Dec)(?:[eo]m?ber)?)\.?)?\s\S*\d.*/i;
const MAX_BYLINE_NODES = 40;
const MAX_NAME_LENGTH = 100;
const MAX_INTRODUCTION_LENGTH = 200;
const MAX_DATE_LINE_LENGTH = 30;
/** The numbers of nodes that are searched after the heading, and around the content. */
const HEADING_RANGE = 150;
const MARGIN = 30;

/** Returns the name in `byline`, or undefined if it has none. */
export function cleanAuthor(byline: string | undefined): string | undefined {
  const text =
    byline
      ?.replace(/\s+/g, ' ')
      .trim()
      .slice(0, MAX_NAME_LENGTH * 2) ?? '';
  const name = text
    .replace(AUTHOR_PREFIX, '')
    .replace(AUTHOR_SUFFIX, '')
    .replace(/[,:;|]$/, '')
    .trim();
  const isName =
    /\p{L}/u.test(name) && !/^(?:https?:|\/|(?:written |posted )?by$|authors?$|undefined$|null$|about )/i.test(name);
  return isName && name.length <= MAX_NAME_LENGTH ? name : undefined;
}

/** Returns the linked heading of the first entry if the content is a list, whose bylines are not the page's. */
function findFirstEntry(tree: VisibleTree, start: number, end: number): number | undefined {
  let proseLength = 0;
  for (let node = start + 1; node < end && proseLength < MAX_INTRODUCTION_LENGTH; node++) {
    const tag = tree.getTag(node);
    if (tag === TEXT) proseLength += tree.getText(node).trim().length;
    if (tag !== 'h2' && tag !== 'h3') continue;
    if (tree.findChildren(node, 'a').some((link) => /^[^#]+$/.test(tree.getAttribute(link, 'href') ?? ''))) return node;
  }
  return undefined;
}

/** Returns the small elements after the heading, then those before it, then those at the end of the content. */
export function listBylineNodes(tree: VisibleTree, { heading, root }: MainContent): number[] {
  const start = heading < 0 ? root : heading;
  const end = tree.getEnd(root);
  const ranges = [
    [start, start + HEADING_RANGE],
    [start - MARGIN, start],
    [root, root + MARGIN],
    [end - HEADING_RANGE, end + MARGIN * 2],
  ] as const;
  const isForeign = (node: number): boolean => {
    for (
      let ancestor = node;
      ancestor > start || (ancestor > 0 && tree.getEnd(ancestor) <= start);
      ancestor = tree.getParent(ancestor)
    ) {
      if (ancestor === root) return false;
      if (tree.getTag(ancestor) === 'nav' || FOREIGN_CLASS.test(tree.getClass(ancestor))) return true;
    }
    return false;
  };
  const limit = findFirstEntry(tree, start, end) ?? tree.nodeCount;
  const nodes = new Set<number>();
  for (const [first, last] of ranges) {
    for (let node = Math.max(first, start - MARGIN, 1); node < Math.min(last, limit); node++) {
      if (tree.getTag(node) !== TEXT && tree.getEnd(node) - node <= MAX_BYLINE_NODES && !isForeign(node))
        nodes.add(node);
    }
  }
  return [...nodes];
}

const readText = (tree: VisibleTree, node: number): string => tree.page.getReadableText(tree.getSource(node));

export function findAuthor(tree: VisibleTree, nodes: readonly number[]): string | undefined {
  const isAuthorLink = (node: number): boolean =>
    tree.getTag(node) === 'a' &&
    (/\bauthor\b/.test(tree.getAttribute(node, 'rel') ?? '') ||
      /\/authors?\/./.test(tree.getAttribute(node, 'href') ?? ''));
  const isAuthor = (node: number): boolean => AUTHOR_CLASS.test(tree.getClass(node)) || isAuthorLink(node);
  const candidates = nodes.filter(isAuthor);
  for (const node of candidates) {
    // The innermost marked element has the name without its surroundings.
    const inner = candidates.filter((other) => other >= node && other < tree.getEnd(node));
    const leaves = inner.filter((other) => !inner.some((child) => child > other && child < tree.getEnd(other)));
    const name = [...leaves, node].map((leaf) => cleanAuthor(readText(tree, leaf))).find(Boolean);
    if (name) return name;
  }
  for (const node of nodes) {
    const text = tree.getText(node).trim();
    const isByline =
      text.length < MAX_NAME_LENGTH && /^(?:(?:Written|Posted) by|By|by|Von|Par|Por):? \p{Lu}\S* \p{Lu}/u.test(text);
    if (isByline) return cleanAuthor(readText(tree, node));
  }
  return undefined;
}

export function findPublicationDate(tree: VisibleTree, nodes: readonly number[], locale?: string): string | undefined {
  const isModification = (node: number) =>
    MODIFIED_CLASS.test(tree.getClass(node)) && !/publish/.test(tree.getClass(node));
  const times = nodes.filter((node) => tree.getTag(node) === 'time');
  const dated = nodes.filter((node) => DATE_CLASS.test(tree.getClass(node)));
  const bylines = nodes.filter((node) => /^\s*(?:by|posted|published)\b/i.test(tree.getText(node)));
  // Else a line that has little more than a date, directly after the heading.
  const lines = nodes
    .slice(0, MARGIN)
    .filter(
      (node) =>
        tree.getText(node).trim().length <= MAX_DATE_LINE_LENGTH && !/^(?:t[dh]|li|h\d)$/.test(tree.getTag(node)),
    );
  for (const node of [...times, ...dated, ...bylines, ...lines]) {
    if (isModification(node)) continue;
    const text = tree.getAttribute(node, 'datetime') ?? readText(tree, node);
    if (/^(?:last )?(?:updated|modified)/i.test(text)) continue;
    // A date without a year, such as "2 days ago", would depend on the time of the call.
    const date = text.length <= MAX_NAME_LENGTH && /\d{4}|\d[./]\d+[./]\d/.test(text) && parseDate(text, { locale });
    if (date) return date;
  }
  return undefined;
}
