import type { FlatDocument } from '@spinneret/req';
import { normalizeText } from '../values/locale.js';
import * as vocabulary from './vocabulary.js';

const MAX_LINK_NODES = 24;
const MAX_TEXT_LENGTH = 40;
const MAX_CONTEXT_DEPTH = 4;
/** The most nodes between the current page's number and the link to the next one. */
const MAX_NUMBER_GAP = 16;
const PAGE_NUMBER = /^[[(|\s]*(?:page |seite |第)?(\d{1,6})[页頁]?[\])|,\s]*$/i;

/** What a link's own markup says about it. */
export interface PagerLink {
  node: number;
  /** The evidence that the link means "next", from 0. It is negative if the link means something else. */
  labelScore: number;
  /** Whether its text is the number after that of the current page. */
  isSuccessor: boolean;
}

const removeGrouping = (text: string): string => text.replace(/^(\d{1,3})[.,](\d{3})$/, '$1$2');

const readNames = (document: FlatDocument, node: number): string =>
  `${document.getAttribute(node, 'class') ?? ''} ${document.getAttribute(node, 'id') ?? ''}`;

/** Returns the classes, ids and labels of `node` and its nearest ancestors. */
export function readContext(document: FlatDocument, node: number): string {
  let names = '';
  for (let depth = 0, current = node; current > 0 && depth <= MAX_CONTEXT_DEPTH; depth++) {
    if (document.getTagName(current) === 'body') break;
    names += ` ${readNames(document, current)} ${document.getAttribute(current, 'aria-label') ?? ''}`;
    current = document.getParent(current);
  }
  return names;
}

/** Returns the classes and ids of `link`, of its descendants, and of a parent that holds nothing else. */
function readMarkup(document: FlatDocument, link: number): { names: string; labels: string[] } {
  const parent = document.getParent(link);
  const end = document.getEnd(link);
  const isWrapper = document.getEnd(parent) - parent <= end - link + 3;
  let names = isWrapper ? readNames(document, parent) : '';
  const labels: string[] = [];
  for (let node = link; node < end; node++) {
    if (!document.getTagName(node)) continue;
    names += ` ${readNames(document, node)} ${document.getAttribute(node, 'src')?.slice(-40).split('/').at(-1) ?? ''}`;
    names += ` ${document.getAttribute(node, 'data-testid') ?? ''}`;
    for (const name of ['aria-label', 'title', 'alt']) {
      const label = document.getAttribute(node, name);
      if (label && label.length <= MAX_TEXT_LENGTH) labels.push(label);
    }
  }
  return { names, labels };
}

function scoreWords(text: string): number {
  if (vocabulary.NEXT_WORDS.test(text)) {
    if (vocabulary.OTHER_SEQUENCE_WORDS.test(text)) return -1;
    const wordCount = text.match(/[\p{L}\p{M}]+/gu)?.length ?? 0;
    return wordCount === 1 ||
      (wordCount <= 4 && /pag|seite|strona|sida|side|стр|post|entr|beitr|result|[页頁]|ページ|\d/i.test(text))
      ? 4
      : wordCount === 2
        ? 2
        : 1;
  }
  if (vocabulary.OTHER_PAGE_WORDS.test(text) || vocabulary.BACKWARD_OR_LAST_ARROW.test(text)) return -1;
  if (vocabulary.FORWARD_ARROW.test(text)) return /[»≫]|>>/.test(text) ? 1.5 : 2;
  return vocabulary.MORE_WORDS.test(text) ? 1.5 : 0;
}

function scoreLabel(document: FlatDocument, link: number, text: string): number {
  const { names, labels } = readMarkup(document, link);
  if (/\bdisabled\b/.test(names) || document.getAttribute(link, 'aria-disabled') === 'true') return -1;
  const scores = [text, ...labels].map(scoreWords);
  const wordScore = Math.max(...scores);
  // Themes put "Older posts" in an element named `nav-previous`.
  if (wordScore >= 4) return wordScore + (vocabulary.NEXT_MARKUP.test(names) ? 1 : 0);
  if (Math.min(...scores) < 0) return -1;
  if (PAGE_NUMBER.test(text)) return 0;
  if (vocabulary.NEXT_MARKUP.test(names)) return Math.min(4, wordScore + (/next|older/i.test(names) ? 2.5 : 2));
  return vocabulary.OTHER_PAGE_MARKUP.test(names) ? -1 : wordScore;
}

/** Returns whether the text before `link` is `pageNumber - 1`, marked as the current page or not linked. */
function followsCurrentNumber(
  document: FlatDocument,
  link: number,
  pageNumber: number,
  isCurrentHref: (href: string) => boolean,
): boolean {
  for (let node = link - 1; node > Math.max(0, link - MAX_NUMBER_GAP); node--) {
    const text = document.isText(node) ? removeGrouping(normalizeText(document.getText(node).slice(-200))) : '';
    if (!/\d/.test(text)) continue;
    if (Number(/(?<![\d.,/-])(\d+)[^\d\p{L}]*$/u.exec(text)?.[1]) !== pageNumber - 1) return false;
    let href: string | undefined;
    for (let depth = 0, parent = document.getParent(node); depth < 4 && document.getEnd(parent) <= link; depth++) {
      if (vocabulary.CURRENT_MARKUP.test(readNames(document, parent))) return true;
      if (document.getAttribute(parent, 'aria-current')) return true;
      href ??= document.getAttribute(parent, 'href');
      parent = document.getParent(parent);
    }
    return href === undefined || isCurrentHref(href);
  }
  return false;
}

/** Describes the links of `document` that are short enough to be pager controls. */
export function listPagerLinks(document: FlatDocument, isCurrentHref: (href: string) => boolean): PagerLink[] {
  return document.select('a[href]').flatMap((node) => {
    if (document.getEnd(node) - node > MAX_LINK_NODES) return [];
    const text = removeGrouping(normalizeText(document.getReadableText(node)));
    if (text.length > MAX_TEXT_LENGTH) return [];
    const pageNumber = Number(PAGE_NUMBER.exec(text)?.[1]);
    const isSuccessor = pageNumber > 1 && followsCurrentNumber(document, node, pageNumber, isCurrentHref);
    const labelScore = scoreLabel(document, node, text);
    return labelScore !== 0 || pageNumber > 0 ? [{ node, labelScore, isSuccessor }] : [];
  });
}
