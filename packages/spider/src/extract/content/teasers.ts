// Marks what points to other pages from within a page that has content of its own.
import type { Lengths, Measures } from './measures.js';
import { createWordSet, HEADING_TAGS } from './tags.js';

const GROUP_TAGS = createWordSet('div section ul ol');
const TEASER_HEADING =
  /^(?:related(?: \w+){0,2}|recommended(?: \w+){0,2}|(?:you|customers) (?:may|might|also) .{0,30}|(?:more|latest|recent|popular|similar|other|trending) (?:from .{1,30}|news|posts|articles|stories|products|items|threads|topics|like this)|(?:read )?more|read next|keep reading|recently viewed.{0,12}|frequently bought together|share(?: this.{0,12})?|about the authors?|leave a (?:reply|comment)|(?:subscribe|sign up)\b.{0,40}|(?:customer )?reviews|lesen sie auch|mehr zum thema|[àa] lire aussi|te puede interesar|leia também|leggi anche|читайте также|相关(?:文章|阅读|推荐)|関連記事)\W{0,3}$/i;
const MAX_HEADING_NODES = 12;
const MAX_HEADING_LENGTH = 60;
const MAX_SECTION_SHARE = 0.6;
const MAX_CARD_NODES = 300;
const MAX_CARD_LENGTH = 450;
/** A shorter text is a label or an icon's name. */
const MIN_TEXT_LENGTH = 20;

/** Returns whether the children of `node` are mostly cards: short blocks that each have a linked title or image. */
function isCardGroup({ tree }: Measures, lengths: Lengths, node: number): boolean {
  let cardCount = 0;
  let cardLength = 0;
  for (let child = node + 1; child < tree.getEnd(node); child = tree.getEnd(child)) {
    const text = lengths.text.get(child);
    if (text > MAX_CARD_LENGTH || tree.getEnd(child) - child > MAX_CARD_NODES) continue;
    if (lengths.links.get(child) < Math.max(MIN_TEXT_LENGTH, text * 0.15)) continue;
    if (!tree.hasDescendant(child, 'img', ...HEADING_TAGS)) continue;
    cardCount++;
    cardLength += text;
  }
  return cardCount >= 2 && cardLength > lengths.text.get(node) * 0.8;
}

/** Returns the element that starts with `heading` and has more text than it. */
function findSection({ tree }: Measures, { text }: Lengths, heading: number): number {
  let node = heading;
  while (node > 0 && text.get(node) < text.get(heading) + MIN_TEXT_LENGTH) node = tree.getParent(node);
  return text.getRange(node, heading) < MIN_TEXT_LENGTH ? node : -1;
}

/** Returns the node after the siblings that follow `heading` and have nothing but links. */
function findLinksEnd({ tree }: Measures, { text, links }: Lengths, heading: number): number {
  const limit = Math.min(tree.getEnd(tree.getParent(heading)), heading + MAX_CARD_NODES);
  let node = tree.getEnd(heading);
  while (node < limit && links.get(node) >= text.get(node) * 0.8) node = tree.getEnd(node);
  return node;
}

/** Marks the sections that a heading such as "Related posts" introduces. */
export function markTeaserSections(measures: Measures, removed: Uint8Array, pageHeading: number): void {
  const { tree } = measures;
  const lengths = measures.sumLengths(removed);
  for (let node = Math.max(pageHeading + 1, 1); node < tree.nodeCount; node++) {
    const isHeading = HEADING_TAGS.has(tree.getTag(node));
    if (removed[node] || !(isHeading || tree.getTag(node) === 'p') || tree.getEnd(node) - node > MAX_HEADING_NODES)
      continue;
    if (lengths.text.get(node) > MAX_HEADING_LENGTH || !TEASER_HEADING.test(tree.getText(node).trim())) continue;
    const linksEnd = findLinksEnd(measures, lengths, node);
    if (
      lengths.text.getRange(tree.getEnd(node), linksEnd) > 0 &&
      lengths.text.getRange(node, linksEnd) < lengths.prose.get(0)
    )
      removed.fill(1, node, linksEnd);
    const section = isHeading ? findSection(measures, lengths, node) : -1;
    // A section of prose without links, such as a manual's "Related work", is the author's.
    const isTeaser =
      section > 0 &&
      (lengths.links.get(section) > 0 || lengths.prose.get(section) === 0 || /review|author/i.test(tree.getText(node)));
    if (isTeaser && section > pageHeading && lengths.text.get(section) < lengths.text.get(0) * MAX_SECTION_SHARE)
      removed.fill(1, section, tree.getEnd(section));
  }
}

/** Returns whether `node` is a plain list or a section of a manual, such as "See also", or a table of contents. */
const isAuthorsList = ({ tree }: Measures, node: number): boolean =>
  tree.getTag(node) === 'div'
    ? /toc|seealso|^section$/.test(tree.getClass(node))
    : /^(?:simple)?$/.test(tree.getClass(node));

/** Marks the groups of cards and the trailing link lists in `root`, unless they are what the page is for. */
export function markTeasers(measures: Measures, removed: Uint8Array, root: number, heading: number): void {
  const { tree } = measures;
  const lengths = measures.sumLengths(removed);
  const rootEnd = tree.getEnd(root);
  const teasers: number[] = [];
  for (let node = root + 1; node < rootEnd; node++) {
    if (removed[node] || tree.contains(node, heading)) continue;
    // Links above the heading are breadcrumbs or categories.
    const isAboveHeading =
      tree.contains(root, heading) &&
      node < heading &&
      lengths.text.getRange(root, heading) < lengths.text.get(root) / 2;
    if (isAboveHeading && lengths.prose.get(node) === 0 && (lengths.links.get(node) > 0 || tree.getTag(node) === 'a'))
      removed.fill(1, node, tree.getEnd(node));
    if (removed[node] || !GROUP_TAGS.has(tree.getTag(node))) continue;
    const isOutsideProse =
      lengths.prose.getRange(tree.getEnd(node), rootEnd) === 0 || lengths.prose.getRange(root, node) === 0;
    const isLinkBlock =
      lengths.links.get(node) > lengths.text.get(node) * 0.7 && isOutsideProse && !isAuthorsList(measures, node);
    if (!isLinkBlock && !isCardGroup(measures, lengths, node)) continue;
    teasers.push(node);
    node = tree.getEnd(node) - 1;
  }
  const teaserLength = teasers.reduce((sum, node) => sum + lengths.text.get(node), 0);
  const ownProse = teasers.reduce((sum, node) => sum - lengths.prose.get(node), lengths.prose.get(root));
  if (ownProse > teaserLength * 1.5) for (const node of teasers) removed.fill(1, node, tree.getEnd(node));
}
