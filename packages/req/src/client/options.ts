import type { LookupFunction } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { HeadersInput } from '../http/headers.js';
import { parseHttpUrl } from '../http/url.js';
import { checks, type OptionSchema } from '../http/validation.js';
import type { Handler } from './handler.js';
import type { HttpRequest } from './request.js';
import { SHARED_SETTINGS } from './request-settings.js';

/** Node's TLS options. `ca` replaces the trusted roots; `rejectUnauthorized: false` turns verification off. */
export type TlsOptions = Pick<
  ConnectionOptions,
  | 'ca'
  | 'cert'
  | 'key'
  | 'pfx'
  | 'passphrase'
  | 'rejectUnauthorized'
  | 'servername'
  | 'minVersion'
  | 'maxVersion'
  | 'ciphers'
  | 'secureOptions'
  | 'checkServerIdentity'
>;

/** An undici `Agent`, `MockAgent`, `ProxyAgent` or other dispatcher. */
export interface UndiciDispatcher {
  dispatch(options: object, handler: object): unknown;
}

/** A client's defaults. A request's own settings take precedence. */
export interface ClientOptions {
  /** URLs without a scheme are appended to this one, whose path is kept. */
  baseUrl?: string | URL;
  /** Sent unless the request has a header of the same name. */
  headers?: HeadersInput;
  /** The timeout of each attempt, body included. Default 30,000; 0 means no limit. */
  timeoutMs?: number;
  /** The largest body to buffer, counted after decompression. Default 64 MiB. */
  maxBodyBytes?: number;
  /** Reject with `HTTP_STATUS` for a final status outside 2xx, except 304 and an unfollowed redirect. Default false. */
  throwHttpErrors?: boolean;
  /** Default 20. */
  maxRedirects?: number;
  /** The charset of parameters and form fields. Default UTF-8. */
  requestEncoding?: string;
  /** The charset of responses, instead of detecting it. */
  responseEncoding?: string;
  /** Whether loopback, private and link-local addresses may be reached, or for which hostnames. Default true. */
  allowPrivateNetwork?: boolean | ((hostname: string) => boolean);
  /** A custom CA, a client certificate and other TLS settings. */
  tls?: TlsOptions;
  /** Offer HTTP/2 to https servers. Default false. */
  http2?: boolean;
  /** Resolves hostnames, instead of `dns.lookup`. */
  lookup?: LookupFunction;
  /**
   * Sends each hop, instead of the client's own connections. `tls`, `http2`, `lookup` and proxies then do not apply.
   * @example createClient({ dispatcher: new MockAgent() });
   */
  dispatcher?: UndiciDispatcher;
  /** Sends each hop, instead of undici. */
  transport?: Handler;
}

/** The schema of `ClientOptions`. */
export const CLIENT_OPTIONS: OptionSchema<ClientOptions> = {
  baseUrl: checks.custom('an absolute http(s) URL', (value) => parseHttpUrl(String(value)) !== undefined),
  headers: checks.anyOf(checks.object, checks.list),
  ...SHARED_SETTINGS,
  maxRedirects: checks.number(),
  allowPrivateNetwork: checks.anyOf(checks.boolean, checks.function),
  // Node ignores a `ca` that holds no certificate, such as a file name.
  tls: checks.custom(
    'an object whose "ca" is PEM text, not a file name',
    (value) =>
      checks.object.test(value) &&
      [Object(value).ca].flat().every((ca) => typeof ca !== 'string' || ca.includes('-----BEGIN')),
  ),
  http2: checks.boolean,
  lookup: checks.function,
  dispatcher: checks.custom('an undici dispatcher', (value) => typeof Object(value).dispatch === 'function'),
  transport: checks.function,
};

export const DEFAULT_MAX_BODY_BYTES = 64 * 1024 * 1024;
/** The default timeout of `fetch` and of event and line streams, whose servers pause for long. It is Node's own. */
export const STREAM_TIMEOUT_MS = 300_000;

/** Returns the timeout of one attempt at `request`, in milliseconds; 0 means none. @example timeoutOf(request) */
export const timeoutOf = (request: HttpRequest): number =>
  request.settings.timeoutMs ?? request.client.options.timeoutMs ?? request.call.defaultTimeoutMs ?? 30_000;

/** Returns the response size limit of `request`. The client's does not apply to streams. @example bodyLimitOf(request) */
export const bodyLimitOf = (request: HttpRequest): number =>
  request.settings.maxBodyBytes ??
  (request.call.stream ? Infinity : (request.client.options.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES));
