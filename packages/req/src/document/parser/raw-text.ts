import { Kind } from '../node-arrays.js';
import { isNameEnd, skipAttributes } from './attributes.js';
import { findByte, startsWithIgnoreCase } from './source-text.js';
import { Tag } from './tags.js';
import type { TreeBuilder } from './tree-builder.js';

const LESS_THAN = 0x3c;
const SLASH = 0x2f;

const isNameAt = (bytes: Buffer, offset: number, name: string): boolean =>
  startsWithIgnoreCase(bytes, offset, name) && isNameEnd(bytes[offset + name.length] ?? 0);

function findEndTag(bytes: Buffer, start: number, name: string): number {
  let offset = findByte(bytes, LESS_THAN, start);
  while (offset < bytes.length && !(bytes[offset + 1] === SLASH && isNameAt(bytes, offset + 2, name))) {
    offset = findByte(bytes, LESS_THAN, offset + 1);
  }
  return offset;
}

/** Between `<!--` and `-->` in a script, a `<script>` takes the next `</script>` for itself. */
function findScriptEnd(bytes: Buffer, start: number): number {
  const { length } = bytes;
  let isEscaped = false;
  let isDoubleEscaped = false;
  for (let offset = start; offset < length; offset++) {
    if (!isEscaped) offset = findByte(bytes, LESS_THAN, offset);
    if (offset + 1 >= length) break;
    const byte = bytes[offset];
    if (byte === 0x3e && bytes[offset - 1] === 0x2d && bytes[offset - 2] === 0x2d) isEscaped = isDoubleEscaped = false;
    if (byte !== LESS_THAN) continue;
    if (bytes[offset + 1] === SLASH) {
      if (!isNameAt(bytes, offset + 2, 'script')) continue;
      if (!isDoubleEscaped) return offset;
      isDoubleEscaped = false;
    } else if (isEscaped) isDoubleEscaped ||= isNameAt(bytes, offset + 1, 'script');
    else isEscaped = startsWithIgnoreCase(bytes, offset + 1, '!--');
  }
  return length;
}

/** Inserts an element whose content is text of `kind`, and moves past its end tag. */
export function insertTextElement(builder: TreeBuilder, tag: number, kind: number = Kind.rawText): void {
  const { bytes, offset: start } = builder;
  const name = builder.names.getName(tag);
  const end = tag === Tag.script ? findScriptEnd(bytes, start) : findEndTag(bytes, start, name);
  const element = builder.insertVoidElement(tag);
  if (start < end) builder.store.insertText(element, 0, kind, start, end);
  builder.offset = skipAttributes(bytes, end + 2 + name.length) || bytes.length;
}
