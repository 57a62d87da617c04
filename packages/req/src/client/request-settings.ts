import { resolveEncoding } from '../encoding/labels.js';
import { checks, type OptionSchema } from '../http/validation.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';

/** Receives, and may modify, the request for a redirect's target. Returning `false` delivers the redirect itself. */
export type CheckRedirect = (next: HttpRequest, response: HttpResponse) => unknown;

/** How much of a request's body has been written to the connection. */
export interface UploadProgress {
  readonly sentBytes: number;
  /** Undefined for a stream without a Content-Length header. */
  readonly totalBytes: number | undefined;
}

/** What a request's control and charset methods have set. */
export interface RequestSettings {
  readonly timeoutMs?: number;
  readonly maxBodyBytes?: number;
  readonly signal?: AbortSignal;
  /** A proxy's URL, or `false` to connect directly regardless of environment variables. */
  readonly proxy?: string | false;
  readonly throwHttpErrors?: boolean;
  readonly followRedirects?: boolean;
  readonly checkRedirect?: CheckRedirect;
  readonly onUploadProgress?: (progress: UploadProgress) => unknown;
  readonly requestEncoding?: string;
  readonly responseEncoding?: string;
  readonly noCache?: boolean;
  readonly cacheExpirationMs?: number;
  /** Lower-case names of headers that get no default value. */
  readonly removedHeaders?: readonly string[];
}

const ENCODING = checks.custom('a known encoding label', (value) => resolveEncoding(String(value)) !== undefined);

/** The settings that both a request and a client have. */
export const SHARED_SETTINGS = {
  timeoutMs: checks.number(),
  maxBodyBytes: checks.number(),
  throwHttpErrors: checks.boolean,
  requestEncoding: ENCODING,
  responseEncoding: ENCODING,
};

export const REQUEST_SETTINGS: OptionSchema<RequestSettings> = {
  ...SHARED_SETTINGS,
  signal: checks.object,
  proxy: checks.anyOf(checks.string, checks.oneOf(false)),
  followRedirects: checks.boolean,
  checkRedirect: checks.function,
  onUploadProgress: checks.function,
  noCache: checks.boolean,
  cacheExpirationMs: checks.number(),
  removedHeaders: checks.list,
};
