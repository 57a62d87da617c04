import { findMonth, findRelativePhrase, toPhraseKey } from './date-words.js';
import { getLocaleFormat, type LocaleFormat, normalizeText, type ParseOptions } from './locale.js';
import { extractTime, padNumber } from './time-of-day.js';

/** Options of `parseDate`. */
export interface ParseDateOptions extends ParseOptions {
  /** The instant that relative dates, such as `3 days ago`, count from. Default: the current time. */
  now?: Date | number;
}

const MAX_RELATIVE_WORDS = 12;
const YEAR_FIRST = /(?<![\d./-])(\d{4})(?:([-/.]) ?(\d\d?)\2 ?| ?[年년] ?(\d\d?) ?[月월] ?)(\d\d?)(?!\d)/;
const YEAR_LAST = /(?<![\d./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d|[./-]\d)/;
const VIETNAMESE = /(\d\d?) tháng (\d\d?),? (?:năm )?(\d{4})/i;
/** Ordinal suffixes and prepositions between the components of a date. */
const FILLER = /^(?:st|nd|rd|th|er|o|º|of|the|de|del|d)$/i;

/**
 * Returns the date in `text` as an ISO 8601 string, with the time and the UTC offset only if `text` has them. Returns
 * undefined if there is no complete date, or if it is ambiguous, as `03/04/2026` is without `locale`.
 * @example parseDate('4. März 2026'); // '2026-03-04'
 */
export function parseDate(text: string | null | undefined, { locale, now }: ParseDateOptions = {}): string | undefined {
  const format = getLocaleFormat(locale);
  const { time, remainder } = extractTime(normalizeText(String(text ?? '')));
  const numeric = readNumericDate(remainder, format);
  if (numeric !== undefined) return numeric ? numeric + time : undefined;
  // The tables of other languages are built only when the locale's and the English ones have no match.
  for (const searchesAll of [false, true]) {
    const date = readNamedDate(remainder, format?.language, searchesAll);
    if (date !== undefined) return date ? date + time : undefined;
    const relative = readRelativeDate(remainder, format?.language, searchesAll, now);
    if (relative) return relative.includes('T') ? relative : relative + time;
  }
  return undefined;
}

/** Returns `YYYY-MM-DD`, or null if the calendar has no such day. */
function formatDate(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? `${padNumber(year, 4)}-${padNumber(month)}-${padNumber(day)}` : null;
}

/** Two-digit years follow POSIX `strptime`: 69 to 99 are in the 1900s. */
const expandYear = (year: string): number => Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);

/** Returns undefined if `text` has no numeric date, and null if it has an invalid or ambiguous one. */
function readNumericDate(text: string, format: LocaleFormat | undefined): string | null | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return formatDate(Number(iso[1]), Number(iso[3] ?? iso[4]), Number(iso[5]));
  const vietnamese = VIETNAMESE.exec(text);
  if (vietnamese) return formatDate(Number(vietnamese[3]), Number(vietnamese[2]), Number(vietnamese[1]));
  const [, first = '', separator, second = '', last = ''] = YEAR_LAST.exec(text) ?? [];
  if (!separator) return undefined;
  const order = format?.firstDatePart;
  if (last.length === 2 && !order) return null;
  if (last.length === 2 && order === 'year') return formatDate(expandYear(first), Number(second), Number(last));
  // Such as the version number 1.2.10.
  if (last.length === 2 && separator === '.' && order === 'month') return undefined;
  const dayFirst = formatDate(expandYear(last), Number(second), Number(first));
  const monthFirst = formatDate(expandYear(last), Number(first), Number(second));
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return dayFirst ?? monthFirst;
  // No locale writes the month first with periods.
  if (order === 'day' || separator === '.') return dayFirst;
  return order === 'month' ? monthFirst : null;
}

function readNamedDate(text: string, language: string | undefined, searchesAll: boolean): string | null | undefined {
  const tokens = (text.match(/\d+|[\p{L}\p{M}]+/gu) ?? []).filter((token) => !FILLER.test(token));
  const isDay = (token = '') => /^\d\d?$/.test(token);
  const isYear = (token = '') => /^\d{4}$/.test(token);
  for (const [index, word] of tokens.entries()) {
    if (word.length < 3 || /^\d/.test(word)) continue;
    const [before, after, afterNext] = [tokens[index - 1], tokens[index + 1], tokens[index + 2]];
    let components: (string | undefined)[];
    if (isDay(before) && isYear(after)) components = [after, before];
    else if (isDay(after) && isYear(afterNext)) components = [afterNext, after];
    else if (isYear(before) && isDay(after)) components = [before, after];
    else continue;
    const month = findMonth(word, language, searchesAll);
    if (month) return formatDate(Number(components[0]), month, Number(components[1]));
  }
  return undefined;
}

function readRelativeDate(
  text: string,
  language: string | undefined,
  searchesAll: boolean,
  now: Date | number = Date.now(),
): string | undefined {
  const words = text
    .replace(/\ban? (?=\w+ ago)/i, '1 ')
    .replace(/\b(min|hr|sec)s\b/, '$1')
    .split(/[ ,·|()]+/, MAX_RELATIVE_WORDS + 1)
    .filter(Boolean);
  if (words.length > MAX_RELATIVE_WORDS) return undefined;
  for (let length = Math.min(words.length, 5); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const candidate = words.slice(start, start + length).join(' ');
      const digits = /\d+/.exec(candidate)?.[0];
      // Words such as `today` also occur in sentences and names, and `1 year, 2 months ago` has two components.
      const hasOtherNumber = words.some(
        (word, index) => (index < start || index >= start + length) && /^\d/.test(word),
      );
      if (digits ? digits.length > 4 || hasOtherNumber : words.length > length + 1 || hasOtherNumber) continue;
      if (!digits && searchesAll && words.length > length) continue;
      const phrase = findRelativePhrase(toPhraseKey(candidate), language, searchesAll);
      if (!phrase) continue;
      const instant = Temporal.Instant.fromEpochMilliseconds(Math.floor(Number(now) / 1000) * 1000);
      const result = instant.toZonedDateTimeISO('UTC').add({ [`${phrase.unit}s`]: phrase.count * Number(digits ?? 1) });
      return /second|minute|hour/.test(phrase.unit) ? result.toInstant().toString() : result.toPlainDate().toString();
    }
  }
  return undefined;
}
