import { AsyncLocalStorage } from 'node:async_hooks';
import { type Cookie, CookieJar, getErrorCode, getErrorMessage } from '@spinneret/req';
import type { BaseContext, StartContext } from '../../model/context.js';
import { SpiderError } from '../../model/errors.js';

/** What `login` can do. Its requests use the plugin's `session`, and are not checked by `isLoggedOut`. */
export type LoginContext = Pick<BaseContext, 'fetch' | 'log'>;

/** The latest login of a crawl, which its workers share. */
export interface LoginRecord {
  /** Counts the crawl's logins. */
  generation: number;
  /** The cookies that it set. */
  cookies: Cookie[];
  /** The origin and path of each request that it made. */
  pages: string[];
}

interface Dependencies {
  ctx: StartContext;
  jar: CookieJar;
  session: string | undefined;
  login(ctx: LoginContext): unknown;
  onLogin(): void;
}

export const getPageName = ({ origin, pathname }: URL): string => origin + pathname;
const serializeCookie = ({ domain, path, name, value }: Cookie) => JSON.stringify([domain, path, name, value]);

/** One worker's view of a crawl's login. It renews the login only while none of the worker's requests is in flight. */
export class LoginSession {
  record: LoginRecord = { generation: 0, cookies: [], pages: [] };
  /** The generation of the last login that this worker made itself. */
  ownGeneration = 0;
  /** Set while the login is being renewed or restored. No other request may be sent until it settles. */
  renewal: Promise<void> | undefined;
  /** Inside `login`, the pages that it has requested. */
  readonly loginPages = new AsyncLocalStorage<Set<string>>();
  readonly #dependencies: Dependencies;
  #inFlightCount = 0;
  #onDrained: (() => void) | undefined;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  /** Runs `send`, and delays any renewal until it has settled. */
  async trackRequest<Result>(send: () => Promise<Result>): Promise<Result> {
    this.#inFlightCount++;
    try {
      return await send();
    } finally {
      if (--this.#inFlightCount === 0) this.#onDrained?.();
    }
  }

  /** Whether the latest login requested the origin of `url`. */
  coversUrl({ origin }: URL): boolean {
    return this.record.pages.some((page) => page.startsWith(`${origin}/`));
  }

  /** Whether `cookieHeader`, which was sent to `url`, had every cookie of the latest login. */
  hasLoginCookies(url: URL, cookieHeader: string): boolean {
    const jar = new CookieJar();
    jar.import(this.record.cookies);
    const sentCookies = cookieHeader.split('; ');
    return jar.list(url).every(({ name, value }) => sentCookies.includes(`${name}=${value}`));
  }

  /**
   * Takes the crawl's latest login, and restores its cookies, which a late response to an expired session may have replaced.
   * @param isExpired Given the crawl's latest login, whether to log in again instead.
   */
  renew(isExpired: (latest: LoginRecord) => boolean): Promise<void> {
    this.renewal ??= this.#renew(isExpired).then(() => {
      this.renewal = undefined;
    });
    return this.renewal;
  }

  async #renew(isExpired: (latest: LoginRecord) => boolean): Promise<void> {
    const { ctx, jar, session = '' } = this.#dependencies;
    if (this.#inFlightCount > 0) {
      await new Promise<void>((resolve) => {
        this.#onDrained = resolve;
      });
    }
    let record = this.record;
    await ctx.updateShared<LoginRecord>(`login ${session}`, async (shared) => {
      // A login that set no cookie keeps its token in its own process, so another worker cannot take it over.
      if (shared?.cookies.length) record = shared;
      if (record.generation > 0 && !isExpired(record)) return shared ?? record;
      record = await this.#logIn(Math.max(record.generation, shared?.generation ?? 0) + 1, record.cookies);
      this.ownGeneration = record.generation;
      return record;
    });
    this.record = { ...record };
    jar.import(this.record.cookies);
  }

  async #logIn(generation: number, previousCookies: Cookie[]): Promise<LoginRecord> {
    const { ctx, jar, session, login, onLogin } = this.#dependencies;
    const earlierCookies = new Set(jar.list().map(serializeCookie));
    // A site may keep its session id across logins, so that only the first one sets it.
    for (const cookie of previousCookies) earlierCookies.delete(serializeCookie(cookie));
    const pages = new Set<string>();
    const fetch: LoginContext['fetch'] = (target, options) => ctx.fetch(target, { session, ...options });
    try {
      await this.loginPages.run(pages, () => login({ fetch, log: ctx.log }));
    } catch (cause) {
      if (getErrorCode(cause) === 'ABORTED') throw cause;
      throw new SpiderError('LOGIN', `Cannot log in: ${getErrorMessage(cause)}`, { cause });
    }
    onLogin();
    const cookies = jar.list().filter((cookie) => !earlierCookies.has(serializeCookie(cookie)));
    return { generation, cookies, pages: [...pages] };
  }
}
