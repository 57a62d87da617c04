import type { HttpResponse } from '@spinneret/req';

export const PASSWORD_INPUT = 'input[type=password i]';
/** Matches text that asks the reader to log in. */
export const LOGIN_PROMPT = /\b(?:log|sign)[- ]?[io]n\b|\bsession\b.{0,100}\bexpired\b/i;

const LOGIN_PATH = /\/(?:wp-|users?[-_])?(?:log[-_]?[io]n|sign[-_]?[io]n|sessions?\/new|ServiceLogin)(?:\.\w+)?\/?$/i;
const AUTH_SEGMENT = /\/(?:o?auth\w*|sso|saml2?|cas|log[-_]?in|sign[-_]?in)(?:\/|$)/i;
const RETURN_PARAMETER = /[?&](?:next|continue|service|SAMLRequest|(?:return|redirect)[-_]?(?:to|ur[il])?)=/i;
const SECONDARY_HEADING = ':is(dialog, [role=dialog], .modal, [hidden], aside, a) h1, h1:has(a)';

/** Whether the path of `url` names a login page, or an authentication endpoint with a return address. */
export function isLoginUrl(url: string): boolean {
  const { pathname, search } = new URL(url);
  return LOGIN_PATH.test(pathname) || (AUTH_SEGMENT.test(pathname) && RETURN_PARAMETER.test(search));
}

/** Returns the title and the main heading of the HTML page `resp`. The heading of a dialog or a link is not the page's. */
export function readHeadings(resp: HttpResponse): string {
  const page = resp.document();
  const [title] = page.select('title');
  const [heading] = page.select('h1').filter((node) => !page.matches(node, SECONDARY_HEADING));
  return [title, heading].map((node) => (node === undefined ? '' : page.getText(node))).join('\n');
}

/**
 * Whether `resp` is a login page that was sent in place of the requested page. A password field alone is no evidence,
 * because many sites have one on every page.
 * @example spider.onResp((ctx) => isLoginSubstitute(ctx.resp) && ctx.abort());
 */
export function isLoginSubstitute(resp: HttpResponse): boolean {
  if (isLoginUrl(resp.redirectChain[0]?.url ?? resp.url)) return false;
  const isRedirected = resp.redirects.length > 0;
  if (isRedirected && isLoginUrl(resp.url)) return true;
  if (!resp.isHtml || resp.document().select(PASSWORD_INPUT).length === 0) return false;
  return LOGIN_PROMPT.test(readHeadings(resp)) || (isRedirected && RETURN_PARAMETER.test(resp.url));
}
