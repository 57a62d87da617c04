import { setImmediate } from 'node:timers/promises';
import type { DropReason } from '../../model/events.js';
import { createItemKey, encodeItem } from '../../model/item.js';
import type { SkipReason, Task } from '../../model/task.js';
import type { Changes } from '../../store/store.js';
import type { TaskBatch } from '../frontier/task-filter.js';
import { PageInspection } from '../frontier/traps/page-inspection.js';
import { createContentKey } from '../frontier/traps/trap-guard.js';
import type { ProcessorDependencies } from './dependencies.js';
import type { HookContext } from './hook-context.js';
import { hasItemPipeline, runItemPipeline } from './item-pipeline.js';

/** A sitemap may add 50,000 tasks, so other pages get the event loop after this many. */
const TASKS_PER_YIELD = 2000;

/** The tasks and items that a page's hooks added, filtered and encoded for the commit. */
export class TaskOutput {
  readonly batch: TaskBatch;
  items: string[] = [];
  droppedItems: DropReason[] = [];
  /** Whether `items` are committed as records of the batch, and not to the item log. */
  isStaged = false;
  /** The last earlier pass that fetched this page again. An item that has been absent since then is new. */
  previousVisitPass: number | undefined;
  readonly #dependencies: ProcessorDependencies;

  constructor(dependencies: ProcessorDependencies, batch: TaskBatch) {
    this.#dependencies = dependencies;
    this.batch = batch;
  }

  /** Takes everything from `ctx`. It is synchronous unless `onItem`, `onTask` or `itemSchema` applies. */
  collectOutput(ctx: HookContext): Promise<void> | undefined {
    const { hooks, filter } = this.#dependencies;
    const { items, skips } = ctx.state;
    for (const { task, reason } of skips) filter.addToBatch(task, this.batch, reason);
    skips.length = 0;
    this.#collectFailures(ctx);
    if (hooks.task.length > 0 || (items.length > 0 && hasItemPipeline(this.#dependencies))) {
      return this.#collectThroughHooks(ctx);
    }
    for (const task of this.#takeTasks(ctx)) this.#addTask(ctx, task);
    if (items.length > 0 && hasItemPipeline(this.#dependencies)) return this.#collectThroughHooks(ctx);
    for (const item of items.splice(0)) this.items.push(encodeItem(item));
    return undefined;
  }

  /** Takes only the items from `ctx`. */
  async collectItems(ctx: HookContext): Promise<void> {
    while (ctx.state.items.length > 0) {
      for (const item of ctx.state.items.splice(0)) {
        const result = await runItemPipeline(item, ctx, this.#dependencies);
        if (typeof result === 'string') this.droppedItems.push(result);
        else this.items.push(encodeItem(result.item));
      }
    }
    this.#collectFailures(ctx);
  }

  /** A failed page's items are discarded, so that running it again cannot duplicate them. */
  discardItems(): void {
    this.items = [];
    this.droppedItems = [];
  }

  /** From the second pass on, items have keys, by which the store omits those of earlier passes. */
  toChanges(pass: number, counts?: Changes['counts']): Changes {
    const { batch } = this;
    const items = this.isStaged ? [] : this.items;
    const itemKeys =
      pass > 0 ? items.map((item) => createItemKey(item, this.#dependencies.settings.itemKey)) : undefined;
    const signature = batch.inspection?.originalSignature;
    const seenKeys = signature === undefined ? undefined : [createContentKey(signature, batch.parent?.session)];
    return {
      seenKeys,
      tasks: batch.tasks,
      records: batch.records,
      items,
      itemKeys,
      itemsSincePass: this.previousVisitPass,
      counts: batch.failures ? { ...counts, failed: (counts?.failed ?? 0) + batch.failures.length } : counts,
    };
  }

  #collectFailures({ state }: HookContext): void {
    if (!state.failures) return;
    for (const { task, error } of state.failures.splice(0))
      this.#dependencies.filter.addFailure(task, error, this.batch);
  }

  #takeTasks({ state }: HookContext): Task[] {
    const tasks = state.tasks.splice(0);
    if (this.batch.inspection instanceof PageInspection) this.batch.inspection.links = tasks;
    return tasks;
  }

  #addTask(ctx: HookContext, task: Task, skipReason?: SkipReason): void {
    const { hooks, filter } = this.#dependencies;
    const reason = filter.addToBatch(task, this.batch, skipReason);
    if (reason && task.handlers.length > 0) hooks.beforeSkip?.(ctx, task, reason);
  }

  async #collectThroughHooks(ctx: HookContext): Promise<void> {
    const { hooks, filter } = this.#dependencies;
    const { state } = ctx;
    // Either kind of hook may add more tasks and items.
    while (state.items.length > 0 || state.tasks.length > 0) {
      await this.collectItems(ctx);
      const tasks = this.#takeTasks(ctx).toReversed();
      try {
        for (let task = tasks.pop(); task; task = tasks.pop()) {
          this.#addTask(ctx, task, hooks.task.length > 0 ? await filter.runTaskHooks(task, ctx) : undefined);
          if (tasks.length % TASKS_PER_YIELD === TASKS_PER_YIELD - 1) await setImmediate();
        }
      } finally {
        // If `onTask` throws, the page fails but keeps its other tasks.
        for (const task of tasks.reverse()) state.tasks.push(task);
      }
    }
    for (const { task, reason } of state.skips.splice(0)) filter.addToBatch(task, this.batch, reason);
  }
}
