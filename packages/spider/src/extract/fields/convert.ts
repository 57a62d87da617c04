import { type FlatDocument, HttpResponse } from '@spinneret/req';
import { convertNode, type OmissionOptions } from '../markdown.js';
import { parseDate } from '../values/date.js';
import { parseNumber } from '../values/number.js';
import { parsePrice } from '../values/price.js';
import { FieldElement } from './elements.js';
import type { FieldPage } from './field-page.js';
import type { FieldType } from './types.js';

/** Returns `value` as one type: null if `value` is empty, and undefined if it does not convert. */
type Converter = (value: unknown, page: FieldPage, locale: string | undefined, omissions?: OmissionOptions) => unknown;

const MAX_PRICE_NODES = 200;
const FORMER_PRICE_CLASS = /(?:^|[\s_-])(?:old|was|before|compare|strike|original)(?:$|[\s_-]|price)|screen-reader/i;
const MACHINE_NUMBER = /^-?\d+(?:\.\d+)?$/;
const TRUE_TEXT =
  /^(?:true|yes|y|on|1|checked|selected|enabled|available|(?:https?:\/\/schema\.org\/)?in ?stock|ja|oui|s[ií]|sì|sim|tak|ano|да|是|はい|[✓✔☑✅]\ufe0f?)[.!]?$/iu;
const FALSE_TEXT =
  /^(?:false|no|n|off|0|unavailable|not available|not in stock|(?:https?:\/\/schema\.org\/)?(?:out ?of ?stock|sold ?out)|nein|non|não|nee|nej|nie|ne|нет|否|いいえ|[✗✘✕×❌☐]\ufe0f?)[.!]?$/iu;

/** Returns the text of an element, or a JSON value as a string. */
export function toText(value: unknown): string {
  if (value instanceof FieldElement) return value.getReadableText();
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Returns the text of `value`, or for an element without text the attribute that holds its value. */
function readScalarText(value: unknown): string {
  const text = toText(value).trim();
  if (text || !(value instanceof FieldElement)) return text;
  return value.getAttribute('content') ?? value.getAttribute('value') ?? '';
}

/** Returns the text of `root` without struck-out prices, and with a separator before superscript cents. */
function readPriceText(document: FlatDocument, root: number): string {
  let text = '';
  for (let node = root + 1, end = document.getEnd(root); node < end; node++) {
    const tagName = document.getTagName(node) ?? '';
    if (document.isText(node)) text += document.getText(node);
    else if (
      /^(?:del|s|strike|script|style)$/.test(tagName) ||
      FORMER_PRICE_CLASS.test(document.getAttribute(node, 'class') ?? '')
    )
      node = document.getEnd(node) - 1;
    else if (tagName && /\d/.test(text.slice(-3).trimEnd().at(-1) ?? '')) {
      const isCents = document.getEnd(node) - node === 2 && /^\s*\d\d\s*$/.test(document.getText(node));
      const tail = text.slice(-12).trimEnd();
      if (isCents && !/[.,]\d\d?$/.test(tail)) text = text.trimEnd() + (/\.\d{3}$/.test(tail) ? ',' : '.');
      else if (/^(?:br|div|p|li|td)$/.test(tagName) || /[.,]\d\d$/.test(tail)) text += ' ';
    }
  }
  return text;
}

function createNumberConverter(parse: (text: string, locale: string | undefined) => number | undefined): Converter {
  return (value, page, locale) => {
    if (typeof value === 'number') return value;
    if (value instanceof Object && !(value instanceof FieldElement)) return undefined;
    const text = readScalarText(value);
    if (!text) return null;
    // JSON has no locale, and neither has an attribute such as `content`.
    const isMachineText = page.resp.isJson || (value instanceof FieldElement && !value.getReadableText());
    return isMachineText && MACHINE_NUMBER.test(text)
      ? parseNumber(text, { locale: 'en' })
      : parse(text, locale ?? page.locale);
  };
}

const convertPriceText = createNumberConverter((text, locale) => parsePrice(text, { locale })?.amount);

const convertPrice: Converter = (value, page, locale) => {
  const node = value instanceof FieldElement ? page.findNode(value) : -1;
  const nodeCount = node >= 0 ? page.document.getEnd(node) - node : 0;
  const hasMarkup = nodeCount > 2 && nodeCount <= MAX_PRICE_NODES;
  const amount = hasMarkup ? convertPriceText(readPriceText(page.document, node), page, locale) : undefined;
  return amount ?? convertPriceText(value, page, locale);
};

const convertDate: Converter = (value, page, locale) => {
  const element = value instanceof FieldElement ? (value.select('time[datetime]', 1)[0] ?? value) : undefined;
  const declared = parseDate(element?.getAttribute('datetime') ?? element?.getAttribute('content'));
  if (declared) return declared;
  const text = readScalarText(value);
  // Unix time in seconds or milliseconds, from 2001 to 2096.
  if (/^[1-3]\d{9}(?:\d{3})?$/.test(text)) return new Date(Number(text.padEnd(13, '0'))).toISOString();
  // A relative date counts from when the server sent the page, which for a cached page is not now.
  const now = Date.parse(page.resp.headers.get('date') ?? '') || undefined;
  return text ? parseDate(text, { locale: locale ?? page.locale, now }) : null;
};

const convertBoolean: Converter = (value) => {
  let text = toText(value).trim();
  if (!text && value instanceof FieldElement) {
    const control = value.select('input[type=checkbox], input[type=radio]', 1)[0];
    if (control) return control.getAttribute('checked') !== undefined;
    text = (value.select('img[alt]', 1)[0] ?? value).getAttribute('alt') ?? readScalarText(value);
    // An empty cell has no value, but any other empty element, such as an icon, is a flag.
    if (!text) return /^<(?:td|dd)\b/.test(value.getOuterHtml()) ? null : true;
  }
  if (!text) return null;
  return TRUE_TEXT.test(text) ? true : FALSE_TEXT.test(text) ? false : undefined;
};

/** A string, such as a JSON value or a feed's description, is parsed as HTML. */
function createContentConverter(format: 'markdown' | 'text'): Converter {
  return (value, page, _locale, omissions) => {
    const node = value instanceof FieldElement ? page.findNode(value) : -1;
    if (node >= 0) return convertNode(page.resp, node, { ...omissions, format });
    const isXmlMarkup = value instanceof FieldElement && value.toSelection().children().length > 0;
    const html = value instanceof FieldElement ? (isXmlMarkup ? value.getInnerHtml() : value.getText()) : toText(value);
    const headers = { 'content-type': 'text/html; charset=utf-8' };
    const request = page.resp.request.clone().setUrl(page.resp.url);
    const fragment = new HttpResponse({ request, status: 200, headers, body: Buffer.from(html) });
    return convertNode(fragment, fragment.document().select('body')[0] ?? 0, { ...omissions, format });
  };
}

export const CONVERTERS: Record<FieldType, Converter> = {
  number: createNumberConverter((text, locale) => parseNumber(text, { locale })),
  price: convertPrice,
  date: convertDate,
  boolean: convertBoolean,
  markdown: createContentConverter('markdown'),
  text: createContentConverter('text'),
};
