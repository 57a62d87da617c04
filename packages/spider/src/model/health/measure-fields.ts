import type { FieldHealth } from './health.js';
import { describeFields } from './health-policy.js';
import { ItemProfiler } from './item-profile.js';

/**
 * Returns the fill rate and type of each field of `items`, as in `stats.health.fields`.
 * @example measureFields([{ price: 3 }, { price: null }]).price?.fillRate; // 0.5
 */
export function measureFields(items: Iterable<unknown>): Record<string, FieldHealth> {
  const profiler = new ItemProfiler();
  for (const item of items) profiler.addItem(item);
  return describeFields(profiler.getProfile());
}
