import { isUtf8 } from 'node:buffer';
import { iconv } from '../platform/lazy.cjs';
import { guessEncoding } from './heuristics.js';
import { resolveEncoding } from './labels.js';
import { COMMENT, NAME_END, readRawAttribute, TAG_NAME, TAG_REST } from './markup.js';

const EARLY_BYTES = 1024;
/** The standard looks at 1,024 bytes, but browsers also obey a later declaration. */
const LATE_BYTES = 256 * 1024;

const XML_DECLARATION = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)["']/;
const HEADER_CHARSET = /;\s*charset\s*=\s*["']?([^"';,]*)/i;
const META_CHARSET = /charset[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r ;"'][^\t\n\f\r ;]*))/i;

const OTHER_TOKEN = `(<meta${NAME_END})${TAG_REST}|</?${TAG_NAME}${TAG_REST}|${COMMENT}|<(?![a-z/!?])`;
const EARLY_TOKEN = new RegExp(`[^<]*(?:${OTHER_TOKEN})`, 'iy');
// Past the first bytes a browser is running its parser, to which a tag inside a script is text.
const LATE_TOKEN = new RegExp(`[^<]*(?:<script${NAME_END}[^]*?(?:</script>|$)|${OTHER_TOKEN})`, 'iy');

function detectByteOrderMark(body: Buffer): string | undefined {
  if (body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf) return 'utf-8';
  if (body[0] === 0xff && body[1] === 0xfe) return 'utf-16le';
  return body[0] === 0xfe && body[1] === 0xff ? 'utf-16be' : undefined;
}

function readMetaLabel(tag: string, from: number): string | undefined {
  const charset = readRawAttribute(tag, from, 'charset');
  if (charset !== undefined || readRawAttribute(tag, from, 'http-equiv')?.toLowerCase() !== 'content-type')
    return charset;
  const found = META_CHARSET.exec(readRawAttribute(tag, from, 'content') ?? '');
  return found?.[1] ?? found?.[2] ?? found?.[3];
}

/** The pages of a site usually start alike, so the last start that ended in a meta declaration of UTF-8 is kept. */
const utf8Start = Buffer.alloc(EARLY_BYTES);
let utf8StartLength = 0;

function hasKnownUtf8Start(body: Buffer): boolean {
  for (let index = 0; index < utf8StartLength; index++) if (body[index] !== utf8Start[index]) return false;
  return utf8StartLength > 0;
}

function findMetaEncoding(start: string, token: RegExp): string | undefined {
  if (!/charset/i.test(start)) return undefined;
  token.lastIndex = 0;
  for (let found = token.exec(start); found; found = token.exec(start)) {
    const encoding = found[1] && resolveEncoding(readMetaLabel(found[0], found[0].indexOf('<') + found[1].length));
    if (encoding === 'utf-8' && token === EARLY_TOKEN)
      utf8StartLength = utf8Start.write(start, 0, token.lastIndex, 'latin1');
    if (encoding) return encoding;
  }
  return undefined;
}

function findDeclaredEncoding(body: Buffer, contentType: string): string | undefined {
  // JSON, which starts with { or [, declares no encoding.
  if (body[0] === 0x7b || body[0] === 0x5b) return undefined;
  if (contentType.startsWith('text/html') && hasKnownUtf8Start(body)) return 'utf-8';
  const start = body.toString('latin1', 0, EARLY_BYTES);
  if (start.startsWith('<\0?\0')) return 'utf-16le';
  if (start.startsWith('\0<\0?')) return 'utf-16be';
  // JSON, plain text and feeds may quote a page, meta tag and all.
  const mayBeHtml = contentType ? /html/i.test(contentType) : !/^\s*<\?xml/.test(start) || /<html/i.test(start);
  const hasMeta = mayBeHtml && !/^\s*[{[]/.test(start);
  const encoding =
    (hasMeta ? findMetaEncoding(start, EARLY_TOKEN) : undefined) ??
    resolveEncoding(XML_DECLARATION.exec(start)?.[1]) ??
    (hasMeta ? findMetaEncoding(body.toString('latin1', 0, LATE_BYTES), LATE_TOKEN) : undefined);
  // A declaration that could be read as ASCII is not in UTF-16.
  if (encoding?.startsWith('utf-16')) return 'utf-8';
  return encoding === 'x-user-defined' ? 'windows-1252' : encoding;
}

function detectUndeclaredEncoding(body: Buffer, url: string): string {
  if (!isUtf8(body)) return guessEncoding(body, url);
  // ISO-2022-JP is all ASCII, so it is also valid UTF-8.
  return body.includes(0x1b) && body.includes('\x1b$B') ? 'iso-2022-jp' : 'utf-8';
}

/** A body's encoding: by its BOM, the header, its own declaration, or its bytes and `url`. Invalid labels are ignored. */
export function detectEncoding(body: Buffer, contentType: string, url = ''): string {
  return (
    detectByteOrderMark(body) ??
    resolveEncoding(HEADER_CHARSET.exec(contentType)?.[1]) ??
    findDeclaredEncoding(body, contentType) ??
    detectUndeclaredEncoding(body, url)
  );
}

/** Bytes as text, without a BOM. Invalid byte sequences become U+FFFD. */
export function decode(body: Buffer, encoding: string): string {
  if (encoding === 'utf-8') return body.toString('utf8', detectByteOrderMark(body) === 'utf-8' ? 3 : 0);
  if (encoding === 'replacement') return body.length > 0 ? '\ufffd' : '';
  // The Encoding standard reads GBK with the decoder of its superset.
  return iconv().decode(body, encoding === 'gbk' ? 'gb18030' : encoding);
}

/** Decodes `body` as a browser would under `contentType`. @example decodeText(bytes, 'text/html') */
export const decodeText = (body: Buffer, contentType: string): string =>
  decode(body, detectEncoding(body, contentType));
