import type { LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { dns } from '../../platform/lazy.cjs';
import { createLruCache, type LruCache } from '../../platform/lru-cache.js';

// The system's resolver does not report a record's TTL.
const TTL_MS = 30_000;
const MAX_HOSTS = 1000;

/** Caches a resolver's results, and merges concurrent lookups. Failures are not cached. */
export class DnsCache {
  #answers: LruCache<Promise<string[]>> | undefined;
  readonly #resolver: LookupFunction | undefined;

  constructor(resolver: LookupFunction | undefined) {
    this.#resolver = resolver;
  }

  /** Returns the addresses of `hostname`, of which there is at least one. */
  resolve(hostname: string): Promise<string[]> {
    this.#answers ??= createLruCache(MAX_HOSTS, TTL_MS);
    const cached = this.#answers.get(hostname);
    if (cached) return cached;
    const addresses = new Promise<string | LookupAddress[]>((resolve, reject) => {
      const resolver: LookupFunction = this.#resolver ?? dns().lookup;
      resolver(hostname, { all: true }, (error, found) => (error ? reject(error) : resolve(found)));
    }).then((found) => {
      const valid = (typeof found === 'string' ? [found] : found.map(({ address }) => address)).filter(isIP);
      if (valid.length === 0) throw new Error(`${hostname} has no address`);
      return valid;
    });
    this.#answers.set(hostname, addresses);
    addresses.catch(() => this.#answers?.delete(hostname));
    return addresses;
  }
}
