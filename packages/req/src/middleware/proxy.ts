import { isStreamBody } from '../client/body.js';
import type { Call } from '../client/call.js';
import type { Middleware } from '../client/handler.js';
import type { HttpRequest } from '../client/request.js';
import type { HttpResponse } from '../client/response.js';
import { IDEMPOTENT_METHODS } from '../client/retry-policy.js';
import { ReqError } from '../http/errors.js';
import { checks, validateOptions } from '../http/validation.js';
import { detectChallenge } from '../interstitials/challenge.js';
import { createLruCache } from '../platform/lru-cache.js';
import { ProxyError, parseProxy, TunnelRefusedError } from '../transport/proxy-config.js';

/** Options of `withProxy`. */
export interface ProxyOptions {
  /** Recognises a site's ban page. The proxy then enters cooldown for that host, and the request uses another. */
  isBanned?: (response: HttpResponse) => boolean | Promise<boolean>;
  /** Whether a challenge page that `detectChallenge` recognises is a ban too. Default true. */
  detectChallenges?: boolean;
  /** The cooldown of a banned or failing proxy. Default 60,000. */
  cooldownMs?: number;
}

const MAX_PROXIES_TRIED = 5;
const MAX_SESSIONS = 10_000;

/** Chooses proxies round-robin, skipping those in cooldown. */
class ProxyRotation {
  readonly #sessions = createLruCache<string>(MAX_SESSIONS);
  readonly #chains = new WeakMap<Call, string>();
  /** When each cooldown ends, earliest first: by proxy for a failure, by kind, proxy and host otherwise. */
  readonly #cooldowns = new Map<string, number>();
  #nextIndex = 0;

  constructor(
    readonly proxies: readonly string[],
    readonly cooldownMs: number,
  ) {}

  /** Returns the call's pinned proxy or the next one. A failing proxy is a fallback; a banned one is never used. */
  chooseProxy({ call, parsedUrl: { host } }: HttpRequest, triedProxies: ReadonlySet<string>): string | undefined {
    for (const [key, until] of this.#cooldowns) {
      if (until > performance.now()) break;
      this.#cooldowns.delete(key);
    }
    const isAllowed = (proxy: string) => !triedProxies.has(proxy) && !this.#cooldowns.has(`banned ${proxy} ${host}`);
    const isWorking = (proxy: string) =>
      isAllowed(proxy) && !this.#cooldowns.has(proxy) && !this.#cooldowns.has(`unreachable ${proxy} ${host}`);
    const pinned = this.#chains.get(call) ?? (call.session ? this.#sessions.get(call.session) : undefined);
    return pinned && isWorking(pinned) ? pinned : (this.#findNextProxy(isWorking) ?? this.#findNextProxy(isAllowed));
  }

  /** Starts a cooldown: for one host if the proxy is banned there or cannot reach it, otherwise for all hosts. */
  startCooldown(proxy: string, scope?: { kind: 'banned' | 'unreachable'; host: string }): void {
    const key = scope ? `${scope.kind} ${proxy} ${scope.host}` : proxy;
    this.#cooldowns.delete(key);
    this.#cooldowns.set(key, performance.now() + this.cooldownMs);
  }

  /** Lets the call's retry take the next proxy. */
  unpin(call: Call): void {
    this.#chains.delete(call);
  }

  /** Keeps the call's later hops, and its session, on `proxy`. */
  pin(call: Call, proxy: string): void {
    this.#chains.set(call, proxy);
    if (call.session) this.#sessions.set(call.session, proxy);
  }

  #findNextProxy(isUsable: (proxy: string) => boolean): string | undefined {
    for (let remaining = this.proxies.length; remaining > 0; remaining--) {
      const proxy = this.proxies[this.#nextIndex++ % this.proxies.length];
      if (proxy && isUsable(proxy)) return proxy;
    }
    return undefined;
  }
}

/**
 * Sends requests round-robin through the http, https or socks5 proxies in `urls`. `setProxy` takes precedence.
 * @example client.use(withProxy(proxyUrls, { isBanned: (resp) => resp.status === 403 }));
 */
export function withProxy(urls: string | URL | readonly (string | URL)[], options: ProxyOptions = {}): Middleware {
  validateOptions('withProxy', options, {
    isBanned: checks.function,
    detectChallenges: checks.boolean,
    cooldownMs: checks.number(),
  });
  const { isBanned, detectChallenges = true, cooldownMs = 60_000 } = options;
  // The lines of a file may be passed as they are.
  const lines = [urls].flat().map((url) => String(url ?? '').trim());
  const proxies = lines.filter((line) => line && !line.startsWith('#')).map((line) => parseProxy(line).href);
  if (proxies.length === 0) throw new ReqError('INVALID_REQUEST', 'withProxy needs at least one proxy');
  const rotation = new ProxyRotation(proxies, cooldownMs);

  return (next) => async (request) => {
    request.call.isBanned = isBanned;
    if (request.settings.proxy !== undefined) return next(request);
    const { host } = request.parsedUrl;
    const triedProxies = new Set<string>();
    // Proxies that did not connect to the origin. They are at fault only if another proxy does.
    const refusingProxies: string[] = [];
    let proxy = rotation.chooseProxy(request, triedProxies);
    if (!proxy) {
      const cause = `a challenge page arrived, or isBanned returned true; cooldownMs=${cooldownMs}`;
      const reason = `all ${proxies.length} proxies are in cooldown for ${host} (${cause})`;
      throw new ReqError('NETWORK', reason, { request });
    }
    const chooseFallback = () =>
      triedProxies.size < MAX_PROXIES_TRIED && !isStreamBody(request.body)
        ? rotation.chooseProxy(request, triedProxies)
        : undefined;
    for (;;) {
      triedProxies.add(proxy);
      if (refusingProxies.length === 0) rotation.pin(request.call, proxy);
      let response: HttpResponse;
      try {
        response = await next(request.clone().setProxy(proxy));
      } catch (error) {
        rotation.unpin(request.call);
        // The origin received nothing, so any method can be resent.
        if (!(error instanceof ReqError && error.cause instanceof ProxyError)) throw error;
        if (error.cause instanceof TunnelRefusedError) refusingProxies.push(proxy);
        else rotation.startCooldown(proxy);
        proxy = chooseFallback();
        if (proxy) continue;
        throw error;
      }
      if (refusingProxies.length) rotation.pin(request.call, proxy);
      for (const each of refusingProxies.splice(0)) rotation.startCooldown(each, { kind: 'unreachable', host });
      if (response.status === 407) rotation.startCooldown(proxy);
      else if ((detectChallenges && detectChallenge(response)) || (await isBanned?.(response)))
        rotation.startCooldown(proxy, { kind: 'banned', host });
      else return response;
      proxy = IDEMPOTENT_METHODS.includes(request.method) ? chooseFallback() : undefined;
      if (!proxy) return response;
      response.stream?.destroy();
    }
  };
}
