import type { Change } from '../model/change.js';
import type { Serialized } from '../model/item.js';
import type { SpiderOptions } from './options.js';
import { Spider } from './spider.js';

/**
 * Creates a spider whose outputs receive changes.
 * @example const spider = createSpider({ store: 'state', mode: 'changes', itemKey: 'sku', output: 'changes.jsonl' });
 */
export function createSpider<Item = unknown, Input = Item>(
  options: SpiderOptions<Item, Input, Change<Serialized<Item>>> & { mode: 'changes' },
): Spider<Item, Input, Change<Serialized<Item>>>;
/**
 * Creates a spider.
 * @param options An unknown or invalid option throws `INVALID_USE`.
 * @example const spider = createSpider({ output: 'pages.csv', maxDepth: 2 });
 */
export function createSpider<Item = unknown, Input = Item>(options?: SpiderOptions<Item, Input>): Spider<Item, Input>;
export function createSpider(options?: SpiderOptions<unknown, unknown, never>): Spider<unknown, unknown, never> {
  return new Spider(options);
}
