import type { HttpResponse } from '@spinneret/req';

/** Returns whether `resp` is read as HTML. A body with no content type is, unless it is JSON or XML. */
export const isHtmlPage = (resp: HttpResponse): boolean =>
  !resp.isJson && !resp.isXml && (resp.isHtml || !resp.headers.has('content-type'));

/** Returns undefined for an HTML page, the body of any other text response, and an empty string for a binary one. */
export function getNonHtmlText(resp: HttpResponse): string | undefined {
  if (isHtmlPage(resp)) return undefined;
  return resp.isJson || resp.isXml || /^\s*text\//i.test(resp.headers.get('content-type') ?? '') ? resp.text() : '';
}
