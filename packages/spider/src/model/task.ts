import { types } from 'node:util';
import { checks, HttpRequest, type OptionSchema } from '@spinneret/req';
import type { Handler } from './context.js';
import { createUsageError } from './errors.js';
import type { LinkScope } from './link-scope.js';
import { encodeMeta } from './meta.js';
import type { Trail } from './trail.js';
import { validateOptions } from './validation.js';

/** The user's own data on a task, as plain JSON. */
export type Meta = Record<string, unknown>;

/** A request, or a URL to GET. On a page it may be relative, and one that is missing or unusable is a skip. */
export type Target = HttpRequest | URL | string;

/** Statuses to handle besides 2xx, or a predicate that replaces the default. */
export type AcceptStatus = readonly number[] | ((status: number) => boolean);

/** A handler of any meta and item type, or the name of a route. */
export type HandlerRef = string | ((ctx: never) => void);

export type SkipReason =
  /** Its key was seen before, or it redirected to a page that was. */
  | 'duplicate'
  /** The link is missing, malformed or not http(s). */
  | 'invalid'
  /** A filter or `followLinks` does not allow it, or one of its redirects. */
  | 'scope'
  | 'robots'
  | 'depth'
  /** `followLinks` excluded it. */
  | 'nofollow'
  | 'binary'
  /** An incremental pass fetched it again, and it answered 404 or 410. */
  | 'gone'
  /** Following it would end the crawl's session. */
  | 'logout'
  /** It belongs to an endless sequence of pages that bring nothing new. */
  | 'trap'
  /** `onTask` returned null. */
  | 'dropped'
  /** `onRequest` called `ctx.abort()`. */
  | 'aborted'
  /** The private-address guard or a middleware refused it. */
  | 'rejected';

/** The options of a task apart from `handler` and `meta`, whose types depend on each other. */
export interface TaskControls {
  /** Higher goes first, within a host. Default 0. */
  priority?: number;
  /** Names the cookie jar. Default: the parent's. */
  session?: string;
  /** `false` always fetches; a string replaces the key. */
  dedupe?: boolean | string;
  /** Fetch it again in each incremental pass. */
  revisit?: boolean;
  retries?: number;
  acceptStatus?: AcceptStatus;
  /**
   * A resource that only leads to pages, such as a sitemap. Only its own handlers see the response, and it counts
   * towards neither `pages`, `maxRequests` nor depth.
   */
  auxiliary?: boolean;
}

/** The keys of `Child` that a task does not inherit from `Parent`. */
type MissingKeys<Child, Parent> = string extends keyof Child
  ? never
  : { [Key in keyof Child]-?: Parent extends Pick<Child, Key> ? never : Key }[keyof Child];

/** `meta` must supply what the handler needs and the parent lacks. */
export type TaskOptions<Child extends object = Meta, Parent = Meta, Input = unknown> = TaskControls & {
  handler?: Handler<Child, Input> | string | readonly (Handler<Child, Input> | string)[];
} & ([MissingKeys<Child, Parent>] extends [never]
    ? { meta?: NoInfer<Partial<Child>> }
    : { meta: NoInfer<Partial<Child> & Pick<Child, MissingKeys<Child, Parent> & keyof Child>> });

/** What follows the target in `addTask`, `task` and `seedTask`: options, or handlers that need no more meta. */
export type TaskArguments<Child extends object, Parent extends object, Input> =
  [options: TaskOptions<Child, Parent, Input>] | (Handler<Parent & Meta, Input> | string)[];

export type LooseTaskOptions = TaskControls & { handler?: HandlerRef | readonly HandlerRef[]; meta?: object };
export type LooseTaskArguments = readonly (LooseTaskOptions | HandlerRef | undefined)[];

/** A task that has failed permanently. Secrets in its URLs are redacted. */
export interface Failure {
  url: string;
  method: string;
  /** A `ReqError`'s or `SpiderError`'s code, or `HANDLER` for a hook's own error. */
  code: string;
  message: string;
  /** A `ReqError`'s message without the method and URL, if they are this task's. */
  reason?: string;
  status?: number;
  referrer?: string;
  depth: number;
  meta: Meta;
  attempts: number;
  /** When it failed, in ISO 8601. */
  at: string;
}

export const ACCEPT_STATUS = checks.anyOf(
  checks.statuses,
  checks.custom('a synchronous function', (value) => typeof value === 'function' && !types.isAsyncFunction(value)),
);
const HANDLER = checks.anyOf(checks.function, checks.name);

export const TASK_OPTIONS: OptionSchema<LooseTaskOptions> = {
  handler: checks.custom('a function or the name of a route', (value) => [value].flat().every(HANDLER.test)),
  meta: checks.object,
  priority: checks.custom('a finite number', Number.isFinite),
  session: checks.name,
  dedupe: checks.anyOf(checks.boolean, checks.string),
  revisit: checks.boolean,
  retries: checks.integer(),
  acceptStatus: ACCEPT_STATUS,
  auxiliary: checks.boolean,
};

function describeInvalidTarget(target: object): string {
  if (Array.isArray(target)) return 'an array. Pass one element at a time, or use followLinks({ links }) or seedFrom';
  if (typeof target === 'function') return 'a function. The handler is the second argument';
  if ('then' in target) return 'a promise. Await it first';
  if ('attr' in target) return "a selection. Pass its link, as in element.attr('href')";
  return `an object${'url' in target ? '. Pass its url, and put task options in the second argument' : ''}`;
}

/** Throws unless `target` is a request, a URL or a primitive. `argumentName` starts the message. */
export function validateTarget(target: unknown, argumentName: string): void {
  const isObject = typeof target === 'function' || (typeof target === 'object' && target !== null);
  if (!isObject || target instanceof HttpRequest || target instanceof URL) return;
  throw createUsageError(`${argumentName} must be a URL or a request, not ${describeInvalidTarget(target)}`);
}

const NO_HANDLERS: readonly HandlerRef[] = [];

/** One page to fetch, and what to do with it. `onTask` may change it until it is queued. */
export class Task {
  depth = 0;
  priority = 0;
  /** The page that added it. */
  referrer: string | undefined;
  session: string | undefined;
  dedupe: boolean | string = true;
  revisit = false;
  retries: number | undefined;
  acceptStatus: AcceptStatus | undefined;
  auxiliary = false;
  handlers = NO_HANDLERS;
  scope: LinkScope | undefined;
  trail: Trail | undefined;
  isSeed = false;
  /** Its URL was queued earlier without this handler, so only its own handlers run. */
  isRepeat = false;
  /** What `spinneret why` says if `onTask` sets this and returns null. */
  declare dropReason?: string;
  // Most links are dropped as duplicates, so a request and a meta object are created lazily.
  #target: HttpRequest | string;
  #meta: Meta | string | undefined;

  constructor(target: HttpRequest | string, metaJson?: string) {
    this.#target = target;
    this.#meta = metaJson;
  }

  get url(): string {
    return typeof this.#target === 'string' ? this.#target : this.#target.url;
  }

  get request(): HttpRequest {
    if (typeof this.#target === 'string') this.#target = new HttpRequest('GET', this.#target);
    return this.#target;
  }

  set request(request: HttpRequest) {
    this.#target = request;
  }

  /** The request if there is one yet, else the URL of a plain GET. */
  get target(): HttpRequest | string {
    return this.#target;
  }

  get meta(): Meta {
    if (typeof this.#meta !== 'object') this.#meta = JSON.parse(this.#meta ?? '{}') as Meta;
    return this.#meta;
  }

  set meta(meta: Meta) {
    this.#meta = meta;
  }

  /** The meta as it is now, in JSON; undefined when it is empty. */
  get metaJson(): string | undefined {
    return typeof this.#meta === 'object' ? encodeMeta(this.#meta) : this.#meta;
  }

  /** Changes the URL without creating a request. */
  setUrl(url: string): void {
    this.#target = typeof this.#target === 'string' ? url : this.#target.setUrl(url);
  }

  /** Returns a copy of this new task for another `url`. It runs for every link, so it avoids `Object.assign`. */
  copyFor(url: string): Task {
    const copy = new Task(url, this.metaJson);
    copy.depth = this.depth;
    copy.priority = this.priority;
    copy.referrer = this.referrer;
    copy.session = this.session;
    copy.dedupe = this.dedupe;
    copy.revisit = this.revisit;
    copy.retries = this.retries;
    copy.acceptStatus = this.acceptStatus;
    copy.auxiliary = this.auxiliary;
    copy.handlers = this.handlers;
    copy.scope = this.scope;
    return copy;
  }

  /** Applies task options, or appends handlers. */
  apply(args: LooseTaskArguments): this {
    for (const arg of args) {
      if (arg === undefined) continue;
      const options = typeof arg === 'object' ? arg : { handler: arg };
      validateOptions('Task options', options, TASK_OPTIONS);
      if (options.handler) this.handlers = this.handlers.concat(options.handler);
      if (options.meta) this.#meta = encodeMeta({ ...this.meta, ...options.meta });
      this.priority = options.priority ?? this.priority;
      this.session = options.session ?? this.session;
      this.dedupe = options.dedupe ?? this.dedupe;
      this.revisit = options.revisit ?? this.revisit;
      this.retries = options.retries ?? this.retries;
      this.acceptStatus = options.acceptStatus ?? this.acceptStatus;
      this.auxiliary = options.auxiliary ?? this.auxiliary;
    }
    return this;
  }
}
