import { decodeHTML } from 'entities';
import { CONVERTERS } from '../fields/convert.js';
import { FlatElement } from '../fields/elements.js';
import { resolveHref } from '../fields/field-page.js';
import type { FieldType } from '../fields/types.js';
import { type PageIndex, toValueKey } from './page-index.js';

/** One value that a field should produce. */
export interface ExampleValue {
  /** The value as written, with HTML entities decoded. */
  text: string;
  /** The conversion that produces `typedValue`, if the field is typed. */
  type?: FieldType;
  typedValue?: unknown;
}

/** Where a page shows a value: in the text of `element`, or in its `attribute`. */
export interface Location {
  element: number;
  attribute?: string;
  /** The text node in which the value starts. */
  firstText?: number;
  /** Whether the element or the attribute holds more than the value. */
  isPartial: boolean;
  /** Whether the value is one whole text node. */
  isTextNode?: boolean;
}

const MAX_MATCHES = 2000;
const MAX_TYPED_TEXT_LENGTH = 60;
const VALUE_ATTRIBUTE = /^(?:href|src|content|title|alt|value|datetime|aria-label|id|data-[\w-]+)$/;

export function createExampleValue(value: unknown, name: string): ExampleValue {
  if (typeof value === 'number') {
    return { text: String(value), type: /price|cost|amount|total/i.test(name) ? 'price' : 'number', typedValue: value };
  }
  if (typeof value === 'boolean') return { text: String(value), type: 'boolean', typedValue: value };
  if (value instanceof Date)
    return { text: value.toISOString(), type: 'date', typedValue: value.toISOString().slice(0, 10) };
  return { text: decodeHTML(String(value)).replace(/\s+/g, ' ').trim() };
}

/** Returns whether `actual`, the result of a field, is `expected`. Dates are compared by their day. */
export function isSameValue(expected: ExampleValue, actual: unknown): boolean {
  if (actual == null) return false;
  if (expected.type === 'date') return String(actual).slice(0, 10) === String(expected.typedValue).slice(0, 10);
  if (expected.type) return actual === expected.typedValue;
  const key = toValueKey(expected.text);
  return key ? toValueKey(String(actual)) === key : actual === expected.text;
}

/** Returns a pattern that finds the words of `text` in a longer text, whatever separates them. */
export function createValuePattern(text: string): RegExp {
  const words = text.slice(0, 2000).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // Scripts without spaces have no word boundaries.
  const wordCharacter = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]';
  return new RegExp(`(?<!${wordCharacter})${words.join('[^\\p{L}\\p{M}\\p{N}]*')}(?!${wordCharacter})`, 'iu');
}

/** Returns the locations of `value` in the nodes from `start` up to `end`, with whole values first. */
export function findLocations(
  index: PageIndex,
  value: ExampleValue,
  start = 0,
  end = index.document.nodeCount,
): Location[] {
  const { document } = index;
  const key = toValueKey(value.text);
  const pattern = createValuePattern(value.text);
  const locations: Location[] = [];
  for (const { firstText, lastText, isWhole } of index.findText(key, start, end).take(MAX_MATCHES)) {
    const element = index.findCommonElement(firstText, lastText);
    const isPartial = index.getTextLength(element) !== key.length;
    if (
      !isWhole &&
      !pattern.test(firstText === lastText ? document.getText(firstText) : document.getReadableText(element))
    )
      continue;
    locations.push({ element, firstText, isPartial, isTextNode: isWhole && firstText === lastText });
  }
  if (value.type) locations.push(...findTypedLocations(index, value, start, end));
  if (locations.every(({ isPartial }) => isPartial) || /^(?:https?:)?\//.test(value.text)) {
    locations.push(...findAttributeLocations(index, value, start, end));
  }
  const getRank = ({ isPartial, isTextNode }: Location) => (!isPartial ? 0 : isTextNode ? 1 : 2);
  return locations.sort((a, b) => getRank(a) - getRank(b));
}

function findTypedLocations(index: PageIndex, value: ExampleValue, start: number, end: number): Location[] {
  const { document, page } = index;
  const convert = CONVERTERS[value.type ?? 'text'];
  const elements = new Map<number, number>();
  for (const node of index.textNodes) {
    if (node < start || node >= end || (value.type !== 'boolean' && !/\p{Nd}/u.test(document.getText(node)))) continue;
    // A price may be split over several elements.
    for (const element of index.listAncestors(node, start - 1, 2)) elements.getOrInsert(element, node);
  }
  return elements
    .entries()
    .filter(([element]) => index.getTextLength(element) <= MAX_TYPED_TEXT_LENGTH)
    .filter(([element]) => isSameValue(value, convert(new FlatElement(document, element), page, undefined)))
    .map(([element, firstText]) => ({ element, firstText, isPartial: false }))
    .take(MAX_MATCHES)
    .toArray();
}

function findAttributeLocations(index: PageIndex, value: ExampleValue, start: number, end: number): Location[] {
  const { document, page } = index;
  const key = toValueKey(value.text);
  const isUrl = /^(?:https?:)?\//.test(value.text);
  const locations: Location[] = [];
  for (let element = start; key && element < end && locations.length < MAX_MATCHES; element++) {
    for (const attribute of index.getTag(element) ? document.getAttributeNames(element) : []) {
      const text = VALUE_ATTRIBUTE.test(attribute) ? (document.getAttribute(element, attribute) ?? '') : '';
      if (!text || text.length > 4 * value.text.length + 20) continue;
      const isMatch = isUrl ? resolveHref(page.resp, text) === value.text : toValueKey(text) === key;
      if (isMatch) locations.push({ element, attribute, isPartial: false });
    }
  }
  return locations;
}
