import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { HttpResponse } from '@spinneret/req';
import { parse } from 'content-disposition';
import mime from 'mime';
import { tryOrUndefined } from '../../platform/errors.js';

const MAX_STEM_CHARS = 40;
const EXTENSION = /(?:\.tar(?=\.(?:gz|bz2|xz|zst)$))?\.[a-z\d]{1,8}$/i;
/** These name the program that sends a file, not the file's type. */
const SCRIPT_EXTENSION = /^\.(?:php\d?|phtml|as[phm]x?|axd|jspx?|jsf|cfm|cgi|fcgi|pl|do|action)$/i;
/** Servers send these for files of any type. */
const GENERIC_TYPE = /^(?:text\/(?:plain|html)|.*\/(?:octet-stream|(?:x-|force-)?download))?$/;
const HTML_START = /^\uFEFF?\s*<(?:!doctype\s+html|html|head|body)\b/i;
const LOGIN_PATH = /(?:^|[/._-])(?:log-?[io]n|sign[-_]?in|sso|o?auth\w*)(?:$|[/._-])/i;
const PASSWORD_INPUT = /<input\s[^<>]*type\s*=\s*["']?password/i;

const getMediaType = ({ headers }: HttpResponse) =>
  (headers.get('content-type') ?? '').replace(/;.*/s, '').trim().toLowerCase();

function splitName(name: string): { stem: string; extension: string } {
  const match = EXTENSION.exec(name);
  return match?.index ? { stem: name.slice(0, match.index), extension: match[0] } : { stem: name, extension: '' };
}

/** Returns the stem and the extension of the last segment of `url`. */
export const splitUrlName = (url: string) => splitName(percentDecode(posix.basename(new URL(url).pathname)));

function readDispositionName({ headers }: HttpResponse): string | undefined {
  const header = headers.get('content-disposition') ?? '';
  // Many servers send the name as raw UTF-8, and a header's value has one character for each byte.
  const text = tryOrUndefined(() => new TextDecoder('utf-8', { fatal: true }).decode(Buffer.from(header, 'latin1')));
  const name = tryOrUndefined(() => parse(text ?? header).parameters.filename);
  return name && percentDecode(name).replace(/^.*[\\/]/s, '');
}

/** Returns a name of letters and digits that ends in `digest` and an extension that fits the content. */
export function createFileName(url: string, digest: string, response: HttpResponse, head: string): string {
  const dispositionName = readDispositionName(response);
  const names = [
    ...(dispositionName ? [splitName(dispositionName)] : []),
    splitUrlName(url),
    splitUrlName(response.url),
  ];
  const typedName = names.find(({ extension }) => extension !== '' && !SCRIPT_EXTENSION.test(extension));
  const words = (dispositionName || !typedName ? names[0] : typedName)?.stem.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu);
  const stem = [...(words ?? ['file']).join('-')].slice(0, MAX_STEM_CHARS).join('');
  return `${stem}-${digest}${selectExtension(typedName?.extension ?? '', response, head)}`;
}

function selectExtension(namedExtension: string, response: HttpResponse, head: string): string {
  const declaredType = getMediaType(response);
  const sniffedType = head.startsWith('%PDF-') ? 'application/pdf' : HTML_START.test(head) ? 'text/html' : '';
  const type = GENERIC_TYPE.test(declaredType) ? sniffedType : declaredType;
  const namedType = mime.getType(namedExtension);
  // An image server may convert `a.jpg` to WebP. Other types are too often mislabelled to overrule a name.
  const isConverted = namedType?.startsWith('image/') && type.startsWith('image/') && type !== namedType;
  const isVersion = /^\.v?\d+$/.test(namedExtension);
  if (namedExtension !== '' && !isConverted && !isVersion) return namedExtension;
  const extension = mime.getExtension(type || (declaredType === 'text/plain' ? declaredType : ''));
  return extension ? `.${extension.replace(/^mpga$/, 'mp3')}` : namedExtension;
}

/** Returns why `response`, whose body starts with `head`, is a web page in place of the file at `url`, if it is one. */
export function findSubstitution(url: string, response: HttpResponse, head: string): string | undefined {
  if (readDispositionName(response)) return undefined;
  const isLabelledHtml = getMediaType(response) === 'text/html' && !head.includes('\0') && !head.startsWith('%PDF-');
  const isMarkup = HTML_START.test(head) || (isLabelledHtml && /^\uFEFF?\s*<(?!\?xml|svg|!doctype\s+svg)/i.test(head));
  const isRedirected = response.redirects.length > 0;
  const { extension } = splitUrlName(url);
  const expectedType = SCRIPT_EXTENSION.test(extension) ? null : mime.getType(extension);
  if (isRedirected && (isMarkup || isLabelledHtml)) {
    const { pathname } = new URL(response.url);
    const isLoginPath = LOGIN_PATH.test(pathname) && !LOGIN_PATH.test(new URL(url).pathname);
    if (isLoginPath || PASSWORD_INPUT.test(head)) return 'it redirects to a login page';
  }
  if (!isMarkup || expectedType?.includes('html')) return undefined;
  if (expectedType && (HTML_START.test(head) || !expectedType.includes('xml'))) {
    return `the server sent an HTML page, not a ${extension} file`;
  }
  return PASSWORD_INPUT.test(head) ? 'the server sent a login page' : undefined;
}
