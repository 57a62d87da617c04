import { findLinkTarget, HttpRequest, redactUrl, stripFragment } from '@spinneret/req';
import type { Spider } from '../api/spider.js';
import { isArchivePage } from '../extract/archive-page.js';
import { FieldPage } from '../extract/fields/field-page.js';
import { isBlank } from '../extract/fields/types.js';
import { createPageSignature } from '../extract/pagination/error-page.js';
import type { BaseContext, Context, RequestContext } from '../model/context.js';
import type { IssueReporter } from '../model/health/issue-reporter.js';
import { partitionLinks } from '../model/page-links.js';
import type { SkipReason, Task } from '../model/task.js';
import { type CompiledRule, compileRule, linkRules } from './compile.js';
import { FieldReport } from './field-report.js';
import { addPageToProgress, hasMissingRows, type ListProgress } from './list-progress.js';
import { createTaskDigest, type FirstPage, PaginationCheck, type PreviousPage } from './pagination-check.js';
import {
  findLinks,
  hashJson,
  hashPageContent,
  isRow,
  type Link,
  listOwnEntries,
  readRows,
  toRow,
  toRowValue,
} from './rows.js';
import type { Row, Rule } from './types.js';

/** What a task carries for its rule, in the `$rule` key of its meta. */
interface RuleState {
  /** The row that led to this page. */
  row?: Row;
  /** Whether a page before this one has already used that row. */
  continued?: true;
  /** With a counter pager, a digest of the previous page's rows. */
  previous?: string;
  /** Whether the previous page declared a next one, so that an error status is a failure and not the end. */
  isDeclared?: true;
  /** Distinguishes equal rows, so that each has its own task. */
  occurrence?: string;
  firstPage?: FirstPage;
  previousPage?: PreviousPage;
  progress?: ListProgress;
}

const MAX_WARNINGS = 10;
/** The statuses with which servers answer a page number past the last page. */
const END_STATUSES = [400, 404, 410, 416, 422];

/** A spider's rules. Each is a route, and three hooks apply them to the pages that they match by URL. */
export class RuleSet {
  readonly #spider: Spider;
  readonly #rules: CompiledRule[] = [];
  /** The URLs that a page has queued through `from` or `next`, which it need not follow as links too. */
  readonly #queuedUrls = new WeakMap<Context, Set<string>>();
  readonly #reports = new Map<string, FieldReport>();
  readonly #paginationChecks = new Map<CompiledRule, PaginationCheck>();
  readonly #issues: IssueReporter;
  #warningCount = 0;

  constructor(spider: Spider, issues: IssueReporter) {
    this.#issues = issues;
    this.#spider = spider;
    spider.onStart(() => this.link());
    spider.onFinish(() => {
      for (const report of this.#reports.values()) report.logWarnings();
      for (const check of this.#paginationChecks.values()) check.resetRun();
    });
    spider.onRequest(async (ctx) => {
      const namedRules = this.#findNamedRules(ctx);
      for (const { rule } of namedRules.length > 0 ? namedRules : this.#findMatchingRules([ctx.req.url]))
        await rule.onRequest?.(ctx);
    });
    spider.onResp((ctx) => (this.#findNamedRules(ctx).length > 0 ? undefined : this.#applyByUrl(ctx)));
  }

  add(rule: Rule): void {
    const compiled = compileRule(rule, this.#rules.length);
    this.#spider.route(compiled.name, async (ctx) => {
      // A plain link reached this page first, and the rule has read it by its `url`.
      if (compiled.matches?.(ctx.req.parsedUrl) && ctx.original.isRepeat) return;
      await this.#applyRule(compiled, ctx, (ctx.meta.$rule ?? {}) as RuleState);
      this.#followLinks(ctx);
    });
    this.#rules.push(compiled);
    if (compiled.pager)
      this.#paginationChecks.set(compiled, new PaginationCheck(compiled, compiled.pager, this.#issues));
    this.#reports.set(compiled.name, new FieldReport(this.#spider, compiled.name));
  }

  /** Emits the row that the skipped `task` carries, with null for each field that its page would have added. */
  emitSkippedRow(ctx: BaseContext, task: Task, reason: SkipReason): void {
    const compiled = this.#rules.find(({ name }) => task.handlers.includes(name));
    if (!compiled || reason === 'duplicate' || reason === 'aborted' || reason === 'gone') return;
    const { row, continued } = (task.meta.$rule ?? {}) as RuleState;
    if (!row || continued) return;
    const record = { ...row };
    const downstreamRules = new Set([compiled]);
    for (const { fields, consumers } of downstreamRules) {
      for (const { name, defaultValue = null } of fields) record[name] ??= defaultValue;
      for (const { rule, isCyclic } of consumers) if (!isCyclic) downstreamRules.add(rule);
    }
    this.#spider.count('rules.skippedDetailPages');
    ctx.addItem(record);
  }

  /** Connects each rule to those that it takes its links `from`. */
  link(): void {
    linkRules(this.#rules);
  }

  /** Returns the names of the rules whose `url` matches `url`. */
  findRuleNames(url: string): string[] {
    return this.#findMatchingRules([url]).map(({ name }) => name);
  }

  #findNamedRules({ routes }: RequestContext): CompiledRule[] {
    return this.#rules.filter(({ name }) => routes.includes(name));
  }

  #findMatchingRules(urls: string[]): CompiledRule[] {
    const parsed = [...new Set(urls)].map((url) => new URL(url));
    return this.#rules.filter(({ matches }) => matches && parsed.some(matches));
  }

  async #applyByUrl(ctx: Context): Promise<void> {
    const rules = this.#findMatchingRules([ctx.req.url, ctx.resp.url]);
    const { firstPage, previousPage } = (ctx.meta.$rule ?? {}) as RuleState;
    for (const rule of rules) if (!ctx.ended) await this.#applyRule(rule, ctx, { firstPage, previousPage });
    if (rules.length === 0 && ctx.isSeed && ctx.routes.length === 0 && this.#warningCount++ < MAX_WARNINGS) {
      ctx.log.warn(`No rule takes the seed ${redactUrl(ctx.req.url)}: no \`url\` matches it, and it has no handler`);
    }
    this.#followLinks(ctx);
  }

  #followLinks(ctx: Context): void {
    const urlRules = this.#rules.filter(({ matches, rule }) => matches && rule.followLinks !== false);
    if (urlRules.length === 0 || ctx.ended || !ctx.resp.isHtml) return;
    const queued = this.#queuedUrls.get(ctx);
    const plainLinks: string[] = [];
    const revisitLinks: string[] = [];
    for (const link of partitionLinks(ctx.resp, this.#spider.options).followed) {
      const url = new URL(link);
      const consumers = queued?.has(link) ? [] : urlRules.filter(({ matches }) => matches?.(url));
      if (consumers.length > 0) (consumers.some(({ rule }) => rule.revisit) ? revisitLinks : plainLinks).push(link);
    }
    ctx.followLinks({ links: plainLinks, meta: { $rule: undefined } });
    ctx.followLinks({ links: revisitLinks, meta: { $rule: undefined }, revisit: true });
  }

  async #applyRule(compiled: CompiledRule, ctx: Context, state: RuleState): Promise<void> {
    const { row: inherited, continued, previous, occurrence, firstPage } = state;
    const { name, rule, pager, readsPage, consumers } = compiled;
    const { resp, referrer, depth } = ctx;
    const check = this.#paginationChecks.get(compiled);
    if (previous && END_STATUSES.includes(resp.status)) {
      await check?.checkSecondPage(firstPage, undefined);
      return check?.checkListEnd(state.progress, firstPage);
    }
    if (rule.onResp) await rule.onResp(ctx);
    if (ctx.ended) return;
    const page = new FieldPage(resp, { referrer, depth, observer: this.#reports.get(name)?.createObserver(resp.url) });
    const isArchive = rule.extract === 'article' && isArchivePage(resp);
    if (isArchive) this.#spider.count('rules.archivePages');
    const isRead = !isArchive && (!readsPage || readsPage(new URL(resp.url)));
    const { rows, rejectedCount } = isRead
      ? await readRows(compiled, page, ctx, this.#spider)
      : { rows: [], rejectedCount: 0 };
    const isEmptyPage = rows.length + rejectedCount === 0;
    // A list whose rows `only` excludes is recognized by its next link.
    const isDeadEnd =
      isEmptyPage &&
      state.previousPage &&
      (isRead || findLinks(ctx, await pager?.read(page, undefined, ctx)).length === 0);
    if (isDeadEnd && check?.retryErrorPage(ctx, state.previousPage)) return;
    if (isRead) await this.#checkRowSelector(compiled, isEmptyPage);
    // Past their last page, many sites repeat that page.
    const current = pager?.isCounter ? hashPageContent(compiled, rows, resp) : undefined;
    const digest =
      check?.needsDigest(firstPage) && !(isRead && isEmptyPage)
        ? (current ?? hashJson([hashPageContent(compiled, rows, resp), await pager?.readValue?.(page, undefined, ctx)]))
        : undefined;
    const isRepeat =
      (firstPage && (await check?.checkSecondPage(firstPage, digest))) || (current && current === previous);
    if (isRepeat || isEmptyPage) await check?.checkListEnd(state.progress, firstPage);
    if (isRepeat) return;

    // In a paginated list, equal rows on different pages are different entries. In an incremental crawl, a row that
    // has moved to another page is not a new one.
    const isPaginatedList = consumers.length > 0 && pager && this.#spider.options.mode !== 'incremental';
    const prefix = (occurrence ?? '') + (isPaginatedList ? hashJson(rows) : '');
    const equalRowCounts = new Map<string, number>();
    for (const row of rows) {
      const merged = { ...inherited };
      for (const [key, value] of Object.entries(row)) if (!isBlank(value) || !(key in merged)) merged[key] = value;
      const result = rule.onRecord && (await rule.onRecord(ctx, merged));
      if (result === null) this.#spider.count('rules.droppedRows');
      else {
        const record = isRow(result) ? result : merged;
        const key = consumers.length > 0 ? JSON.stringify(toRow(record)) : '';
        const index = key ? (equalRowCounts.get(key) ?? 0) : 0;
        equalRowCounts.set(key, index + 1);
        this.#forwardRecord(compiled, ctx, record, row, state, prefix + (index > 0 ? `/${index}` : ''));
      }
      if (ctx.ended) return;
    }
    if (isEmptyPage && inherited && !continued) ctx.addItem(inherited);

    if (!pager || (pager.isCounter && isRead && isEmptyPage)) return;
    const isDeclared = (current && findLinkTarget(resp.headers.get('link'), 'next') !== undefined) || undefined;
    const links = findLinks(ctx, await pager.read(page, undefined, ctx));
    // A value past `max` gives no link, although its selector has matched.
    const isFound = links.length > 0 || !isBlank(await pager.readValue?.(page, undefined, ctx));
    if (isFound || !(isRead && isEmptyPage)) await check?.checkLink(resp, isFound);
    const nextState: RuleState = { row: inherited, continued: true, previous: current, isDeclared, occurrence };
    if (links.length > 0) nextState.firstPage = check?.describeFirstPage(ctx, digest);
    if (pager.counter && isRead)
      nextState.progress = addPageToProgress(state.progress, ctx, pager, listOwnEntries(compiled, rows), rejectedCount);
    const isAnnounced = !pager.isCounter || isDeclared || (nextState.progress && hasMissingRows(nextState.progress));
    for (const link of links) {
      const taskDigest = createTaskDigest(name, typeof link === 'string' ? link : link.url);
      const previousPage = { taskDigest, signature: isAnnounced ? createPageSignature(resp) : undefined };
      this.#queueLink(compiled, ctx, link, { ...nextState, previousPage });
    }
  }

  /** Warns about an `each` that gives no row on any page of the pass. */
  async #checkRowSelector({ name, rule: { each } }: CompiledRule, isEmptyPage: boolean): Promise<void> {
    if (typeof each !== 'string') return;
    const key = `each ${name} ${each}`;
    if (!this.#issues.isUndecided(key)) return;
    const message = `Rule "${name}": each ${JSON.stringify(each)} gave no rows`;
    await this.#issues.addReport({
      key,
      issue: isEmptyPage ? { severity: 'warning', code: 'NEVER_MATCHED', message } : undefined,
    });
  }

  /** Forwards `record` to the rules that consume its links, and emits it if there are none. */
  #forwardRecord(
    source: CompiledRule,
    ctx: Context,
    record: Row,
    ownRow: Row,
    state: RuleState,
    occurrence: string,
  ): void {
    const row = toRow(record);
    let isForwarded = false;
    for (const { field, rule, isCyclic } of source.consumers) {
      // A field of the same name in an earlier rule holds a link that was followed already.
      if (field in ownRow && isBlank(ownRow[field]) && record[field] === state.row?.[field]) continue;
      for (const link of findLinks(ctx, record[field])) {
        isForwarded ||= !isCyclic;
        const cyclicState = rule === source ? { row: state.row, occurrence: state.occurrence } : {};
        const forwardedState = { row: { ...row, [field]: toRowValue(link) }, occurrence: occurrence || undefined };
        this.#queueLink(rule, ctx, link, isCyclic ? { ...cyclicState, continued: true } : forwardedState);
      }
    }
    if (!isForwarded && Object.keys(row).length > 0) ctx.addItem(row);
  }

  #queueLink({ name, rule, matches }: CompiledRule, ctx: Context, link: Link, ruleState: RuleState): void {
    const request = typeof link === 'string' ? new HttpRequest('GET', link) : link;
    const url = this.#spider.options.hashRoutes ? request.url : stripFragment(request.url);
    this.#queuedUrls.set(ctx, (this.#queuedUrls.get(ctx) ?? new Set<string>()).add(url));
    const { row, previous, isDeclared, occurrence, firstPage, previousPage } = ruleState;
    // A page with nothing to carry is the same task as a link to it would be.
    const isPlainLink = !row && !previous && matches?.(request.parsedUrl);
    ctx.addTask(link, {
      handler: isPlainLink ? undefined : name,
      meta: { $rule: isPlainLink ? previousPage && { firstPage, previousPage } : ruleState },
      dedupe:
        row &&
        hashJson([name, request.method, url, request.bodyKey(), ctx.session, row, ...(occurrence ? [occurrence] : [])]),
      acceptStatus: previous && !isDeclared ? END_STATUSES : undefined,
      revisit: rule.revisit,
    });
  }
}
