import { getLocaleFormat, normalizeText, type ParseOptions } from './locale.js';

/** Digits with group and decimal separators. A space separates only groups of three digits. */
export const NUMERAL = /\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,']\d+)*|(?<![\p{L}\d])\.\d+(?:[.,]\d+)*/gu;

const GROUPED_INTEGER = /^[1-9]\d{0,2}(?:([.,' ])\d{3}(?:\1\d{3})*|(?:,\d{2})+,\d{3})$/;
const MAGNITUDE_EXPONENTS: [RegExp, number][] = [
  [/^(?:k|K| ?thousand| ?тыс|千)(?![\p{sc=Latin}\d])/u, 3],
  [/^ ?[万萬만]/, 4],
  [/^(?:M| ?[Mm]illions?| ?Mio| ?Millionen| ?mln| ?млн)(?![\p{L}\d])/u, 6],
  [/^ ?[亿億억]/, 8],
  [/^(?:B|bn| ?[Bb]illion| ?Mrd| ?млрд)(?![\p{L}\d])/u, 9],
];

/**
 * Returns the value of a `NUMERAL` match, or undefined if its separators are inconsistent or it exceeds the safe
 * integer range. `suffix` is the text after it. `isDecimal` decides a single separator followed by three digits.
 */
export function readNumeral(
  numeral: string,
  suffix: string,
  isDecimal: (separator: string) => boolean,
): number | undefined {
  const index = Math.max(numeral.lastIndexOf('.'), numeral.lastIndexOf(','));
  const separator = numeral[index];
  let integer = numeral;
  let fraction = '';
  if (separator && numeral.indexOf(separator) === index) {
    const isAmbiguous = /^[1-9]\d{0,2}[.,]\d{3}$/.test(numeral);
    if (!isAmbiguous || isDecimal(separator)) [integer, fraction] = [numeral.slice(0, index), numeral.slice(index + 1)];
  }
  if (/\D/.test(integer) && !GROUPED_INTEGER.test(integer)) return undefined;
  const exponent =
    /^[eE]([+-]?\d{1,3})(?![\p{L}\d])/u.exec(suffix)?.[1] ??
    (suffix && MAGNITUDE_EXPONENTS.find(([pattern]) => pattern.test(suffix))?.[1]);
  const value = Number(`${integer.replace(/\D/g, '') || 0}.${fraction || 0}e${exponent || 0}`);
  return value <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

/** Returns whether `prefix`, the text before a numeral, ends with a minus sign that is not a hyphen. */
export const endsWithMinus = (prefix: string): boolean => /(?:^|[ (:=\p{Sc}])[-–]\p{Sc}?$/u.test(prefix);

/**
 * Returns the first number in `text`, or undefined if it has none or the number is malformed. `locale` decides a
 * single separator before three digits. Without it, `1,234` is 1234 and `1.234` is undefined.
 * @example parseNumber('1.234 Bewertungen', { locale: 'de' }); // 1234
 */
export function parseNumber(text: string | null | undefined, { locale }: ParseOptions = {}): number | undefined {
  const decimalSeparator = getLocaleFormat(locale)?.decimalSeparator;
  const normalized = normalizeText(String(text ?? ''));
  NUMERAL.lastIndex = 0;
  const match = NUMERAL.exec(normalized);
  const end = NUMERAL.lastIndex;
  NUMERAL.lastIndex = 0;
  if (!match || (!decimalSeparator && /^[1-9]\d{0,2}\.\d{3}$/.test(match[0]))) return undefined;
  const suffix = normalized.slice(end, end + 12);
  const value = readNumeral(match[0], suffix, (separator) => separator === decimalSeparator);
  return value && endsWithMinus(normalized.slice(Math.max(0, match.index - 3), match.index)) ? -value : value;
}
