import { raceWithAbort, throwIfAborted } from '../client/cancellation.js';
import type { Handler } from '../client/handler.js';
import { bodyLimitOf, type ClientOptions, timeoutOf } from '../client/options.js';
import type { HttpRequest } from '../client/request.js';
import type { HttpResponse } from '../client/response.js';
import { ReqError } from '../http/errors.js';
import type { HeaderMap } from '../http/headers.js';
import { runInCheckPhase } from '../platform/check-phase.js';
import { createBodyTooLargeError } from './decompress.js';
import { toReqError } from './failure.js';
import { loadSenders } from './lazy.cjs';
import { buildOutgoingHeaders, checkSendable, markBodyConsumed } from './outgoing-request.js';
import { createPrivateAddressError, isGuarded, isPrivateHost } from './private-network.js';
import { storeResponseCookies } from './response-cookies.js';
import type { Pool } from './undici/pool.js';
import type { Sender } from './undici/senders.js';

const NOT_CACHED = 'no response is cached, and the cache mode is "only-if-cached"';

function createTransportResultError(result: unknown): ReqError {
  const actual = result instanceof Response ? 'a fetch Response' : result === null ? 'null' : typeof result;
  const expected = 'new HttpResponse({ request, status, headers, body })';
  return new ReqError('INVALID_REQUEST', `\`transport\` must return ${expected}; got ${actual}`);
}

/** A custom transport receives the final headers, and is subject to the timeout and the size limit. */
function createCustomSender(transport: Handler): Sender {
  async function send(request: HttpRequest, headers: HeaderMap): Promise<HttpResponse> {
    const outgoing = request.clone();
    for (const name of request.headers.keys()) outgoing.headers.delete(name);
    const pending = Promise.resolve(transport(outgoing.addHeaders(headers)));
    const response = await raceWithAbort(request, pending, timeoutOf(request));
    // Not `instanceof`: the transport may use another copy of this package.
    if (typeof response?.with !== 'function') throw createTransportResultError(response);
    if (response.body.length > bodyLimitOf(request)) throw createBodyTooLargeError(bodyLimitOf(request));
    return response.with({ request, url: response.url });
  }
  return (request, headers, _guarded, resolve, reject) =>
    void send(request, headers).then(resolve, (error) => reject(toReqError(error, request)));
}

function createSender(options: ClientOptions, pool: Pool, handler: Handler): Sender {
  if (options.transport) return createCustomSender(options.transport);
  const { createDispatcherSender, createPoolSender } = loadSenders();
  return options.dispatcher ? createDispatcherSender(options.dispatcher) : createPoolSender(options, pool, handler);
}

/** Creates the handler that runs after all middlewares, so that none of them can bypass its checks. */
export function createTransportHandler(options: ClientOptions, pool: Pool): Handler {
  let send: Sender | undefined;
  const sendHop: Handler = (request) =>
    new Promise((resolve, reject) => {
      function onResponse(response: HttpResponse): void {
        try {
          storeResponseCookies(request, response);
          // A streamed body can fail before the check phase, and `reject` would then discard the response.
          if (request.call.stream) resolve(response);
          else runInCheckPhase(() => resolve(response));
        } catch (error) {
          reject(error);
        }
      }
      try {
        checkSendable(request.validate());
        throwIfAborted(request);
        if (request.call.cacheMode === 'only-if-cached') throw new ReqError('REJECTED', NOT_CACHED);
        const { hostname } = request.parsedUrl;
        const guarded = isGuarded(hostname, options);
        if (guarded && isPrivateHost(hostname)) throw createPrivateAddressError(hostname);
        const headers = buildOutgoingHeaders(request);
        request.call.sentHeaders = headers;
        markBodyConsumed(request);
        send ??= createSender(options, pool, sendHop);
        send(request, headers, guarded, onResponse, reject);
      } catch (error) {
        reject(toReqError(error, request));
      }
    });
  return sendHop;
}
