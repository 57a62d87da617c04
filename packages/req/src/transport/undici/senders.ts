import type { Handler } from '../../client/handler.js';
import type { ClientOptions, UndiciDispatcher } from '../../client/options.js';
import { followRedirects } from '../../client/redirects.js';
import { HttpRequest } from '../../client/request.js';
import type { HttpResponse } from '../../client/response.js';
import { ReqError } from '../../http/errors.js';
import type { HeaderMap } from '../../http/headers.js';
import { proxyFor } from '../proxy-config.js';
import { Connector } from '../socket/connector.js';
import { ConnectionSource } from './connection-source.js';
import { DispatchHandler } from './dispatch-handler.js';
import type { Pool } from './pool.js';

/** Sends one hop with its final `headers`. If `guarded`, its host must not resolve to a private address. */
export type Sender = (
  request: HttpRequest,
  headers: HeaderMap,
  guarded: boolean,
  resolve: (response: HttpResponse) => void,
  reject: (error: unknown) => void,
) => void;

const ISSUER_TIMEOUT_MS = 10_000;
const MAX_ISSUER_BYTES = 64 * 1024;

/** The request carries none of the client's headers or cookies, and passes none of its middlewares. */
async function downloadIssuer(url: URL, proxy: URL | undefined, send: Handler): Promise<Buffer> {
  const request = new HttpRequest('GET', url)
    .setProxy(proxy ?? false)
    .setTimeout(ISSUER_TIMEOUT_MS)
    .setMaxBodyBytes(MAX_ISSUER_BYTES)
    .setCheckRedirect((next) => next.parsedUrl.protocol === 'http:');
  return (await followRedirects(request, await send(request), send)).ensureOk().body;
}

/**
 * Creates the sender that uses the client's own connections.
 * @param transport The handler that calls this sender, with the checks that an issuer URL must pass too.
 */
export function createPoolSender(options: ClientOptions, pool: Pool, transport: Handler): Sender {
  const createSource = (http2: boolean | undefined): ConnectionSource => {
    const connector = new Connector({ ...options, http2 }, (url, proxy) => downloadIssuer(url, proxy, transport));
    return new ConnectionSource(pool, connector, http2 ? () => createSource(false) : undefined);
  };
  const source = createSource(options.http2);
  return (request, headers, guarded, resolve, reject) => {
    const route = { target: request.parsedUrl, proxy: proxyFor(request), guarded };
    new DispatchHandler(request, headers, route, resolve, reject).start(source);
  };
}

/** Creates the sender that uses a user's `dispatcher`. */
export function createDispatcherSender(dispatcher: UndiciDispatcher): Sender {
  return (request, headers, guarded, resolve, reject) => {
    if (request.settings.proxy) {
      const reason = 'a client with a dispatcher cannot use setProxy or withProxy; use a ProxyAgent as the dispatcher';
      throw new ReqError('INVALID_REQUEST', reason, { request });
    }
    const route = { target: request.parsedUrl, proxy: undefined, guarded };
    new DispatchHandler(request, headers, route, resolve, reject).startOnDispatcher(dispatcher);
  };
}
