import { type HttpResponse, redactUrl, stripFragment } from '@spinneret/req';
import { describeErrorPage, type PageSignature } from '../extract/pagination/error-page.js';
import { describeMorePages } from '../extract/pagination/more-pages.js';
import { findNextPage } from '../extract/pagination/next-page.js';
import type { Context } from '../model/context.js';
import type { IssueReporter, Severity } from '../model/health/issue-reporter.js';
import { createDigest } from '../platform/digest.js';
import type { CompiledRule } from './compile.js';
import { findListFault, type ListProgress } from './list-progress.js';
import { getParam, type Pager } from './pagination.js';

/** Bounds the cost of a crawl in which every list has one page. */
const MAX_INSPECTED_PAGES = 100;

/** What the task of a list's second page knows about the first, until the rule's `param` has had an effect. */
export interface FirstPage {
  key: string;
  url: string;
  /** Equal for two pages if the second is a repetition. */
  digest: string;
  /** As `describeMorePages` returns it. */
  morePages?: string | false;
  isParamKnown: boolean;
}

/** What the task of a next page knows about the page that led to it. */
export interface PreviousPage {
  /** The rule and the URL that it applies to, since the tasks of the page's other links inherit it. */
  taskDigest: string;
  /** Present if that page announced this one, with a link, a cursor or a total. */
  signature?: PageSignature;
}

export const createTaskDigest = (ruleName: string, url: string): string =>
  createDigest(`${ruleName} ${stripFragment(new URL(url).href)}`);

/** Finds the ways in which a rule's `next` loses or repeats rows. */
export class PaginationCheck {
  readonly #rule: CompiledRule;
  readonly #pager: Pager;
  readonly #issues: IssueReporter;
  /** The keys of the two faults: `next` finds nothing, and the site ignores its `param`. */
  readonly #linkKey: string;
  readonly #paramKey: string;
  #inspectedCount = 0;

  constructor(rule: CompiledRule, pager: Pager, issues: IssueReporter) {
    this.#rule = rule;
    this.#pager = pager;
    this.#issues = issues;
    const digest = createDigest(JSON.stringify([rule.name, rule.rule.next]));
    this.#linkKey = `link ${digest}`;
    this.#paramKey = `param ${digest}`;
  }

  resetRun(): void {
    this.#inspectedCount = 0;
  }

  /** Whether a page whose task carries `firstPage` must be compared with it, or may be a first page itself. */
  needsDigest(firstPage: FirstPage | undefined): boolean {
    if (this.#pager.param === undefined) return false;
    return firstPage?.key === this.#paramKey || this.#issues.isUndecided(this.#paramKey);
  }

  /** Records whether the pager has found a link or a value in `resp`. */
  async checkLink(resp: HttpResponse, isFound: boolean): Promise<void> {
    const { source } = this.#pager;
    const key = this.#linkKey;
    if (!source || !this.#issues.isUndecided(key)) return;
    if (isFound) return this.#issues.addReport({ key });
    if (this.#inspectedCount++ >= MAX_INSPECTED_PAGES || this.#isFollowedByUrl(resp)) return;
    const morePages = describeMorePages(resp);
    const text = `${source} found no next page`;
    if (morePages) await this.#addIssue(key, 'problem', `${text}, but ${redactUrl(resp.url)} ${morePages}`);
    else if (morePages === undefined && this.#rule.rule.next !== 'auto') await this.#addIssue(key, 'warning', text);
  }

  /** Returns what the task of the page after `ctx` carries to `checkSecondPage`. */
  describeFirstPage({ req, resp }: Context, digest: string | undefined): FirstPage | undefined {
    const { param, isCounter } = this.#pager;
    const key = this.#paramKey;
    if (!param || !digest || !this.#issues.isUndecided(key)) return undefined;
    const url = redactUrl(resp.url);
    if (!isCounter) return { key, url, digest, morePages: 'has a value for the next page', isParamKnown: true };
    if (this.#inspectedCount++ >= MAX_INSPECTED_PAGES || this.#isFollowedByUrl(resp))
      return { key, url, digest, morePages: false, isParamKnown: true };
    const name = RegExp.escape(param);
    const mention = new RegExp(`[?&;]${name}=|name=["']?${name}\\b|"${name}"\\s*:`);
    const isParamKnown = this.#pager.hasForm || getParam(req, param) != null || mention.test(resp.text());
    return { key, url, digest, morePages: describeMorePages(resp), isParamKnown };
  }

  /**
   * Records whether the page after `firstPage` has new rows. Returns whether it repeats that page.
   * @param digest Undefined if the page has no rows, or a status that ends the list.
   */
  async checkSecondPage(firstPage: FirstPage | undefined, digest: string | undefined): Promise<boolean> {
    const key = this.#paramKey;
    if (firstPage?.key !== key) return false;
    const { url, morePages, isParamKnown } = firstPage;
    const { param, isCounter } = this.#pager;
    const isRepeat = digest === firstPage.digest;
    const text = `next.param "${param}" gave ${isRepeat ? 'the first page again' : 'no second page'}`;
    if (digest && !isRepeat) await this.#issues.addReport({ key });
    else if (morePages && (isRepeat || isCounter))
      await this.#addIssue(key, 'problem', `${text}, but ${url} ${morePages}`);
    else if (isRepeat && morePages === undefined && !isParamKnown) {
      const advice = 'Check the name. If the list has only one page, add the parameter to its URL';
      await this.#addIssue(key, 'likelyProblem', `${text}, and ${url} does not mention it. ${advice}`);
    }
    return isRepeat;
  }

  /** Retries the page of `ctx`, which has no rows, if it is an error page. Returns whether it is one. */
  retryErrorPage(ctx: Context, previousPage: PreviousPage | undefined): boolean {
    if (!previousPage || previousPage.taskDigest !== createTaskDigest(this.#rule.name, ctx.original.url)) return false;
    const excerpt = describeErrorPage(ctx.resp, previousPage.signature);
    if (excerpt) ctx.retry(`the next page of rule "${this.#rule.name}" is an error page with no rows: ${excerpt}`);
    return excerpt !== undefined;
  }

  /** Reports the rows that a counter has skipped or repeated in a list that has ended. */
  async checkListEnd(progress: ListProgress | undefined, firstPage: FirstPage | undefined): Promise<void> {
    // `checkSecondPage` has reported that list.
    if (!progress || (progress.pageCount === 1 && firstPage?.morePages)) return;
    const [severity, text] = findListFault(progress, this.#pager) ?? [];
    if (!severity) return;
    const message = `Rule "${this.#rule.name}": next.param "${this.#pager.param}" ${text}`;
    await this.#issues.addReport({ key: `rows ${this.#paramKey}`, issue: { severity, code: 'PAGINATION', message } });
  }

  /** Whether the rule reaches the page after `resp` through its `url` pattern, without `next`. */
  #isFollowedByUrl(resp: HttpResponse): boolean {
    const { matches, rule } = this.#rule;
    const nextUrl = matches && rule.followLinks !== false && resp.isHtml && findNextPage(resp);
    return Boolean(nextUrl && matches(new URL(nextUrl)));
  }

  #addIssue(key: string, severity: Severity, text: string): Promise<void> {
    const code = severity === 'warning' ? 'NEVER_MATCHED' : 'PAGINATION';
    return this.#issues.addReport({ key, issue: { severity, code, message: `Rule "${this.#rule.name}": ${text}` } });
  }
}
