import { setTimeout as sleep } from 'node:timers/promises';
import {
  CookieJar,
  type Handler,
  type HttpRequest,
  type HttpResponse,
  type Redirect,
  ReqError,
  withParallelismLimiter,
  withRetry,
} from '@spinneret/req';
import type { ResponseCapture } from './capture.js';
import type { CookieBridge } from './cookie-bridge.js';
import { createOutgoingRequest } from './outgoing-request.js';
import type { Intercepted, Tab } from './tab.js';

const NETWORK_IDLE_MS = 500;
/** From then on, a page that polls counts as settled between two of its requests. */
const POLLING_MS = 5000;
/** As in a browser, so that a page of 500 images does not open 500 connections to a host. */
const MAX_IN_FLIGHT = 6;
/** Bodies are decompressed already, and the rest would have Chromium connect or report by itself. */
const OMITTED_HEADERS = /^(?:content-(?:encoding|length|disposition)|transfer-encoding|alt-svc|nel|report-to)$/;

const LOAD_ERROR_CODES = new Set<ReqError['code']>(['NETWORK', 'TLS', 'TIMEOUT', 'BODY_TOO_LARGE', 'HTTP_STATUS']);

/** Returns whether `url` is on the host of `pageUrl`, without its `www.`, or on a subdomain of that. */
const isOnSite = (url: URL, pageUrl: URL) => `.${url.hostname}`.endsWith(`.${pageUrl.hostname.replace(/^www\./, '')}`);

/** What `RequestInterceptor` needs of the render that it serves. */
export interface InterceptorOptions {
  tab: Tab;
  cookies: CookieBridge;
  /** The page's request, its plain response, and the handler that sends what it loads. */
  request: HttpRequest;
  plain: HttpResponse;
  next: Handler;
  capture: ResponseCapture;
  blocked: ReadonlySet<string>;
  /** Fires when the render is over. */
  signal: AbortSignal;
  /** Runs `work` with the render's clock stopped. */
  runUntimed(work: () => unknown): Promise<void>;
  /** Ends the render with what was thrown, or with a response that is no page. */
  fail(thrown: unknown): void;
  finish(response: HttpResponse): void;
  /** Called when a resource of the page fails to load. */
  onLoadError(error: unknown): void;
}

/** Serves every request of one render through req. */
export class RequestInterceptor {
  /** The response that the main frame shows. */
  document: HttpResponse;
  /** The URLs that the main frame has left. */
  readonly redirectChain: Redirect[] = [];
  readonly #options: InterceptorOptions;
  readonly #send: Handler;
  readonly #sendAndRetry: Handler;
  /** The failed script and data requests of `document` to its own site, by method and URL. */
  readonly #loadErrors = new Map<string, ReqError>();
  #hasDocument = false;
  #pendingRequestCount = 0;
  #pendingNavigationCount = 0;
  #lastActivityTime = performance.now();

  constructor(options: InterceptorOptions) {
    this.#options = options;
    this.document = options.plain;
    this.#send = withParallelismLimiter({ max: MAX_IN_FLIGHT })(options.next);
    this.#sendAndRetry = withRetry({ retries: 2, baseDelayMs: 200 })(this.#send);
  }

  /** Whether the main frame is on its way to another page. */
  get isNavigating(): boolean {
    return this.#pendingNavigationCount > 0;
  }

  /** Returns the error of a script or data request without which the page may be incomplete. */
  getLoadError(): ReqError | undefined {
    return this.#loadErrors.values().next().value;
  }

  handleRequest(intercepted: Intercepted): void {
    const { tab, blocked, fail, onLoadError } = this.#options;
    const type = intercepted.resourceType.toLowerCase();
    // An event stream never ends, and the page did not request the icon.
    const isIcon = type === 'other' && intercepted.request.headers.Accept?.startsWith('image/');
    if (blocked.has(type) || type === 'eventsource' || type === 'prefetch' || isIcon) {
      tab.refuse(intercepted);
      return;
    }
    const isNavigation = type === 'document' && intercepted.frameId === tab.mainFrameId;
    this.#pendingRequestCount++;
    if (isNavigation) this.#pendingNavigationCount++;
    (isNavigation ? this.#handleNavigation(intercepted) : this.#loadResource(intercepted))
      .catch((thrown: unknown) => {
        tab.refuse(intercepted);
        (isNavigation ? fail : onLoadError)(thrown);
      })
      .finally(() => {
        this.#pendingRequestCount--;
        if (isNavigation) this.#pendingNavigationCount--;
        this.#lastActivityTime = performance.now();
      });
  }

  /** Waits until the network is idle, for at most `timeoutMs`. */
  async waitForNetworkIdle(timeoutMs: number, idleMs = NETWORK_IDLE_MS): Promise<void> {
    const startTime = performance.now();
    for (let now = startTime; ; now = performance.now()) {
      const isIdle = now - Math.max(startTime, this.#lastActivityTime) >= idleMs || now - startTime >= POLLING_MS;
      if (this.#pendingRequestCount === 0 ? isIdle : !this.isNavigating && now - startTime >= timeoutMs) return;
      await sleep(25, undefined, { signal: this.#options.signal });
    }
  }

  async #loadResource(intercepted: Intercepted): Promise<void> {
    const { request, signal, capture, fail } = this.#options;
    // An empty jar: Chromium has chosen the cookies, by the rules for SameSite and credentials.
    const browserRequest = createOutgoingRequest(request, intercepted, new CookieJar()).setSignal(signal);
    // Without its scripts or its data, a page would come out empty.
    const isContent = ['Script', 'XHR', 'Fetch'].includes(intercepted.resourceType);
    const response = await (isContent ? this.#sendContentRequest(browserRequest) : this.#send(browserRequest));
    if (['XHR', 'Fetch'].includes(intercepted.resourceType)) await Promise.try(() => capture.add(response)).catch(fail);
    await this.#fulfilRequest(intercepted, response, false);
  }

  /** Sends the request for a script or for data, with retries, and records whether it failed. */
  async #sendContentRequest(request: HttpRequest): Promise<HttpResponse> {
    const { document } = this;
    const key = `${request.method} ${request.url}`;
    const recordError = (cause: unknown) => {
      if (!(cause instanceof ReqError) || !LOAD_ERROR_CODES.has(cause.code)) return;
      if (document !== this.document || !isOnSite(request.parsedUrl, document.request.parsedUrl)) return;
      const reason = `a script or data request of the page failed (${cause.message})`;
      this.#loadErrors.set(key, new ReqError(cause.code, reason, { request: this.#options.request, cause }));
    };
    try {
      const response = await this.#sendAndRetry(request);
      this.#loadErrors.delete(key);
      if (response.status >= 500 || response.status === 408 || response.status === 429) {
        const error = new ReqError('HTTP_STATUS', `status ${response.status}`, { request, response });
        recordError(error);
        this.#options.onLoadError(error);
      }
      return response;
    } catch (error) {
      recordError(error);
      throw error;
    }
  }

  /** The first navigation gets the response that is already here. Each later one is treated as a redirect. */
  async #handleNavigation(intercepted: Intercepted): Promise<void> {
    const { tab, cookies, request, next, signal, runUntimed, finish } = this.#options;
    if (!this.#hasDocument) {
      this.#hasDocument = true;
      return this.#fulfilRequest(intercepted, this.document, true);
    }
    // Only a plain link may take the jar's cookies to another site.
    const usesJar = intercepted.request.method === 'GET';
    await cookies.save();
    const hop = createOutgoingRequest(request, intercepted, usesJar ? cookies.jar : new CookieJar()).setSignal(signal);
    const { followRedirects, checkRedirect } = request.settings;
    if (followRedirects === false || (await checkRedirect?.(hop, this.document)) === false) {
      return tab.refuse(intercepted);
    }
    const { maxRedirects = 20 } = request.client.options;
    if (this.redirectChain.length >= maxRedirects) {
      throw new ReqError('TOO_MANY_REDIRECTS', `the page navigated more than ${maxRedirects} times`, { request });
    }
    await runUntimed(() => request.call.beforeRedirect?.(hop, this.document));
    hop.call.onSent = request.call.onSent;
    const response = await next(hop);
    if (response.status === 204 || response.status === 205) return tab.refuse(intercepted);
    this.redirectChain.push({ url: this.document.url, status: this.document.status });
    this.document = response;
    this.#loadErrors.clear();
    const isRedirect = response.status >= 300 && response.status < 400 && response.headers.has('location');
    if (isRedirect || (response.body.length > 0 && response.isHtml))
      return this.#fulfilRequest(intercepted, response, usesJar);
    finish(response.with({ redirectChain: this.redirectChain }));
  }

  async #fulfilRequest(intercepted: Intercepted, response: HttpResponse, jarHasCookies: boolean): Promise<void> {
    const headers = [...response.headers].filter(
      ([name]) => !OMITTED_HEADERS.test(name) && !(jarHasCookies && name === 'set-cookie'),
    );
    if (response === this.document) {
      await this.#options.cookies.load(response.request.parsedUrl.hostname);
      // Chromium then decodes the page as the plain response does.
      const type = /xhtml/i.test(response.headers.get('content-type') ?? '') ? 'application/xhtml+xml' : 'text/html';
      headers.push(['content-type', `${type}; charset=${response.encoding}`]);
    }
    await this.#options.tab.fulfil(intercepted, response.status, headers, response.body);
  }
}
