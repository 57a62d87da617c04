import type { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { isStreamBody } from '../../client/body.js';
import { onAbort, onTimeout } from '../../client/cancellation.js';
import { bodyLimitOf, timeoutOf, type UndiciDispatcher } from '../../client/options.js';
import { isRedirect } from '../../client/redirects.js';
import type { HttpRequest } from '../../client/request.js';
import { HttpResponse } from '../../client/response.js';
import { getErrorCode, ReqError } from '../../http/errors.js';
import { HeaderMap, type HeadersInput } from '../../http/headers.js';
import { createBodyTooLargeError, decompress, getContentCodings } from '../decompress.js';
import { toReqError } from '../failure.js';
import { formatProxy } from '../proxy-config.js';
import type { ConnectTimings } from '../socket/connector.js';
import { isForwarded, type Route } from '../socket/route.js';
import { Connection } from './connection.js';
import { type ConnectionSource, isResendable } from './connection-source.js';
import { createDispatchOptions, toDispatcherOptions } from './dispatch-options.js';
import { watchNextHttp2Stream } from './http2-stream-end.js';
import { StreamedBody } from './streamed-body.js';

/** Up to this size, reading a redirect's body is cheaper than a new connection. */
const MAX_SKIPPED_BYTES = 64 * 1024;
const NO_CODINGS: readonly string[] = [];
const REUSED_TIMINGS: ConnectTimings = { dnsMs: 0, tlsMs: 0 };
const CLOSED_SOCKET_CODES = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE', 'ECONNABORTED'];
/** Node and undici give the code of a stream's reset or of a GOAWAY only in the message. */
const HTTP_1_1_REQUIRED = /NGHTTP2_HTTP_1_1_REQUIRED|(?:GOAWAY|Session closed).* code 13$/;
/** Some servers send a 408 as they close an idle connection. It is no response to the request that it crosses. */
const IDLE_TIMEOUT_RESPONSE = new Error('The server closed an idle connection with status 408');

/** A single chunk is copied only if it would keep a much larger buffer alive. */
function joinChunks(chunks: Buffer[]): Buffer {
  const [first] = chunks;
  return chunks.length === 1 && first && first.buffer.byteLength < first.length * 2 ? first : Buffer.concat(chunks);
}

/** One request and its response over undici's `dispatch`, under one deadline and one size limit. */
export class DispatchHandler implements Dispatcher.DispatchHandler {
  readonly #request: HttpRequest;
  readonly #requestHeaders: HeaderMap;
  readonly #route: Route;
  readonly #resolve: (response: HttpResponse) => void;
  readonly #reject: (error: unknown) => void;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #unsubscribe: (() => void) | undefined;
  readonly #limit: number;
  readonly #startedAt = performance.now();
  #connectMs = 0;
  #firstByteMs = 0;
  #connectTimings: ConnectTimings | undefined;
  #source: ConnectionSource | undefined;
  #connection: Connection | undefined;
  #bodyEnd: { readonly isBodyIncomplete: boolean } | undefined;
  #isResent = false;
  #controller: Dispatcher.DispatchController | undefined;
  #isFinished = false;
  #status = 0;
  #statusText: string | undefined;
  #headers: HeaderMap | undefined;
  #codings: readonly string[] = NO_CODINGS;
  /** Whether this is a redirect whose body is discarded. */
  #isDiscardingBody = false;
  #declaredSize = 0;
  #size = 0;
  readonly #chunks: Buffer[] = [];
  #streamed: StreamedBody | undefined;

  constructor(
    request: HttpRequest,
    headers: HeaderMap,
    route: Route,
    resolve: (response: HttpResponse) => void,
    reject: (error: unknown) => void,
  ) {
    this.#request = request;
    this.#requestHeaders = headers;
    this.#route = route;
    this.#resolve = resolve;
    this.#reject = reject;
    this.#limit = bodyLimitOf(request);
    const fail = (error: Error) => this.#fail(error);
    this.#unsubscribe = onAbort(request, fail);
    this.#timer = onTimeout(request, timeoutOf(request), (error) => {
      if (!(this.#controller?.paused && this.#usesIdleTimeout)) fail(error);
    });
  }

  /** Sends the request on a connection from `source`. */
  start(source: ConnectionSource): void {
    if (this.#isFinished) return;
    const connection = source.acquire(this.#request, this.#route, this.#isResent);
    if (!(connection instanceof Connection)) return void connection.then(() => this.start(source));
    this.#source = source;
    this.#connection = connection;
    connection.client.dispatch(this.#createOptions(), this);
  }

  /** Sends the request through a user's `dispatcher`. */
  startOnDispatcher(dispatcher: UndiciDispatcher): void {
    try {
      dispatcher.dispatch(toDispatcherOptions(this.#createOptions(), this.#route), this);
    } catch (error) {
      this.#fail(error);
    }
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#isFinished) return void this.#abort();
    this.#connectMs = performance.now() - this.#startedAt;
    this.#request.call.onSent?.();
    if (!this.#connection) return;
    const { reader } = this.#connection;
    reader?.normalizer.expectResponse(this.#request.method);
    this.#bodyEnd = reader ?? watchNextHttp2Stream();
    this.#connectTimings = this.#connection.takeTimings();
  }

  onResponseStart(
    controller: Dispatcher.DispatchController,
    parsedStatus: number,
    parsed: HeadersInput,
    statusText?: string,
  ): void {
    if (parsedStatus < 200 || this.#isFinished) return;
    const normalizer = this.#connection?.reader?.normalizer;
    const head = normalizer?.head;
    const headers = head ? HeaderMap.fromRaw(head.fields) : new HeaderMap(parsed);
    this.#statusText = head?.statusText ?? statusText;
    const status = head?.status ?? parsedStatus;
    if (status === 408 && /close/i.test(headers.get('connection') ?? '') && this.#canResend()) {
      return void controller.abort(IDLE_TIMEOUT_RESPONSE);
    }
    this.#acceptHead(status, headers, typeof head?.framing === 'number' ? head.framing : undefined);
    const body = normalizer?.takeBody();
    if (body) this.onResponseData(controller, body);
  }

  #acceptHead(status: number, headers: HeaderMap, length: number | undefined): void {
    const { method, settings, call } = this.#request;
    const connection = this.#connection;
    if (connection && isForwarded(this.#route)) {
      connection.isPersistent ||= /keep-alive/i.test(
        headers.get('proxy-connection') ?? headers.get('connection') ?? '',
      );
    }
    this.#firstByteMs = performance.now() - this.#startedAt;
    this.#status = status;
    this.#headers = headers;
    this.#isDiscardingBody =
      isRedirect(status, headers) && settings.followRedirects !== false && !settings.checkRedirect;
    if (this.#isDiscardingBody) return;
    try {
      call.onHeaders?.(status, headers);
      this.#codings = getContentCodings(headers, call.keptCoding);
      this.#declaredSize = method === 'HEAD' ? 0 : (length ?? Number(headers.get('content-length')));
      // These have no body whatever Content-Length says, but undici would wait for one.
      if (this.#declaredSize && (status === 204 || status === 304)) this.#deliverWithoutBody();
      else if (this.#isOverLimit(this.#declaredSize)) throw createBodyTooLargeError(this.#limit);
      else if (call.stream) this.#deliver(undefined, this.#openStream());
    } catch (error) {
      this.#fail(error);
    }
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#isFinished) return;
    this.#size += chunk.length;
    if (this.#isDiscardingBody) {
      if (this.#size > MAX_SKIPPED_BYTES) this.#deliverWithoutBody();
    } else if (this.#isOverLimit(this.#size)) this.#fail(createBodyTooLargeError(this.#limit));
    else if (!this.#streamed) this.#chunks.push(chunk);
    else {
      if (this.#usesIdleTimeout) this.#timer?.refresh();
      // Paused on the last chunk, undici would take the server's close for a truncated body.
      if (!this.#streamed.push(chunk) && this.#size !== this.#declaredSize) controller.pause();
    }
  }

  onResponseEnd(): void {
    if (this.#bodyEnd?.isBodyIncomplete) {
      return void this.#fail(new ReqError('NETWORK', `the response was reset after ${this.#size} bytes of its body`));
    }
    if (!this.#end(true)) return;
    if (this.#streamed) return void this.#streamed.end();
    const body = joinChunks(this.#chunks);
    if (this.#codings.length === 0) return void this.#deliver(body);
    decompress(body, this.#codings, this.#limit).then(
      (plain) => this.#deliver(plain),
      (error) => this.#reject(toReqError(error, this.#request)),
    );
  }

  onResponseError(_controller: unknown, error: Error): void {
    const shouldResend = this.#fallBackToHttp1(error) || (this.#isStaleConnection(error) && this.#canResend());
    if (!this.#source || !shouldResend) return void this.#fail(error);
    this.#isResent = true;
    this.#connection?.release(false);
    this.#connection = this.#controller = this.#bodyEnd = undefined;
    this.start(this.#source);
  }

  /** Disables HTTP/2 for the origin if `error` demands it. Returns whether the refused request can be resent. */
  #fallBackToHttp1({ message }: Error): boolean {
    const isDisabled = HTTP_1_1_REQUIRED.test(message) && this.#source?.disableHttp2(this.#route) === true;
    return isDisabled && !this.#isFinished && this.#status === 0 && !isStreamBody(this.#request.body);
  }

  /** Whether `error` means that the connection closed before any part of a response to this request. */
  #isStaleConnection(error: Error): boolean {
    if (error === IDLE_TIMEOUT_RESPONSE) return true;
    const hasResponse = this.#status > 0 || (this.#controller && this.#connection?.reader?.normalizer.hasReceivedBytes);
    return !hasResponse && CLOSED_SOCKET_CODES.includes(getErrorCode(error));
  }

  /** A server may close a reused connection at any time, so a request on one is resent once if that is harmless. */
  #canResend(): boolean {
    if (this.#isFinished || this.#isResent || !this.#connection?.isReused) return false;
    return this.#controller ? isResendable(this.#request) : !isStreamBody(this.#request.body);
  }

  #createOptions() {
    return createDispatchOptions(this.#request, this.#requestHeaders, this.#route, (error) => {
      this.#reject(error);
      this.#fail(error);
    });
  }

  #abort(): void {
    this.#controller?.abort(new Error('The response was abandoned'));
  }

  #fail(error: unknown): void {
    const failure = toReqError(error, this.#request);
    if (this.#isDiscardingBody && failure.code === 'NETWORK') this.#deliverWithoutBody();
    if (!this.#end(false)) return;
    this.#streamed?.end(failure);
    this.#reject(failure);
  }

  /** A stream may run for hours: unless the request set its own timeout, the timeout applies to inactivity only. */
  get #usesIdleTimeout(): boolean {
    return this.#streamed !== undefined && this.#request.settings.timeoutMs === undefined;
  }

  /** Compression can add a little to a body that is within the limit. */
  #isOverLimit(wireBytes: number): boolean {
    return wireBytes > (this.#codings.length ? this.#limit * 1.01 + 1024 : this.#limit);
  }

  /** Frees the timer and the connection. Returns false if that had happened already. */
  #end(succeeded: boolean): boolean {
    if (this.#isFinished) return false;
    this.#isFinished = true;
    clearTimeout(this.#timer);
    this.#unsubscribe?.();
    this.#connection?.release(succeeded);
    if (!succeeded) queueMicrotask(() => this.#abort());
    return true;
  }

  #openStream(): Readable {
    const onDemand = () => {
      if (!this.#controller?.paused || this.#isFinished) return;
      if (this.#usesIdleTimeout) this.#timer?.refresh();
      this.#controller.resume();
    };
    this.#streamed = new StreamedBody(this.#request, this.#codings, onDemand, () => this.#end(false));
    return this.#streamed.stream;
  }

  #deliverWithoutBody(): void {
    if (this.#end(false)) this.#deliver();
  }

  #deliver(body?: Buffer, stream?: Readable): void {
    const totalMs = performance.now() - this.#startedAt;
    const { dnsMs, tlsMs } = this.#connectTimings ?? REUSED_TIMINGS;
    const timings = { dnsMs, tlsMs, connectMs: this.#connectMs, firstByteMs: this.#firstByteMs, totalMs };
    const proxy = this.#route.proxy && formatProxy(this.#route.proxy);
    const request = this.#request;
    this.#resolve(
      new HttpResponse({
        request,
        status: this.#status,
        statusText: this.#statusText,
        headers: this.#headers,
        body,
        stream,
        timings,
        proxy,
      }),
    );
  }
}
