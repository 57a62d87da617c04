import { compilePatterns, type Pattern } from '@spinneret/req';
import type { LinkScope } from '../../model/link-scope.js';
import type { Task } from '../../model/task.js';
import { getOriginAndHost } from '../../platform/url-origin.js';

type UrlTest = (url: URL) => boolean;

interface Filter {
  allow: UrlTest | undefined;
  deny: UrlTest | undefined;
  scope: LinkScope;
  /** One for each pattern of `scope.deny`, compiled on first use. */
  denyTests?: UrlTest[];
}

const compiled = new WeakMap<LinkScope, Filter>();

function compileFilter(scope: LinkScope): Filter {
  const compileList = (patterns?: readonly Pattern[]) => patterns && compilePatterns(patterns);
  return compiled.getOrInsertComputed(scope, () => ({
    allow: compileList(scope.allow),
    deny: compileList(scope.deny),
    scope,
  }));
}

const removeWww = (host: string) => (host.startsWith('www.') ? host.slice(4) : host);

/** Whether a redirect only adds or drops `www.`, or moves to https. */
function isSameSite(from: URL, to: URL): boolean {
  const upgraded = from.protocol === 'http:' && to.protocol === 'https:';
  return (
    removeWww(from.hostname) === removeWww(to.hostname) &&
    (upgraded || (from.port === to.port && from.protocol === to.protocol))
  );
}

/** Whether `destination` carries a return address on the host of `seed`, or a single sign-on request. */
function isLoginRedirect(seed: URL, { searchParams }: URL): boolean {
  return searchParams
    .entries()
    .some(([name, value]) => /^(?:SAMLRequest|redirect_uri)$/.test(name) || URL.parse(value)?.host === seed.host);
}

/** Which URLs the crawl may fetch, and which hosts may have a private address. */
export class UrlScope {
  readonly #filters: Filter[];
  readonly #hasAllowFilter: boolean;
  readonly #onOriginAdded: (origin: string, seedOrigin: string) => void;
  readonly #seedOrigins = new Set<string>();
  /** Without `www.`, so that an apex and its `www` are one site. */
  readonly #hosts = new Set<string>();
  readonly #trustedHostnames = new Set<string>();
  /** Origins that a seed moved to, each with the seed's. */
  readonly #aliases = new Map<string, string>();

  constructor(filters: readonly LinkScope[], onOriginAdded: (origin: string, seedOrigin: string) => void) {
    this.#filters = filters.map(compileFilter);
    this.#hasAllowFilter = filters.some((filter) => filter.allow);
    this.#onOriginAdded = onOriginAdded;
  }

  /** Brings a seed's origin into scope, or the same site's origin that it redirected to. */
  addOrigin(origin: string, seedOrigin = origin): void {
    if (this.#seedOrigins.has(origin) || this.#aliases.get(origin) === seedOrigin) return;
    this.restoreOrigin(origin, seedOrigin);
    this.#onOriginAdded(origin, seedOrigin);
  }

  /**
   * Brings the other domain that `seed` redirected to into scope, unless `destination` is a login page that would
   * redirect back. Returns whether the scope grew.
   */
  addSeedDestination(seed: URL, destination: URL): boolean {
    if (this.#hosts.has(removeWww(destination.host)) || isLoginRedirect(seed, destination)) return false;
    this.addOrigin(destination.origin, seed.origin);
    return true;
  }

  isSeeded(origin: string): boolean {
    return this.#seedOrigins.has(origin);
  }

  trust(url: URL): void {
    this.#trustedHostnames.add(url.hostname).add(url.hostname.replace(/^\[|\]$/g, ''));
  }

  /** Whether a host may be at a private address. */
  isTrusted(hostname: string): boolean {
    return this.#trustedHostnames.has(hostname) || this.#trustedHostnames.has(removeWww(hostname));
  }

  /** Whether the filters allow a URL, and `followLinks` too if the task came from there. */
  allows(url: URL, linkScope?: LinkScope): boolean {
    for (const filter of this.#filters) if (!this.#passesFilter(filter, url)) return false;
    if (!linkScope) return true;
    return (
      this.#passesFilter(compileFilter(linkScope), url) &&
      (linkScope.allow !== undefined || this.#hasAllowFilter || this.#hosts.has(removeWww(getOriginAndHost(url).host)))
    );
  }

  /** Names the pattern for which `allows` refuses `url`. */
  describeExclusion(url: URL, linkScope?: LinkScope): string {
    const filters = linkScope ? [...this.#filters, compileFilter(linkScope)] : this.#filters;
    const filter = filters.find((each) => !this.#passesFilter(each, url));
    if (!filter) return `${url.host} is not a seed's host (allow, --allow)`;
    const { allow, deny } = filter.scope;
    filter.denyTests ??= deny?.map((pattern) => compilePatterns(pattern));
    const denied = deny?.find((_pattern, index) => filter.denyTests?.[index]?.(url));
    if (denied === undefined && allow) return `it matches no allow pattern: ${allow.join(', ')}`;
    return `it matches the deny pattern ${denied ?? deny?.join(', ')}`;
  }

  /** A seed's same-site redirect extends the scope. A followed link may redirect within its site, despite `allow`. */
  checkRedirect({ isSeed, scope: linkScope, request }: Task, from: URL, to: URL): boolean {
    if (isSeed && isSameSite(request.parsedUrl, to)) this.addOrigin(to.origin, request.parsedUrl.origin);
    if (!linkScope || !isSameSite(from, to)) return this.allows(to, linkScope);
    return this.allows(to) && !compileFilter(linkScope).deny?.(to);
  }

  #passesFilter({ allow, deny }: Filter, url: URL): boolean {
    if (deny?.(url)) return false;
    const seedOrigin = this.#aliases.size > 0 ? this.#aliases.get(url.origin) : undefined;
    if (seedOrigin === undefined) return !allow || allow(url);
    const asSeeded = new URL(seedOrigin + url.pathname + url.search);
    return !deny?.(asSeeded) && (!allow || allow(url) || allow(asSeeded));
  }

  /** Like `addOrigin`, for an origin that the store already has. */
  restoreOrigin(origin: string, seedOrigin: string): void {
    const url = new URL(origin);
    if (origin === seedOrigin) this.#seedOrigins.add(origin);
    else this.#aliases.set(origin, seedOrigin);
    this.#hosts.add(removeWww(url.host));
    // Another domain was named by a server, not by the user, so it must not have a private address.
    if (origin === seedOrigin || isSameSite(new URL(seedOrigin), url)) this.trust(url);
  }
}
