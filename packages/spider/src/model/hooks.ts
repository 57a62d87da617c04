import type { BaseContext, Context, ErrorContext, ParentContext, RequestContext, StartContext } from './context.js';
import type { Stats } from './stats.js';
import type { HandlerRef, SkipReason, Task } from './task.js';

export type Hook<First, Second = void> = (first: First, second: Second) => unknown;

/** The user's code as plain functions, whether it was written as hooks, generators, routes or rules. */
export interface Hooks {
  readonly start: Hook<StartContext>[];
  readonly finish: Hook<Stats>[];
  readonly task: Hook<ParentContext, Task>[];
  readonly request: Hook<RequestContext>[];
  readonly response: Hook<Context>[];
  readonly item: Hook<BaseContext, unknown>[];
  readonly retry: Hook<ErrorContext, Error>[];
  readonly error: Hook<ErrorContext, Error>[];
  readonly skip: Hook<Task, SkipReason>[];
  /** Runs when a task that has a handler is skipped. Unlike `skip`, it precedes the commit, which includes its items. */
  beforeSkip?: (ctx: BaseContext, task: Task, reason: SkipReason) => void;
  /** Returns the route name of `handler` if it has one, else `handler`. Throws for an unknown name. */
  toRouteName(handler: HandlerRef): HandlerRef;
  resolveHandler(handler: HandlerRef): Hook<Context>;
}
