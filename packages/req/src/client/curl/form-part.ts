import { formatPartHead, type Part } from '../body.js';
import { fromByteString } from './shell-words.js';

/** A value of `--form` ends at a semicolon, unless it is in double quotes. */
const WORD = String.raw`[ \t]*(?:"((?:[^"\\]|\\[^])*)"[^;]*|([^;]*))`;
const CONTENT = new RegExp(WORD, 'y');
/** A type takes the parameters after it, such as `charset`, up to the next one that curl knows. */
const PARAMETER = new RegExp(
  String.raw`;[ \t]*(?:type=[ \t]*((?:[^;]|;(?![ \t]*(?:filename|headers|encoder)=))*)|(filename=|headers=|encoder=)?${WORD})`,
  'giy',
);

/** The types that curl infers from a filename. */
const TYPES_BY_EXTENSION = new Map(
  Object.entries({
    gif: 'image/gif',
    jpg: 'image/jpeg',
    jpeg: 'image/jpeg',
    png: 'image/png',
    svg: 'image/svg+xml',
    txt: 'text/plain',
    htm: 'text/html',
    html: 'text/html',
    pdf: 'application/pdf',
    xml: 'application/xml',
  }),
);

const readWord = (quoted: string | undefined, bare = '') =>
  quoted?.replace(/\\(["\\])/g, '$1') ?? bare.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '');

/** Parses `argument`, the bytes after `--form`, or after `--form-string` if `isLiteral`. */
export function parseFormPart(argument: string, isLiteral: boolean): Part {
  const separator = argument.indexOf('=');
  if (separator < 0) throw new Error('a --form field has no "="');
  const name = fromByteString(argument.slice(0, separator));
  const value = argument.slice(separator + 1);
  if (isLiteral) return { head: formatPartHead(name), body: Buffer.from(value, 'latin1') };
  if (/^[@<]/.test(value)) throw new Error('--form reads a file; put its content in the command instead');
  if (value.startsWith('(')) throw new Error('nested --form parts are not supported');
  CONTENT.lastIndex = 0;
  const [content = '', quotedContent, bareContent] = CONTENT.exec(value) ?? [];
  let contentType: string | undefined;
  let filename: string | undefined;
  for (const [, type, parameter, quoted, bare] of fromByteString(value.slice(content.length)).matchAll(PARAMETER)) {
    if (type !== undefined) contentType = type.trim();
    else if (parameter?.toLowerCase() === 'filename=') filename = readWord(quoted, bare);
    else if (parameter) throw new Error(`the --form parameter ${parameter} is not supported`);
  }
  contentType ??= TYPES_BY_EXTENSION.get(/\.(\w+)$/.exec(filename ?? '')?.[1]?.toLowerCase() ?? '');
  const body = Buffer.from(readWord(quotedContent, bareContent), 'latin1');
  return { head: formatPartHead(name, filename, contentType), body };
}
