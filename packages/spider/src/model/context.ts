import type { DownloadOptions, HttpRequest, HttpResponse, Pattern } from '@spinneret/req';
import type { Logger } from '../platform/logger.js';
import type { Meta, Target, Task, TaskArguments, TaskOptions } from './task.js';

/**
 * Handles a page. It may be async, or a generator, sync or async, that yields items and `ctx.task(…)` values.
 * The return type is `void` so that routes can refer to each other.
 */
export type Handler<M extends object = Meta, Input = unknown> = (ctx: Context<M, Input>) => void;

/** The rules of one robots.txt (RFC 9309) for one user agent. */
export interface RobotsTxt {
  /** Whether the crawler may fetch the absolute `url`, in the form that `URL` serializes. */
  allows(url: string): boolean;
  /** The pattern of the Disallow line that forbids `url`, if any. @example robots.findDisallowRule(url) */
  findDisallowRule(url: string): string | undefined;
  /** The Crawl-delay, or 0. */
  crawlDelayMs: number;
  /** The values of the Sitemap lines, which may be relative. */
  sitemaps: string[];
}

export interface FetchOptions {
  /** Default: the spider's for GET and other idempotent methods, and none for the rest. */
  retries?: number;
  /** Default: the task's. */
  session?: string;
  /** Refuse what robots.txt disallows, if the spider obeys it. Default false. */
  obeyRobots?: boolean;
}

export interface LinkOptions {
  /** Take the links of, or inside, these elements. */
  selector?: string;
  /** Take these URLs instead of the page's links. */
  links?: Iterable<string>;
  /** Follow only these, on any host. Default: the seeds' hosts, or what a filter allows. */
  allow?: Pattern | readonly Pattern[];
  deny?: Pattern | readonly Pattern[];
  /** Also follow links marked `nofollow`. */
  nofollow?: boolean;
  /** Also follow links to images, archives and other obvious binaries. */
  binaries?: boolean;
}

/** What every hook can do. */
export interface BaseContext<M extends object = Meta, Input = unknown> {
  /** The user's own JSON. Each child gets a copy of it as it is when the child is added. */
  meta: M;
  readonly depth: number;
  readonly log: Logger;
  /**
   * Queues `target`, a request or a URL that may be relative, when this page is committed.
   * @param args Handlers, or task options.
   * @example ctx.addTask(a.attr('href'), { handler: 'product', meta: { category } });
   */
  addTask<Child extends object = Meta>(
    target: Target | null | undefined,
    ...args: TaskArguments<Child, M, Input>
  ): void;
  /** Queues a value from `ctx.task`. */
  addTask(task: Task): void;
  /** Creates a task, from the arguments of `addTask`, for a generator to yield. @example yield ctx.task(url) */
  task<Child extends object = Meta>(target: Target | null | undefined, ...args: TaskArguments<Child, M, Input>): Task;
  /** Emits a copy of `item` when this page is committed. @example ctx.addItem({ title: ctx.resp.title() }); */
  addItem(item: Input): void;
  /**
   * Records a task for `target` as failed with `error` when this page is committed. The page itself succeeds. The
   * task is not fetched until `retryFailed` or a new pass queues it. With `ctx.original` as the target, it records
   * that this page is incomplete.
   * @example await ctx.download(url, path).catch((error) => ctx.addFailure(url, error, { handler: 'file' }));
   */
  addFailure(target: Target | Task, error: Error, options?: TaskOptions<Meta, M, Input>): void;
  /**
   * Sends `target` now, with the crawl's cookies, filters and rate limits. Like `do()`, it resolves for any status.
   * @example const { stock } = (await ctx.fetch('/api/stock')).json<{ stock: number }>();
   */
  fetch(target: Target, options?: FetchOptions): Promise<HttpResponse>;
  /** Like `fetch`, but streams the body to the file `path`. @example await ctx.download(src, 'cover.jpg'); */
  download(target: Target, path: string, options?: FetchOptions & DownloadOptions): Promise<HttpResponse>;
  /** Returns the robots.txt for `url`, by default this page's. @example (await ctx.robots()).sitemaps */
  robots(url?: string): Promise<RobotsTxt>;
}

/** For `onStart`. Its tasks are seeds. */
export interface StartContext<Input = unknown> extends BaseContext<Meta, Input> {
  /** Whether the store already held this crawl. */
  readonly resumed: boolean;
  /** Whether another worker is running this crawl. */
  readonly joined: boolean;
  /**
   * Replaces the crawl's JSON value `name` with the result of `update`, which runs in one worker at a time. It may be
   * called until the run ends, but not from inside `update`.
   * @example const runNumber = await ctx.updateShared<number>('runs', (count = 0) => count + 1);
   */
  updateShared<Value>(name: string, update: (value?: Value) => Value | Promise<Value>): Promise<Value>;
}

/** For `onRequest`. */
export interface RequestContext<M extends object = Meta, Input = unknown> extends BaseContext<M, Input> {
  /** The request of this attempt. `onRequest` may change or replace it. */
  req: HttpRequest;
  /** The page that added this one. */
  readonly referrer: string | undefined;
  readonly session: string | undefined;
  readonly isSeed: boolean;
  /** A copy of the task as it was queued, before any hook changed its request or meta. */
  readonly original: Task;
  /** The names of the routes among this task's handlers. */
  readonly routes: readonly string[];
  /** Whether `abort` or `retry` has been called. */
  readonly ended: boolean;
  /** 1 for the first attempt. */
  readonly attempt: number;
  /**
   * Skips the remaining handlers; in `onRequest`, skips the page. Tasks and items that were added are still committed.
   * @example if (ctx.resp.text().includes('Discontinued')) ctx.abort();
   */
  abort(): void;
  /**
   * Discards this attempt and refetches the page, bypassing the cache. It uses one of the task's retries.
   * @param reason The error message if no retries remain.
   * @example if (isCaptcha(ctx.resp)) ctx.retry('captcha', { delayMs: 60_000 });
   */
  retry(reason?: string, options?: { delayMs?: number }): void;
}

/** For a page that was fetched and accepted. */
export interface Context<M extends object = Meta, Input = unknown> extends RequestContext<M, Input> {
  readonly resp: HttpResponse;
  /**
   * Queues the page's links that are in scope. It builds no tree unless `options.selector` needs one.
   * @example ctx.followLinks({ selector: '.product', handler: 'product' });
   */
  followLinks<Child extends object = Meta>(options?: LinkOptions & TaskOptions<Child, M, Input>): void;
  /**
   * Runs the shared response hooks on another response. What they add is committed with this page.
   * @example await ctx.handleResponse(await ctx.fetch('/api/products'));
   */
  handleResponse(resp: HttpResponse): Promise<void>;
}

/** For `onError` and `onRetry`: there may be no response. */
export interface ErrorContext<Input = unknown> extends RequestContext<Meta, Input> {
  readonly resp: HttpResponse | undefined;
}

/** For `onTask`: the parent's context, which for a seed is that of `onStart`. */
export interface ParentContext<Input = unknown> extends BaseContext<Meta, Input> {
  readonly req: HttpRequest | undefined;
  readonly resp: HttpResponse | undefined;
}
