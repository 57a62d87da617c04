import { CookieJar, type HttpResponse } from '@spinneret/req';
import type { BrowserContext, Cookie } from 'playwright-core';

const getCookieId = ({ domain, path, name }: Cookie) => `${domain};${path};${name}`;

/** For a call that has no jar: one with the cookies that a response sets. */
export function createJarFromResponse({ headers, request }: HttpResponse): CookieJar {
  const jar = new CookieJar();
  for (const cookie of headers.getSetCookie()) jar.set(cookie, request.parsedUrl);
  return jar;
}

/** Keeps a tab's cookies and a jar in sync. While a page is open, Chromium decides which request gets which. */
export class CookieBridge {
  readonly #context: BrowserContext;
  readonly jar: CookieJar;
  /** The tab's cookies when the two last agreed. Only changes go to the jar, which other pages are using too. */
  #syncedCookies = new Map<string, Cookie>();

  constructor(context: BrowserContext, jar: CookieJar) {
    this.#context = context;
    this.jar = jar;
  }

  /** Copies to the tab the jar's cookies for the hosts that may be of one site with this one. */
  async load(hostname: string): Promise<void> {
    const site = hostname.replace(/[[\]]/g, '').split('.').slice(-2).join('.');
    const cookies = this.jar.list().filter(({ domain }) => domain === site || domain.endsWith(`.${site}`));
    if (cookies.length + this.#syncedCookies.size === 0) return;
    await this.#context.clearCookies();
    const converted = cookies.map(({ hostOnly, domain, value, ...rest }) => ({
      ...rest,
      domain: hostOnly ? domain : `.${domain}`,
      value: Buffer.from(value, 'latin1').toString(),
    }));
    // A cookie that Chromium refuses must not take the rest with it.
    const addIndividually = () => Promise.allSettled(converted.map((cookie) => this.#context.addCookies([cookie])));
    await this.#context.addCookies(converted).catch(addIndividually);
    this.#syncedCookies = await this.#readTabCookies();
  }

  /** Copies to the jar what scripts and responses have set, changed or removed in the tab. */
  async save(): Promise<void> {
    const current = await this.#readTabCookies();
    for (const [id, cookie] of this.#syncedCookies) if (!current.has(id)) this.#saveCookie({ ...cookie, expires: 1 });
    for (const [id, cookie] of current) {
      const old = this.#syncedCookies.get(id);
      if (old?.value !== cookie.value || old.expires !== cookie.expires) this.#saveCookie(cookie);
    }
    this.#syncedCookies = current;
  }

  #saveCookie(cookie: Cookie): void {
    this.jar.import([{ ...cookie, value: Buffer.from(cookie.value).toString('latin1') }]);
  }

  async #readTabCookies(): Promise<Map<string, Cookie>> {
    return new Map((await this.#context.cookies()).map((cookie) => [getCookieId(cookie), cookie]));
  }
}
