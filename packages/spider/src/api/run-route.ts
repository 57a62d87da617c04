import type { RoutePage, RouteResult } from './offline/run-offline.js';
import { prepareOfflineRun, type Spider } from './spider.js';

/**
 * Runs the hooks, rules and handlers of `spider` on one `page`, with no network and no delays. The spider's store and
 * outputs are not opened, and `onStart`, `onFinish`, `onRetry`, `onError` and `onSkip` do not run.
 * @returns The page's items and tasks. It rejects with what a hook throws.
 * @example const { items } = await runRoute(spider, { url, body: '<h1>Silk</h1>', handler: 'product' });
 */
export async function runRoute<Item, Input>(spider: Spider<Item, Input>, page: RoutePage): Promise<RouteResult<Item>> {
  const { runOffline } = await import('./offline/run-offline.js');
  return (await runOffline(prepareOfflineRun(spider), page)) as RouteResult<Item>;
}
