import type { HttpResponse } from '../client/response.js';
import { escapeBytes } from '../encoding/encoding.js';
import { parseHttpUrl, stripFragment } from '../http/url.js';
import { summarisePage } from './page-summary.js';

/** Where a `Refresh` header or a meta refresh leads. */
export interface Refresh {
  /** An absolute http(s) URL, other than the page's own. */
  url: string;
  /** Whether the page only forwards to `url`. Otherwise it is a page in its own right, and `url` is one of its links. */
  isRedirect: boolean;
}

/** Up to this delay, any page redirects. */
const MAX_IMMEDIATE_SECONDS = 1;
/** Up to this delay, a page with at most `MAX_STUB_TEXT_LENGTH` characters of text redirects. */
const MAX_PROMPT_SECONDS = 5;
const MAX_STUB_TEXT_LENGTH = 1000;
/** A meta refresh belongs in the head, so only this much of a body is searched. */
const SEARCHED_BYTES = 64 * 1024;
const META_REFRESH = /^-equiv\s{0,9}=\s{0,9}["']?\s{0,9}refresh/i;
const MAX_META_REFRESH_LENGTH = 42;
const HYPHEN = 0x2d;

/** Whether `body` may have a meta refresh whose `http-equiv` has the byte `letterQ`, which is rare and quickly found. */
function hasRefreshAttribute(body: Buffer, letterQ: number): boolean {
  for (
    let offset = body.indexOf(letterQ);
    offset >= 0 && offset < SEARCHED_BYTES;
    offset = body.indexOf(letterQ, offset + 1)
  ) {
    const start = offset - 2;
    if (start < 0 || body[start] !== HYPHEN) continue;
    if (META_REFRESH.test(body.toString('latin1', start, start + MAX_META_REFRESH_LENGTH))) return true;
  }
  return false;
}

const mayHaveMetaRefresh = (body: Buffer): boolean =>
  hasRefreshAttribute(body, 0x71) || hasRefreshAttribute(body, 0x51);

/** Parses a refresh value by the HTML standard's declarative refresh steps. `target` is empty for a reload. */
function parseRefreshValue(value: string): { delaySeconds: number; target: string } | undefined {
  const match = /^([\d.]+)(?:$|(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(.*))/is.exec(value.trim());
  if (!match) return undefined;
  const [, delay = '', rest = ''] = match;
  const quote = /^["']/.exec(rest)?.[0];
  return { delaySeconds: Number.parseInt(delay, 10) || 0, target: (quote ? rest.split(quote)[1] : rest) ?? '' };
}

/**
 * Returns the target of the `Refresh` header or meta refresh of a 2xx `response`. A reload has none.
 * @example const next = findRefresh(resp)?.url;
 */
export function findRefresh(response: HttpResponse): Refresh | undefined {
  if (!response.ok) return undefined;
  const header = response.headers.get('refresh');
  if (header === null && !mayHaveMetaRefresh(response.body)) return undefined;
  const page = response.isHtml ? summarisePage(response.text()) : undefined;
  const candidates = [
    ...(header === null ? [] : [{ content: escapeBytes(header, 'nonAscii'), isInNoscript: false, isHeader: true }]),
    ...(page?.refreshes ?? [])
      .map((meta) => ({ ...meta, isHeader: false }))
      .toSorted((first, second) => Number(first.isInNoscript) - Number(second.isInNoscript)),
  ];
  for (const { content, isInNoscript, isHeader } of candidates) {
    const { delaySeconds = 0, target } = parseRefreshValue(content) ?? {};
    if (!target) continue;
    const url = parseHttpUrl(isHeader ? target : (response.tryResolveUrl(target) ?? ''), response.url)?.href;
    if (!url || stripFragment(url) === stripFragment(response.url)) continue;
    const isStub = (page?.text ?? response.body).length <= MAX_STUB_TEXT_LENGTH;
    return { url, isRedirect: !isInNoscript && delaySeconds <= (isStub ? MAX_PROMPT_SECONDS : MAX_IMMEDIATE_SECONDS) };
  }
  return undefined;
}
