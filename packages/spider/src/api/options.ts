import { CLIENT_OPTIONS, type ClientOptions, checks, type OptionSchema } from '@spinneret/req';
import { createUsageError } from '../model/errors.js';
import { validateExpectations } from '../model/health/health.js';
import type { Serialized } from '../model/item.js';
import type { CrawlOptions, Settings } from '../model/settings.js';
import { DEFAULT_SETTINGS, MODES } from '../model/settings.js';
import { ACCEPT_STATUS } from '../model/task.js';
import { validateOptions } from '../model/validation.js';
import { isLogLevel } from '../platform/logger.js';
import type { OutputOption } from '../sinks/registry.js';

/** The options of `createSpider`: req's client options, and these. */
export interface SpiderOptions<Item = unknown, Input = Item, Output = Serialized<Item>>
  extends CrawlOptions<Item, Input> {
  /** A file, a directory, a database or S3 URL, `'-'` for standard output, a sink, or a list of them. */
  output?: OutputOption<NoInfer<Output>>;
}

const checkMember = (expected: string, key: string) => checks.custom(expected, (value) => key in Object(value));

// A spider has `acceptStatus` instead.
const { throwHttpErrors: _, ...SPIDER_CLIENT_OPTIONS } = CLIENT_OPTIONS;

const SPIDER_OPTIONS: OptionSchema<SpiderOptions> = {
  name: checks.name,
  concurrency: checks.integer(1),
  hostConcurrency: checks.integer(1),
  order: checks.oneOf('breadth', 'depth'),
  maxDepth: checks.integer(),
  maxRequests: checks.integer(),
  maxItems: checks.integer(),
  maxDurationMs: checks.number(),
  store: checks.name,
  syncStore: checks.boolean,
  mode: checks.oneOf(...MODES),
  revalidate: checks.boolean,
  joinOnly: checks.boolean,
  expect: checks.object,
  acceptChanges: checks.boolean,
  revisitHubs: checks.boolean,
  retryFailed: checks.boolean,
  waitForSeeds: checks.boolean,
  leaseMs: checks.integer(100),
  obeyRobots: checks.boolean,
  obeyNofollow: checks.boolean,
  obeyMetaRobots: checks.boolean,
  followLogout: checks.boolean,
  ignoreParams: checks.anyOf(checks.name, checks.listOf(checks.name)),
  allowTraps: checks.anyOf(checks.boolean, checks.patterns),
  hashRoutes: checks.anyOf(checks.boolean, checks.patterns),
  retries: checks.integer(),
  retryStatus: checks.statuses,
  retryDelayMs: checks.number(),
  throttleBudgetMs: checks.number(),
  outageBudgetMs: checks.number(),
  followRefresh: checks.boolean,
  detectChallenges: checks.boolean,
  acceptStatus: ACCEPT_STATUS,
  handlerTimeoutMs: checks.integer(1),
  userAgent: checks.name,
  client: checkMember('a client from createClient()', 'send'),
  output: checks.custom('a path, a sink or a list', (value) => typeof value === 'string' || value instanceof Object),
  itemSchema: checkMember('a Standard Schema', '~standard'),
  itemKey: checks.anyOf(checks.name, checks.function),
  log: checks.custom(
    'debug, info, warn, error, silent, the path of a file, or a logger',
    (value) => isLogLevel(value) || value instanceof Object || (typeof value === 'string' && /[./\\]/.test(value)),
  ),
  profile: checks.boolean,
  logSummary: checks.boolean,
  clock: checkMember('a Clock', 'setTimer'),
  ...SPIDER_CLIENT_OPTIONS,
};

/** A table that mirrors the site must identify items as the changes do, so its `key` is the default `itemKey`. */
function resolveItemKey({ mode, itemKey, output }: SpiderOptions): SpiderOptions['itemKey'] {
  const table = [output]
    .flat()
    .find((each) => each instanceof Object && 'key' in each && each.key && !('writeBatch' in each));
  const keys: string[] = [Reflect.get(Object(table), 'key') ?? []].flat();
  if (mode !== 'changes' || keys.length === 0) return itemKey;
  if (typeof itemKey === 'string' && keys.join() !== itemKey) {
    throw createUsageError(`In the mode 'changes', a table's \`key\` (${keys}) must equal \`itemKey\` (${itemKey})`);
  }
  return itemKey ?? (keys.length === 1 ? keys[0] : (item) => keys.map((key) => Reflect.get(Object(item), key)));
}

/** Validates `options`, and fills in the defaults. */
export function resolveOptions(options: SpiderOptions): { settings: Settings; clientOptions: ClientOptions } {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  validateOptions('Spider options', Object.fromEntries(entries), SPIDER_OPTIONS);
  validateExpectations(options.expect ?? {});
  return {
    settings: { ...DEFAULT_SETTINGS, ...Object.fromEntries(entries), itemKey: resolveItemKey(options) },
    clientOptions: Object.fromEntries(entries.filter(([name]) => name in CLIENT_OPTIONS)),
  };
}
