// The parser records only where a tag's attributes start. They are tokenized again when they are read.
import type { Token } from 'parse5';
import lazy from '../lazy.cjs';
import { MAX_ATTRIBUTES, pastLimit } from '../limits.js';
import { type Attributes, Kind } from '../node-arrays.js';
import { decodeAttributeValue, decodeName, findByte, isWhitespace, startsWithIgnoreCase } from './source-text.js';

const QUOTE = 0x22;
const SLASH = 0x2f;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;

/** The byte offsets of the attribute that was read last, and whether the tag that ended last was self-closing. */
export const cursor = { nameStart: 0, nameEnd: 0, valueStart: 0, valueEnd: 0, isSelfClosing: false };

/** Returns whether `byte` ends the name of a tag or an attribute. */
export const isNameEnd = (byte: number): boolean => byte === GREATER_THAN || byte === SLASH || isWhitespace(byte);

/**
 * Reads the next attribute from `start` into `cursor`, and returns the offset after it. At the end of the tag it
 * returns the negated offset after `>`, and at the end of the input 0.
 */
function readAttribute(bytes: Buffer, start: number): number {
  const { length } = bytes;
  let offset = start;
  for (; ; offset++) {
    if (offset >= length) return 0;
    const byte = bytes[offset] as number;
    if (byte === GREATER_THAN) {
      cursor.isSelfClosing = offset > start && bytes[offset - 1] === SLASH;
      return -offset - 1;
    }
    if (byte !== SLASH && !isWhitespace(byte)) break;
  }
  cursor.nameStart = offset++;
  for (; offset < length; offset++) {
    const byte = bytes[offset] as number;
    if (byte <= GREATER_THAN && (byte === EQUALS || isNameEnd(byte))) break;
  }
  cursor.nameEnd = offset;
  while (offset < length && isWhitespace(bytes[offset] as number)) offset++;
  if (offset >= length) return 0;
  if (bytes[offset] !== EQUALS) {
    cursor.valueStart = cursor.valueEnd = offset;
    return offset;
  }
  offset++;
  while (offset < length && isWhitespace(bytes[offset] as number)) offset++;
  if (offset >= length) return 0;
  const quote = bytes[offset] as number;
  if (quote === QUOTE || quote === 0x27) {
    cursor.valueStart = offset + 1;
    cursor.valueEnd = findByte(bytes, quote, offset + 1);
    return cursor.valueEnd + 1;
  }
  cursor.valueStart = offset;
  while (offset < length && bytes[offset] !== GREATER_THAN && !isWhitespace(bytes[offset] as number)) offset++;
  cursor.valueEnd = offset;
  return offset;
}

/** Returns the offset after the tag whose name ends at `start`, or 0 if the input ends inside the tag. */
export function skipAttributes(bytes: Buffer, start: number): number {
  // Nearly every value is double-quoted and directly follows a letter and `=`, and then the names need no tokenizing.
  for (let offset = start, limit = Math.min(bytes.length - 1, start + MAX_ATTRIBUTES); offset < limit; offset++) {
    const byte = bytes[offset] as number;
    if (byte === GREATER_THAN) {
      cursor.isSelfClosing = bytes[offset - 1] === SLASH;
      return offset + 1;
    }
    if (byte !== EQUALS) continue;
    if (bytes[offset + 1] !== QUOTE || (bytes[offset - 1] as number) <= GREATER_THAN) break;
    offset = findByte(bytes, QUOTE, offset + 2);
  }
  return skipAnyAttributes(bytes, start);
}

function skipAnyAttributes(bytes: Buffer, start: number): number {
  let offset = readAttribute(bytes, start);
  for (let count = 1; offset > 0; count++) {
    if (count > MAX_ATTRIBUTES) throw pastLimit(MAX_ATTRIBUTES, 'attributes on one tag');
    offset = readAttribute(bytes, offset);
  }
  return 0 - offset;
}

/** Moves `cursor` to the attribute with the ASCII `name` among those at `start`, and returns whether it exists. */
export function seekAttribute(bytes: Buffer, start: number, name: string): boolean {
  if (start === 0) return false;
  for (let offset = readAttribute(bytes, start); offset > 0; offset = readAttribute(bytes, offset)) {
    if (cursor.nameEnd - cursor.nameStart === name.length && startsWithIgnoreCase(bytes, cursor.nameStart, name)) {
      return true;
    }
  }
  return false;
}

/** Returns the value of the attribute with the ASCII `name` among those at `start`. */
export function findAttribute(bytes: Buffer, start: number, name: string): string | undefined {
  return seekAttribute(bytes, start, name)
    ? decodeAttributeValue(bytes, cursor.valueStart, cursor.valueEnd)
    : undefined;
}

/** Returns whether the attribute `name` at `start` includes the ASCII `text`, or a character reference. */
export function mayIncludeText(bytes: Buffer, start: number, name: string, text: string): boolean {
  if (!seekAttribute(bytes, start, name)) return false;
  const first = text.charCodeAt(0);
  for (let offset = cursor.valueStart, end = cursor.valueEnd; offset < end; offset++) {
    const byte = bytes[offset];
    if (byte === 0x26) return true;
    if (byte !== first || offset + text.length > end) continue;
    let index = 1;
    while (index < text.length && bytes[offset + index] === text.charCodeAt(index)) index++;
    if (index === text.length) return true;
  }
  return false;
}

// Objects created from this inherit nothing, yet V8 keeps them out of its slow dictionary mode.
const EMPTY_PROTOTYPE = Object.create(null);

export const createAttributes = (): Attributes => Object.create(EMPTY_PROTOTYPE);

/** Adds the attributes at `start` to `attributes`. The first of two with the same name wins. */
export function readAttributes(bytes: Buffer, start: number, attributes = createAttributes()): Attributes {
  if (start === 0) return attributes;
  for (let offset = readAttribute(bytes, start); offset > 0; offset = readAttribute(bytes, offset)) {
    const name = decodeName(bytes, cursor.nameStart, cursor.nameEnd);
    attributes[name] ??= decodeAttributeValue(bytes, cursor.valueStart, cursor.valueEnd);
  }
  return attributes;
}

/** Returns the attributes at `start` of an SVG or MathML element, with the standard's case and namespaces. */
export function readForeignAttributes(bytes: Buffer, start: number, kind: number): Token.Attribute[] {
  if (start === 0) return [];
  const { foreignContent } = lazy.parse5();
  const attrs = Object.entries(readAttributes(bytes, start)).map(([name, value]) => ({ name, value }));
  const token = { attrs } as Token.TagToken;
  if (kind === Kind.svgElement) foreignContent.adjustTokenSVGAttrs(token);
  else foreignContent.adjustTokenMathMLAttrs(token);
  foreignContent.adjustTokenXMLAttrs(token);
  return attrs;
}
