import { ReqError } from '../../http/errors.js';
import { isHeaderName } from '../../http/headers.js';

/** The size limit of a response's head, and of one line of a chunked body. */
export const MAX_HEAD_BYTES = 256 * 1024;

/** How a body ends: after this many bytes, at its last chunk, or when the connection closes. */
export type Framing = number | 'chunked' | 'close';

/** The status line and header lines of an HTTP/1 response. */
export interface ResponseHead {
  status: number;
  statusText: string;
  /** Alternating names and values. */
  fields: string[];
  framing: Framing;
  isWellFormed: boolean;
  /** The header lines for undici's parser, apart from the framing. */
  connectionLines: string;
  isHttp10: boolean;
}

type ReducedHead = Pick<ResponseHead, 'status' | 'framing' | 'connectionLines' | 'isHttp10'>;

const NAME = /[\w!#$%&'*+.^`|~-]+/.source;
const VALUE = /[\t -~\x80-\xff]*/.source;
const WELL_FORMED_HEAD = new RegExp(`^HTTP/1\\.[01] [1-9]\\d\\d(?: ${VALUE})?(?:\r\n${NAME}:${VALUE})*\r\n\r\n$`);
const STATUS_END = 'HTTP/1.1 200'.length;
const CONNECTION_FIELDS = ['connection', 'proxy-connection', 'keep-alive'];
// As in Chromium, a few stray bytes, such as a BOM, may precede the status line.
const STATUS_LINE = /^.{0,4}?HTTP\/\d(?:\.\d)? +([1-9]\d\d)(?!\d)/is;
const FIELD_NAME = new RegExp(`^(${NAME})[ \t]*:`);

/** Creates the error for bytes that no tolerance makes a response. */
export const createMalformedResponseError = (problem: string): ReqError =>
  new ReqError('NETWORK', `the response is not valid HTTP: ${problem}`);

/** Returns the number in the 1 to 15 decimal digits from `start` to `end`, or undefined for any other text. */
function parseDigits(text: string, start: number, end: number): number | undefined {
  let value = 0;
  for (let index = start; index < end; index++) {
    const digit = text.charCodeAt(index) - 0x30;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return start < end && end - start <= 15 ? value : undefined;
}

/** Reads the complete head in `text`, if it is well-formed. */
export function matchWellFormedHead(text: string): ResponseHead | undefined {
  if (!WELL_FORMED_HEAD.test(text)) return undefined;
  const isHttp10 = text[7] === '0';
  let lineEnd = text.indexOf('\r');
  const statusText = text.slice(STATUS_END + 1, lineEnd);
  const fields: string[] = [];
  let framing: Framing | undefined = 'close';
  let connectionLines = '';
  for (let start = lineEnd + 2; start < text.length - 2; start = lineEnd + 2) {
    const colon = text.indexOf(':', start);
    lineEnd = text.indexOf('\r', colon);
    const name = text.slice(start, colon);
    const value = sliceWithoutBlanks(text, colon + 1, lineEnd);
    fields.push(name, value);
    const isLength = isHeaderName(name, 'content-length');
    if (isLength || isHeaderName(name, 'transfer-encoding')) {
      if (framing !== 'close' || (isLength && isBlank(text.charCodeAt(lineEnd - 1)))) return undefined;
      framing = isLength ? parseDigits(value, 0, value.length) : /^chunked$/i.test(value) ? 'chunked' : undefined;
    } else if (CONNECTION_FIELDS.some((key) => isHeaderName(name, key)) && (isHttp10 || value !== 'keep-alive')) {
      connectionLines += `${name}:${value}\r\n`;
    }
  }
  if (framing === undefined) return undefined;
  const status = parseDigits(text, STATUS_END - 3, STATUS_END) as number;
  return { status, statusText, fields, framing, isWellFormed: true, connectionLines, isHttp10 };
}

/**
 * Returns `head` for undici's parser: only the headers that control the connection, because it makes four calls out of
 * WebAssembly and into Node for each header. For a well-formed head, this is no longer than the original.
 */
export function formatReducedHead({ status, framing, connectionLines, isHttp10 }: ReducedHead): string {
  const framingLine =
    framing === 'close'
      ? ''
      : framing === 'chunked'
        ? 'transfer-encoding:chunked\r\n'
        : `content-length:${framing}\r\n`;
  return `HTTP/1.${isHttp10 ? 0 : 1} ${status}\r\n${connectionLines}${framingLine}\r\n`;
}

/** Returns the status code of a head that starts with `text`. Throws if that is no status line. */
export function parseStatus(text: string): number {
  const status = STATUS_LINE.exec(text)?.[1];
  if (status) return Number(status);
  throw createMalformedResponseError(`it starts with ${JSON.stringify(text.slice(0, 24))}, not with a status line`);
}

const isBlank = (code: number) => code === 0x20 || code === 0x09;

/** `trim` would also remove 0xA0, which is part of many UTF-8 sequences. */
function sliceWithoutBlanks(text: string, start: number, end: number): string {
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

const trimBlanks = (text: string) => sliceWithoutBlanks(text, 0, text.length);

/** Joins folded lines, and ignores lines that are no header. */
function parseFields(lines: string[]): [name: string, value: string][] {
  const fields: [string, string][] = [];
  let previous: [string, string] | undefined;
  for (const line of lines) {
    if (previous && /^[ \t]/.test(line)) previous[1] += ` ${trimBlanks(line)}`;
    else {
      const [prefix, name] = FIELD_NAME.exec(line) ?? [];
      previous = prefix && name ? [name, line.slice(prefix.length)] : undefined;
      if (previous) fields.push(previous);
    }
  }
  return fields.map(([name, value]) => [name, trimBlanks(value)]);
}

function findFraming(fields: [string, string][]): Framing {
  const listValues = (key: string) =>
    fields
      .flatMap(([name, value]) => (name.toLowerCase() === key ? value.toLowerCase().split(',') : []))
      .map(trimBlanks);
  const [length = '', ...otherLengths] = new Set(listValues('content-length'));
  if (otherLengths.length) throw createMalformedResponseError('it has two different Content-Length values');
  if (listValues('transfer-encoding').includes('chunked')) return 'chunked';
  if (!/^\d+$/.test(length)) return 'close';
  if (Number.isSafeInteger(Number(length))) return Number(length);
  throw createMalformedResponseError('its Content-Length is too large');
}

/** Reads the complete, malformed head in `text` as browsers do. undici gets only the framing. */
export function repairHead(text: string): ResponseHead {
  if (text.includes('\0')) throw createMalformedResponseError('a header contains a NUL byte');
  const status = parseStatus(text);
  const [statusLine = '', ...lines] = text.split(/[\r\n]+/);
  const statusText = trimBlanks(statusLine.replace(STATUS_LINE, '').replace(/[^\t -~\x80-\xff]/g, ''));
  const pairs = parseFields(lines);
  const framing = findFraming(pairs);
  // Content-Length is reported only if it delimits the body, and only once.
  const fields = pairs.filter(([name]) => name.toLowerCase() !== 'content-length').flat();
  if (typeof framing === 'number') fields.push('content-length', String(framing));
  const connectionLines = 'connection:close\r\n';
  return { status, statusText, fields, framing, isWellFormed: false, connectionLines, isHttp10: false };
}
