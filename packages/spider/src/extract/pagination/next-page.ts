import { findLinkTarget, type HttpResponse, parseHttpUrl, stripFragment } from '@spinneret/req';
import { listPagerLinks, readContext } from './pager-links.js';
import { compareUrls } from './url-step.js';
import { PAGER_MARKUP, WIDGET_MARKUP } from './vocabulary.js';

const MIN_SCORE = 4;
const URL_STEP_SCORES = { next: 2.5, later: 1, earlier: -2 };
const SUCCESSOR_SCORE = 3;
const PAGER_SCORE = 1.5;

/** The evidence from all the links to one URL. */
interface Candidate {
  url: URL;
  labelScore: number;
  isSuccessor: boolean;
  isInPager: boolean;
}

const getSiteName = ({ hostname }: URL): string => hostname.replace(/^www\d*\./, '');

/**
 * Returns the URL of the page after `resp`: from the Link header, else `rel=next`, else the page's pager, in any
 * language. Returns undefined on the last page.
 * @example const next = findNextPage(ctx.resp); if (next) ctx.addTask(next);
 */
export function findNextPage(resp: HttpResponse): string | undefined {
  const currentUrl = stripFragment(resp.url);
  const resolveHref = (href: string | undefined): URL | undefined => {
    const url = stripFragment(resp.tryResolveUrl(href) ?? '');
    return url === currentUrl || /^\s*#/.test(href ?? '') ? undefined : parseHttpUrl(url);
  };
  const header = findLinkTarget(resp.headers.get('link'), 'next');
  if (header) return resolveHref(header)?.href;
  if (resp.isXml) return resolveHref(resp.xpath('//*[local-name()="link"][@rel="next"]/@href')[0])?.href;
  if (resp.isJson) return resolveHref(findJsonLink(resp))?.href;
  if (!resp.isHtml) return undefined;
  return (findDeclaredLink(resp, resolveHref) ?? findPagerLink(resp, resolveHref))?.href;
}

type Resolver = (href: string | undefined) => URL | undefined;

function findJsonLink(resp: HttpResponse): string | undefined {
  const keys = "['next','next_url','nextUrl','next_page_url','nextLink','@odata.nextLink']";
  return [`$${keys}`, `$['links','_links','paging','pagination','meta','info']${keys}`]
    .flatMap((query) => resp.jsonPath(query))
    .map((link): unknown => Object(link).href ?? link)
    .find((link): link is string => typeof link === 'string' && /^(?:https?:\/\/|[/?])/.test(link));
}

/** Returns the target of `rel=next`, unless it is a neighbouring post or belongs to a widget. */
function findDeclaredLink(resp: HttpResponse, resolveHref: Resolver): URL | undefined {
  const document = resp.document();
  const current = new URL(resp.url);
  const isSinglePost = document.select('body.single, body.single-post').length > 0;
  const links = document.select('a[rel~=next i], link[rel~=next i]').flatMap((node) => {
    const url = resolveHref(document.getAttribute(node, 'href'));
    if (!url) return [];
    const step = compareUrls(current, url);
    // Some blog themes mark their link to newer posts, which is the previous page, as `rel=next`.
    if (step === 'earlier' && document.getTagName(node) === 'a' && /newer/i.test(document.getText(node))) return [];
    const isOtherSequence = isSinglePost || WIDGET_MARKUP.test(readContext(document, node));
    return isOtherSequence && step !== 'next' ? [] : [{ url, step }];
  });
  const link = links.find(({ step }) => step === 'next') ?? links[0];
  return link?.step === 'next' && isPagerAtEnd(resp, resolveHref) ? undefined : link?.url;
}

/** Some sites declare `rel=next` on their last page, whose pager links to earlier pages only. */
function isPagerAtEnd(resp: HttpResponse, resolveHref: Resolver): boolean {
  const document = resp.document();
  const current = new URL(resp.url);
  if (!/\d/.test(current.pathname + current.search) || document.select('a[rel~=next i]').length > 0) return false;
  const steps = listPagerLinks(document, () => false).map(({ node, labelScore }) => {
    const url = resolveHref(document.getAttribute(node, 'href'));
    return labelScore >= MIN_SCORE && url ? 'next' : labelScore === 0 && url && compareUrls(current, url);
  });
  return steps.filter((step) => step === 'earlier').length >= 2 && !steps.includes('next') && !steps.includes('later');
}

function findPagerLink(resp: HttpResponse, resolveHref: Resolver): URL | undefined {
  const document = resp.document();
  const current = new URL(resp.url);
  const candidates = new Map<string, Candidate>();
  for (const { node, labelScore, isSuccessor } of listPagerLinks(document, (href) => !resolveHref(href))) {
    if (labelScore < 0 && !isSuccessor) continue;
    const url = resolveHref(document.getAttribute(node, 'href'));
    if (!url || getSiteName(url) !== getSiteName(current)) continue;
    const context = readContext(document, node);
    const isInPager = PAGER_MARKUP.test(context);
    if (WIDGET_MARKUP.test(context) && !(isInPager && compareUrls(current, url) === 'next')) continue;
    const candidate = candidates.getOrInsert(url.href, { url, labelScore, isSuccessor, isInPager });
    candidate.labelScore = Math.max(candidate.labelScore, labelScore);
    candidate.isSuccessor ||= isSuccessor;
    candidate.isInPager ||= isInPager;
  }
  let best: { url: URL; score: number } | undefined;
  for (const { url, labelScore, isSuccessor, isInPager } of candidates.values()) {
    const step = compareUrls(current, url);
    // A number alone is evidence only for the same list.
    if (
      labelScore <= 0 &&
      !isSuccessor &&
      url.pathname.replace(/\/page\/\d+\/?$|\/$/, '') !== current.pathname.replace(/\/page\/\d+\/?$|\/$/, '')
    )
      continue;
    const score =
      Math.max(labelScore, 0) +
      (isSuccessor ? SUCCESSOR_SCORE : 0) +
      (isInPager ? PAGER_SCORE : 0) +
      (step ? URL_STEP_SCORES[step] : 0);
    if (score >= MIN_SCORE && score > (best?.score ?? 0)) best = { url, score };
  }
  return best?.url;
}
