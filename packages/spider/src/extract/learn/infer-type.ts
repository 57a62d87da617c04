import type { FieldType } from '../fields/types.js';
import { parseDate } from '../values/date.js';
import { parseNumber } from '../values/number.js';
import { parsePrice } from '../values/price.js';

/** Fields whose digits are not a quantity. */
const IDENTIFIER_NAME =
  /(?:^|_)(?:id|no|number)$|sku|isbn|ean|gtin|code|zip|post(?:al|code)|phone|tel|fax|version|title|name|url|model/i;
const PRICE_NAME = /price|cost|preis|prix|precio/i;

function inferValueType(name: string, text: string, locale: string | undefined): FieldType | undefined {
  const letterCount = text.match(/\p{L}/gu)?.length ?? 0;
  if (text.length > 50) return undefined;
  const price = parsePrice(text, { locale });
  if (price && (PRICE_NAME.test(name) || (price.currency && letterCount <= 6))) return 'price';
  if (letterCount <= 24 && /\d/.test(text) && parseDate(text, { locale })) return 'date';
  const isPlainNumber = /^[-−]?(?!0\d)\d[\d.,'\s]{0,13}$/.test(text) && !/\d{10}|\d\s\d\d?(?!\d)|\s\d{4}/.test(text);
  return isPlainNumber && parseNumber(text, { locale }) !== undefined ? 'number' : undefined;
}

/** Returns the type to which every one of `texts`, the values of the field `name`, converts. */
export function inferType(name: string, texts: string[], locale: string | undefined): FieldType | undefined {
  if (IDENTIFIER_NAME.test(name) && !PRICE_NAME.test(name)) return undefined;
  // A price column may also hold words, such as `Sold out`.
  const values = texts.filter((text) => (PRICE_NAME.test(name) ? /\d/.test(text) : text));
  const types = new Set(values.map((text) => inferValueType(name, text, locale)));
  return types.size === 1 ? [...types][0] : undefined;
}
