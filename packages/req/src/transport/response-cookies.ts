import { isRedirect } from '../client/redirects.js';
import type { HttpRequest } from '../client/request.js';
import type { HttpResponse } from '../client/response.js';
import { getCookieName } from '../cookies/header.js';
import { CookieJar } from '../cookies/jar.js';

/** Stores the cookies that a response sets in the jar of its call. */
export function storeResponseCookies({ call, parsedUrl }: HttpRequest, { status, headers }: HttpResponse): void {
  if (!(call.jar || isRedirect(status, headers))) return;
  for (const cookie of headers.getSetCookie()) {
    // Without a jar, cookies last as long as the redirect chain.
    call.jar ??= new CookieJar();
    call.replacedCookies ??= new Set();
    if (call.jar.set(cookie, parsedUrl)) call.replacedCookies.add(getCookieName(cookie));
  }
}
