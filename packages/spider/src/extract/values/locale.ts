import { createUsageError } from '../../model/errors.js';

/** Options of the value parsers. */
export interface ParseOptions {
  /** A BCP 47 tag, such as `de` or `en-GB`. It decides only what the text leaves ambiguous. */
  locale?: string;
}

/** The number and date conventions of a locale. */
export interface LocaleFormat {
  language: string;
  region: string | undefined;
  decimalSeparator: string;
  /** The first component of a numeric date. */
  firstDatePart: 'day' | 'month' | 'year';
}

const MAX_CACHED_LOCALES = 500;
const formats = new Map<string, LocaleFormat | undefined>();

/** Returns the canonical form of the language tag `tag`, which may use `_`, or undefined if it is malformed. */
export function normalizeLocale(tag: string): string | undefined {
  try {
    return new Intl.Locale(tag.trim().replaceAll('_', '-')).baseName;
  } catch {
    return undefined;
  }
}

/** Returns the conventions of `locale`, or undefined if `Intl` has no data for it. Throws if it is malformed. */
export function getLocaleFormat(locale: string | undefined): LocaleFormat | undefined {
  if (!locale) return undefined;
  if (formats.size > MAX_CACHED_LOCALES) formats.clear();
  return formats.getOrInsertComputed(locale, createLocaleFormat);
}

function createLocaleFormat(locale: string): LocaleFormat | undefined {
  const tag = normalizeLocale(locale);
  if (!tag) throw createUsageError(`locale: expected a language tag such as "de" or "en-GB", got "${locale}"`);
  if (Intl.NumberFormat.supportedLocalesOf(tag).length === 0) return undefined;
  const { language, region } = new Intl.Locale(tag).maximize();
  const numberParts = new Intl.NumberFormat(tag, { numberingSystem: 'latn' }).formatToParts(0.5);
  const dateTypes = new Intl.DateTimeFormat(tag).formatToParts(0).map(({ type }) => type);
  return {
    language,
    region,
    decimalSeparator: numberParts.find(({ type }) => type === 'decimal')?.value ?? '.',
    firstDatePart: dateTypes.find((type) => type === 'day' || type === 'month' || type === 'year') ?? 'day',
  };
}

const DECIMAL_DIGIT = /\p{Nd}/u;
const ASCII_EQUIVALENTS: Record<string, string> = {
  '٫': '.',
  '٬': ',',
  '，': ',',
  '．': '.',
  '：': ':',
  '／': '/',
  '％': '%',
  '−': '-',
  '’': "'",
};

/** Returns `text` with ASCII digits and separators, single spaces, and no invisible formatting characters. */
export function normalizeText(text: string): string {
  const spaced = text.replace(/\s+/g, ' ').trim();
  if (!/[^ -~£€]/.test(spaced)) return spaced;
  return spaced
    .replace(/\p{Cf}/gu, '')
    .replace(
      /[٫٬，．：／％−’]|(?![0-9])\p{Nd}/gu,
      (character) => ASCII_EQUIVALENTS[character] ?? toAsciiDigit(character),
    );
}

/** Unicode encodes the digits of each script as a contiguous run that starts at zero. */
function toAsciiDigit(digit: string): string {
  const codePoint = digit.codePointAt(0) ?? 0;
  let offset = 0;
  while (DECIMAL_DIGIT.test(String.fromCodePoint(codePoint - offset - 1))) offset++;
  return String(offset % 10);
}
