import type { StandardSchemaV1 } from '@standard-schema/spec';
import { getErrorMessage, ReqError } from '../http/errors.js';
import { createBodyKey } from './body.js';
import type { Call } from './call.js';
import type { BaseClient, StreamedResponse } from './client.js';
import type { DownloadOptions } from './download.js';
import * as lazy from './lazy.cjs';
import type { PaginateOptions } from './paginate.js';
import { parseRequestJSON, type RequestJSON, requestToJSON } from './request-json.js';
import { RequestMessage } from './request-message.js';
import type { CheckRedirect, RequestSettings } from './request-settings.js';
import type { HttpResponse } from './response.js';
import type { ServerSentEvent } from './streams/events.js';

let defaultClient: BaseClient;

/** Registers `req`. Importing it here would be an import cycle. */
export function setDefaultClient(client: BaseClient): void {
  defaultClient = client;
}

/**
 * A mutable request builder. No method throws on bad input: sending rejects with `INVALID_REQUEST` instead.
 * @example await req.get('https://example.org/search').addParam('q', 'silk').setTimeout(5000).do();
 */
export class HttpRequest extends RequestMessage {
  #call: Call | undefined;
  #checkedUrl: URL | undefined;

  constructor(method: string, url: string | URL, client: BaseClient = defaultClient) {
    super(method, url, client);
  }

  /** Rebuilds a request on `client` from the result of `toJSON()`. @example HttpRequest.fromJSON(text, api) */
  static fromJSON(json: RequestJSON | string, client?: BaseClient): HttpRequest {
    const { method = 'GET', url, headers, body, bodyBase64, settings } = parseRequestJSON(json);
    const request = new HttpRequest(method, url, client);
    if (headers) request.addHeaders(headers);
    if (settings) request.assignSettings(settings);
    return request.setBody(bodyBase64 === undefined ? body : Buffer.from(bodyBase64, 'base64'));
  }

  /**
   * Parses `command`, a browser's "Copy as cURL" for bash or cmd. Throws for unsupported input, such as `@file`.
   * @example await HttpRequest.fromCurl("curl https://example.org/ -d q=silk").do();
   */
  static fromCurl(command: string, client?: BaseClient): HttpRequest {
    return lazy.fromCurl().fromCurl(command, (method, url) => new HttpRequest(method, url, client));
  }

  /** The parsed URL, which clones share: do not change it. Throws unless it is an absolute http(s) URL. */
  get parsedUrl(): URL {
    const url = this.resolveUrl();
    // A hop reads this many times, and `protocol` creates a string each time.
    if (url === this.#checkedUrl) return url;
    if (typeof url !== 'string' && (url.protocol === 'http:' || url.protocol === 'https:')) {
      this.#checkedUrl = url;
      return url;
    }
    const reason = typeof url === 'string' ? 'not a valid absolute URL' : `unsupported protocol "${url.protocol}"`;
    throw new ReqError('INVALID_REQUEST', `${reason}; it must start with http:// or https://`, { request: this });
  }

  /** For middlewares and transports: the state of the call that this request is a hop of. */
  get call(): Call {
    this.#call ??= {};
    return this.#call;
  }

  /** Sets the response's `encoding`, disabling detection. @example request.setResponseEncoding('big5') */
  setResponseEncoding(encoding: string): this {
    return this.assignSettings({ responseEncoding: encoding });
  }

  /** Limits each attempt, body included, to `ms`; 0 means no limit. @example request.setTimeout(5000) */
  setTimeout(ms: number): this {
    return this.assignSettings({ timeoutMs: ms });
  }

  /** Rejects with `ABORTED` when `signal` aborts. @example request.setSignal(controller.signal) */
  setSignal(signal: AbortSignal | undefined): this {
    return this.assignSettings({ signal });
  }

  /** Uses an http, https or socks5 `proxy`; `false` connects directly. @example request.setProxy(proxyUrl) */
  setProxy(proxy: string | URL | false): this {
    return this.assignSettings({ proxy: proxy instanceof URL ? proxy.href : proxy });
  }

  /** Limits the decompressed response body to `bytes`. @example request.setMaxBodyBytes(2 ** 20) */
  setMaxBodyBytes(bytes: number): this {
    return this.assignSettings({ maxBodyBytes: bytes });
  }

  /** Overrides the client's `throwHttpErrors` with `isEnabled`. @example request.setThrowHttpErrors(false) */
  setThrowHttpErrors(isEnabled: boolean | undefined): this {
    return this.assignSettings({ throwHttpErrors: isEnabled });
  }

  /** Returns a redirect response instead of following it. @example request.disableRedirect() */
  disableRedirect(): this {
    return this.assignSettings({ followRedirects: false });
  }

  /** Calls `check` before each redirect. @example request.setCheckRedirect((next) => next.url !== loginUrl) */
  setCheckRedirect(check: CheckRedirect): this {
    return this.assignSettings({ checkRedirect: check });
  }

  /** Calls `listener` as the body is sent. @example request.onUploadProgress(({ sentBytes }) => bar.update(sentBytes)) */
  onUploadProgress(listener: RequestSettings['onUploadProgress']): this {
    return this.assignSettings({ onUploadProgress: listener });
  }

  /** Bypasses `withCache`; the new response still replaces the cached one. @example request.noCache() */
  noCache(): this {
    return this.assignSettings({ noCache: true });
  }

  /** Keeps a cached response fresh for `ms`, ignoring its headers. @example request.setCacheExpiration(60_000) */
  setCacheExpiration(ms: number): this {
    return this.assignSettings({ cacheExpirationMs: ms });
  }

  /** Returns an independent copy, optionally on another `client` or `call`. @example request.clone().do() */
  clone(client: BaseClient = this.client, call: Call | undefined = this.#call): HttpRequest {
    const copy = new HttpRequest(this.method, '', client);
    this.copyTo(copy);
    copy.#call = call;
    return copy;
  }

  /**
   * Sends a copy of the request. Rejects with a `ReqError`, but for an HTTP status only with `throwHttpErrors`.
   * @example const resp = await req.get(url).do();
   */
  do(): Promise<HttpResponse> {
    return this.client.send(this);
  }

  /**
   * Like `do()`, but resolves when the headers arrive, with the body as `response.stream`.
   * @example for await (const chunk of (await req.get(url).stream()).stream) process.stdout.write(chunk);
   */
  stream(): Promise<StreamedResponse> {
    return this.client.send(this, { stream: true });
  }

  /**
   * Streams a 2xx response into the file `path`. After a failure, the same call resumes the transfer.
   * @example await req.get(url).download('big.iso', { onProgress: console.log });
   */
  download(path: string, options?: DownloadOptions): Promise<HttpResponse> {
    return this.client.download(this, path, options);
  }

  /**
   * Yields this request's response and each next page, by the Link header or `options.next`. An error status throws.
   * @example for await (const resp of api.get('posts').paginate({ maxPages: 10 })) console.log(resp.json());
   */
  paginate(options: PaginateOptions = {}): AsyncGenerator<HttpResponse, void> {
    return lazy.paginate().paginate(this.clone(), options);
  }

  /**
   * Yields the server-sent events of a 2xx response as they arrive. It does not reconnect.
   * @example for await (const { event, data } of api.get('feed').streamEvents()) console.log(event, data);
   */
  streamEvents(): AsyncGenerator<ServerSentEvent, void> {
    return lazy.events().streamEvents(this.clone());
  }

  /**
   * Yields the JSON value on each line of a 2xx response, checked and typed by a Standard Schema if given.
   * @example for await (const row of api.get('export').streamJsonLines(Row)) console.log(row.id);
   */
  streamJsonLines<Value = unknown>(): AsyncGenerator<Value, void>;
  streamJsonLines<Value>(schema: StandardSchemaV1<unknown, Value>): AsyncGenerator<Value, void>;
  streamJsonLines(schema?: StandardSchemaV1): AsyncGenerator<unknown, void> {
    return lazy.jsonLines().streamJsonLines(this.clone(), schema);
  }

  /** Throws `INVALID_REQUEST` if the URL or a builder argument was invalid. @example request.validate() */
  validate(): this {
    this.parsedUrl;
    return this.#throwDeferredError();
  }

  /** Returns a digest of the body that ignores the multipart boundary. @example a.bodyKey() === b.bodyKey() */
  bodyKey(): string {
    return createBodyKey(this.body, this.headers.get('content-type'));
  }

  /**
   * Returns the request as plain data, credentials included. Throws for a stream, a Blob, a signal or a function.
   * @example const text = JSON.stringify(request);
   */
  toJSON(): RequestJSON {
    const json = requestToJSON(this);
    this.#throwDeferredError();
    return json;
  }

  /** Returns the equivalent curl command, credentials included. @example console.log(request.toCurl()); */
  toCurl(): string {
    return lazy.toCurl().toCurl(this.client.prepare(this));
  }

  #throwDeferredError(): this {
    const cause = this.deferredError;
    if (cause) throw new ReqError('INVALID_REQUEST', getErrorMessage(cause), { request: this, cause });
    return this;
  }
}
