import {
  type Call,
  createLruCache,
  type Handler,
  type HttpRequest,
  type HttpResponse,
  parseHttpUrl,
  ReqError,
  redactUrl,
} from '@spinneret/req';
import { RequeueError, SpiderError } from '../../model/errors.js';
import { decideRecovery } from './decision.js';
import { getPageName, type LoginRecord, type LoginSession } from './session.js';

const MAX_REPEATED_PAGES = 10_000;
const POSTPONE_MS = 250;
const LOGIN_PATH = /log[-_]?[io]n|sign[-_]?in|session/i;

/** The first hop of a call. */
interface FirstHop {
  url: URL;
  /** The login that it was sent under. */
  record: LoginRecord;
  cookieHeader: string;
}

/** Checks each hop of a run's requests, and repeats those that were logged out once the login is renewed. */
export class LoginGuard {
  readonly #session: LoginSession;
  readonly #isLoggedOut: (resp: HttpResponse) => unknown;
  readonly #firstHops = new WeakMap<Call, FirstHop>();
  readonly #repeatedPages = createLruCache<{ restoreCount: number; loginCount: number }>(MAX_REPEATED_PAGES);
  #successGeneration = 0;
  #futileLoginCount = 0;
  #postponed = { generation: 0, count: 0 };

  constructor(session: LoginSession, isLoggedOut: (resp: HttpResponse) => unknown) {
    this.#session = session;
    this.#isLoggedOut = isLoggedOut;
  }

  async sendHop(request: HttpRequest, next: Handler): Promise<HttpResponse> {
    const session = this.#session;
    const { call, parsedUrl: url } = request;
    if (session.renewal) return this.#requeueAfter(call, session.renewal);
    const firstHop = this.#firstHops.getOrInsertComputed(call, () => ({
      url,
      record: session.record,
      cookieHeader: call.jar?.header(url) ?? '',
    }));
    const { href } = firstHop.url;
    const { response, isLoggedOut } = await session.trackRequest(async () => {
      const response = await next(this.#repeatedPages.has(href) ? request.noCache() : request);
      return { response, isLoggedOut: await this.#checkResponse(response) };
    });
    if (isLoggedOut) {
      response.stream?.destroy();
      return this.#recover(request, firstHop);
    }
    if (response.ok && !response.fromCache) this.#successGeneration = firstHop.record.generation;
    if (response.status >= 300 && response.status < 400) return response;
    if (this.#repeatedPages.get(href)?.loginCount) this.#futileLoginCount = 0;
    this.#repeatedPages.delete(href);
    return response;
  }

  /** A redirect is also checked under its target's URL, which the scope or robots.txt may keep from being fetched. */
  async #checkResponse(response: HttpResponse): Promise<boolean> {
    if (await this.#isLoggedOut(response)) return true;
    const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
    const target = location === null ? undefined : parseHttpUrl(location, response.url);
    return !!target && !!(await this.#isLoggedOut(response.with({ url: target.href })));
  }

  #recover(request: HttpRequest, { url, record, cookieHeader }: FirstHop): Promise<never> {
    const session = this.#session;
    if (LOGIN_PATH.test(url.pathname) && record.pages.includes(getPageName(url)))
      throw new ReqError('REJECTED', 'it is the login page', { request });
    if (record !== session.record) throw new RequeueError();
    const counts = this.#repeatedPages.get(url.href) ?? { restoreCount: 0, loginCount: 0 };
    const postponeCount = this.#postponed.generation === record.generation ? this.#postponed.count : 0;
    const action = decideRecovery({
      ...counts,
      postponeCount,
      isMissingCookies: !session.hasLoginCookies(url, cookieHeader),
      hasSuccessSinceLogin: this.#successGeneration === record.generation,
      futileLoginCount: this.#futileLoginCount,
    });
    if (action === 'postponePage' || (action === 'stopCrawl' && session.renewal)) {
      // Pages that were in flight together count once.
      if (!session.renewal) this.#postponed = { generation: record.generation, count: postponeCount + 1 };
      return this.#requeueAfter(
        request.call,
        session.renew(() => false),
        POSTPONE_MS,
      );
    }
    if (action === 'stopCrawl') {
      const advice = 'Check the credentials and the logged-out test, or deny pages that the account may not see';
      throw new SpiderError('LOGIN', `Logging in does not help: ${redactUrl(url.href)} is still logged out. ${advice}`);
    }
    if (action === 'failPage')
      throw new ReqError('BLOCKED', `still logged out after ${counts.loginCount} logins`, { request });
    const renewal = session.renew(({ generation }) => {
      const isExpired = action === 'logIn' && generation === record.generation;
      if (isExpired) this.#futileLoginCount++;
      return isExpired;
    });
    return this.#requeueAfter(
      request.call,
      renewal.then(() => {
        // Another worker's login may lack a token that this one needs, so only its own logins count against a page.
        counts[session.ownGeneration > record.generation ? 'loginCount' : 'restoreCount']++;
        this.#repeatedPages.set(url.href, counts);
      }),
    );
  }

  async #requeueAfter(call: Call, renewal: Promise<void>, delayMs = 0): Promise<never> {
    call.beforeWait?.();
    await renewal;
    throw new RequeueError(delayMs);
  }
}
