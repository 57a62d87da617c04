import { Readable } from 'node:stream';
import { mergeCookies } from '../cookies/header.js';
import type { CookieJar } from '../cookies/jar.js';
import { ReqError } from '../http/errors.js';
import { HeaderMap } from '../http/headers.js';
import { validateOptions } from '../http/validation.js';
import { createTransportHandler } from '../transport/pipeline.js';
import { Pool } from '../transport/undici/pool.js';
import type { SendOptions } from './call.js';
import { throwIfAborted } from './cancellation.js';
import type { DownloadOptions } from './download.js';
import type { Handler, Middleware } from './handler.js';
import * as lazy from './lazy.cjs';
import { CLIENT_OPTIONS, type ClientOptions } from './options.js';
import { followRedirects, isRedirect, isSafelisted } from './redirects.js';
import { HttpRequest, setDefaultClient } from './request.js';
import type { HttpResponse } from './response.js';

/** A response whose body is `stream`. */
export type StreamedResponse = HttpResponse & { readonly stream: Readable };

/** Builds and sends requests. It has every member of `Client` except `use`. */
export class BaseClient {
  /** Called with a URL, starts an OPTIONS request. Its properties are the options that the client was made with. */
  readonly options: Readonly<ClientOptions> & ((url: string | URL) => HttpRequest);
  readonly #headers: [name: string, value: string][];
  readonly #pool: Pool;
  #middlewares: readonly Middleware[] = [];
  #jar: CookieJar | undefined;
  #handler: Handler | undefined;

  constructor(options: ClientOptions = {}, pool = new Pool()) {
    validateOptions('Client options', options, CLIENT_OPTIONS);
    this.options = Object.freeze(
      Object.assign((url: string | URL, extra?: never) => this.request('OPTIONS', url, extra), options),
    );
    this.#headers = [...new HeaderMap(options.headers)];
    this.#pool = pool;
  }

  /** The middlewares, outermost first. */
  get middlewares(): readonly Middleware[] {
    return this.#middlewares;
  }

  /**
   * The WHATWG `fetch`, through this client's options and middlewares. It is bound, and resolves for every status.
   * @example const sdk = new OpenAI({ fetch: api.fetch });
   */
  readonly fetch = (input: string | URL | Request, init?: RequestInit): Promise<Response> =>
    lazy.fetch().fetchWithClient(this, input, init);

  /**
   * Starts a `method` request for `url`. The builder sets everything else: `options` throws `INVALID_REQUEST`.
   * @example client.request('PROPFIND', url)
   */
  request(method: string, url: string | URL, options?: never): HttpRequest {
    // Thrown now, because a caller who passes options never calls `do()`. A number is the index that `map` passes.
    if (options != null && typeof options !== 'number')
      throw lazy.optionsArgument().createOptionsArgumentError(method, options);
    return new HttpRequest(method, url, this);
  }

  /** Starts a GET request for `url`. @example await client.get(url).do(); */
  get(url: string | URL, options?: never): HttpRequest {
    return this.request('GET', url, options);
  }

  /** Starts a POST request for `url`. @example await client.post(url).do(); */
  post(url: string | URL, options?: never): HttpRequest {
    return this.request('POST', url, options);
  }

  /** Starts a PUT request for `url`. @example await client.put(url).do(); */
  put(url: string | URL, options?: never): HttpRequest {
    return this.request('PUT', url, options);
  }

  /** Starts a PATCH request for `url`. @example await client.patch(url).do(); */
  patch(url: string | URL, options?: never): HttpRequest {
    return this.request('PATCH', url, options);
  }

  /** Starts a DELETE request for `url`. @example await client.delete(url).do(); */
  delete(url: string | URL, options?: never): HttpRequest {
    return this.request('DELETE', url, options);
  }

  /** Starts a HEAD request for `url`. @example await client.head(url).do(); */
  head(url: string | URL, options?: never): HttpRequest {
    return this.request('HEAD', url, options);
  }

  /** Starts a TRACE request for `url`. @example await client.trace(url).do(); */
  trace(url: string | URL, options?: never): HttpRequest {
    return this.request('TRACE', url, options);
  }

  /**
   * Sends a copy of `request`, which may have been built on another client. `do()` and `stream()` call this.
   * @param options Per-call settings, such as the cookie jar.
   * @example await client.send(request, { jar });
   */
  send(request: HttpRequest, options: SendOptions & { stream: true }): Promise<StreamedResponse>;
  send(request: HttpRequest, options?: SendOptions): Promise<HttpResponse>;
  async send(request: HttpRequest, options?: SendOptions): Promise<HttpResponse> {
    const first = this.prepare(request, options);
    let response = await this.#sendHop(first);
    if (isRedirect(response.status, response.headers)) {
      response = await followRedirects(first, response, (hop) => this.#sendHop(hop));
    }
    if (first.settings.throwHttpErrors ?? this.options.throwHttpErrors) {
      // A 304 or a redirect arrives only if the request asked for it.
      if (response.status !== 304 && !isRedirect(response.status, response.headers)) response.ensureOk();
    }
    if (!options?.stream || response.stream) return response;
    // A custom transport or a middleware returned a buffered body.
    return response.with({ stream: Readable.from([response.body], { objectMode: false }), body: undefined });
  }

  /** Streams the response to `request` into the file `path`. @example await client.download(request, 'a.zip'); */
  download(request: HttpRequest, path: string, options: DownloadOptions = {}): Promise<HttpResponse> {
    return lazy.download().download(this, request, path, options);
  }

  /** Returns a copy of `request` with this client's headers and jar. @example client.prepare(request).headers */
  prepare(request: HttpRequest, options?: SendOptions): HttpRequest {
    const call = { ...request.call.inherited, ...options };
    call.jar ??= this.#jar;
    const snapshot = request.clone(this, call);
    const { headers, settings } = snapshot;
    for (const [name, value] of this.#headers) {
      if ((call.foreign && !isSafelisted(name)) || settings.removedHeaders?.includes(name)) continue;
      if (name === 'cookie') headers.set(name, mergeCookies(headers.get(name) ?? '', value));
      else if (!headers.has(name)) headers.append(name, value);
    }
    return snapshot;
  }

  /**
   * Derives a client that shares this one's sockets.
   * @param options Overrides of this client's options. Headers are merged.
   * @param middlewares Default: this client's.
   * @example const slowApi = api.extend({ timeoutMs: 120_000 });
   */
  extend(options: ClientOptions = {}, middlewares: readonly Middleware[] = this.#middlewares): Client {
    const changed =
      Symbol.iterator in (options.headers ?? {}) ? new HeaderMap(options.headers).toJSON() : options.headers;
    const merged = { ...this.options, ...options };
    if (this.#headers.length) {
      const headers = new HeaderMap(this.#headers);
      for (const [name, value] of Object.entries(changed ?? {})) headers.set(name, value);
      merged.headers = headers.toJSON();
    }
    return new Client(merged, this.#pool).use(...middlewares);
  }

  /** Closes each socket once it is idle. The client stays usable. @example await client.close(); */
  close(): Promise<void> {
    return this.#pool.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected addMiddlewares(middlewares: Middleware[]): void {
    if (middlewares.length === 0) return;
    if (middlewares.some((middleware) => typeof middleware !== 'function')) {
      throw new ReqError('INVALID_REQUEST', 'use() takes middlewares, which are functions such as withRetry()');
    }
    this.#middlewares = Object.freeze([...this.#middlewares, ...middlewares]);
    // Known before any middleware runs, so that a cache sees the cookies regardless of middleware order.
    this.#jar = this.#middlewares.findLast((middleware) => middleware.jar)?.jar;
    this.#handler = this.#compose();
  }

  #compose(): Handler {
    return this.#middlewares.reduceRight(
      (next, middleware) => middleware(next),
      createTransportHandler(this.options, this.#pool),
    );
  }

  #sendHop(hop: HttpRequest): Promise<HttpResponse> {
    this.#handler ??= this.#compose();
    hop.validate();
    throwIfAborted(hop);
    // Middlewares may change the request that they get, and the next hop must not inherit those changes.
    return this.#handler(this.#middlewares.length ? hop.clone() : hop);
  }
}

/** Builds requests and sends them through its middlewares. */
export class Client extends BaseClient {
  /** Adds `middlewares` inside the existing ones. @example client.use(withCookies(), withRetry()); */
  use(...middlewares: Middleware[]): this {
    this.addMiddlewares(middlewares);
    return this;
  }
}

/**
 * Creates a client with its own connection pool.
 * @param options Defaults for its requests. An unknown or invalid option throws `INVALID_REQUEST`.
 * @example const api = createClient({ baseUrl: 'https://example.org/v1/' }).use(withRetry());
 */
export const createClient = (options?: ClientOptions): Client => new Client(options);

/** The default client. It is stateless: its calls share only connections. @example await req.get(url).do(); */
export const req: BaseClient = new BaseClient();
setDefaultClient(req);
