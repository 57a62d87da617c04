import { getErrorMessage, type HttpRequest, isSecretName, type Middleware, redactUrl } from '@spinneret/req';
import type { Spider } from '../../../api/spider.js';
import type { Context } from '../../../model/context.js';
import { isLoginSubstitute } from '../../../model/login-page.js';
import type { Task } from '../../../model/task.js';
import { printError } from '../../process/exit.js';
import { compareFields } from './differences.js';
import { createRequestKey, type Fixture, type RecordedResponse, recordResponse } from './fixtures.js';
import { replayFixture } from './replay.js';

/** Some queued tasks turn out to be duplicates, disallowed or broken. */
const CANDIDATES_PER_PAGE = 4;

/** Names the kind of a task's page: its routes, the rules that match its URL, or else the first segment and the length of its path. */
function getPageKind(spider: Spider, { handlers, url }: Task): string {
  const routes = handlers.filter((handler) => typeof handler === 'string');
  if (routes.length > 0) return routes.join('+');
  const ruleNames = spider.findRuleNames(url);
  if (ruleNames.length > 0) return ruleNames.join('+');
  const [first = '', ...rest] = new URL(url).pathname.split('/').filter(Boolean);
  return rest.length > 0 ? `${first.replace(/\d+/g, 'N')}${'/*'.repeat(rest.length)}` : 'page';
}

/** Keeps the crawl to `pageCount` pages of each kind. Auxiliary tasks, such as sitemaps, are not limited. */
function limitCrawl(spider: Spider, pageCount: number): void {
  const candidates = new Map<string, Set<string>>();
  const started = new Map<string, number>();
  const addStarted = (task: Task, amount: number) =>
    started.set(getPageKind(spider, task), (started.get(getPageKind(spider, task)) ?? 0) + amount);
  spider.onTask((_ctx, task) => {
    const keys = candidates.getOrInsert(`${new URL(task.url).host} ${getPageKind(spider, task)}`, new Set());
    if (!task.auxiliary && keys.size >= pageCount * CANDIDATES_PER_PAGE) return null;
    keys.add(createRequestKey(task.request));
    return task;
  });
  spider.onRequest(({ original, attempt, abort }) => {
    if (original.auxiliary || attempt > 1) return;
    if ((started.get(getPageKind(spider, original)) ?? 0) >= pageCount) abort();
    else addStarted(original, 1);
  });
  spider.onError(({ original }) => void addStarted(original, -1));
}

/** Records no header but Content-Type, no proxy, and no body that names a secret. */
function recordRequest({ method, url, headers, body, settings }: HttpRequest): Fixture['request'] {
  const isSafe = typeof body === 'string' && !body.match(/(?<![\w.-])[\w.-]+(?="?\s*[=:])/g)?.some(isSecretName);
  const contentType = headers.get('content-type');
  const { requestEncoding, responseEncoding } = settings;
  return {
    method,
    url: redactUrl(url),
    headers: contentType ? { 'content-type': contentType } : undefined,
    body: isSafe ? body : undefined,
    settings: (requestEncoding ?? responseEncoding) ? { requestEncoding, responseEncoding } : undefined,
  };
}

function createFixture({ original, routes, resp }: Context): Fixture {
  const { request, meta, depth, session, referrer } = original;
  return {
    request: recordRequest(request),
    routes,
    meta,
    depth,
    session,
    referrer: referrer && redactUrl(referrer),
    response: recordResponse(resp),
    subResponses: {},
    ignoredFields: [],
    items: [],
    tasks: [],
  };
}

/** Fills in the expected output by replaying `page` on two spiders, which also finds fields such as timestamps. */
async function addExpectations(
  spiders: [Spider, Spider],
  page: Fixture,
  all: Fixture['subResponses'],
): Promise<Fixture> {
  const { items, tasks, usedKeys } = await replayFixture(spiders[0], { ...page, subResponses: all });
  const subResponses = Object.fromEntries(Object.entries(all).filter(([key]) => usedKeys.includes(key)));
  const second = await replayFixture(spiders[1], { ...page, subResponses });
  const isRepeatable = second.items.length === items.length;
  const differences = isRepeatable ? items.flatMap((item, index) => compareFields(item, second.items[index])) : [];
  return { ...page, subResponses, ignoredFields: [...new Set(differences.map(({ field }) => field))], items, tasks };
}

/**
 * Crawls up to `pageCount` pages of each kind with `spider`, and returns them as fixtures by name.
 * @param loadSpider Creates the spider anew, so that the expectations do not depend on this crawl's hooks or state.
 */
export async function recordFixtures(
  spider: Spider,
  loadSpider: () => Promise<Spider>,
  pageCount: number,
): Promise<{ fixtures: Map<string, Fixture>; failedCount: number; loggedOutSeeds: string[] }> {
  const pages = new Map<string, { kind: string; fixture: Fixture }>();
  const subResponses: Record<string, RecordedResponse> = {};
  const loggedOutSeeds: string[] = [];
  let hasUnnamedHandler = false;
  const recordSubResponses: Middleware = (next) => async (request) => {
    const key = request.call.purpose === 'subRequest' && createRequestKey(request);
    const response = await next(request);
    if (key && !response.stream) subResponses[key] = recordResponse(response);
    return response;
  };
  limitCrawl(spider, pageCount);
  spider.use(recordSubResponses).onResp((ctx) => {
    const { original, routes } = ctx;
    const kind = getPageKind(spider, original);
    // Only the spider's author can tell whether other pages, such as an account link, are meant to need a login.
    if (original.isSeed && isLoginSubstitute(ctx.resp)) loggedOutSeeds.push(redactUrl(original.url));
    if (routes.length < original.handlers.length) hasUnnamedHandler = true;
    else pages.set(`${kind} ${createRequestKey(original.request)}`, { kind, fixture: createFixture(ctx) });
  });
  await spider.wait();
  if (hasUnnamedHandler)
    printError("Pages whose handler has no name were not recorded. Use spider.route('name', handler)");

  const spiders: [Spider, Spider] = [await loadSpider(), await loadSpider()];
  const fixtures = new Map<string, Fixture>();
  const counts = new Map<string, number>();
  let failedCount = 0;
  // Sorted, so that the names do not depend on which response arrived first.
  const sortedPages = [...pages].sort(([a], [b]) => (a < b ? -1 : 1));
  const named = sortedPages.map(([, { kind, fixture }]) => {
    const prefix =
      kind
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.join('-')
        .slice(0, 50) ?? 'page';
    counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    return { name: `${prefix}-${counts.get(prefix)}`, fixture };
  });
  // In the order of a replay, for hooks that keep state between pages.
  for (const { name, fixture } of named.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    try {
      fixtures.set(name, await addExpectations(spiders, fixture, subResponses));
    } catch (error) {
      failedCount++;
      printError(`${fixture.request.url} was not recorded: ${getErrorMessage(error)}`);
    }
  }
  return { fixtures, failedCount, loggedOutSeeds };
}
