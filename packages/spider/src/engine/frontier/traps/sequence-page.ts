import type { Noise } from '../../../model/trail.js';
import { createDigest } from '../../../platform/digest.js';
import { hasMonthGrid, removeDates } from './dates.js';
import { removeNoise, type Segments } from './noise.js';
import { type PageContent, removeEcho, removeVolatileText, splitWords } from './page-content.js';
import {
  getNumberDifference,
  getPathAndQuery,
  getUrlDay,
  getUrlShape,
  isNumberStep,
  isSequenceStep,
} from './sequence-steps.js';

/** The size of a link, in words. */
export const LINK_SIZE = 3;
const WEEKDAY_HEADINGS = /\bmon?(?:day)?[|\s]+tu/i;
const EMPTY_NOTICE =
  /\b(?:no|0|keine|aucune?|geen|nessun|no hay) (?:\w+ )?(?:event|result|entr|item|post|appointment|termin|veranst|ergebn|évén|résult)|\bnothing (?:found|scheduled|planned|here|on|today|this)\b/i;
const END_NOTICE = /\b(?:no (?:more|further)|end of(?: the)?) (?:result|item|post|product|entr|page|list)/i;
const PAGE_COUNTER = /\bpage[| ]{1,4}(\d{1,9})[| ]{1,4}of[| ]{1,4}(\d{1,9})(?![,. ]?\d)/i;

/** What one page of a pager or a calendar shows. */
export interface SequencePage {
  shape: string;
  /** Equal for pages that differ only in their position in the sequence. */
  signature: string;
  /** Also ignores small numbers if the page's own month or day is among them, as in "Month 3 of 2031". */
  looseSignature: string;
  /** Like `signature`, but it covers the dates in the text. */
  datedSignature: string;
  /** Equal for pages with the same links, images and number of `segments`. */
  layoutSignature: string;
  /** Its text without positions and dates, but with noise. */
  segments: Segments;
  /** How much it shows: its words, and its links to other kinds of page. */
  size: number;
  /** Whether its text has its page number or a date. */
  showsPosition: boolean;
  day: number | undefined;
  hasGrid: boolean;
  /** It has a month grid, or says that it has no entries. */
  looksEmpty: boolean;
  /** It says that it is past the last page. */
  hasEndNotice: boolean;
}

/** Whether `link` leads to a nearby or an earlier page. The link to a first page must count alike at any distance. */
const isPagerLink = (url: string, link: string) => isNumberStep(url, link) || getNumberDifference(url, link) < 0;

/** The links that are content rather than navigation. */
function listContentLinks(url: string, links: readonly string[], isDated: boolean): string[] {
  const shape = getUrlShape(url);
  const ownPart = getPathAndQuery(url);
  const section = /^\/[^/?]*/.exec(shape)?.[0] ?? '';
  const others = links.filter(
    (link) => getUrlShape(link) !== shape || !(isSequenceStep(url, link) || isPagerLink(url, link)),
  );
  const datedLinks = new Set(isDated ? others.filter((link) => getUrlDay(link) !== undefined) : []);
  const linksByShape = Map.groupBy(datedLinks, getUrlShape);
  return others.flatMap((link) => {
    if (link === url) return [];
    if (!datedLinks.has(link)) return link.includes('?') ? removeEcho(link, ownPart) : link;
    const linkShape = getUrlShape(link);
    const count = linksByShape.get(linkShape)?.length ?? 0;
    // Links to every day of a week or month, or to another view of this date, are navigation; a few days have entries.
    const isNavigation =
      count >= 28 || count === 7 || (count <= 2 && (link.includes('?') || linkShape.startsWith(section)));
    return isNavigation ? removeDates(link.replace(/(?<==)\d\d?(?!\d)/g, '')) : link;
  });
}

const createSignature = (text: string) => createDigest(text).slice(0, 10);

/** The numbers that only show where a page and its neighbours are. A pager of offsets shows page numbers and ranges. */
function listPositionNumbers(url: string, links: readonly string[]): string[] {
  const steps = links.filter((link) => isPagerLink(url, link));
  const numbers = [url, ...steps].flatMap((position) => getPathAndQuery(position).match(/\d+/g) ?? []);
  const pageSize = steps.reduce((size, link) => Math.min(size, Math.abs(getNumberDifference(url, link))), Infinity);
  if (pageSize === 1 || pageSize === Infinity) return numbers;
  const derived = numbers
    .map(Number)
    .flatMap((offset) => [Math.floor(offset / pageSize) + 1, offset + 1, offset + pageSize]);
  return numbers.concat(derived.map(String));
}

/** @param mayBeDated False for a probe of a numbered pager, whose large number can resemble a date or a timestamp. */
export function describeSequencePage(
  url: string,
  content: PageContent,
  links: readonly string[],
  noise?: Noise,
  mayBeDated = true,
): SequencePage {
  const day = mayBeDated ? getUrlDay(url) : undefined;
  const text = removeVolatileText(removeEcho(content.text, getPathAndQuery(url)));
  const allWords = splitWords(text);
  const hasGrid = (day !== undefined || WEEKDAY_HEADINGS.test(text)) && hasMonthGrid(allWords);
  const looksEmpty = hasGrid || EMPTY_NOTICE.test(text);
  const isDated = day !== undefined || looksEmpty;
  const positionNumbers = new Set(day === undefined ? listPositionNumbers(url, links) : []);
  const isContentWord = (word: string) =>
    !(positionNumbers.has(word) || (hasGrid && word.length <= 2 && Number(word) <= 53));
  const segments = (isDated ? removeDates(text) : text)
    .split(/\|[|\s]*/)
    .map((segment) => splitWords(segment).filter(isContentWord))
    .filter(({ length }) => length > 0);
  const words = removeNoise(segments, noise).flat();
  const urls = new Set([...listContentLinks(url, links, isDated), ...content.sources].map(removeVolatileText));
  const sortedUrls = [...urls].sort().join(' ');
  const signWords = (tokens: string[]) => createSignature(`${tokens.join(' ')} ${sortedUrls}`);
  const signature = signWords(words);
  const ownNumbers = getPathAndQuery(url).match(/\d+/g)?.map(Number) ?? [];
  const isOwnNumber = (word: string) => ownNumbers.includes(Number(word));
  const isLoose = day !== undefined && words.some(isOwnNumber);
  const shape = getUrlShape(url);
  const [, pageNumber, pageCount] = PAGE_COUNTER.exec(text) ?? [];
  return {
    shape,
    signature,
    looseSignature: isLoose ? signWords(words.filter((word) => !/^\d\d?$/.test(word))) : signature,
    datedSignature: looksEmpty && !noise ? signWords(allWords.filter(isContentWord)) : signature,
    layoutSignature: createSignature(`${segments.length} ${sortedUrls}`),
    segments,
    size: words.length + LINK_SIZE * [...urls].filter((link) => getUrlShape(link) !== shape).length,
    showsPosition: day !== undefined || allWords.some(isOwnNumber),
    day,
    hasGrid,
    looksEmpty,
    hasEndNotice: Number(pageNumber) > Number(pageCount) || END_NOTICE.test(text),
  };
}
