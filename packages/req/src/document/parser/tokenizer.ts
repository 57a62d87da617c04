// Splits UTF-8 bytes into tokens and passes their offsets to the tree construction rules. It allocates no tokens.
import { Kind } from '../node-arrays.js';
import { cursor, isNameEnd, skipAttributes } from './attributes.js';
import { inBody } from './body-rules.js';
import { Category } from './categories.js';
import { allowsCdata, processForeignEndTag, processForeignStartTag, processForeignText } from './foreign-content.js';
import { MODE_RULES } from './mode-rules.js';
import { decodeName, findByte, startsWithIgnoreCase } from './source-text.js';
import { findKnownId, updateHash } from './tags.js';
import { Mode, type ModeRules, type TreeBuilder } from './tree-builder.js';

const EXCLAMATION = 0x21;
const HYPHEN = 0x2d;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const QUESTION = 0x3f;

const isLetter = (byte: number): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
const isInForeignContent = ({ stack }: TreeBuilder): boolean => (stack.categories & Category.foreign) !== 0;
const getRules = ({ mode }: TreeBuilder): ModeRules => MODE_RULES[mode] as ModeRules;

/** Returns the offset of the next `<` that starts markup, or the length. */
function findMarkup(bytes: Buffer, start: number): number {
  const { length } = bytes;
  for (let offset = start; ; offset++) {
    offset = findByte(bytes, LESS_THAN, offset);
    if (offset + 1 >= length) return length;
    const next = bytes[offset + 1] as number;
    if (next === SLASH ? offset + 2 < length : isLetter(next) || next === EXCLAMATION || next === QUESTION) {
      return offset;
    }
  }
}

function readTag(builder: TreeBuilder, nameStart: number, isEndTag: boolean): void {
  const { bytes } = builder;
  const { length } = bytes;
  let nameEnd = nameStart;
  let hash = 0;
  let byte = 0;
  for (; nameEnd < length; nameEnd++) {
    byte = bytes[nameEnd] as number;
    if (byte <= GREATER_THAN && isNameEnd(byte)) break;
    hash = updateHash(hash, byte);
  }
  const hasAttributes = byte !== GREATER_THAN;
  const end = hasAttributes ? skipAttributes(bytes, nameEnd) : nameEnd + 1;
  builder.offset = end || length;
  if (end === 0) return;
  const tag =
    findKnownId(bytes, nameStart, nameEnd, hash) || builder.names.intern(decodeName(bytes, nameStart, nameEnd));
  if (isEndTag) {
    if (isInForeignContent(builder) && processForeignEndTag(builder, tag)) return;
    if (builder.mode === Mode.inBody) inBody.onEndTag(builder, tag);
    else getRules(builder).onEndTag(builder, tag);
  } else {
    builder.attributeStart = hasAttributes ? nameEnd : 0;
    builder.isSelfClosing = hasAttributes && cursor.isSelfClosing;
    if (isInForeignContent(builder) && processForeignStartTag(builder, tag)) return;
    if (builder.mode === Mode.inBody) inBody.onStartTag(builder, tag);
    else getRules(builder).onStartTag(builder, tag);
  }
}

function insertComment(builder: TreeBuilder, start: number, end: number, nextOffset: number): void {
  const { mode, stack } = builder;
  let index = stack.top;
  if (!isInForeignContent(builder)) {
    if (mode === Mode.afterBody) index = 0;
    else if (mode === Mode.afterAfterBody || mode === Mode.afterAfterFrameset) index = -1;
  }
  builder.insertNode(builder.store.create(Kind.sourceComment, 0, start, end), index);
  builder.offset = nextOffset;
}

/** Reads the comment whose data begins at `start`. */
function readComment(builder: TreeBuilder, start: number): void {
  const { bytes } = builder;
  const { length } = bytes;
  for (let end = findByte(bytes, GREATER_THAN, start); end < length; end = findByte(bytes, GREATER_THAN, end + 1)) {
    const hasBang = bytes[end - 1] === EXCLAMATION && end - 3 >= start;
    const hyphens = end - (hasBang ? 3 : 2);
    if (bytes[hyphens] === HYPHEN && bytes[hyphens + 1] === HYPHEN) {
      insertComment(builder, start, Math.max(start, hyphens), end + 1);
      return;
    }
  }
  const unfinishedEnd = /(?:--!|--?)$/.exec(bytes.toString('latin1', Math.max(start, length - 3)))?.[0] ?? '';
  insertComment(builder, start, length - unfinishedEnd.length, length);
}

function readCdata(builder: TreeBuilder, start: number): void {
  const { bytes } = builder;
  const found = bytes.indexOf(']]>', start);
  const end = found < 0 ? bytes.length : found;
  builder.insertText(start, end, Kind.rawText);
  builder.isFramesetAllowed &&= /^[\t\n\f\r \0]*$/.test(bytes.toString('latin1', start, end));
  builder.offset = end + 3;
}

/** Reads the markup at `start` that is not a tag. */
function readDeclaration(builder: TreeBuilder, start: number): void {
  const { bytes } = builder;
  if (startsWithIgnoreCase(bytes, start, '<!--')) readComment(builder, start + 4);
  else if (allowsCdata(builder) && bytes.toString('latin1', start, start + 9) === '<![CDATA[') {
    readCdata(builder, start + 9);
  } else {
    const end = findByte(bytes, GREATER_THAN, start);
    builder.offset = end + 1;
    if (startsWithIgnoreCase(bytes, start, '<!doctype')) {
      if (builder.mode !== Mode.initial) return;
      builder.doctype = bytes.toString('utf8', start, end + 1);
      builder.insertNode(builder.store.createString(Kind.directive, builder.doctype));
      builder.mode = Mode.beforeHtml;
    } else if (!startsWithIgnoreCase(bytes, start, '</>')) {
      insertComment(builder, start + (bytes[start + 1] === QUESTION ? 1 : 2), end, end + 1);
    }
  }
}

/** Processes all the tokens from `builder.offset`. */
export function tokenize(builder: TreeBuilder): void {
  const { bytes } = builder;
  const { length } = bytes;
  while (builder.offset < length) {
    const start = builder.offset;
    const offset = findMarkup(bytes, start);
    if (offset > start && !(isInForeignContent(builder) && processForeignText(builder, start, offset))) {
      if (builder.mode === Mode.inBody || builder.mode === Mode.inCell) inBody.onText(builder, start, offset);
      else getRules(builder).onText(builder, start, offset);
    }
    if (offset === length) return;
    const isEndTag = bytes[offset + 1] === SLASH;
    const nameStart = offset + (isEndTag ? 2 : 1);
    if (isLetter(bytes[nameStart] as number)) readTag(builder, nameStart, isEndTag);
    else readDeclaration(builder, offset);
  }
}
