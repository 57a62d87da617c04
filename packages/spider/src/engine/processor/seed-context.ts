import type { HttpRequest } from '@spinneret/req';
import type { ParentContext, StartContext } from '../../model/context.js';
import { createUsageError } from '../../model/errors.js';
import type { Hooks } from '../../model/hooks.js';
import type { Meta, SkipReason, Task } from '../../model/task.js';
import { runSequentially } from '../../platform/run-sequentially.js';
import type { SeedList } from '../frontier/seed-list.js';
import type { SeedParent } from '../frontier/seed-loader.js';
import type { ProcessorDependencies } from './dependencies.js';
import { runWithHandlerTimeout } from './handler-timeout.js';
import { HookContext } from './hook-context.js';

type RunFacts = Pick<StartContext, 'resumed' | 'joined' | 'updateShared'>;

/** The `ctx` of `onStart`, and of `onTask` for seeds. Its tasks are seeds. */
export class SeedContext extends HookContext implements StartContext, ParentContext {
  meta: Meta = {};
  readonly depth = 0;
  readonly req = undefined;
  readonly session = undefined;
  readonly resumed: boolean;
  readonly joined: boolean;
  readonly updateShared: StartContext['updateShared'];
  readonly #dependencies: ProcessorDependencies;
  readonly #seedList: SeedList;

  constructor(dependencies: ProcessorDependencies, seedList: SeedList, run: RunFacts) {
    super(dependencies);
    this.#dependencies = dependencies;
    this.#seedList = seedList;
    this.resumed = run.resumed;
    this.joined = run.joined;
    this.updateShared = run.updateShared;
  }

  /** Closes this context, and returns an open one with its meta and tasks. */
  createSuccessor(): SeedContext {
    this.close();
    const successor = new SeedContext(this.#dependencies, this.#seedList, this);
    successor.meta = this.meta;
    successor.state.tasks = this.state.tasks;
    return successor;
  }

  protected createChild(target: HttpRequest | string): Task {
    const seed = this.#seedList.create(target, [{ meta: this.meta }]);
    this.#dependencies.scope.addOrigin(new URL(seed.url).origin);
    return seed;
  }
}

type CommitItems = (ctx: SeedContext) => Promise<void>;

/** Runs `onStart` and commits its items. Returns the context for the seeds' `onTask`. */
export async function runStartHooks(ctx: SeedContext, hooks: Hooks, commitItems: CommitItems): Promise<SeedContext> {
  await runSequentially(hooks.start, ctx, (hook) => hook(ctx));
  await commitItems(ctx);
  return ctx.createSuccessor();
}

/** Without `commitItems`, an item that `onTask` adds for a seed is an error. */
export function createSeedParent(
  ctx: SeedContext,
  { settings, hooks, filter }: ProcessorDependencies,
  commitItems?: CommitItems,
): SeedParent {
  async function runTaskHooks(task: Task): Promise<SkipReason | undefined> {
    const skipReason = await filter.runTaskHooks(task, ctx);
    if (ctx.state.items.length === 0) return skipReason;
    if (commitItems) return commitItems(ctx).then(() => skipReason);
    const cause = 'a durable store replays its seeds, which would duplicate the item';
    throw createUsageError(`onTask cannot add an item for a seed: ${cause}. Check task.isSeed first`);
  }
  return {
    addedTasks: ctx.state.tasks,
    runTaskHooks: (task) =>
      hooks.task.length > 0 ? runWithHandlerTimeout(runTaskHooks(task), settings, ctx.state) : undefined,
  };
}
