import { formatSchemaIssues, redactUrl } from '@spinneret/req';
import { EncodedItem, isPlainObject } from '../../model/item.js';
import type { ProcessorDependencies } from './dependencies.js';
import type { HookContext } from './hook-context.js';

const getTypeTag = (value: unknown) => Object.prototype.toString.call(value);

/** An instance of another class is an incidental return value, such as a response or a query result. */
function isReplacement(result: unknown, item: unknown): boolean {
  if (getTypeTag(result) !== getTypeTag(item)) return false;
  return !(result instanceof Object) || isPlainObject(result) || result.constructor === Object(item).constructor;
}

/** Whether `itemSchema` or an `onItem` hook reads items, so that they must pass through `runItemPipeline`. */
export function hasItemPipeline({ settings, hooks }: ProcessorDependencies): boolean {
  return hooks.item.length > 0 || Boolean(settings.itemSchema);
}

/** Passes `item` through `itemSchema` and `onItem`. Returns the result, or why it was dropped. */
export async function runItemPipeline(
  item: unknown,
  ctx: HookContext,
  { settings, hooks, log }: ProcessorDependencies,
): Promise<{ item: unknown } | 'invalid' | 'dropped'> {
  const validated = settings.itemSchema ? await settings.itemSchema['~standard'].validate(item) : { value: item };
  if (validated.issues) {
    log.warn(`Dropped an item from ${redactUrl(ctx.req?.url ?? 'onStart')}: ${formatSchemaIssues(validated.issues)}`);
    return 'invalid';
  }
  let current = validated.value;
  for (const hook of hooks.item) {
    // `addItem` encodes an item if no `onItem` hook is registered yet.
    if (current instanceof EncodedItem) current = JSON.parse(current.json);
    const result = await hook(ctx, current);
    if (result === null) return 'dropped';
    if (isReplacement(result, current)) current = result;
  }
  return { item: current };
}
