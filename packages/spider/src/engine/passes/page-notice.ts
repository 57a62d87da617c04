import type { HttpResponse } from '@spinneret/req';
import type { PageOutput } from '../../model/change.js';
import { isLoginSubstitute, readHeadings } from '../../model/login-page.js';
import { listTextSegments } from '../../model/page-text.js';
import { isGoneStatus } from '../../model/revisit-policy.js';
import { OUTAGE_NOTICE } from '../../platform/outage-notice.js';
import type { PageRecord } from '../../store/formats/pass-records.js';

/** A longer text is content, which may mention an outage. */
const MAX_NOTICE_LENGTH = 1000;
const REMOVAL_NOTICE =
  /\b(?:(?:no|0) (?:\w+ )?(?:products|items|results|posts|articles|entries|listings|jobs|events|matches|records)\b(?! in (?:your|the) (?:cart|basket|bag))|no longer (?:available|exists|sold)|nothing (?:was )?found|not found|discontinued|has been (?:removed|deleted)|(?:category|list) is empty)/i;
const EMPTY_VALUE = /:(?:null|"")/;

const getPath = (url: string) => new URL(url).pathname.replace(/\/$/, '');

/** Whether `url` redirects permanently to another page, and not only to its canonical scheme, host or slash. */
const hasMoved = (url: string, resp: HttpResponse) =>
  resp.redirects.length > 0 &&
  resp.redirectChain.every(({ status }) => status === 301 || status === 308) &&
  getPath(url) !== getPath(resp.url);

/** Whether the only item of a page may have been read from a notice. */
const isSuspectItem = (json: string) =>
  json.length <= MAX_NOTICE_LENGTH && (EMPTY_VALUE.test(json) || OUTAGE_NOTICE.test(json));

/** Whether `item`, from a page with an outage notice, was read from that notice. A forum's thread can have such a title. */
export function isNoticeItem(item: unknown, previousItem: unknown): boolean {
  const [json, previousJson] = [JSON.stringify(item), JSON.stringify(previousItem)];
  if (OUTAGE_NOTICE.test(previousJson)) return false;
  return OUTAGE_NOTICE.test(json) || json.split(EMPTY_VALUE).length > previousJson.split(EMPTY_VALUE).length;
}

/** Returns what `resp` says in place of its content. Only a page without new tasks is read beyond its headings. */
function findNotice(url: string, resp: HttpResponse, isEmpty: boolean): PageRecord['notice'] | 'removal' {
  if (isLoginSubstitute(resp)) return 'login';
  let text = resp.isHtml ? readHeadings(resp) : '';
  if (isEmpty && (resp.isHtml || resp.body.length <= MAX_NOTICE_LENGTH)) {
    const bodyText = resp.isHtml ? listTextSegments(resp, 'a, nav, footer').join('\n') : resp.text();
    if (bodyText.length <= MAX_NOTICE_LENGTH) text += `\n${bodyText}`;
  }
  if (OUTAGE_NOTICE.test(text)) return 'outage';
  const isEmptyJsonList =
    resp.isJson && /\[\s*\]/.test(text) && !/"errors?"\s*:\s*(?:true|"[^"]|[[{]\s*["{])/.test(text);
  return isEmptyJsonList || hasMoved(url, resp) || REMOVAL_NOTICE.test(text) ? 'removal' : undefined;
}

/** Returns the reasons why the absence of an item from `page` may not be a removal. A page with items usually has none. */
export function inspectPage(page: PageOutput): Pick<PageRecord, 'notice' | 'missing'> | undefined {
  const { url, response, items, isHub, hasLinks, isRedirectSkipped } = page;
  if (!response) return isRedirectSkipped ? { missing: 'itemsAndLinks' } : undefined;
  const isSuspect =
    items.length === 0 || response.redirects.length > 0 || (items.length === 1 && items.some(isSuspectItem));
  if (!isSuspect || isGoneStatus(response.status)) return undefined;
  const notice = findNotice(url, response, items.length === 0 && !isHub);
  if (notice) return notice === 'removal' ? undefined : { notice };
  // An item that a hook or the schema has dropped was on the page.
  if (items.length > 0 || page.hasDroppedItems || page.mayBeAbsent) return undefined;
  return { missing: hasLinks ? 'items' : 'itemsAndLinks' };
}
