export { isStreamBody, type MultipartFile, type MultipartValue, type RequestBody } from './client/body.js';
export type { Call, SendOptions } from './client/call.js';
export { type BaseClient, type Client, createClient, req, type StreamedResponse } from './client/client.js';
export type { DownloadOptions } from './client/download.js';
export type { Fields, FieldValue } from './client/fields.js';
export type { FormOptions } from './client/form-request.js';
export type { Handler, Middleware, Policy } from './client/handler.js';
export { findLinkTarget } from './client/link-header.js';
export {
  bodyLimitOf,
  CLIENT_OPTIONS,
  type ClientOptions,
  type TlsOptions,
  timeoutOf,
  type UndiciDispatcher,
} from './client/options.js';
export type { NextPage, PaginateOptions } from './client/paginate.js';
export { refererFor } from './client/redirects.js';
export { HttpRequest } from './client/request.js';
export type { RequestJSON } from './client/request-json.js';
export type { CheckRedirect, RequestSettings, UploadProgress } from './client/request-settings.js';
export { HttpResponse, type XmlOptions } from './client/response.js';
export type { Redirect, ResponseInit, Timings } from './client/response-init.js';
export {
  backoffMs,
  decideRetry,
  type FailedAttempt,
  IDEMPOTENT_METHODS,
  isTransient,
  RETRY_STATUSES,
  type RetryDecision,
  type RetryHistory,
  type RetryOptions,
  type RetryPolicy,
  retryAfterMs,
} from './client/retry-policy.js';
export type { ServerSentEvent } from './client/streams/events.js';
export type { CookieInput } from './cookies/formats.js';
export { CookieJar, type CookieJarOptions } from './cookies/jar.js';
export type { Cookie } from './cookies/parse.js';
export { checkSelector, checkXPath, type LinkOptions, type XPathContext } from './document/content.js';
export type { FlatDocument, Selection } from './document/flat-document.js';
export { checkJsonPath, parseJson, queryJson } from './document/json.js';
export { readableText } from './document/readable-text.js';
export { checkSchema, formatSchemaIssues } from './document/schema.js';
export type { TableOptions } from './document/table.js';
export { buildTableGrid, type TableGrid, type TableRow, type TableSource } from './document/table-grid.js';
export { type Marker, textBetween } from './document/text.js';
export { decodeText } from './encoding/detection.js';
export { encodeText } from './encoding/encoding.js';
export { getErrorCode, getErrorMessage, ReqError, type ReqErrorCode } from './http/errors.js';
export { HeaderMap, type HeadersInput } from './http/headers.js';
export { isSecretName, redactUrl } from './http/redaction.js';
export { getBasicCredentials, parseHttpUrl, stripFragment } from './http/url.js';
export { compilePatterns, type Pattern } from './http/url-patterns.js';
export { type Check, checks, findInvalidOption, type OptionSchema } from './http/validation.js';
export { createChallengeError, detectChallenge } from './interstitials/challenge.js';
export { findRefresh, type Refresh } from './interstitials/refresh.js';
export { type AuthOptions, withAuth } from './middleware/auth.js';
export { type CacheOptions, withCache } from './middleware/cache/cache.js';
export { type CookiesOptions, withCookies } from './middleware/cookies.js';
export { type FilterOptions, withFilterLimiter } from './middleware/filter.js';
export { type LoggingOptions, withLogging } from './middleware/logging.js';
export { type ProxyOptions, withProxy } from './middleware/proxy.js';
export {
  type LimiterOptions,
  withDelayLimiter,
  withParallelismLimiter,
  withRateLimiter,
} from './middleware/rate-limit.js';
export { withReferer } from './middleware/referer.js';
export { withRefresh } from './middleware/refresh.js';
export { withRetry } from './middleware/retry.js';
export { withRandomUserAgent } from './middleware/user-agent.js';
export { createLruCache, type LruCache } from './platform/lru-cache.js';
export { isPrivateHost } from './transport/private-network.js';
export { proxyFor } from './transport/proxy-config.js';
