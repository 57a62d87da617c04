import { createLruCache, type HttpResponse } from '@spinneret/req';
import { isLoginUrl, LOGIN_PROMPT, PASSWORD_INPUT } from '../model/login-page.js';
import { listTextSegments } from '../model/page-text.js';
import { createDigest } from '../platform/digest.js';

const MAX_SUSPECTS = 1000;
/** A page with this much text that the login page lacks is content, even if it mentions logging in. */
const MIN_CONTENT_LENGTH = 500;

const listPageText = (resp: HttpResponse) => listTextSegments(resp, `form:has(${PASSWORD_INPUT}) :is(label, button)`);

/**
 * The default `loggedOut` of a rules file: a 401, a redirect to a login URL, or a page with the login form. A form that
 * is still beside a page's own content after a login is part of the site's template, and is ignored from then on.
 */
export class LogoutDetector {
  readonly #loginUrl: URL;
  readonly #fieldNames: string[];
  /** The URL of the first hop of each call. */
  readonly #requestedUrls = new WeakMap<object, string>();
  /** By URL: the value of `#loginCount` when the page first showed a login form. */
  readonly #suspectUrls = createLruCache<number>(MAX_SUSPECTS);
  /** By the digest of such a page's text: its URL. Two pages with the same text have no content of their own. */
  readonly #urlsByText = createLruCache<string>(MAX_SUSPECTS);
  readonly #templateForms = new Set<string>();
  #loginPageText = new Set<string>();
  #loginCount = 0;

  constructor(loginUrl: URL, fieldNames: string[]) {
    this.#loginUrl = loginUrl;
    this.#fieldNames = fieldNames;
  }

  /** Records a login. `loginPage` had the submitted form, and `landingPage` is the response to it. */
  recordLogin(loginPage: HttpResponse | undefined, landingPage: HttpResponse): void {
    this.#loginCount++;
    // Only the first login is certain to be shown the login page, because a valid session may be redirected from it.
    if (loginPage?.isHtml && this.#loginPageText.size === 0) this.#loginPageText = new Set(listPageText(loginPage));
    const formId = landingPage.redirects.length > 0 ? this.#findLoginForm(landingPage, false) : undefined;
    if (formId !== undefined && this.#hasOwnContent(landingPage)) this.#templateForms.add(formId);
  }

  isLoggedOut(resp: HttpResponse): boolean {
    const { request, status, url } = resp;
    if (status === 401) return true;
    const requestedUrl = this.#requestedUrls.getOrInsert(request.call, request.url);
    const isRedirected = url !== requestedUrl;
    if (isRedirected && this.#isConfiguredUrl(url)) return true;
    if (isRedirected && isLoginUrl(url)) return !isLoginUrl(requestedUrl);
    const formId = this.#findLoginForm(resp, isRedirected);
    if (formId === undefined || isLoginUrl(requestedUrl)) return false;
    const hasPersisted = (this.#suspectUrls.get(requestedUrl) ?? Infinity) < this.#loginCount;
    if (!this.#suspectUrls.has(requestedUrl)) this.#suspectUrls.set(requestedUrl, this.#loginCount);
    // Some sites serve the form at the login URL whatever the session, and others serve an account page there.
    if (this.#isConfiguredUrl(requestedUrl)) return !hasPersisted;
    if (!this.#hasOwnContent(resp)) return true;
    if (this.#templateForms.has(formId)) return false;
    const textDigest = createDigest(listPageText(resp).join('\n'));
    if (!this.#urlsByText.has(textDigest)) this.#urlsByText.set(textDigest, url);
    if (!hasPersisted || this.#urlsByText.get(textDigest) !== url) return true;
    this.#templateForms.add(formId);
    return false;
  }

  #isConfiguredUrl(url: string): boolean {
    const { pathname, search } = new URL(url);
    return pathname === this.#loginUrl.pathname && search.startsWith(this.#loginUrl.search);
  }

  /**
   * Returns an identifier of the form in `resp` whose only password field is a submitted one. A form that changes a
   * password has several.
   * @param acceptsAnyName Whether the field may have any name, as on the page of another login service.
   */
  #findLoginForm(resp: HttpResponse, acceptsAnyName: boolean): string | undefined {
    if (!resp.isHtml || resp.stream) return undefined;
    const page = resp.document();
    if (page.select(PASSWORD_INPUT).length === 0) return undefined;
    for (const form of page.select('form')) {
      const [name, ...otherNames] = page.select(PASSWORD_INPUT, form).map((node) => page.getAttribute(node, 'name'));
      if (name === undefined || otherNames.length > 0) continue;
      if (acceptsAnyName || this.#fieldNames.includes(name))
        return `${name} ${page.getAttribute(form, 'action')?.split(/[?#;]/)[0] ?? ''}`;
    }
    return undefined;
  }

  /** Whether `resp` has text that the login page lacks, other than a request to log in. */
  #hasOwnContent(resp: HttpResponse): boolean {
    const ownText = listPageText(resp)
      .filter((segment) => !this.#loginPageText.has(segment))
      .join('\n');
    return ownText.length >= MIN_CONTENT_LENGTH || (ownText !== '' && !LOGIN_PROMPT.test(ownText));
  }
}
