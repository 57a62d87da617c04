import type { Connection } from './connection.js';

/** A crawl of many hosts would otherwise leave a socket open to each, until the process has no descriptors left. */
const MAX_IDLE = 1024;

/** The connections along one route. */
export interface RoutePool {
  readonly all: Set<Connection>;
  /** Those that can take a request: idle ones, and HTTP/2 ones. */
  readonly ready: Connection[];
  /** Settles when the first connection knows whether the origin supports HTTP/2. */
  probe: Promise<unknown> | undefined;
  readonly remove: () => void;
  readonly pool: Pool;
}

/**
 * The sockets of a client and of those extended from it. undici's Agent cannot cancel a connection attempt,
 * and reconnects after an abort; so each request gets a connection of its own here.
 */
export class Pool {
  readonly #routePools = new Map<string, RoutePool>();
  /** Kept by the connections. A set of the idle ones would be rehashed every few requests. */
  idleCount = 0;

  /** Returns the connections of the route that `key` identifies. */
  getRoutePool(key: string): RoutePool {
    let routePool = this.#routePools.get(key);
    if (!routePool) {
      const remove = () => this.#routePools.delete(key);
      routePool = { all: new Set(), ready: [], probe: undefined, pool: this, remove };
      this.#routePools.set(key, routePool);
    }
    return routePool;
  }

  /** Closes one idle connection if there are too many. The routes take turns, oldest first. */
  enforceIdleLimit(): void {
    if (this.idleCount <= MAX_IDLE) return;
    for (const [key, routePool] of this.#routePools) {
      const idle = routePool.ready.find((connection) => connection.isIdle);
      if (!idle) continue;
      this.#routePools.delete(key);
      this.#routePools.set(key, routePool);
      return void idle.close();
    }
  }

  /** Closes every connection as soon as it is idle. */
  async close(): Promise<void> {
    const connections = [...this.#routePools.values()].flatMap((routePool) => [...routePool.all]);
    await Promise.all(connections.map((connection) => connection.close()));
  }
}
