import { checks, createClient, type OptionSchema, parseHttpUrl, ReqError, withRetry } from '@spinneret/req';
import type { Plugin } from '../api/spider.js';
import { createUsageError } from '../model/errors.js';
import { type Stats, summarise } from '../model/stats.js';
import { validateOptions } from '../model/validation.js';
import { collectWorkerStats } from '../platform/worker-link.js';

const MAX_ISSUES = 20;

const CONDITIONS = {
  always: () => true,
  problem: ({ ok }: Stats) => !ok,
  change: ({ ok, items }: Stats) => !ok || items > 0,
};

/** Options of `withWebhook`. */
export interface WebhookOptions {
  url: string;
  /** `'problem'`: only if `stats.ok` is false. `'change'`: also if there are items. Default `'always'`. */
  when?: keyof typeof CONDITIONS | ((stats: Stats) => boolean);
}

const SCHEMA: OptionSchema<WebhookOptions> = {
  // The URL is a secret, and a failed `checks.custom` would quote it.
  url: checks.required(checks.name),
  when: checks.anyOf(checks.oneOf(...Object.keys(CONDITIONS)), checks.function),
};

/** Slack reads these three characters as links and mentions. */
const escapeSlackText = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/**
 * Posts the summary of each run as JSON that Slack accepts: `text`, and also `name` and `stats`.
 * @example spider.use(withWebhook({ url: 'https://hooks.example.org/crawls', when: 'problem' }));
 */
export function withWebhook(options: WebhookOptions): Plugin {
  validateOptions('withWebhook', options, SCHEMA);
  const { url, when = 'always' } = options;
  const shouldPost = typeof when === 'function' ? when : CONDITIONS[when];
  const origin = parseHttpUrl(url)?.origin;
  if (!origin) throw createUsageError("A webhook's `url` must start with http:// or https://");
  return {
    name: 'webhook',
    setup(spider) {
      spider.onFinish(async (ownStats) => {
        const stats = await collectWorkerStats(spider, ownStats);
        if (!stats || !shouldPost(stats)) return;
        const { problems, warnings } = stats.health;
        const issues = [
          ...problems.map(({ message }) => `Problem: ${message}`),
          ...warnings.map(({ message }) => `Warning: ${message}`),
        ];
        const text = escapeSlackText(
          [`${spider.name}: ${summarise(stats)}`, ...issues.slice(0, MAX_ISSUES)].join('\n'),
        );
        await using client = createClient({ throwHttpErrors: true }).use(withRetry({ methods: ['POST'] }));
        const request = client.post(url).setJsonBody({ text, mrkdwn: false, name: spider.name, stats });
        // The path of a webhook is its password, so only the origin is logged.
        await request.do().catch((error) => {
          spider.log.error(
            `The webhook at ${origin} was not delivered: ${error instanceof ReqError ? error.reason : error}`,
          );
        });
      });
    },
  };
}
