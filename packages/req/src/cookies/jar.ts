import { isIP } from 'node:net';
import { ReqError } from '../http/errors.js';
import { redactUrl } from '../http/redaction.js';
import { getBareHostname } from '../http/url.js';
import { type CookieInput, readCookies, writeNetscape } from './formats.js';
import { type Cookie, isSecureUrl, parseSetCookie } from './parse.js';

const MAX_PER_DOMAIN = 180;
const MAX_COOKIES = 50_000;

/** Options of a `CookieJar`. */
export interface CookieJarOptions {
  /** Called for each cookie that is set, changed or (with null) removed. `restore` applies the same arguments. */
  onChange?: (id: string, stored: string | null) => void;
}

const getCookieId = ({ domain, path, name }: Cookie) => `${domain};${path};${name}`;
const isUnexpired = ({ expires = Infinity }: Cookie) => expires * 1000 > Date.now();

function toUrl(url: string | URL): URL {
  const parsed = typeof url === 'string' ? URL.parse(url) : url;
  if (!parsed) throw new ReqError('INVALID_REQUEST', `cookies need an absolute URL; got "${redactUrl(String(url))}"`);
  return parsed;
}

function pathMatches(path: string, prefix: string): boolean {
  return (
    path.startsWith(prefix) && (path.length === prefix.length || prefix.endsWith('/') || path[prefix.length] === '/')
  );
}

/** A sliding expiry comes with every response: a shift under 1% of the lifetime is ignored. */
function isEquivalentCookie(previous: Cookie, cookie: Cookie): boolean {
  const { value, hostOnly, secure, httpOnly, expires } = cookie;
  if (
    previous.value !== value ||
    previous.hostOnly !== hostOnly ||
    previous.secure !== secure ||
    previous.httpOnly !== httpOnly
  )
    return false;
  if (previous.expires === undefined || expires === undefined) return previous.expires === expires;
  return Math.abs(expires - previous.expires) < (expires - Date.now() / 1000) / 100;
}

/** Cookies by RFC 6265: at most 4 KB each, 180 for a domain and 50,000 in all. */
export class CookieJar {
  /** Each domain's cookies by id, oldest first. The domain that was used last comes last. */
  readonly #domains = new Map<string, Map<string, Cookie>>();
  readonly #onChange: CookieJarOptions['onChange'];
  /** The order of creation, which decides between cookies with paths of equal length. */
  readonly #creationOrder = new WeakMap<Cookie, number>();
  readonly #secureByName = new Map<string, Set<Cookie>>();
  #size = 0;
  #revision = 0;

  constructor({ onChange }: CookieJarOptions = {}) {
    this.#onChange = onChange;
  }

  /** A number that grows with every change. */
  get revision(): number {
    return this.#revision;
  }

  /**
   * Stores the Set-Cookie header `cookie` as if `url` had sent it. Returns false if a browser would reject it.
   * @example jar.set('consent=yes', 'https://example.org/');
   */
  set(cookie: string, url: string | URL): boolean {
    const source = toUrl(url);
    const parsed = parseSetCookie(cookie, source);
    if (!parsed || (!isSecureUrl(source) && this.#shadowsSecureCookie(parsed))) return false;
    this.#addCookie(parsed);
    return true;
  }

  /** Returns the Cookie header for `url`, or an empty string. @example jar.header('https://example.org/') */
  header(url: string | URL): string {
    if (this.#size === 0) return '';
    return this.#findMatching(toUrl(url))
      .map(({ name, value }) => (name ? `${name}=${value}` : value))
      .join('; ');
  }

  /** Returns the cookies that match `url`, or all cookies. @example jar.list().map(({ name }) => name) */
  list(url?: string | URL): Cookie[] {
    const listAll = () => [...this.#domains.values()].flatMap((cookies) => [...cookies.values()].filter(isUnexpired));
    return (url === undefined ? listAll() : this.#findMatching(toUrl(url))).map((cookie) => ({ ...cookie }));
  }

  /**
   * Adds the cookies in `source`: cookies.txt, JSON or objects. If one is malformed, throws `PARSE` and adds none.
   * @example jar.import(await readFile('cookies.txt', 'latin1'));
   */
  import(source: string | readonly CookieInput[]): void {
    for (const cookie of readCookies(source)) this.#addCookie(cookie);
  }

  /** Serializes all cookies, session cookies included, in `format`. @example jar.export('json') */
  export(format: 'netscape' | 'json' = 'netscape'): string {
    return format === 'json' ? `${JSON.stringify(this.list(), null, 2)}\n` : writeNetscape(this.list());
  }

  /** Removes every cookie. */
  clear(): void {
    for (const cookies of this.#domains.values()) for (const id of cookies.keys()) this.#writeAndNotify(id, undefined);
  }

  /** Applies a change that another jar's `onChange` reported, without reporting it again. */
  restore(id: string, stored: string | null): void {
    this.#writeCookie(id, stored === null ? undefined : JSON.parse(stored));
  }

  #findMatching(url: URL): Cookie[] {
    const host = getBareHostname(url);
    const matches: Cookie[] = [];
    for (let domain = host; domain; domain = domain.slice(domain.indexOf('.') + 1 || domain.length)) {
      const cookies = this.#domains.get(domain);
      if (!cookies || (domain !== host && isIP(host))) continue;
      this.#markDomainUsed(domain, cookies);
      for (const cookie of cookies.values()) {
        if ((cookie.hostOnly && domain !== host) || (cookie.secure && !isSecureUrl(url))) continue;
        if (isUnexpired(cookie) && pathMatches(url.pathname, cookie.path)) matches.push(cookie);
      }
    }
    const getCreationIndex = (cookie: Cookie) => this.#creationOrder.get(cookie) ?? 0;
    return matches.sort((a, b) => b.path.length - a.path.length || getCreationIndex(a) - getCreationIndex(b));
  }

  /** Whether `cookie` would replace or precede a Secure one of its name, which only a secure URL may do. */
  #shadowsSecureCookie({ name, domain, path }: Cookie): boolean {
    for (const other of this.#secureByName.get(name) ?? []) {
      const overlaps = `.${domain}`.endsWith(`.${other.domain}`) || other.domain.endsWith(`.${domain}`);
      if (overlaps && pathMatches(path, other.path) && isUnexpired(other)) return true;
    }
    return false;
  }

  #addCookie(cookie: Cookie): void {
    const id = getCookieId(cookie);
    const previous = this.#domains.get(cookie.domain)?.get(id);
    if (!isUnexpired(cookie)) {
      if (previous) this.#writeAndNotify(id, undefined);
    } else if (!previous || !isEquivalentCookie(previous, cookie)) {
      this.#writeAndNotify(id, cookie);
      const domainCookies = this.#domains.get(cookie.domain);
      if (domainCookies && domainCookies.size > MAX_PER_DOMAIN) this.#evictCookie(domainCookies);
      if (this.#size > MAX_COOKIES) this.#evictCookie(this.#domains.values().next().value);
    }
  }

  /** Removes an expired cookie, or else the oldest. */
  #evictCookie(cookies: Map<string, Cookie> | undefined): void {
    const candidates = [...(cookies?.values() ?? [])];
    const evicted = candidates.find((cookie) => !isUnexpired(cookie)) ?? candidates[0];
    if (evicted) this.#writeAndNotify(getCookieId(evicted), undefined);
  }

  #writeAndNotify(id: string, cookie: Cookie | undefined): void {
    this.#writeCookie(id, cookie);
    this.#onChange?.(id, cookie ? JSON.stringify(cookie) : null);
  }

  #writeCookie(id: string, cookie: Cookie | undefined): void {
    const domain = id.slice(0, id.indexOf(';'));
    const cookies = this.#domains.get(domain) ?? new Map<string, Cookie>();
    const previous = cookies.get(id);
    this.#revision++;
    if (previous?.secure) {
      const sameNameCookies = this.#secureByName.get(previous.name);
      if (sameNameCookies?.delete(previous) && sameNameCookies.size === 0) this.#secureByName.delete(previous.name);
    }
    if (cookie?.secure) this.#secureByName.getOrInsertComputed(cookie.name, () => new Set()).add(cookie);
    this.#size += (cookie ? 1 : 0) - (previous ? 1 : 0);
    if (cookie) {
      this.#creationOrder.set(cookie, (previous && this.#creationOrder.get(previous)) ?? this.#revision);
      this.#markDomainUsed(domain, cookies.set(id, cookie));
    } else if (cookies.delete(id) && cookies.size === 0) this.#domains.delete(domain);
  }

  #markDomainUsed(domain: string, cookies: Map<string, Cookie>): void {
    this.#domains.delete(domain);
    this.#domains.set(domain, cookies);
  }
}
