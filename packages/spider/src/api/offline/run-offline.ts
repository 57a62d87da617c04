import { checks, type OptionSchema } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import { type HandlerRef, TASK_OPTIONS, type Target, type Task } from '../../model/task.js';
import { validateOptions } from '../../model/validation.js';
import type { SpiderOptions } from '../options.js';
import type { SpiderState } from '../spider-state.js';
import { createFixtureTransport, type FixtureResponse, type SubResponses } from './fixture-transport.js';

/** The page that `runRoute` handles, and the task that it belongs to. */
export interface RoutePage extends FixtureResponse {
  /** The task's URL, or its request. */
  url: Target;
  /** A route's name, a handler, or a list of them. Default: only the spider's shared hooks and rules run. */
  handler?: HandlerRef | readonly HandlerRef[];
  meta?: object;
  session?: string;
  /** Default 0, which makes the task a seed. */
  depth?: number;
  referrer?: string;
  /** The answers to `ctx.fetch`. Any other sub-request rejects. */
  responses?: SubResponses;
}

/** What a page added to the crawl. */
export interface RouteResult<Item = unknown> {
  /** As an output receives them, after `itemSchema` and `onItem`. */
  items: Item[];
  /** Those that would be queued, in order, after `onTask`, dedupe, the scope and `maxDepth`. */
  tasks: Task[];
}

const ROUTE_PAGE: OptionSchema<RoutePage> = {
  url: checks.required(checks.anyOf(checks.name, checks.object)),
  body: checks.required(checks.anyOf(checks.string, checks.object, checks.list)),
  status: checks.integer(100, 999),
  headers: checks.anyOf(checks.object, checks.list),
  finalUrl: checks.name,
  handler: TASK_OPTIONS.handler,
  meta: TASK_OPTIONS.meta,
  session: TASK_OPTIONS.session,
  depth: checks.integer(),
  referrer: checks.name,
  responses: checks.anyOf(checks.object, checks.function),
};

/** Replaces each option that would use the network, a file or time, or would keep the page from its handlers. */
const OFFLINE_OPTIONS: SpiderOptions = {
  store: undefined,
  mode: undefined,
  retryFailed: undefined,
  waitForSeeds: undefined,
  maxItems: undefined,
  maxDurationMs: undefined,
  clock: undefined,
  dispatcher: undefined,
  maxRequests: 1,
  retries: 0,
  retryStatus: [],
  throttleBudgetMs: 0,
  outageBudgetMs: 0,
  obeyRobots: false,
  followRefresh: false,
  detectChallenges: false,
  allowPrivateNetwork: true,
  log: 'silent',
};

/** Crawls `page` alone with the hooks of `source`, on the real engine and a memory store. */
export async function runOffline(source: SpiderState, page: RoutePage): Promise<RouteResult> {
  validateOptions('runRoute', page, ROUTE_PAGE);
  const { url, handler, meta, session, depth = 0, referrer, status = 200 } = page;
  const items: unknown[] = [];
  const tasks = new Set<Task>();
  const errors: unknown[] = [];
  const state = source.derive({
    ...OFFLINE_OPTIONS,
    transport: createFixtureTransport(page, page.responses),
    output: { write: (item) => void items.push(item) },
  });
  const { hooks, seedList } = state;
  const seed = seedList.create(url, [{ handler, meta, session, acceptStatus: [status] }]);
  seed.handlers.forEach(hooks.toRouteName);
  Object.assign(seed, { depth, referrer, isSeed: depth === 0 });
  seedList.add(seed, false);

  let skipReason: string | undefined;
  let hasStarted = false;
  const taskHooks = hooks.task.splice(0);
  hooks.task.push(async (ctx, task) => {
    if (task === seed) return task;
    for (const hook of taskHooks) if ((await hook(ctx, task)) === null) return null;
    tasks.add(task);
    return task;
  });
  // `maxRequests` does not count auxiliary tasks.
  hooks.request.unshift((ctx) => {
    if (hasStarted) ctx.abort();
    hasStarted = true;
  });
  hooks.error.push((_ctx, error) => void errors.push(error));
  state.events.on('taskSkipped', ({ task, reason }) => {
    if (!tasks.delete(task) && !hasStarted) skipReason = reason;
  });

  await state.run().catch((error) => errors.push(error));
  if (errors.length > 0) throw errors[0];
  if (skipReason) throw createUsageError(`runRoute: the spider skips this page's URL, with the reason "${skipReason}"`);
  for (const task of tasks) task.handlers = task.handlers.map(hooks.toRouteName);
  return { items, tasks: [...tasks] };
}
