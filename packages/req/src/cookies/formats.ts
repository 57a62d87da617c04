import { domainToASCII } from 'node:url';
import { getErrorMessage, ReqError } from '../http/errors.js';
import { getBareHostname } from '../http/url.js';
import { type Cookie, toHeaderBytes, UNSENDABLE } from './parse.js';

/** A cookie as this library, Playwright, Puppeteer, Selenium or a browser extension exports it. */
export interface CookieInput {
  name: string;
  value: string;
  /** With a leading dot, it includes subdomains. */
  domain?: string;
  /** Names the host, if there is no `domain`. */
  url?: string;
  path?: string;
  hostOnly?: boolean;
  secure?: boolean;
  httpOnly?: boolean;
  /** Unix time in seconds, or a date. 0 and -1 mean a session cookie. */
  expires?: number | string | Date | null;
  expirationDate?: number;
  expiry?: number;
}

const HTTP_ONLY = '#HttpOnly_';
const FLAG = /^(?:true|false)$/i;

const createImportError = (reason: string) => new ReqError('PARSE', `cannot import cookies: ${reason}`);

function toCookie(input: CookieInput, location: string): Cookie {
  const url = URL.parse(input?.url ?? '');
  const rawText = input?.domain ?? (url && getBareHostname(url));
  if (typeof input?.name !== 'string' || typeof input.value !== 'string' || typeof rawText !== 'string') {
    throw createImportError(`${location} needs a name, a value and a domain`);
  }
  const host = rawText.replace(/^\./, '').replace(/^([^:]*):\d+$/, '$1');
  const domain = host.includes(':') ? host.replace(/[[\]]/g, '') : domainToASCII(host);
  if (!domain) throw createImportError(`${location} has the invalid domain ${JSON.stringify(rawText)}`);
  if (UNSENDABLE.test(input.name + input.value)) {
    throw createImportError(`${location} contains a semicolon or a control character`);
  }
  const expiry = input.expires ?? input.expirationDate ?? input.expiry ?? 0;
  const isDate = expiry instanceof Date || Number.isNaN(Number(expiry));
  const seconds = isDate ? new Date(expiry).getTime() / 1000 : Number(expiry);
  // Date reads a year into almost any text with a digit, such as a spreadsheet's `#DIV/0!`.
  if (Number.isNaN(seconds) || (isDate && typeof expiry === 'string' && !/\d{4}/.test(expiry)))
    throw createImportError(`${location} has the invalid expiry ${JSON.stringify(expiry)}`);
  return {
    name: toHeaderBytes(input.name),
    value: toHeaderBytes(input.value),
    domain,
    path: input.path || '/',
    hostOnly: input.hostOnly ?? !rawText.startsWith('.'),
    secure: input.secure === true,
    httpOnly: input.httpOnly === true,
    expires: seconds > 0 && seconds < Infinity ? seconds : undefined,
  };
}

function parseNetscape(text: string): Cookie[] {
  return text.split(/\r\n|[\r\n]/).flatMap((rawText, index) => {
    const httpOnly = rawText.trimStart().startsWith(HTTP_ONLY);
    // Not `trimEnd`, to which the byte A0 is a space.
    const line = rawText
      .trimStart()
      .slice(httpOnly ? HTTP_ONLY.length : 0)
      .replace(/(?<![ \t])[ \t]+$/, '');
    if (!line || line.startsWith('#')) return [];
    // A terminal or an editor may have turned the tabs into spaces.
    const separator = line.includes('\t') ? '\t' : ' ';
    const cells = line.split(separator === ' ' ? / +/ : separator);
    const [domain, subdomains = '', path, secure = '', expires, name] = cells.map((cell) =>
      cell.replace(/^ +| +$/g, ''),
    );
    if (name === undefined || !FLAG.test(subdomains) || !FLAG.test(secure)) {
      throw createImportError(
        `line ${index + 1} is not domain, subdomains, path, secure, expiry, name and value, between tabs`,
      );
    }
    const flags = { hostOnly: /false/i.test(subdomains), secure: /true/i.test(secure), httpOnly };
    return toCookie(
      { name, value: cells.slice(6).join(separator), domain, path, expires, ...flags },
      `line ${index + 1}`,
    );
  });
}

/** Whether cookies in this text are JSON and not cookies.txt. */
export const isJsonCookies = (text: string): boolean => /^\s*[[{]/.test(text);

function parseJson(text: string): readonly CookieInput[] {
  let data: { cookies?: unknown };
  try {
    data = JSON.parse(text.trim());
  } catch (cause) {
    // The parser's message may quote a cookie.
    throw createImportError(`the JSON is malformed${getErrorMessage(cause).match(/ at position \d+/)?.[0] ?? ''}`);
  }
  const list = Array.isArray(data) ? data : data.cookies;
  if (!Array.isArray(list)) throw createImportError('the JSON is neither a list nor an object with "cookies"');
  return list;
}

/** Reads cookies.txt, JSON or cookie objects. Throws `PARSE`, naming the entry at fault. */
export function readCookies(source: string | readonly CookieInput[]): Cookie[] {
  if (typeof source === 'string' && !isJsonCookies(source)) return parseNetscape(source);
  const inputs = typeof source === 'string' ? parseJson(source) : source;
  return inputs.map((input, index) => toCookie(input, `cookie ${index + 1}`));
}

/** Writes cookies in the Netscape format that curl and wget read. */
export function writeNetscape(cookies: readonly Cookie[]): string {
  const formatFlag = (on: boolean) => (on ? 'TRUE' : 'FALSE');
  const lines = cookies.map(({ name, value, domain, path, hostOnly, secure, httpOnly, expires = 0 }) => {
    const host = `${httpOnly ? HTTP_ONLY : ''}${hostOnly ? '' : '.'}${domain}`;
    return `${[host, formatFlag(!hostOnly), path, formatFlag(secure), Math.ceil(expires), name, value].join('\t')}\n`;
  });
  return `# Netscape HTTP Cookie File\n${lines.join('')}`;
}
