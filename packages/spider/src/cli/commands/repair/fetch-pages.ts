import { type HttpResponse, redactUrl } from '@spinneret/req';
import type { Context } from '../../../model/context.js';
import { loadSpider } from '../../../rules/rules-file.js';
import { configureSpider } from '../../flags/configure-spider.js';
import type { SpiderFlags } from '../../flags/definitions.js';
import { printError } from '../../process/exit.js';

/** The keys of a rules file that do not affect how a page is fetched. */
const UNUSED_KEYS = [
  ...['rules', 'output', 'store', 'mode', 'expect', 'log', 'webhook', 'report', 'dashboard', 'downloads', 'sitemaps'],
  ...['maxDepth', 'maxRequests', 'maxItems', 'maxDurationMs', 'retryFailed', 'waitForSeeds', 'joinOnly'],
];

/**
 * Fetches `urls` as the crawl of the rules file `file` would, with its login, headers, browser and pace.
 * @param hasSeeds Whether the file has seeds. Otherwise the first of `urls` is the seed.
 */
export async function fetchPages(file: string, urls: string[], hasSeeds: boolean, flags: SpiderFlags) {
  const responses = new Map<string, HttpResponse>();
  if (urls.length === 0) return responses;
  const spider = loadSpider(file, { output: [], log: 'silent', allowTraps: true }, { omit: UNUSED_KEYS });
  configureSpider(spider, hasSeeds ? [] : urls.slice(0, 1), { ...flags, store: undefined });
  // The pages are children of a seed, because a seed's own origin would receive the credentials.
  const addPages = (ctx: Context) => {
    for (const url of urls) ctx.addTask(url, { dedupe: false, handler: ({ resp }) => void responses.set(url, resp) });
  };
  let seedCount = 0;
  spider.onTask((_ctx, task) => {
    if (!task.isSeed) return task;
    task.handlers = [addPages];
    return seedCount++ === 0 ? task : null;
  });
  spider.on('taskFailed', ({ url, reason, message }) => printError(`${url} failed: ${reason ?? message}`));
  spider.onSkip(({ url }, reason) => reason !== 'dropped' && printError(`Skipped ${redactUrl(url)}: ${reason}`));
  await spider.wait();
  return responses;
}
