import { HttpRequest, type HttpResponse } from '@spinneret/req';
import type { BaseContext, Context } from '../model/context.js';
import { createUsageError } from '../model/errors.js';
import type { Hook, Hooks } from '../model/hooks.js';
import type { HandlerRef } from '../model/task.js';
import { Task } from '../model/task.js';
import type { Profiler } from '../platform/profiler.js';
import { runSequentially } from '../platform/run-sequentially.js';

/** Any user's hook. The spider's public methods declare the exact types. */
type AnyHook = (...args: never[]) => unknown;

type ChainContext = BaseContext & { readonly ended?: boolean };

function addYielded(ctx: ChainContext, value: unknown): void {
  if (value instanceof Task) ctx.addTask(value);
  else if (value instanceof HttpRequest) ctx.addTask(value);
  else if (value != null) ctx.addItem(value);
}

async function consumeAsyncGenerator(ctx: ChainContext, values: AsyncIterable<unknown>): Promise<void> {
  for await (const value of values) {
    addYielded(ctx, value);
    if (ctx.ended) return;
  }
}

/** If a hook returned a generator, adds what it yields. Any other `result` is returned unchanged. */
function consumeGenerator(ctx: ChainContext, result: unknown): unknown {
  const kind = typeof result === 'object' && result !== null && Reflect.get(result, Symbol.toStringTag);
  if (kind === 'AsyncGenerator') return consumeAsyncGenerator(ctx, result as AsyncIterable<unknown>);
  if (kind !== 'Generator') return result;
  for (const value of result as Iterable<unknown>) {
    addYielded(ctx, value);
    if (ctx.ended) break;
  }
  return undefined;
}

function toCallable(name: string, hook: AnyHook): (first: unknown, second?: unknown) => unknown {
  if (typeof hook !== 'function') throw createUsageError(`${name} needs a function, not ${typeof hook}`);
  return hook as (first: unknown, second?: unknown) => unknown;
}

/** Converts hooks, generators and routes into the plain functions that the engine runs. */
export class HookRegistry implements Hooks {
  readonly start: Hooks['start'] = [];
  readonly finish: Hooks['finish'] = [];
  readonly task: Hooks['task'] = [];
  readonly request: Hooks['request'] = [];
  readonly response: Hooks['response'] = [];
  readonly item: Hooks['item'] = [];
  readonly retry: Hooks['retry'] = [];
  readonly error: Hooks['error'] = [];
  readonly skip: Hooks['skip'] = [];
  beforeSkip: Hooks['beforeSkip'];
  /** The names of the hooks whose selector has matched nothing yet. */
  readonly unmatchedNames = new Set<string>();
  readonly #profiler: Profiler;
  readonly #routes = new Map<string, Hook<Context>>();
  readonly #routeNames = new Map<HandlerRef, string>();

  constructor(profiler: Profiler) {
    this.#profiler = profiler;
  }

  readonly toRouteName = (handler: HandlerRef): HandlerRef => {
    if (typeof handler === 'string') this.#getRoute(handler);
    return this.#routeNames.get(handler) ?? handler;
  };

  readonly resolveHandler = (handler: HandlerRef): Hook<Context> =>
    typeof handler === 'string' ? this.#getRoute(handler) : this.#wrapHandler(handler.name || 'handler', handler);

  addRoute(name: string, handler: AnyHook): void {
    if (this.#routes.has(name)) throw createUsageError(`There is already a route named "${name}"`);
    this.#routes.set(name, this.#wrapHandler(`route ${name}`, handler));
    this.#routeNames.set(handler, name);
  }

  /** Adds the routes of `source`, and the hooks that handle a page. */
  copyPageHooks(source: HookRegistry): void {
    for (const [name, route] of source.#routes) this.#routes.set(name, route);
    for (const [handler, name] of source.#routeNames) this.#routeNames.set(handler, name);
    this.task.push(...source.task);
    this.request.push(...source.request);
    this.response.push(...source.response);
    this.item.push(...source.item);
    this.beforeSkip = source.beforeSkip;
  }

  /** Adds a hook that may be a generator. */
  addHandler(kind: 'start' | 'request' | 'response' | 'error', name: string, hook: AnyHook): void {
    this[kind].push(this.#wrapHandler(name, hook));
  }

  /** Adds a hook whose result is passed to the engine unchanged. */
  addHook(kind: 'finish' | 'task' | 'item' | 'retry' | 'skip', name: string, hook: AnyHook): void {
    const call = toCallable(name, hook);
    this[kind].push((first: unknown, second?: unknown) => this.#profiler.measure(name, () => call(first, second)));
  }

  /** Adds a response hook that runs for each value that `findMatches` returns. */
  addMatchHandler(name: string, hook: AnyHook, findMatches: (resp: HttpResponse) => unknown[]): void {
    const call = toCallable(name, hook);
    this.unmatchedNames.add(name);
    this.addHandler('response', name, (ctx: Context) => {
      const matches = findMatches(ctx.resp);
      if (matches.length > 0) this.unmatchedNames.delete(name);
      return runSequentially(matches, ctx, (match) => consumeGenerator(ctx, call(ctx, match)));
    });
  }

  #wrapHandler(name: string, hook: AnyHook): (ctx: ChainContext, second?: unknown) => unknown {
    const call = toCallable(name, hook);
    return (ctx, second) => this.#profiler.measure(name, () => consumeGenerator(ctx, call(ctx, second)));
  }

  #getRoute(name: string): Hook<Context> {
    const route = this.#routes.get(name);
    if (route) return route;
    const known = [...this.#routes.keys()].join(', ') || 'none';
    throw createUsageError(`No route is named "${name}" (known: ${known}); add it with spider.route()`);
  }
}
