import { MONTH_NAMES_IN_URL, parseUrlDay } from './dates.js';

const MAX_PAGER_STEP = 1000;
const MAX_OFFSET_STEP = 10_000;
const MAX_WINDOW_PAGES = 100;
const MIN_RELATED_RECORDS = 4;

export const getPathAndQuery = (url: string): string => url.slice(url.indexOf('/', 8));
const isDigit = (code: number) => code >= 48 && code <= 57;

/** Keeps only the last value of each parameter, so that a pager that appends its parameter has ordinary steps. */
export function collapseRepeats(url: string): string {
  const queryStart = url.indexOf('?') + 1;
  if (queryStart === 0 || !url.includes('&', queryStart)) return url;
  const parameters = url.slice(queryStart).split('&');
  const lastByName = new Map(parameters.map((parameter) => [parameter.split('=', 1)[0], parameter]));
  return lastByName.size === parameters.length ? url : url.slice(0, queryStart) + [...lastByName.values()].join('&');
}

export const getUrlDay = (url: string): number | undefined => parseUrlDay(getPathAndQuery(url));

/** The path and query of `url` with `*` for each number and month name. */
export const getUrlShape = (url: string): string =>
  getPathAndQuery(url)
    .replace(MONTH_NAMES_IN_URL, '*')
    .replace(/(?<=[=/])-\d+|\d+/g, '*');

/** The index of the first character, or of the first number, in which `to` differs from `from`. */
function findDifference(from: string, to: string): number {
  let numberStart = 0;
  for (let index = 0, end = Math.min(from.length, to.length); index < end; index++) {
    const code = to.charCodeAt(index);
    if (code !== from.charCodeAt(index)) break;
    if (!isDigit(code)) numberStart = index + 1;
  }
  return numberStart;
}

/**
 * Returns how much greater the number in `to` is, if the URLs differ only in one number of their path or query, and
 * otherwise 0. It runs for every page, so it compares in place.
 */
export function getNumberDifference(from: string, to: string): number {
  const start = findDifference(from, to);
  let fromEnd = start;
  let toEnd = start;
  while (fromEnd < from.length && isDigit(from.charCodeAt(fromEnd))) fromEnd++;
  while (toEnd < to.length && isDigit(to.charCodeAt(toEnd))) toEnd++;
  if (fromEnd === start || toEnd === start || from.length - fromEnd !== to.length - toEnd) return 0;
  let difference = 0;
  for (let digitCount = Math.max(fromEnd, toEnd) - start; digitCount > 0; digitCount--) {
    const fromDigit = fromEnd - digitCount < start ? 48 : from.charCodeAt(fromEnd - digitCount);
    difference = difference * 10 + (toEnd - digitCount < start ? 48 : to.charCodeAt(toEnd - digitCount)) - fromDigit;
  }
  return to.indexOf('/', 8) < start && to.endsWith(from.slice(fromEnd)) ? difference : 0;
}

/** Whether the URLs differ only in one number, by a pager's step: a few pages, or the offset of a few pages. */
export function isNumberStep(from: string, to: string): boolean {
  const step = Math.abs(getNumberDifference(from, to));
  if (step <= 100) return step > 0;
  return step <= MAX_PAGER_STEP ? step % 5 === 0 || step % 12 === 0 : step <= MAX_OFFSET_STEP && step % 100 === 0;
}

/**
 * Whether the page at `url` is a record that links to related ones, and so in no pager. A pager's distant links are its
 * first pages, whose numbers are short, and its last, which an endless pager does not have. In a pager of offsets, a
 * link is near if it is at most `MAX_WINDOW_PAGES` times the `step` that led to `url` away.
 */
export function hasRelatedRecords(url: string, links: readonly string[], step = 1): boolean {
  const distantLinks = links.filter((link) => {
    const distance = link.length >= url.length - 1 ? Math.abs(getNumberDifference(url, link)) : 0;
    if (distance <= MAX_PAGER_STEP || isNumberStep(url, link)) return false;
    return distance % step !== 0 || distance > step * MAX_WINDOW_PAGES;
  });
  return new Set(distantLinks).size >= MIN_RELATED_RECORDS && !isDatedUrl(url);
}

/** A title after the date makes the URL an article's, not a calendar's. */
const ARTICLE_SLUG = /\/\d\d?\/[^/?]{0,200}?[a-z]{2}[-_][a-z]{2}[^/?]*\/?$/i;
const MAY_HAVE_DATE = /[^:\d](?:(?:1[89]|2[0-2])\d\d(?:\d\d){0,2}|\d{8}00(?:000)?)(?!\d)/;

export const isDatedUrl = (url: string): boolean =>
  MAY_HAVE_DATE.test(url) && !ARTICLE_SLUG.test(url) && getUrlDay(url) !== undefined;

/** Whether a link from the URL `from` to the URL `to` moves along a pager or a calendar. */
export function isSequenceStep(from: string, to: string): boolean {
  return isNumberStep(from, to) || (isDatedUrl(to) && isDatedUrl(from));
}

/** Repeats the number step from `from` to `to` `stepCount` more times. Returns undefined if the numbers decrease. */
export function extrapolateStep(from: string, to: string, stepCount: number): string | undefined {
  const start = findDifference(from, to);
  const [previous = 0, current = 0] = [from, to].map((url) => Number.parseInt(url.slice(start), 10));
  const next = String(current + (current - previous) * stepCount);
  const replaceNumber = (digits: string) => next.padStart(digits.length, '0');
  return current > previous ? to.slice(0, start) + to.slice(start).replace(/\d+/, replaceNumber) : undefined;
}
