import type { HttpResponse } from '../client/response.js';
import { ReqError } from '../http/errors.js';
import { createMarkerSearch } from './marker-search.js';
import { type PageSummary, summarisePage } from './page-summary.js';

/** Headers that a vendor sends only with a challenge. */
const HEADER_SIGNATURES = [
  { vendor: 'Cloudflare', name: 'cf-mitigated', pattern: /challenge/i },
  { vendor: 'AWS WAF', name: 'x-amzn-waf-action', pattern: /challenge|captcha/i },
  { vendor: 'Vercel', name: 'x-vercel-mitigated', pattern: /challenge|deny/i },
  { vendor: 'SiteGround', name: 'sg-captcha', pattern: /challenge/i },
];

/** Every pattern that is present must match the field of the same name in the page's summary. */
interface PageSignature extends Partial<Record<'title' | 'text' | 'code', RegExp>> {
  vendor: string;
  /** The pattern also occurs in ordinary pages of a protected site, so it counts only with an error status. */
  needsErrorStatus?: true;
}

const PAGE_SIGNATURES: readonly PageSignature[] = [
  { vendor: 'Cloudflare', code: /_cf_chl_opt|__cf_chl_|cf-browser-verification|challenge-platform\/\S*orchestrate/ },
  { vendor: 'Cloudflare', title: /^Just a moment(?:\.{3}|…)$/, code: /challenge-|cf-|cdn-cgi/ },
  { vendor: 'Cloudflare', title: /^Just a moment(?:\.{3}|…)$/, text: /Enable JavaScript and cookies|your browser/i },
  { vendor: 'Cloudflare', title: /^Attention Required! \| Cloudflare$/ },
  { vendor: 'Cloudflare', code: /cf-error-details/, text: /have been blocked|has banned|Error(?: code)?:? 1020/i },
  { vendor: 'AWS WAF', code: /\bgokuProps\b|AwsWafIntegration\.checkForceRefresh/ },
  {
    vendor: 'AWS WAF',
    code: /^(?=.*\.awswaf\.com\/)(?=.*id=(?:challenge|captcha)-container\n)/s,
    text: /^.{0,200}$/,
  },
  { vendor: 'DataDome', code: /\b(?:ct|geo|interstitial)\.captcha-delivery\.com/ },
  { vendor: 'HUMAN (PerimeterX)', code: /id=px-captcha\n|captcha\.px-c(?:dn|loud)\.net/ },
  { vendor: 'Imperva', code: /_Incapsula_Resource\?(?:CWUDNSAI|SWUDNSAI)/ },
  { vendor: 'Imperva', code: /_Incapsula_Resource/, text: /^$|Incapsula incident ID/, title: /^$/ },
  { vendor: 'Imperva', title: /^Pardon Our Interruption/i, text: /\bbot\b/ },
  { vendor: 'Akamai', title: /^Access Denied$/, text: /Reference #\d+\.[\da-f]+\.|errors\.edgesuite\.net/ },
  { vendor: 'Akamai', code: /\/_sec\/(?:cp_challenge|verify)|id=sec-if-cpt-container/ },
  { vendor: 'Kasada', code: /\bKPSDK\b/, needsErrorStatus: true },
  { vendor: 'Sucuri', code: /sucuri_cloudproxy_js/ },
  { vendor: 'Sucuri', title: /^Sucuri WebSite Firewall - Access Denied/i },
  { vendor: 'DDoS-Guard', title: /^DDoS-Guard$/i },
  { vendor: 'Vercel', title: /^Vercel Security Checkpoint$/ },
  { vendor: 'Fastly', title: /^Client Challenge$/, code: /\/_fs-ch-/ },
  { vendor: 'Anubis', code: /id=anubis_challenge\n|\/\.within\.website\/x\/cmd\/anubis\/static\/js\// },
  { vendor: 'F5', title: /^Request Rejected$/, text: /Your support ID is/ },
  { vendor: 'F5', code: /window\["bobcmn"\]/, text: /Your support ID is|^$/, title: /^$/ },
  { vendor: 'Amazon', code: /action=\/errors\/validateCaptcha/ },
];

/** A page that matches a signature contains one of these. The shortest one sets the speed of the search. */
const findMarker = createMarkerSearch(
  `_cf_chl_opt, __cf_chl_tk, __cf_chl_f_, __cf_chl_rt, __cf_chl_js, __cf_chl_ca, __cf_chl_ma, cf-browser-v, cf-error-de,
  /orchestrate, Just a moment, | Cloudflare, w.gokuProps, gokuProps =, gokuProps={, AwsWafInteg, .awswaf.com,
  captcha-deliv, "px-captcha, 'px-captcha, =px-captcha, captcha.px-c, _Incapsula_, Pardon Our I, Access Denied,
  /_sec/cp_ch, /_sec/verify, sec-if-cpt-, window.KPSDK, KPSDK.config, sucuri_cloud, >DDoS-Guard, DDoS-Guard<,
  Vercel Secu, Client Challenge, anubis_chal, .within.web, Request Rej, window["bobcmn, validateCaptcha`.split(/,\s+/),
);

/** Markers that are too short for `findMarker`'s stride. Only error responses, which are rare, are searched for them. */
const findShortMarker = createMarkerSearch(['_cf_chl_', 'gokuProps', 'px-captcha', '.KPSDK', 'DDoS-Guard']);

/** A challenge page has at most this much text and this many links. A page with more only mentions or embeds one. */
const MAX_TEXT_LENGTH = 1500;
const MAX_LINK_COUNT = 10;
const MAX_PAGE_BYTES = 512 * 1024;
/** A 2xx body is searched whole only if it has a script and at most `SMALL_PAGE_BYTES`; otherwise its head is. */
const SMALL_PAGE_BYTES = 32 * 1024;
const HEAD_BYTES = 1024;
const SEARCH_FIRST_BYTES = 4096;
const MAX_SCRIPTLESS_LINK_COUNT = 2;

function hasMoreLinksThan(source: string, maxCount: number): boolean {
  let index = -1;
  for (let count = 0; count <= maxCount; count++) {
    index = source.indexOf('<a ', index + 1);
    if (index === -1) return false;
  }
  return true;
}

/** Whether `response` has a marker in the part of its body that counts. It is false for nearly all ordinary pages. */
function mayBeChallenge({ ok, body, headers }: HttpResponse): boolean {
  if (!ok) return findMarker(body, body.length) >= 0 || findShortMarker(body, body.length) >= 0;
  const end = body.length > SMALL_PAGE_BYTES ? HEAD_BYTES : body.length;
  const readSource = () => body.toString('latin1', 0, end);
  // In a longer body, counting links ends sooner than the search.
  if (end > SEARCH_FIRST_BYTES && hasMoreLinksThan(readSource(), MAX_LINK_COUNT)) return false;
  const markerOffset = findMarker(body, end);
  if (markerOffset < 0) return false;
  const source = readSource();
  if (headers.get('content-type')?.includes('json') || hasMoreLinksThan(source, MAX_LINK_COUNT)) return false;
  return /<script/i.test(source) || (markerOffset < HEAD_BYTES && !hasMoreLinksThan(source, MAX_SCRIPTLESS_LINK_COUNT));
}

function matchesSignature({ title, text, code, needsErrorStatus }: PageSignature, page: PageSummary, isOk: boolean) {
  return (
    !(needsErrorStatus && isOk) &&
    (title?.test(page.title) ?? true) &&
    (text?.test(page.text) ?? true) &&
    (code?.test(page.code) ?? true)
  );
}

/**
 * Returns the vendor of the bot challenge or firewall block page that `response` is, whatever its status.
 * @example if (detectChallenge(resp) === 'Cloudflare') console.log('blocked');
 */
export function detectChallenge(response: HttpResponse): string | undefined {
  const { headers, body, ok } = response;
  for (const { vendor, name, pattern } of HEADER_SIGNATURES) {
    const value = headers.get(name);
    if (value !== null && pattern.test(value)) return vendor;
  }
  if (body.length > MAX_PAGE_BYTES || !mayBeChallenge(response)) return undefined;
  // DataDome answers a request for JSON with the URL of its captcha.
  if (!response.isHtml) return !ok && body.includes('.captcha-delivery.com') ? 'DataDome' : undefined;
  const page = summarisePage(response.text());
  if (page.text.length > MAX_TEXT_LENGTH || page.linkCount > MAX_LINK_COUNT) return undefined;
  return PAGE_SIGNATURES.find((signature) => matchesSignature(signature, page, ok))?.vendor;
}

/**
 * Returns a `BLOCKED` error that names the vendor, if `response` is a challenge page.
 * @example const error = createChallengeError(resp);
 */
export function createChallengeError(response: HttpResponse): ReqError | undefined {
  const vendor = detectChallenge(response);
  if (!vendor) return undefined;
  const reason = `blocked by ${vendor}: a challenge page with HTTP status ${response.status}`;
  return new ReqError('BLOCKED', reason, { response });
}
