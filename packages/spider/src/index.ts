export { createSpider } from './api/create-spider.js';
export type { FixtureResponse, SubResponses } from './api/offline/fixture-transport.js';
export type { RoutePage, RouteResult } from './api/offline/run-offline.js';
export type { SpiderOptions } from './api/options.js';
export { runRoute } from './api/run-route.js';
export { runSpiders } from './api/run-spiders.js';
export { type Plugin, type Seed, Spider } from './api/spider.js';
export {
  type BaselineItem,
  type CrawlStatus,
  openCrawl,
  type StoredCrawl,
  type WorkerStatus,
} from './api/stored-crawl.js';
export type { UrlExplanation } from './api/url-history.js';
export { type Article, extractArticle } from './extract/article.js';
export { toFieldQuery } from './extract/fields/query.js';
export { compileFieldQuery, type ExtractFieldsOptions, extractFields } from './extract/fields/record.js';
export type { FieldQuery, FieldType, StaticField } from './extract/fields/types.js';
export { type LearnExample, type LearnedRule, type LearnOptions, learnRule } from './extract/learn-rule.js';
export { type MarkdownOptions, toMarkdown } from './extract/markdown.js';
export { findNextPage } from './extract/pagination/next-page.js';
export { extractProduct, type Product } from './extract/product.js';
export { type Repair, type RepairSample, repairRule } from './extract/repair-rule.js';
export { extractScriptData, type ScriptDataOptions } from './extract/script-data.js';
export { type StructuredData, structuredData } from './extract/structured-data.js';
export { type ParseDateOptions, parseDate } from './extract/values/date.js';
export type { ParseOptions } from './extract/values/locale.js';
export { parseNumber } from './extract/values/number.js';
export { type Price, parsePrice } from './extract/values/price.js';
export type { Change, ChangeCounts } from './model/change.js';
export type {
  BaseContext,
  Context,
  ErrorContext,
  FetchOptions,
  Handler,
  LinkOptions,
  ParentContext,
  RequestContext,
  RobotsTxt,
  StartContext,
} from './model/context.js';
export { createUsageError, type PageError, RequeueError, SpiderError, type SpiderErrorCode } from './model/errors.js';
export type { CrawlEventMap, DropReason } from './model/events.js';
export type { Expectations, FieldHealth, Health, HealthCode, HealthIssue } from './model/health/health.js';
export { measureFields } from './model/health/measure-fields.js';
export type { Serialized } from './model/item.js';
export { isLoginSubstitute } from './model/login-page.js';
export { type FinishReason, type Stats, summarise } from './model/stats.js';
export type { AcceptStatus, Failure, Meta, SkipReason, Target, Task, TaskControls, TaskOptions } from './model/task.js';
export { validateOptions } from './model/validation.js';
export type { Clock } from './platform/clock.js';
export type { Logger, LogLevel, LogOption } from './platform/logger.js';
export { type AutoThrottleOptions, withAutoThrottle } from './plugins/auto-throttle.js';
export { type BrowserExtension, getCapturedResponses, screenshotOf, withBrowser } from './plugins/browser/browser.js';
export type { BrowserLocator, BrowserOptions, BrowserPage, Screenshot } from './plugins/browser/options.js';
export { type Download, type DownloadsOptions, withDownloads } from './plugins/downloads/downloads.js';
export { readErrorLog, withErrorLog } from './plugins/error-log.js';
export { type LinkCheck, withLinkCheck } from './plugins/link-check/link-check.js';
export type { LinkResult } from './plugins/link-check/targets.js';
export { type LoginContext, type LoginOptions, withLogin } from './plugins/login/login.js';
export { type MailReportOptions, withMailReport } from './plugins/mail-report.js';
export { type Metrics, type MetricsOptions, withMetrics } from './plugins/metrics/metrics.js';
export { type ProgressOptions, withProgress } from './plugins/progress/progress.js';
export { type Dashboard, type DashboardOptions, withDashboard, withReport } from './plugins/report/report.js';
export type { SitemapEntry } from './plugins/sitemaps/reader.js';
export { type SitemapsOptions, withSitemaps } from './plugins/sitemaps/sitemaps.js';
export { replayWarc, type WarcExtension, withWarc } from './plugins/warc/warc.js';
export { type WebhookOptions, withWebhook } from './plugins/webhook.js';
export { parsePatterns } from './rules/compile.js';
export { type LoadSpiderOptions, loadRules, loadSpider } from './rules/rules-file.js';
export type { Field, NextRequest, Row, Rule, RulePattern } from './rules/types.js';
export type { BatchSink, Checkpoint, Sink, SinkSession } from './sinks/contract.js';
export type { FileOutputOptions, OutputOption, UrlOutputOptions } from './sinks/registry.js';
