import { checks, type Middleware, withDelayLimiter, withFilterLimiter } from '@spinneret/req';
import type { Plugin, Spider } from '../api/spider.js';
import { validateOptions, withErrorPath } from '../model/validation.js';
import { withBrowser } from '../plugins/browser/browser.js';
import type { BrowserOptions } from '../plugins/browser/options.js';
import { type DownloadsOptions, withDownloads } from '../plugins/downloads/downloads.js';
import { type DashboardOptions, withDashboard, withReport } from '../plugins/report/report.js';
import { type SitemapsOptions, withSitemaps } from '../plugins/sitemaps/sitemaps.js';
import { type WebhookOptions, withWebhook } from '../plugins/webhook.js';
import { parsePatterns } from './compile.js';
import { compileLogin, type LoginRule } from './login.js';
import type { RulePattern } from './types.js';

interface ExtensionValues {
  login: LoginRule;
  browser: true | BrowserOptions;
  allow: RulePattern | RulePattern[];
  deny: RulePattern | RulePattern[];
  delayMs: number;
  sitemaps: true | SitemapsOptions;
  downloads: DownloadsOptions;
  webhook: string | WebhookOptions;
  report: string;
  dashboard: true | number | DashboardOptions;
}

/** The keys of a rules file that add a plugin or a middleware. */
export type ExtensionKeys = { [Key in keyof ExtensionValues]?: ExtensionValues[Key] | false };

/** The factory of each key, in the order in which the results are added. */
export const EXTENSIONS: { [Key in keyof ExtensionValues]: (value: ExtensionValues[Key]) => Plugin | Middleware } = {
  login: compileLogin,
  browser: (options) => withBrowser(options === true ? {} : options),
  allow: (patterns) => withFilterLimiter({ allow: parsePatterns(patterns) }),
  deny: (patterns) => withFilterLimiter({ deny: parsePatterns(patterns) }),
  delayMs: (delayMs) => withDelayLimiter({ delayMs }),
  sitemaps: (options) => withSitemaps(options === true ? {} : options),
  downloads: withDownloads,
  webhook: (value) => withWebhook(typeof value === 'string' ? { url: value } : value),
  report: withReport,
  dashboard: (value) => withDashboard(typeof value === 'object' ? value : { port: value === true ? 0 : value }),
};

const SCHEMA = {
  login: checks.object,
  browser: checks.anyOf(checks.boolean, checks.object),
  delayMs: checks.number(),
  sitemaps: checks.anyOf(checks.boolean, checks.object),
  downloads: checks.object,
  webhook: checks.anyOf(checks.name, checks.object),
  report: checks.name,
  dashboard: checks.anyOf(checks.boolean, checks.integer(0, 65_535), checks.object),
};

/** Validates `keys`, and adds their plugins and middlewares to `spider`. */
export function addExtensions(spider: Spider, keys: Record<string, unknown>): void {
  // `parsePatterns` validates these two.
  const { allow: _allow, deny: _deny, ...validatedKeys } = keys;
  validateOptions(undefined, validatedKeys, SCHEMA);
  for (const [key, createExtension] of Object.entries(EXTENSIONS)) {
    const value = keys[key];
    const isEnabled = value || (key === 'dashboard' && value === 0);
    if (isEnabled) withErrorPath(key, () => spider.use(createExtension(value as never)));
  }
}
