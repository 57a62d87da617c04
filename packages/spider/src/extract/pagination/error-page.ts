import { type HttpResponse, readableText } from '@spinneret/req';
import { tryOrUndefined } from '../../platform/errors.js';
import { findOutageNotice } from '../../platform/outage-notice.js';

const MAX_SIGNATURE_LENGTH = 12;
const MAX_EXCERPT_LENGTH = 120;
/** A page with this many links has the site's navigation. */
const MIN_NAVIGATION_LINKS = 3;
const END_OF_LIST = /\bno (?:more |further )?(?:results|items|records|entries|products|posts|pages|data)\b|\bend of\b/i;

/** What the pages of one list have in common: the top-level keys of a JSON body, or the words of a title. */
export type PageSignature = string[];

const parseBody = (resp: HttpResponse): Record<string, unknown> => Object(tryOrUndefined(() => resp.json()));

export function createPageSignature(resp: HttpResponse): PageSignature {
  if (resp.isHtml)
    return (
      resp
        .title()
        .toLowerCase()
        .match(/\p{L}+/gu)
        ?.slice(0, MAX_SIGNATURE_LENGTH) ?? []
    );
  const body = resp.isJson ? parseBody(resp) : [];
  return Array.isArray(body) ? [] : Object.keys(body).slice(0, MAX_SIGNATURE_LENGTH);
}

const hasContent = (value: unknown) => (value instanceof Object ? Object.keys(value).length > 0 : Boolean(value));

function declaresError({ error, errors, success, ok, status }: Record<string, unknown>): boolean {
  const hasErrorStatus = /^(?:error|fail)/i.test(String(status));
  return hasContent(error) || hasContent(errors) || success === false || ok === false || hasErrorStatus;
}

/**
 * Returns an excerpt of `resp`, a page without rows, if it is an error with status 200 and not the end of its list.
 * @param previous The signature of the previous page, if that announced this one. Otherwise only the wording counts.
 */
export function describeErrorPage(resp: HttpResponse, previous: PageSignature | undefined): string | undefined {
  const text = resp.isHtml ? `${resp.title()} ${readableText(resp.html()('body'))}`.trim() : resp.text();
  const excerpt = text.slice(0, MAX_EXCERPT_LENGTH).replace(/\s+/g, ' ') || 'no content';
  if (END_OF_LIST.test(text)) return undefined;
  if (findOutageNotice(text)) return excerpt;
  if (!previous || resp.status === 204) return undefined;
  const signature = createPageSignature(resp);
  const isUnrelated = !signature.some((part) => previous.includes(part));
  if (resp.isJson) return declaresError(parseBody(resp)) || (signature.length > 0 && isUnrelated) ? excerpt : undefined;
  if (!resp.isHtml || !isUnrelated || signature.length + previous.length === 0) return undefined;
  const { pathname } = new URL(resp.url);
  const links = resp.links();
  const isInSite = links.length >= MIN_NAVIGATION_LINKS || links.some((url) => URL.parse(url)?.pathname === pathname);
  return isInSite ? undefined : excerpt;
}
