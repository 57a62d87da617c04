import { isStreamBody } from '../../client/body.js';
import type { HttpRequest } from '../../client/request.js';
import { IDEMPOTENT_METHODS } from '../../client/retry-policy.js';
import type { Connector } from '../socket/connector.js';
import { isForwarded, type Route } from '../socket/route.js';
import { Connection } from './connection.js';
import type { Pool, RoutePool } from './pool.js';

/** Whether `request` may be sent again although the server may have received it. */
export const isResendable = ({ method, body }: HttpRequest): boolean =>
  IDEMPOTENT_METHODS.includes(method) && !isStreamBody(body);

/** Chooses or opens a connection for each request of one client. */
export class ConnectionSource {
  readonly #pool: Pool;
  readonly #connector: Connector;
  #last: { guarded: boolean; proxy: string | undefined; prefix: string; routePool: RoutePool } | undefined;

  readonly #createHttp1Source: (() => ConnectionSource) | undefined;
  /** The origins that have refused HTTP/2, and the source of their connections. */
  #fallback: { origins: Set<string>; source: ConnectionSource } | undefined;

  /** @param createHttp1Source Set if `connector` offers HTTP/2. */
  constructor(pool: Pool, connector: Connector, createHttp1Source?: () => ConnectionSource) {
    this.#createHttp1Source = createHttp1Source;
    this.#pool = pool;
    this.#connector = connector;
  }

  /**
   * Returns a connection along `route`; or a promise, after which to call again, while HTTP/2 is being negotiated.
   * @param mustBeNew Whether a connection that has delivered a response is ruled out.
   */
  acquire(request: HttpRequest, route: Route, mustBeNew: boolean): Connection | Promise<unknown> {
    if (this.#fallback?.origins.has(route.target.origin))
      return this.#fallback.source.acquire(request, route, mustBeNew);
    const routePool = this.#getRoutePool(route);
    if (routePool.probe) return routePool.probe;
    const ready = routePool.ready.at(-1);
    // Some proxies close after each response without saying so, which would fail a request that cannot be resent.
    const isRisky = ready && isForwarded(route) && !ready.isPersistent && !isResendable(request);
    if (ready && !isRisky && !(mustBeNew && ready.isReused)) return ready.acquire();
    const connection = new Connection(routePool, this.#connector, route);
    if (isRisky) void ready.close();
    return connection.acquire();
  }

  /** Makes the later requests to the origin of `route` use HTTP/1.1. Returns false if HTTP/2 is not offered. */
  disableHttp2(route: Route): boolean {
    if (!this.#createHttp1Source) return false;
    this.#fallback ??= { origins: new Set(), source: this.#createHttp1Source() };
    this.#fallback.origins.add(route.target.origin);
    return true;
  }

  /** Consecutive requests often share a route, and comparing it is cheaper than building and hashing its key. */
  #getRoutePool({ target, proxy, guarded }: Route): RoutePool {
    const last = this.#last;
    const isSameRoute = last?.guarded === guarded && last.proxy === proxy?.href && target.href.startsWith(last.prefix);
    // An empty one has left the pool.
    if (isSameRoute && last.routePool.all.size) return last.routePool;
    const { origin } = target;
    const routePool = this.#pool.getRoutePool(`${this.#connector.key} ${guarded} ${proxy?.href} ${origin}`);
    this.#last = { guarded, proxy: proxy?.href, prefix: `${origin}/`, routePool };
    return routePool;
  }
}
