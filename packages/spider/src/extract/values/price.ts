import { findAdjacentCurrency } from './currency.js';
import { getLocaleFormat, type LocaleFormat, normalizeText, type ParseOptions } from './locale.js';
import { endsWithMinus, NUMERAL, readNumeral } from './number.js';

/** An amount of money. */
export interface Price {
  amount: number;
  /** The ISO 4217 code, or undefined if the text has no currency or an ambiguous one. */
  currency: string | undefined;
}

const CONTEXT_LENGTH = 14;
const FREE = /^(?:free|gratis|gratuit[eo]?|grátis|kostenlos|zdarma|бесплатно|免费|無料)[.!]?$/i;
const RANGE_SEPARATOR = /^ ?(?:[-–—~]|to|bis|à|a|до|tot) ?$/i;
const THREE_DECIMAL_CURRENCIES = new Set(['BHD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND']);

/** Joins a fraction that markup separated from its integer part: `35€ 99`, `559. 99` and `$19 99`. */
const joinFraction = (text: string): string =>
  text
    .replace(/(?<![.,]\d\d?)(?<=\d) ?€ ?(\d\d)(?![\d.,]| ?[%€\p{L}])/u, (whole, cents, index) =>
      text.lastIndexOf('€', index) >= 0 && text.indexOf('€') < index
        ? whole
        : `${/\d,\d{3}/.test(text) ? '.' : ','}${cents} €`,
    )
    .replace(/(?<![.,]\d\d?)(?<=\d)(?: ([.,]) ?|([.,]) )(\d\d)(?![\d%]|[.,]\d)/, '$1$2$3')
    .replace(/^(\p{Sc} ?\d+) (\d\d)$/u, '$1.$2');

/**
 * Returns the first price in `text`, or undefined if it has none. A number with a currency is preferred, and a
 * percentage is never a price.
 * @example parsePrice('ab 1.299,00 €'); // { amount: 1299, currency: 'EUR' }
 */
export function parsePrice(text: string | null | undefined, { locale }: ParseOptions = {}): Price | undefined {
  const format = getLocaleFormat(locale);
  const normalized = joinFraction(normalizeText(String(text ?? '')));
  let firstPrice: Price | undefined;
  let previous: { price: Price; end: number } | undefined;
  for (const { 0: numeral, index } of normalized.matchAll(NUMERAL)) {
    const end = index + numeral.length;
    const prefix = normalized.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const suffix = normalized.slice(end, end + CONTEXT_LENGTH);
    if (/^ ?%/.test(suffix)) continue;
    const mark = findAdjacentCurrency(prefix, suffix, format?.region);
    const currency = mark?.code;
    // In `.750,30`, the leading period is punctuation.
    const digits = /^\.\d+[.,]/.test(numeral) ? numeral.slice(1) : numeral;
    const value = readNumeral(digits, suffix, (separator) => isDecimalSeparator(separator, digits, currency, format));
    if (value === undefined) continue;
    const price = { amount: value && endsWithMinus(prefix) ? -value : value, currency };
    if (mark) {
      const isRangeEnd = previous && RANGE_SEPARATOR.test(normalized.slice(previous.end, index));
      return previous && isRangeEnd ? { amount: previous.price.amount, currency } : price;
    }
    firstPrice ??= price;
    previous = { price, end };
  }
  return firstPrice ?? (FREE.test(normalized) ? { amount: 0, currency: undefined } : undefined);
}

/** Decides a single separator before three digits. Few prices have three decimals, so it needs evidence. */
function isDecimalSeparator(separator: string, numeral: string, currency = '', format?: LocaleFormat): boolean {
  if (THREE_DECIMAL_CURRENCIES.has(currency)) return separator === (format?.decimalSeparator ?? '.');
  return separator === format?.decimalSeparator && !numeral.endsWith('0') && /^(?:USD|EUR|GBP|)$/.test(currency);
}
