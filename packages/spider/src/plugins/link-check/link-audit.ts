import { type HttpRequest, type HttpResponse, ReqError, redactUrl, stripFragment } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import type { Context, ErrorContext } from '../../model/context.js';
import { createUsageError } from '../../model/errors.js';
import { isLoginSubstitute } from '../../model/login-page.js';
import type { SkipReason, Task } from '../../model/task.js';
import { createHeadersOnlyMiddleware } from './headers-only.js';
import { listAnchors, visitReferences } from './page-references.js';
import { createUncheckedOutcome, type Outcome, type Target, TargetTable } from './targets.js';

const UNCHECKED_REASONS: Partial<Record<SkipReason, string>> = {
  robots: 'robots.txt disallows it (obeyRobots: false, --ignore-robots)',
  rejected: 'it has a private address (allowPrivateNetwork, --allow-private-network), or a middleware refused it',
  logout: 'it would log out (followLogout, --follow-logout)',
  scope: 'a filter excludes it or its redirect',
};

/** These schemes name an action or hold their own content, so they have no target. */
const IGNORED_SCHEMES = ['mailto', 'tel', 'sms', 'javascript', 'data', 'blob', 'about'];
const MISSPELLED_HTTP = /^(?:(?=.*t)[htps]{3,6}|htt.s?)$/;

/** The audit deduplicates by exact URL, and these tasks count towards no limit. */
const UNFOLLOWED = { auxiliary: true, dedupe: false } as const;

/** Returns the host of a serialized http(s) URL without `www.`, and without parsing the URL. */
const getSite = (url: string) => /^https?:\/\/(?:[^/@]*@)?(?:www\.)?([^/]*)/.exec(url)?.[1];

function createFailureOutcome({ resp }: ErrorContext, error: Error): Outcome {
  const { code, reason = error.message, response = resp } = error instanceof ReqError ? error : {};
  const status = resp?.status ?? null;
  // A bot challenge, throttling or an error status of robots.txt says nothing about the target itself.
  if (code === 'BLOCKED' || status === 429 || (code === 'HTTP_STATUS' && !resp))
    return createUncheckedOutcome(reason, status);
  return { ok: false, status, error: reason, redirectChain: response?.redirectChain ?? [] };
}

/** The hooks of a link audit, and their state. */
export class LinkAudit {
  readonly targets = new TargetTable();
  readonly #spider: Spider;
  readonly #sites = new Set<string | undefined>();
  readonly #seedUrls = new Set<string>();
  readonly #seedCalls = new WeakSet<object>();
  /** The final URLs of the pages whose references are recorded, and whether those were also queued. */
  readonly #readPages = new Map<string, boolean>();

  constructor(spider: Spider) {
    this.#spider = spider;
    spider.use(createHeadersOnlyMiddleware((request) => this.#isOwnPage(request)));
    spider.onStart(() => {
      if (spider.options.store !== undefined)
        throw createUsageError('withLinkCheck keeps its results in memory, so it cannot be used with `store`');
    });
    spider.onTask((_ctx, task) => this.#adoptTask(task));
    spider.onSkip((task, reason) => this.#handleSkip(task, reason));
    spider.onError((ctx, error) => {
      if (this.#isOwnTask(ctx.original)) this.#getTarget(ctx.req.url).outcome = createFailureOutcome(ctx, error);
    });
  }

  readonly #crawlPage = (ctx: Context): void => {
    const { resp } = ctx;
    // A seed's destination with a query is usually a login page on another site.
    if (ctx.isSeed && !resp.url.includes('?')) this.#sites.add(getSite(resp.url));
    if (this.#recordResponse(ctx)) this.#recordReferences(resp, ctx);
    if (ctx.isSeed && resp.redirects.length > 0 && isLoginSubstitute(resp)) {
      const outcome = createUncheckedOutcome('it redirects to a login page (withLogin, --cookies)', resp.status);
      this.#getTarget(ctx.req.url).outcome = { ...outcome, redirectChain: resp.redirectChain };
    }
  };

  readonly #readPage = (ctx: Context): void => {
    if (this.#recordResponse(ctx)) this.#recordReferences(ctx.resp);
  };

  /** Returns whether the response is an HTML page of the site. */
  readonly #recordResponse = ({ req, resp }: Context): boolean => {
    const target = this.#getTarget(req.url);
    target.outcome = { ok: true, status: resp.status, error: null, redirectChain: resp.redirectChain };
    if (!resp.isHtml || !this.#sites.has(getSite(resp.url))) return false;
    target.anchors = listAnchors(resp.document());
    return true;
  };

  #getTarget(url: string): Target {
    return this.targets.getTarget(stripFragment(url));
  }

  #isOwnTask({ handlers: [handler] }: Task): boolean {
    return handler === this.#crawlPage || handler === this.#readPage || handler === this.#recordResponse;
  }

  #isOwnPage({ url, call }: HttpRequest): boolean {
    if (this.#seedUrls.has(url)) this.#seedCalls.add(call);
    return this.#sites.has(getSite(url)) || this.#seedCalls.has(call);
  }

  /** Makes a seed or a sitemap's entry a page of the audit. */
  #adoptTask(task: Task): void {
    if (task.auxiliary || task.handlers.length > 0) return;
    task.setUrl(stripFragment(new URL(task.url).href));
    if (task.isSeed) {
      this.#seedUrls.add(task.url);
      this.#sites.add(getSite(task.url));
    }
    const target = this.#getTarget(task.url);
    if (target.queuedAs === 'page') return;
    target.queuedAs = 'page';
    task.handlers = [this.#crawlPage];
  }

  /** A page that the crawl does not follow is still a target, so it is queued again to be checked. */
  #handleSkip(task: Task, reason: SkipReason): void {
    if (!this.#isOwnTask(task)) return;
    const isCopy = reason === 'duplicate' || reason === 'trap';
    if (!task.auxiliary && (isCopy || reason === 'depth' || reason === 'dropped')) {
      // A seed's host is trusted, but only the site's own URLs are queued as pages.
      if (this.#sites.has(getSite(task.url))) {
        this.#spider.seedTask(task.url, { ...UNFOLLOWED, handler: isCopy ? this.#readPage : this.#recordResponse });
        return;
      }
    }
    this.#getTarget(task.url).outcome ??= createUncheckedOutcome(UNCHECKED_REASONS[reason] ?? `skipped as ${reason}`);
  }

  /** Records the references of `resp`. With `ctx`, also queues the new targets. */
  #recordReferences(resp: HttpResponse, ctx?: Context): void {
    const pageUrl = stripFragment(resp.url);
    const wasQueued = this.#readPages.get(pageUrl);
    if (wasQueued || (wasQueued === false && !ctx)) return;
    this.#readPages.set(pageUrl, ctx !== undefined);
    const referrer = redactUrl(pageUrl);
    const targetsByAddress = new Map<string, Target | undefined>();
    const resolveTarget = (address: string) => this.#resolveTarget(resp, address);
    visitReferences(resp.document(), (href, isLink) => {
      const hashIndex = href.indexOf('#');
      const address = hashIndex === -1 ? href : href.slice(0, hashIndex);
      const target = targetsByAddress.getOrInsertComputed(address, resolveTarget);
      if (!target) return;
      const fragment = hashIndex === -1 || !isLink ? '' : href.slice(hashIndex + 1).trimEnd();
      if (wasQueued === undefined) this.targets.addReference(target, fragment, referrer);
      if (ctx && target.queuedAs !== 'page') this.#queueTarget(ctx, target, isLink);
    });
  }

  /** Returns undefined for one of `IGNORED_SCHEMES`. */
  #resolveTarget(resp: HttpResponse, address: string): Target | undefined {
    const url = resp.tryResolveUrl(address);
    if (url !== undefined && /^https?:/.test(url)) return this.#getTarget(url);
    const scheme = url?.slice(0, url.indexOf(':'));
    if (scheme && IGNORED_SCHEMES.includes(scheme)) return undefined;
    const target = this.targets.getTarget(url ?? address);
    target.queuedAs = 'page';
    const error = scheme ? `the scheme "${scheme}:" is a misspelling of http: or https:` : 'the URL is malformed';
    target.outcome =
      scheme && !MISSPELLED_HTTP.test(scheme)
        ? createUncheckedOutcome(`the scheme is ${scheme}:`)
        : { ok: false, status: null, error, redirectChain: [] };
    return target;
  }

  #queueTarget(ctx: Context, target: Target, isLink: boolean): void {
    if (isLink && this.#sites.has(getSite(target.url))) {
      target.queuedAs = 'page';
      ctx.addTask(target.url, this.#crawlPage);
    } else if (!target.queuedAs) {
      target.queuedAs = 'resource';
      ctx.addTask(target.url, { ...UNFOLLOWED, handler: this.#recordResponse });
    }
  }
}
