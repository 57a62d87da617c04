import { HttpRequest, redactUrl } from '@spinneret/req';
import { runRoute } from '../../../api/run-route.js';
import type { Spider } from '../../../api/spider.js';
import type { Task } from '../../../model/task.js';
import { createRequestKey, type Fixture, type PageOutput } from './fixtures.js';

function formatTask({ request, url, handlers }: Task): string {
  const routes = handlers.filter((handler) => typeof handler === 'string');
  return `${request.method} ${redactUrl(url)}${routes.length > 0 ? ` (${routes.join(', ')})` : ''}`;
}

/** Runs `spider` offline on `fixture`. `usedKeys` lists the sub-responses that it asked for. */
export async function replayFixture(spider: Spider, fixture: Fixture): Promise<PageOutput & { usedKeys: string[] }> {
  const { request, routes, meta, depth, session, referrer, response, subResponses } = fixture;
  const usedKeys: string[] = [];
  const { items, tasks } = await runRoute(spider, {
    ...response,
    url: HttpRequest.fromJSON(request),
    handler: routes,
    meta,
    depth,
    session,
    referrer,
    responses(subRequest) {
      const key = createRequestKey(subRequest);
      usedKeys.push(key);
      return subResponses[key];
    },
  });
  return { items, tasks: tasks.map(formatTask), usedKeys };
}
