import { isIP, type Socket } from 'node:net';
import type { ClientOptions } from '../../client/options.js';
import { getErrorMessage, ReqError } from '../../http/errors.js';
import { getBareHostname, getPort } from '../../http/url.js';
import { createPrivateAddressError, isPrivateHost } from '../private-network.js';
import { formatProxy, ProxyError } from '../proxy-config.js';
import { DnsCache } from './dns-cache.js';
import type { DownloadIssuer } from './issuer-certificates.js';
import type { Route } from './route.js';
import { connectTcp } from './tcp.js';
import { TlsConnector } from './tls-connector.js';
import { openConnectTunnel, openSocksTunnel } from './tunnel.js';

/** The durations of a connection's phases, in milliseconds. */
export interface ConnectTimings {
  dnsMs: number;
  tlsMs: number;
}

/** One call of `Connector.connect`. */
export interface ConnectAttempt {
  route: Route;
  /** The TLS server name, if a Host header sets one. */
  servername: string | undefined;
  /** Cancels the attempt. */
  signal: AbortSignal;
  /** Receives the durations. */
  timings: ConnectTimings;
}

const HTTP1 = ['http/1.1'];
const HTTP1_AND_HTTP2 = ['http/1.1', 'h2'];

const ids = new WeakMap<object, number>();
let lastId = 0;

function getObjectId(value: object | undefined): number {
  return value ? ids.getOrInsertComputed(value, () => ++lastId) : 0;
}

/** Opens sockets with one client's connection settings. */
export class Connector {
  /** Equal for connectors whose sockets are interchangeable. */
  readonly key: string;
  readonly http2: boolean;
  readonly #tls: ClientOptions['tls'];
  readonly #dns: DnsCache;
  readonly #downloadIssuer: DownloadIssuer;
  #originTls: TlsConnector | undefined;
  #proxyTls: TlsConnector | undefined;

  constructor({ tls, lookup, http2 = false }: ClientOptions, downloadIssuer: DownloadIssuer) {
    this.key = `${getObjectId(tls)} ${getObjectId(lookup)} ${http2}`;
    this.http2 = http2;
    this.#tls = tls;
    this.#dns = new DnsCache(lookup);
    this.#downloadIssuer = downloadIssuer;
  }

  /** Returns a socket that is ready for requests. */
  connect(attempt: ConnectAttempt): Promise<Socket> {
    const { route, servername, timings } = attempt;
    const { target, proxy, guarded } = route;
    const openSocket = () => (proxy ? this.#connectThrough(proxy, attempt) : this.#connectTo(target, guarded, attempt));
    if (target.protocol !== 'https:') return openSocket();
    this.#originTls ??= new TlsConnector({ ...this.#tls }, this.#downloadIssuer);
    const protocols = this.http2 ? HTTP1_AND_HTTP2 : HTTP1;
    const onHandshake = (durationMs: number) => {
      timings.tlsMs += durationMs;
    };
    return this.#originTls.connect({ url: target, proxy, servername, protocols, openSocket, onHandshake });
  }

  /** The guard checks the same addresses that the socket connects to. */
  async #connectTo(peer: URL, guarded: boolean, { signal, timings }: ConnectAttempt): Promise<Socket> {
    const host = getBareHostname(peer);
    if (isIP(host)) return connectTcp([host], getPort(peer), signal);
    const startedAt = performance.now();
    const addresses = await this.#dns.resolve(host);
    timings.dnsMs += performance.now() - startedAt;
    const refused = guarded && addresses.find(isPrivateHost);
    if (refused) throw createPrivateAddressError(`${host} (${refused})`);
    return connectTcp(addresses, getPort(peer), signal);
  }

  async #connectThrough(proxy: URL, attempt: ConnectAttempt): Promise<Socket> {
    const { target } = attempt.route;
    let socket: Socket | undefined;
    try {
      socket = await this.#connectToProxy(proxy, attempt);
      if (proxy.protocol.startsWith('socks')) await openSocksTunnel(socket, target, proxy);
      else if (target.protocol === 'https:') await openConnectTunnel(socket, target, proxy);
      return socket;
    } catch (cause) {
      socket?.destroy();
      if (cause instanceof ProxyError) throw cause;
      const code = cause instanceof ReqError ? cause.code : 'NETWORK';
      throw new ProxyError(code, `the proxy ${formatProxy(proxy)} failed: ${getErrorMessage(cause)}`, { cause });
    }
  }

  #connectToProxy(proxy: URL, attempt: ConnectAttempt): Promise<Socket> {
    const openSocket = () => this.#connectTo(proxy, false, attempt);
    if (proxy.protocol !== 'https:') return openSocket();
    // A client certificate is for the origin alone.
    const options = { ca: this.#tls?.ca, rejectUnauthorized: this.#tls?.rejectUnauthorized !== false };
    this.#proxyTls ??= new TlsConnector(options, () =>
      Promise.reject(new Error('that would be a request without the proxy')),
    );
    return this.#proxyTls.connect({ url: proxy, protocols: HTTP1, openSocket });
  }
}
