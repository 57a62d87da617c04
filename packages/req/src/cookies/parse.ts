import type { Cookie as ParsedCookie } from 'tough-cookie';
import { getBareHostname } from '../http/url.js';
import { toughCookie } from '../platform/lazy.cjs';

/** A cookie in a jar. */
export interface Cookie {
  name: string;
  value: string;
  /** Without a leading dot. */
  domain: string;
  path: string;
  /** Whether subdomains are left out. */
  hostOnly: boolean;
  secure: boolean;
  httpOnly: boolean;
  /** Unix time in seconds; absent for a session cookie. */
  expires?: number;
}

/** The latest expiry that other programs can read: the end of the year 9999. */
const LAST_SECOND = 253_402_300_799;

const MAX_COOKIE_BYTES = 4096;
const MAX_PATH_BYTES = 1024;

/** What no cookie's name or value can hold: a semicolon or a control character. */
export const UNSENDABLE = /[^\t -:<-~\P{ASCII}]/u;

/** Text beyond Latin-1 as its UTF-8 bytes, which is how it travels in a header. */
export const toHeaderBytes = (text: string): string =>
  /[\u0100-\uffff]/.test(text) ? Buffer.from(text).toString('latin1') : text;

/** Whether `url` may set and receive Secure cookies. Browsers trust the machine itself, too. */
export const isSecureUrl = (url: URL): boolean =>
  url.protocol === 'https:' || /^(?:127(?:\.\d+){3}|\[::1\]|(?:.+\.)?localhost)$/.test(url.hostname);

/** The rules of `__Secure-` and `__Host-`, in any case. A nameless cookie must not imitate them in its value. */
function violatesPrefix({ key, value, secure, domain, path }: ParsedCookie): boolean {
  const prefix = /^__(secure|host)-/i.exec(key || value)?.[1]?.toLowerCase();
  if (!prefix) return false;
  return !key || !secure || (prefix === 'host' && (domain !== null || path !== '/'));
}

/** The cookie that a Set-Cookie header from `url` sets, or undefined if a browser would refuse it. */
export function parseSetCookie(header: string, url: URL): Cookie | undefined {
  const tough = toughCookie();
  // The library would trim the byte A0, which ends many UTF-8 characters, as a space.
  const text = toHeaderBytes(header).replaceAll('\xa0', '\ue0a0');
  // A pair without "=" is a value with an empty name. The library needs a name while it parses.
  const nameless = /^[ \t]*=|^(?=[^=;]*(?:;|$))/;
  const parsed = tough.Cookie.parse(text.replace(nameless, 'name='));
  if (!parsed) return undefined;
  if (nameless.test(text)) parsed.key = '';
  const pair = parsed.key + parsed.value;
  if (!pair || (parsed.secure && !isSecureUrl(url)) || violatesPrefix(parsed)) return undefined;
  if (pair.length > MAX_COOKIE_BYTES || UNSENDABLE.test(pair)) return undefined;
  // The library's jar applies the rules for domains and public suffixes.
  const applyJarRules = () => new tough.CookieJar().setCookieSync(parsed, url.href, { ignoreError: true });
  let cookie = applyJarRules();
  if (!cookie && parsed.cdomain() === getBareHostname(url)) {
    // A Domain that is the host itself is valid even for an IP address or a public suffix.
    parsed.domain = null;
    cookie = applyJarRules();
  }
  if (!cookie?.domain) return undefined;
  const { domain, secure, httpOnly } = cookie;
  const [name = '', value = ''] = [cookie.key, cookie.value].map((text) => text.replaceAll('\ue0a0', '\xa0'));
  const path = cookie.pathIsDefault ? tough.defaultPath(url.pathname) : (cookie.path ?? '/');
  if (path.length > MAX_PATH_BYTES || path.includes('\t')) return undefined;
  const expiry = cookie.expiryTime() ?? Infinity;
  const expires = expiry === Infinity ? undefined : Math.max(0, Math.min(expiry / 1000, LAST_SECOND));
  return { name, value, domain, path, hostOnly: cookie.hostOnly === true, secure, httpOnly, expires };
}
