import { ReqError } from '../http/errors.js';
import { iconv } from '../platform/lazy.cjs';
import { resolveEncoding } from './labels.js';

/** The WHATWG encoding that text is sent in for this label; UTF-16 and `replacement` give UTF-8, as in a browser. */
export function resolveOutputEncoding(label: string): string {
  const encoding = resolveEncoding(label);
  if (!encoding) throw new ReqError('INVALID_REQUEST', `unknown encoding ${JSON.stringify(label)}`);
  return encoding === 'replacement' || encoding.startsWith('utf-16') ? 'utf-8' : encoding;
}

/** Runs of encoded bytes, with the code point of each character that the encoding lacks between them. */
function* encodeRuns(text: string, label: string): Generator<Buffer | number> {
  const encoding = resolveOutputEncoding(label);
  if (encoding === 'utf-8') return yield Buffer.from(text);
  const { encode } = iconv();
  let start = 0;
  for (const { 0: character, index } of text.matchAll(/\P{ASCII}/gu)) {
    // iconv-lite writes "?" for a character that it cannot encode.
    if (character !== '\ufffd' || encoding === 'gb18030') {
      if (!/^\?+$/.test(encode(character, encoding).toString('latin1'))) continue;
    }
    yield encode(text.slice(start, index), encoding);
    yield Buffer.from(character).toString().codePointAt(0) ?? 0;
    start = index + character.length;
  }
  yield encode(text.slice(start), encoding);
}

/** Encodes `text` in `encoding`; an unmappable character becomes `&#N;`. @example encodeText('蜘蛛', 'gbk') */
export function encodeText(text: string, encoding = 'utf-8'): Buffer {
  const runs = Array.from(encodeRuns(text, encoding), (run) =>
    typeof run === 'number' ? Buffer.from(`&#${run};`) : run,
  );
  return Buffer.concat(runs);
}

/** The bytes to escape in each part of a request. */
const ESCAPED = {
  /** A whole query, as the URL standard escapes it. */
  query: /[^!-~]|["#<>']/g,
  /** One name or value in a query. */
  component: /[^\w.!~*()-]/g,
  /** One name or value of `application/x-www-form-urlencoded`, where a space is `+`. */
  form: /[^\w.* -]/g,
  /** Only what is not ASCII. */
  nonAscii: /[\x80-\xff]/g,
};

/** Percent-escapes a string whose characters each stand for one byte. */
export function escapeBytes(bytes: string, part: keyof typeof ESCAPED): string {
  const escaped = bytes.replace(
    ESCAPED[part],
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
  return part === 'form' ? escaped.replaceAll(' ', '+') : escaped;
}

/** Percent-encodes text in an encoding, as a browser does for that part of a request. */
export function percentEncode(text: string, encoding = 'utf-8', part: keyof typeof ESCAPED = 'component'): string {
  if (/^[\w.-]*$/.test(text)) return text;
  let escaped = '';
  for (const run of encodeRuns(text, encoding)) {
    escaped += typeof run === 'number' ? `%26%23${run}%3B` : escapeBytes(run.toString('latin1'), part);
  }
  return escaped;
}
