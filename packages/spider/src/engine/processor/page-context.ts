import { type HttpRequest, type HttpResponse, stripFragment } from '@spinneret/req';
import type { Context, ErrorContext, LinkOptions } from '../../model/context.js';
import { createUsageError } from '../../model/errors.js';
import { createLinkScope } from '../../model/link-scope.js';
import { partitionLinks } from '../../model/page-links.js';
import type { LooseTaskOptions, Meta } from '../../model/task.js';
import { Task, validateTarget } from '../../model/task.js';
import { runSequentially } from '../../platform/run-sequentially.js';
import type { QueuedTask } from '../../store/formats/stored-task.js';
import { fromStoredTask } from '../../store/formats/stored-task.js';
import { isBinaryUrl } from '../frontier/binary-url.js';
import type { ProcessorDependencies } from './dependencies.js';
import { HookContext } from './hook-context.js';

/** On a page with fewer links, caching their URLs costs more than it saves. */
const MIN_CACHED_LINKS = 50;

/** The `ctx` of one attempt at a task. Once `resp` is set, it is also a `Context`. */
export class PageContext extends HookContext implements ErrorContext, Omit<Context, 'resp'> {
  readonly attempt: number;
  readonly #dependencies: ProcessorDependencies;
  readonly #task: Task;
  readonly #queued: QueuedTask;
  #childReferrer: string | undefined;
  #resolvedLinks: Map<string, string> | undefined;

  constructor(dependencies: ProcessorDependencies, task: Task, queued: QueuedTask) {
    super(dependencies);
    const {
      retries = 0,
      errorHookRetries = 0,
      throttledRetries = 0,
      outageRetries = 0,
    } = queued.details?.history ?? {};
    this.attempt = 1 + retries + errorHookRetries + throttledRetries + outageRetries;
    this.#dependencies = dependencies;
    this.#task = task;
    this.#queued = queued;
  }

  get req(): HttpRequest {
    return this.#task.request;
  }

  set req(request: HttpRequest) {
    this.#task.request = this.#dependencies.clients.adoptRequest(request);
  }

  get meta(): Meta {
    return this.#task.meta;
  }

  set meta(meta: Meta) {
    this.#task.meta = meta;
  }

  get depth(): number {
    return this.#task.depth;
  }

  get referrer(): string | undefined {
    return this.#task.referrer;
  }

  get session(): string | undefined {
    return this.#task.session;
  }

  get isSeed(): boolean {
    return this.#task.isSeed;
  }

  get original(): Task {
    return fromStoredTask(this.#queued, this.#dependencies.downloader.client);
  }

  get routes(): string[] {
    return this.#task.handlers.filter((handler) => typeof handler === 'string');
  }

  readonly followLinks = (options: LinkOptions & LooseTaskOptions = {}): void => {
    this.checkOpen('followLinks');
    const { selector, links, allow, deny, nofollow, binaries, ...taskOptions } = options;
    const { settings, identity } = this.#dependencies;
    const { resp, state } = this;
    const template = this.applyTaskOptions(this.createChild(''), [taskOptions]);
    template.scope = createLinkScope(allow, deny, binaries);
    const addLink = (url: string) => {
      if (!binaries && isBinaryUrl(url)) state.skips.push({ task: template.copyFor(url), reason: 'binary' });
      else state.tasks.push(template.copyFor(url));
    };
    if (links) {
      if (typeof links === 'string' || !(Symbol.iterator in Object(links))) {
        throw createUsageError('The `links` of followLinks must be a list of URLs');
      }
      for (const link of links) {
        validateTarget(link, 'Each of the `links` of followLinks');
        addLink(this.resolveLink(link));
      }
    } else if (!resp) {
      throw createUsageError('followLinks needs a response or `links`; call it in a hook that runs after the fetch');
    } else if (resp.isHtml) {
      const { followed, excluded } = partitionLinks(resp, settings, { selector, nofollow });
      for (const url of followed) addLink(settings.hashRoutes ? identity.stripAnchor(url) : url);
      for (const url of excluded) state.skips.push({ task: template.copyFor(url), reason: 'nofollow' });
    }
  };

  readonly handleResponse = async (resp: HttpResponse): Promise<void> => {
    this.checkOpen('handleResponse');
    const task = Object.assign(this.createChild(resp.request), { depth: this.depth });
    const ctx = Object.assign(new PageContext(this.#dependencies, task, this.#queued), { state: this.state, resp });
    await runSequentially(this.#dependencies.hooks.response, ctx, (hook) => hook(ctx));
  };

  readonly abort = (): void => {
    this.ended = true;
  };

  readonly retry = (reason = 'a hook asked for a retry', options?: { delayMs?: number }): void => {
    this.ended = true;
    this.state.retry = { reason: String(reason), delayMs: options?.delayMs };
  };

  setResponse(resp: HttpResponse): this & Context {
    this.resp = resp;
    return this as this & Context;
  }

  /** Closes this context, which a timed-out hook may still hold. Returns an open one with its tasks but no items. */
  createSuccessor(): PageContext {
    this.close();
    const successor = new PageContext(this.#dependencies, this.#task, this.#queued);
    successor.resp = this.resp;
    Object.assign(successor.state, { tasks: this.state.tasks, skips: this.state.skips });
    return successor;
  }

  protected createChild(target: HttpRequest | string): Task {
    const parent = this.#task;
    const task = new Task(target, parent.metaJson);
    task.depth = parent.depth + (parent.auxiliary ? 0 : 1);
    task.session = parent.session;
    if (this.resp) this.#childReferrer ??= stripFragment(this.resp.url);
    task.referrer = this.#childReferrer ?? parent.url;
    return task;
  }

  /** Most links of a long page repeat a few targets with different fragments, so the results are cached. */
  protected override resolveLink(target: URL | string | null | undefined): string {
    if (target == null || !this.resp || this.#dependencies.settings.hashRoutes) return super.resolveLink(target);
    if (!this.#resolvedLinks && this.state.tasks.length < MIN_CACHED_LINKS) return super.resolveLink(target);
    this.#resolvedLinks ??= new Map();
    return this.#resolvedLinks.getOrInsertComputed(stripFragment(String(target)), (href) => super.resolveLink(href));
  }
}
