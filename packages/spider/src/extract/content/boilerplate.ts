// Marks the elements that are not content wherever they are in the page.
import { Hint } from './hints.js';
import type { Lengths, Measures } from './measures.js';
import { BLOCK_TAGS, createWordSet } from './tags.js';
import { isCollapsedPanel } from './visibility.js';
import type { VisibleTree } from './visible-tree.js';

const SECTION_TAGS = createWordSet('article section main');
const WEAK_HINTS = Hint.BOILERPLATE | Hint.HIDDEN | Hint.NAVIGATION | Hint.SUSPECT | Hint.CONTENTS;
/** An element with a larger share of the page's prose or text is content, whatever its name. */
const DOMINANT_SHARE = 0.7;
/** An element named as an article's body is trusted if it has a larger share of the page's prose. */
const MIN_BODY_SHARE = 0.2;
const MAX_METADATA_LENGTH = 300;
const MAX_NAVIGATION_PROSE = 100;
const AMOUNT = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
const MAX_FORM_PROSE = 300;

/** Returns 1 for the heading, the main region and the article's body, and for each of their ancestors. */
function findProtectedNodes(measures: Measures, heading: number): Uint8Array {
  const { tree } = measures;
  const { prose } = measures.pageLengths;
  const flags = new Uint8Array(tree.nodeCount);
  let commentsEnd = 0;
  for (let node = 1; node < tree.nodeCount; node++) {
    if (measures.hasHint(node, Hint.COMMENTS) && !tree.contains(node, heading))
      commentsEnd = Math.max(commentsEnd, tree.getEnd(node));
    const isBody =
      measures.hasHint(node, Hint.BODY) && node >= commentsEnd && prose.get(node) > prose.get(0) * MIN_BODY_SHARE;
    if (node !== heading && !isBody && !measures.hasHint(node, Hint.MAIN)) continue;
    for (let ancestor = node; ancestor > 0 && !flags[ancestor]; ancestor = tree.getParent(ancestor))
      flags[ancestor] = 1;
  }
  return flags;
}

function isFrame(measures: Measures, node: number, isDiscussion: boolean): boolean {
  const { tree } = measures;
  // The footer of a quotation names its source.
  if (measures.hasHint(node, Hint.FRAME)) return tree.getTag(tree.getParent(node)) !== 'blockquote';
  return !isDiscussion && measures.hasHint(node, Hint.COMMENTS) && BLOCK_TAGS.has(tree.getTag(node));
}

function isBoilerplate(measures: Measures, lengths: Lengths, node: number): boolean {
  const { tree } = measures;
  const tag = tree.getTag(node);
  if (tag === 'label')
    return !tree.getText(node).includes('?') && tree.hasAncestor(node, (ancestor) => tree.getTag(ancestor) === 'form');
  if (tag !== 'form' && !measures.hasHint(node, WEAK_HINTS)) return false;
  const [text, links, prose] = [lengths.text.get(node), lengths.links.get(node), lengths.prose.get(node)];
  if (prose > lengths.prose.get(0) * DOMINANT_SHARE && prose > MAX_NAVIGATION_PROSE) return false;
  const isDominant = text > lengths.text.get(0) * DOMINANT_SHARE;
  if (isDominant && (links * 2 < text || !measures.hasHint(node, Hint.BOILERPLATE | Hint.NAVIGATION))) return false;
  if (tag === 'header' && !tree.hasAncestor(node, (ancestor) => SECTION_TAGS.has(tree.getTag(ancestor)))) return true;
  // The form of a product has its price.
  if (tag === 'form' && prose < MAX_FORM_PROSE && text < lengths.text.get(0) * 0.3)
    return !AMOUNT.test(tree.getText(node));
  if (tag === 'aside' && links < text * 0.1 && prose > 0 && !measures.hasHint(node, Hint.NAVIGATION)) {
    const isStory = (ancestor: number) => tree.getTag(ancestor) === 'article' || measures.hasHint(ancestor, Hint.BODY);
    const isSubstantial = prose > lengths.prose.get(0) * 0.3 && !/side|widget/i.test(tree.getClass(node));
    if (
      tree.hasAncestor(
        node,
        (ancestor) => isStory(ancestor) || (isSubstantial && measures.hasHint(ancestor, Hint.MAIN)),
      )
    )
      return false;
  }
  if (measures.hasHint(node, Hint.BOILERPLATE)) return true;
  if (measures.hasHint(node, Hint.HIDDEN)) return !isCollapsedPanel(tree.page, tree.getSource(node), tag);
  if (measures.hasHint(node, Hint.CONTENTS) && links * 2 > text) return hasOnlyFragmentLinks(tree, node);
  // An inline element within prose is part of a sentence.
  if (prose > 0 && !BLOCK_TAGS.has(tag)) return false;
  if (measures.hasHint(node, Hint.NAVIGATION)) {
    // A list or table without links, such as a restaurant's menu, is data.
    if (
      links > text * 0.2 ||
      (BLOCK_TAGS.has(tag) && text < MAX_NAVIGATION_PROSE && !tree.hasDescendant(node, 'li', 'td'))
    )
      return true;
  }
  if (!measures.hasHint(node, Hint.SUSPECT) || links * 2 <= text) return false;
  // The header of an entry in a list has the entry's title, as a link.
  return !((tag === 'header' || /header/i.test(tree.getClass(node))) && tree.hasDescendant(node, 'h2', 'h3', 'h4'));
}

function hasOnlyFragmentLinks(tree: VisibleTree, node: number): boolean {
  let firstPage: string | undefined;
  for (let link = node; link < tree.getEnd(node); link++) {
    const href = tree.getTag(link) === 'a' ? tree.getAttribute(link, 'href') : undefined;
    if (href === undefined) continue;
    const [page, fragment] = href.split('#');
    firstPage ??= page;
    if (fragment === undefined || page !== firstPage) return false;
  }
  return true;
}

/** Returns the bylines and dates that occur once or twice. One that is repeated is a field of a list's entries. */
function findBylines(measures: Measures, { text, prose }: Lengths): Set<number> {
  const { tree } = measures;
  const nodesByClass = new Map<string, number[]>();
  for (let node = 1; node < tree.nodeCount; node++) {
    if (!measures.hasHint(node, Hint.METADATA) || text.get(node) === 0 || text.get(node) > MAX_METADATA_LENGTH)
      continue;
    const isInSentence = prose.get(node) > 0 && tree.getTag(tree.getParent(node)) === 'p';
    if (!isInSentence && text.get(node) * 2 < text.get(0)) nodesByClass.getOrInsert(tree.getClass(node), []).push(node);
  }
  return new Set(nodesByClass.values().flatMap((nodes) => (nodes.length > 2 ? [] : nodes)));
}

/** Returns whether `node` is a short block with links to translations of the page. */
function isLanguageSwitcher({ tree }: Measures, { text }: Lengths, node: number): boolean {
  if (text.get(node) > MAX_NAVIGATION_PROSE || tree.getTag(node) !== 'p') return false;
  return tree
    .findChildren(node, 'a')
    .some((link) => tree.getAttribute(link, 'rel') === 'alternate' && tree.getAttribute(link, 'hreflang'));
}

/** Returns 1 for each node of the tree that is boilerplate. In a discussion, comments and bylines are content. */
export function markBoilerplate(measures: Measures, heading: number, isDiscussion: boolean): Uint8Array {
  const { tree } = measures;
  const removed = new Uint8Array(tree.nodeCount);
  const protectedNodes = findProtectedNodes(measures, heading);
  const removeWhere = (isRemovable: (node: number) => boolean): void => {
    for (let node = 1; node < tree.nodeCount; node = removed[node] ? tree.getEnd(node) : node + 1) {
      if (!removed[node] && !protectedNodes[node] && isRemovable(node)) removed.fill(1, node, tree.getEnd(node));
    }
  };
  // The frame and the comments go first, so that their text does not count as the page's.
  removeWhere((node) => isFrame(measures, node, isDiscussion));
  const lengths = measures.sumLengths(removed);
  const bylines = isDiscussion ? undefined : findBylines(measures, lengths);
  removeWhere(
    (node) =>
      bylines?.has(node) || isBoilerplate(measures, lengths, node) || isLanguageSwitcher(measures, lengths, node),
  );
  return removed;
}
