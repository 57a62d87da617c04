/** How to reach an origin. */
export interface Route {
  target: URL;
  proxy: URL | undefined;
  /** Whether the target must not resolve to a private address. */
  guarded: boolean;
}

/** Whether requests are sent to an HTTP proxy to forward, rather than directly or through a tunnel. */
export const isForwarded = (route: Route): route is Route & { proxy: URL } =>
  route.proxy !== undefined && route.target.protocol === 'http:' && route.proxy.protocol.startsWith('http');
