import type { FlatDocument } from '@spinneret/req';
import type { VisibleTree } from './visible-tree.js';

const TITLE_SEPARATOR = / (?:[-|–—·•»«:/]|::) |[｜|]/;
const MAX_TITLE_LENGTH = 300;
const MAX_HEADING_COUNT = 200;
const MAX_HEADING_NODES = 60;

const collectWords = (text: string): Set<string> =>
  new Set(
    text
      .slice(0, MAX_TITLE_LENGTH)
      .toLowerCase()
      .match(/[\u3040-\u9fff]|[\p{L}\p{N}]+/gu),
  );

const computeDice = (first: Set<string>, second: Set<string>): number =>
  (2 * first.intersection(second).size) / (first.size + second.size) || 0;

/** Returns the Dice coefficient of the words of two titles, from 0 to 1. */
export const compareTitles = (first: string, second: string): number =>
  computeDice(collectWords(first), collectWords(second));

/** Returns the text of the `title` element, or an empty string. */
export function readDocumentTitle(page: FlatDocument): string {
  for (let node = 1; node < page.nodeCount; node++) {
    const tag = page.getTagName(node);
    if (tag === 'title') return page.getText(node).replace(/\s+/g, ' ').trim();
    if (tag === 'svg') node = page.getEnd(node) - 1;
  }
  return '';
}

/** Returns `title` without the site's name, which is `siteName` or else a last segment shorter than the rest. */
export function removeSiteName(title: string, siteName = ''): string {
  const segments = title.split(TITLE_SEPARATOR);
  const [first = '', last = ''] = [segments[0], segments.at(-1)];
  if (segments.length === 1) return title;
  if (compareTitles(first, siteName) > 0.8) return title.slice(first.length).replace(TITLE_SEPARATOR, '').trim();
  if (compareTitles(last, siteName) <= 0.8 && last.length > 40 && last.length * 2 > title.length) return title;
  return title
    .slice(0, title.length - last.length)
    .trimEnd()
    .replace(/ ?(?:::|.)$/, '');
}

/** Returns the heading of `tree` that is most likely the page's own, or -1. */
export function findTitleHeading(tree: VisibleTree): number {
  const documentTitle = readDocumentTitle(tree.page);
  const [titleWords, shortTitleWords] = [collectWords(documentTitle), collectWords(removeSiteName(documentTitle))];
  let bestHeading = -1;
  let bestScore = 0;
  let candidateCount = 0;
  let h1Count = 0;
  for (let node = 1; node < tree.nodeCount && candidateCount < MAX_HEADING_COUNT; node++) {
    const tag = tree.getTag(node);
    // No subheading can beat an `h1` that matches the title.
    if (bestScore > 1.5) break;
    if (tag === 'nav' || tag === 'dialog') node = tree.getEnd(node) - 1;
    if ((tag !== 'h1' && tag !== 'h2' && tag !== 'h3') || tree.getEnd(node) - node > MAX_HEADING_NODES) continue;
    const text = tree.getText(node).trim();
    if (text === '') continue;
    candidateCount++;
    const words = collectWords(text);
    const titleSimilarity = computeDice(words, titleWords);
    const similarity = Math.max(computeDice(words, shortTitleWords), titleSimilarity * 0.9);
    if (tag !== 'h1' && similarity <= 0.7) continue;
    const names = `${tree.getClass(node)} ${tree.getClass(tree.getParent(node))} ${tree.getAttribute(node, 'id')}`;
    const [link] = tree.findChildren(node, 'a');
    const isHomeLink = link !== undefined && /^(?:https?:\/\/[^/]+)?\/?$/.test(tree.getAttribute(link, 'href') ?? '#');
    const isSiteName = isHomeLink || /logo|site-?(?:title|name)|branding/i.test(names);
    if (isSiteName) continue;
    if (tag === 'h1') h1Count++;
    const score = tag === 'h1' ? 0.6 + similarity : similarity * (titleSimilarity >= 0.6 ? 1.3 : 1);
    if (score > bestScore) [bestHeading, bestScore] = [node, score];
  }
  // Many `h1` elements that are unlike the title are the headings of sections.
  return h1Count > 2 && bestScore < 1.15 && documentTitle !== '' ? -1 : bestHeading;
}
