// Reads strings from UTF-8 source. Each is a new string, so none retains the page.
import { decodeReferences, lowerName, normalizeNewlines } from '../markup.js';
import { Kind } from '../node-arrays.js';

declare global {
  interface Buffer {
    /** The function behind `toString('utf8', start, end)`, without its argument checks. */
    utf8Slice(start: number, end: number): string;
  }
}

const AMPERSAND = 0x26;
const WHITESPACE_REFERENCE = /^&(?:#0*(?:9|10|12|13|32)(?!\d);?|#[xX]0*(?:[9aAcCdD]|20)(?![\da-fA-F]);?|Tab;|NewLine;)/;
const NEWLINE_REFERENCE = /^&(?:#0*10(?!\d);?|#[xX]0*[aA](?![\da-fA-F]);?|NewLine;)/;
const NEEDS_DECODING = /[&\r\0]/;

export const isWhitespace = (byte: number): boolean =>
  byte <= 0x20 && (byte === 0x20 || byte === 0x0a || byte === 0x09 || byte === 0x0d || byte === 0x0c);

const replaceNul = (text: string): string => text.replaceAll('\0', '\ufffd');

/** Returns the text from `start` to `end`, decoded as a node of `kind`. */
export function decodeText(bytes: Buffer, start: number, end: number, kind: number): string {
  if (end - start === 1) {
    const byte = bytes[start] as number;
    if (byte < 0x80 && byte !== 0 && byte !== 0x0d) return String.fromCharCode(byte);
  }
  const source = bytes.utf8Slice(start, end);
  if (!NEEDS_DECODING.test(source)) return source;
  const text = normalizeNewlines(source);
  if (kind === Kind.dataText) return decodeReferences(text, 'text').replaceAll('\0', '');
  return replaceNul(kind === Kind.escapableText ? decodeReferences(text, 'text') : text);
}

/** Returns the attribute value from `start` to `end`. */
export function decodeAttributeValue(bytes: Buffer, start: number, end: number): string {
  const source = bytes.utf8Slice(start, end);
  return NEEDS_DECODING.test(source) ? replaceNul(decodeReferences(normalizeNewlines(source), 'attribute')) : source;
}

/** Returns the tag or attribute name from `start` to `end`, in lower case. */
export const decodeName = (bytes: Buffer, start: number, end: number): string =>
  replaceNul(lowerName(bytes.utf8Slice(start, end)));

function measureReference(bytes: Buffer, offset: number, pattern: RegExp): number {
  if (bytes[offset] !== AMPERSAND) return 0;
  const second = bytes[offset + 1];
  if (second !== 0x23 && second !== 0x54 && second !== 0x4e) return 0;
  let end = offset + 3;
  while (bytes[end] === 0x30) end++;
  return pattern.exec(bytes.toString('latin1', offset, end + 8))?.[0].length ?? 0;
}

/** Returns the offset of the first character from `start` that is not whitespace, or `end`. */
export function skipWhitespace(bytes: Buffer, start: number, end: number): number {
  let offset = start;
  while (offset < end) {
    const length = isWhitespace(bytes[offset] as number) ? 1 : measureReference(bytes, offset, WHITESPACE_REFERENCE);
    if (length === 0) break;
    offset += length;
  }
  return offset;
}

/** Returns whether the text from `start` to `end` has only whitespace and NUL. */
export function isBlank(bytes: Buffer, start: number, end: number): boolean {
  let offset = skipWhitespace(bytes, start, end);
  while (offset < end && bytes[offset] === 0) offset = skipWhitespace(bytes, offset + 1, end);
  return offset >= end;
}

/** Returns the offset after the newline at `offset`, or `offset` if there is none. */
export function skipNewline(bytes: Buffer, offset: number): number {
  if (bytes[offset] === 0x0d) return offset + (bytes[offset + 1] === 0x0a ? 2 : 1);
  return offset + (bytes[offset] === 0x0a ? 1 : measureReference(bytes, offset, NEWLINE_REFERENCE));
}

/** Returns whether the bytes at `offset` are the lower-case ASCII `text`, in any case. */
export function startsWithIgnoreCase(bytes: Buffer, offset: number, text: string): boolean {
  if (offset + text.length > bytes.length) return false;
  for (let index = 0; index < text.length; index++) {
    const byte = bytes[offset + index] as number;
    if ((byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte) !== text.charCodeAt(index)) return false;
  }
  return true;
}

/** Returns the offset of the first `byte` from `start`, or the length. A native search is faster only on long runs. */
export function findByte(bytes: Buffer, byte: number, start: number): number {
  const { length } = bytes;
  const loopEnd = Math.min(start + 64, length);
  for (let offset = start; offset < loopEnd; offset++) if (bytes[offset] === byte) return offset;
  const found = loopEnd < length ? bytes.indexOf(byte, loopEnd) : -1;
  return found < 0 ? length : found;
}
