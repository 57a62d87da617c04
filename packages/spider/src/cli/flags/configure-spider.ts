import { withDelayLimiter } from '@spinneret/req';
import type { SpiderOptions } from '../../api/options.js';
import type { Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { withSitemaps } from '../../plugins/sitemaps/sitemaps.js';
import { withWebhook } from '../../plugins/webhook.js';
import { role } from '../process/roles.js';
import type { SpiderFlags } from './definitions.js';
import { parseUrlArgument } from './input.js';
import { createOutputOption } from './outputs.js';
import { addReportPlugins } from './report.js';
import { createHeaders, createMiddlewares, importCookies } from './requests.js';
import { applyScope } from './scope.js';
import { createTlsOptions } from './tls.js';
import { readUrlList } from './url-list.js';

function createSpiderOptions(flags: SpiderFlags, spiderOptions: SpiderOptions): SpiderOptions {
  const level = flags.debug ? 'debug' : flags.quiet ? 'warn' : undefined;
  // A daemon's standard error is its log file already.
  const file = flags.daemon ? undefined : flags.log;
  const options: SpiderOptions = {
    name: flags.name,
    store: flags.store,
    mode: flags.mode,
    itemKey: flags.itemKey,
    revalidate: flags.revalidate ? undefined : false,
    acceptChanges: flags.acceptChanges,
    expect: {
      minItems: flags.minItems ?? spiderOptions.expect?.minItems,
      fillRate: { ...spiderOptions.expect?.fillRate, ...flags.fillRate },
      maxFailureRate: flags.maxFailureRate ?? spiderOptions.expect?.maxFailureRate,
    },
    revisitHubs: flags.revisitHubs ? undefined : flags.revisitHubs,
    retryFailed: flags.retryFailed,
    waitForSeeds: flags.waitForSeeds,
    maxDepth: flags.depth,
    maxRequests: flags.limit,
    maxItems: flags.maxItems,
    maxDurationMs: flags.maxDuration,
    concurrency: flags.concurrency,
    hostConcurrency: flags.hostConcurrency,
    retries: flags.retries,
    outageBudgetMs: flags.outageBudget,
    followRefresh: flags.followRefresh ? undefined : flags.followRefresh,
    detectChallenges: flags.detectChallenges ? undefined : flags.detectChallenges,
    obeyRobots: flags.ignoreRobots && false,
    obeyNofollow: flags.ignoreNofollow && false,
    obeyMetaRobots: flags.obeyMetaRobots,
    followLogout: flags.followLogout,
    allowPrivateNetwork: flags.allowPrivateNetwork,
    ignoreParams: flags.ignoreParams
      ?.flatMap((names) => names.match(/[^\s,]+/g) ?? [])
      .concat(spiderOptions.ignoreParams ?? []),
    timeoutMs: flags.timeout,
    tls: createTlsOptions(flags, spiderOptions.tls ?? spiderOptions.client?.options.tls),
    userAgent: createHeaders(flags).get('user-agent') ?? undefined,
    headers: flags.header && createHeaders(flags, spiderOptions.headers),
    profile: flags.profile,
    log: file ? { level, file } : level,
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** Applies the command line's seeds and settings to `spider`. */
export function configureSpider(spider: Spider, urls: string[], flags: SpiderFlags): void {
  // A daemon's items wait in its store.
  const output = createOutputOption(flags, spider.options.output ?? (flags.daemon || spider.hasItemReader ? [] : '-'));
  spider.configure({ ...createSpiderOptions(flags, spider.options), output }).use(...createMiddlewares(flags));
  applyScope(spider, flags);
  if (flags.delay) spider.use(withDelayLimiter({ delayMs: flags.delay }));
  if (flags.sitemap) spider.use(withSitemaps());
  addReportPlugins(spider, flags);
  if (role?.kind === 'worker') {
    // The first worker has applied the mode, and puts the cookies and the seeds in the store.
    spider.configure({
      store: role.store,
      name: role.name,
      syncStore: role.syncStore,
      mode: spider.options.mode === 'changes' ? 'changes' : 'resume',
      joinOnly: true,
      retryFailed: false,
    });
    return;
  }
  if (flags.webhookWhen && !flags.webhook) throw createUsageError('--webhook-when needs --webhook');
  if (flags.webhook) spider.use(withWebhook({ url: flags.webhook, when: flags.webhookWhen }));
  importCookies(spider.cookies(), flags);
  for (const url of urls) spider.seedTask(parseUrlArgument(url));
  if (flags.urls !== undefined) spider.seedFrom(readUrlList(flags.urls, (message) => spider.log.warn(message)));
  // A list that is still being written would keep the process alive.
  if (flags.urls === '-') spider.onFinish(() => process.stdin.destroy());
}
