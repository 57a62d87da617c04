import type { Socket } from 'node:net';
import type { Client } from 'undici';
import { MAX_HEAD_BYTES } from '../http1/response-head.js';
import { SocketReader } from '../http1/socket-reader.js';
import type { Connector, ConnectTimings } from '../socket/connector.js';
import type { Route } from '../socket/route.js';
import { loadUndiciClient } from './lazy.cjs';
import type { RoutePool } from './pool.js';

const CLIENT_OPTIONS = {
  maxHeaderSize: MAX_HEAD_BYTES,
  keepAliveMaxTimeout: 60_000,
  // `DispatchHandler` applies one timeout to the whole request.
  headersTimeout: 0,
  bodyTimeout: 0,
};
const CANCELLED = new Error('The connection attempt was cancelled');

/** One socket, and its undici client. */
export class Connection {
  readonly client: Client;
  /** Undefined for HTTP/2. */
  reader: SocketReader | undefined;
  /** Whether the peer has shown, or stated in a header, that it keeps this connection open after a response. */
  isPersistent = false;
  readonly #routePool: RoutePool;
  #connecting: AbortController | undefined;
  #timings: ConnectTimings | undefined;
  #onProbed: (() => void) | undefined;
  #requests = 0;
  #isIdle = false;
  #isReused = false;
  #connected = false;
  #multiplexed = false;
  #closing = false;

  constructor(routePool: RoutePool, connector: Connector, route: Route) {
    this.#routePool = routePool;
    if (connector.http2 && route.target.protocol === 'https:' && routePool.all.size === 0) {
      routePool.probe = new Promise<void>((resolve) => {
        this.#onProbed = resolve;
      });
    }
    routePool.all.add(this);
    this.client = new (loadUndiciClient())(route.target.origin, {
      ...CLIENT_OPTIONS,
      allowH2: connector.http2,
      // undici calls this again if the socket closes before it has written a request.
      connect: ({ servername }, callback) => {
        this.#isReused = this.isPersistent = false;
        this.#connecting = new AbortController();
        this.#timings = { dnsMs: 0, tlsMs: 0 };
        connector.connect({ route, servername, signal: this.#connecting.signal, timings: this.#timings }).then(
          (socket) => callback(null, this.#onConnected(socket)),
          (error) => callback(error, null),
        );
      },
    }).on('disconnect', () => {
      this.#connected = false;
      if (this.#requests === 0) this.#destroy();
    });
  }

  /** Whether it is open and has no request. */
  get isIdle(): boolean {
    return this.#isIdle;
  }

  /** Whether the socket has delivered a response. */
  get isReused(): boolean {
    return this.#isReused;
  }

  /** Returns the durations of connecting to the first request on the socket, and undefined to later ones. */
  takeTimings(): ConnectTimings | undefined {
    const timings = this.#timings;
    this.#timings = undefined;
    return timings;
  }

  /** Takes the connection for one request. */
  acquire(): this {
    this.#requests++;
    this.#setIdle(false);
    if (!this.#multiplexed && this.#routePool.ready.at(-1) === this) this.#routePool.ready.pop();
    return this;
  }

  /** Releases the connection. After a failure the socket is closed, even in its handshake, unless others are using it. */
  release(succeeded: boolean): void {
    if (succeeded) {
      this.isPersistent ||= this.#isReused;
      this.#isReused = true;
    }
    if (--this.#requests > 0) return;
    const isReusable = succeeded && this.#connected && this.reader?.normalizer.isReusable !== false;
    if (this.#closing || !isReusable) return void this.#destroy();
    const { ready, pool } = this.#routePool;
    if (!this.#multiplexed) ready.push(this);
    this.#setIdle(true);
    pool.enforceIdleLimit();
  }

  /** Closes it now if it is idle, and otherwise when it is. */
  close(): Promise<void> | undefined {
    this.#closing = true;
    return this.#requests === 0 ? this.#destroy() : undefined;
  }

  #setIdle(isIdle: boolean): void {
    if (isIdle !== this.#isIdle) this.#routePool.pool.idleCount += isIdle ? 1 : -1;
    this.#isIdle = isIdle;
  }

  #onConnected(socket: Socket): Socket {
    this.#connecting = undefined;
    this.#connected = true;
    this.#multiplexed = 'alpnProtocol' in socket && socket.alpnProtocol === 'h2';
    this.reader = this.#multiplexed ? undefined : new SocketReader(socket);
    this.#removeFromReady();
    if (this.#multiplexed && this.#routePool.all.has(this)) this.#routePool.ready.push(this);
    return socket;
  }

  /** Leaves the ready list, and resumes the requests that wait for protocol negotiation. */
  #removeFromReady(): void {
    const index = this.#routePool.ready.indexOf(this);
    if (index >= 0) this.#routePool.ready.splice(index, 1);
    if (this.#onProbed) this.#routePool.probe = undefined;
    this.#onProbed?.();
    this.#onProbed = undefined;
  }

  #destroy(): Promise<void> | undefined {
    this.#setIdle(false);
    if (!this.#routePool.all.delete(this)) return undefined;
    this.#removeFromReady();
    if (this.#routePool.all.size === 0) this.#routePool.remove();
    // Not from inside undici's parser, which may be the caller.
    return Promise.resolve().then(() => {
      const destroyed = this.client.destroy();
      this.#connecting?.abort(CANCELLED);
      return destroyed;
    });
  }
}
