import { type DownloadOptions, HttpRequest, type HttpResponse, parseHttpUrl } from '@spinneret/req';
import type { BaseContext, FetchOptions, RobotsTxt } from '../../model/context.js';
import { createUsageError } from '../../model/errors.js';
import { captureItem, cloneItem } from '../../model/item.js';
import type { LooseTaskArguments, LooseTaskOptions, Meta, SkipReason, Target } from '../../model/task.js';
import { Task, validateTarget } from '../../model/task.js';
import { toError } from '../../platform/errors.js';
import type { Logger } from '../../platform/logger.js';
import { checkStorable } from '../../store/formats/stored-task.js';
import type { Send } from '../downloader/downloader.js';
import { addReferer } from '../downloader/referer.js';
import type { ProcessorDependencies } from './dependencies.js';
import { hasItemPipeline } from './item-pipeline.js';

/** What the hooks of one context have added. None of it takes effect before the commit. */
export interface HookState {
  tasks: Task[];
  items: unknown[];
  /** The links that `followLinks` excluded. */
  skips: { task: Task; reason: SkipReason }[];
  failures?: { task: Task; error: Error }[];
  subRequestCount: number;
  isClosed: boolean;
  retry?: { reason: string; delayMs: number | undefined };
}

/** The members that every `ctx` has. Its methods are bound, so that they can be destructured. */
export abstract class HookContext implements BaseContext {
  readonly state: HookState = { tasks: [], items: [], skips: [], subRequestCount: 0, isClosed: false };
  /** Whether the remaining hooks are to be skipped. */
  ended = false;
  resp: HttpResponse | undefined;
  abstract meta: Meta;
  abstract readonly depth: number;
  abstract readonly req: HttpRequest | undefined;
  abstract readonly session: string | undefined;
  readonly #dependencies: ProcessorDependencies;

  constructor(dependencies: ProcessorDependencies) {
    this.#dependencies = dependencies;
  }

  get log(): Logger {
    return this.#dependencies.log;
  }

  readonly task = (target: Target | null | undefined, ...args: LooseTaskArguments): Task => {
    validateTarget(target, 'The target of addTask or task');
    const task = this.createChild(
      target instanceof HttpRequest ? this.#createRequest(target) : this.resolveLink(target),
    );
    return args.length > 0 || task.target instanceof HttpRequest ? this.applyTaskOptions(task, args) : task;
  };

  readonly addTask = (target: Task | Target | null | undefined, ...args: LooseTaskArguments): void => {
    this.checkOpen('addTask');
    this.state.tasks.push(target instanceof Task ? target : this.task(target, ...args));
  };

  readonly addItem = (item: unknown): void => {
    this.checkOpen('addItem');
    if (item == null) throw createUsageError(`addItem needs an item, not ${item}`);
    this.state.items.push(hasItemPipeline(this.#dependencies) ? cloneItem(item) : captureItem(item));
  };

  /** It is bound on access, because few pages use it. */
  get addFailure(): (target: Target | Task, error: Error, options?: LooseTaskOptions) => void {
    return (target, error, options) => {
      this.checkOpen('addFailure');
      this.state.failures ??= [];
      if (target instanceof Task) return void this.state.failures.push({ task: target, error: toError(error) });
      validateTarget(target, 'The target of addFailure');
      const request = this.#createRequest(target);
      if (!parseHttpUrl(request.url)) throw createUsageError('The target of addFailure must have an http(s) URL');
      // A child of `onStart` would be a seed, and bring its origin into scope.
      const task = this.applyTaskOptions(this.req ? this.createChild(request) : new Task(request), [options]);
      this.state.failures.push({ task, error: toError(error) });
    };
  }

  readonly fetch = (target: Target, options?: FetchOptions): Promise<HttpResponse> =>
    this.#sendSubRequest(target, options);

  readonly download = (target: Target, path: string, options?: FetchOptions & DownloadOptions): Promise<HttpResponse> =>
    this.#sendSubRequest(target, options, (client, request, call) =>
      client.download(request, path, { ...options, ...call }),
    );

  readonly robots = (url?: string): Promise<RobotsTxt> =>
    this.#trackSubRequest(() => {
      const request = url === undefined && this.req ? this.req : this.#createRequest(url ?? '');
      return this.#dependencies.downloader.loadRobots(request, this.session);
    });

  /** Makes later calls of `addTask`, `addItem` and `followLinks` throw. */
  close(): void {
    this.state.isClosed = this.ended = true;
  }

  protected abstract createChild(target: HttpRequest | string): Task;

  /** Returns the absolute URL of a link, or the link itself if it has none, for the task filter to skip. */
  protected resolveLink(target: URL | string | null | undefined): string {
    const href = String(target ?? '');
    const url = target == null ? undefined : this.#resolveUrl(href);
    return this.#dependencies.identity.stripAnchor(url || href);
  }

  protected applyTaskOptions(task: Task, args: LooseTaskArguments): Task {
    const { hooks, settings } = this.#dependencies;
    task.apply(args).handlers.forEach(hooks.toRouteName);
    if (task.auxiliary) task.depth = this.depth;
    if (settings.store !== undefined) checkStorable(task, hooks.toRouteName);
    return task;
  }

  protected checkOpen(method: string): void {
    if (this.state.isClosed)
      throw createUsageError(`${method} was called after its page was committed; await that work in the hook`);
  }

  #sendSubRequest(target: Target, options: FetchOptions | undefined, send?: Send): Promise<HttpResponse> {
    const { scope, downloader } = this.#dependencies;
    return this.#trackSubRequest(() => {
      validateTarget(target, 'The target of fetch or download');
      const request = addReferer(this.#createRequest(target), this.resp?.url);
      // A URL that `onStart` fetches comes from the script, not from a page.
      if (!this.req) scope.trust(request.parsedUrl);
      return downloader.fetchSubRequest(request, { ...options, session: options?.session ?? this.session }, send);
    });
  }

  #trackSubRequest<Result>(work: () => Promise<Result>): Promise<Result> {
    this.state.subRequestCount++;
    return Promise.try(work).finally(() => this.state.subRequestCount--);
  }

  #resolveUrl(href: string): string | undefined {
    return this.resp ? this.resp.tryResolveUrl(href) : this.req && URL.parse(href, this.req.url)?.href;
  }

  #createRequest(target: Target): HttpRequest {
    return this.#dependencies.clients.createRequest(target, (href) => this.#resolveUrl(href));
  }
}
