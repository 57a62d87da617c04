import { lruCache } from './lazy.cjs';

export interface LruCache<Value> {
  get(key: string): Value | undefined;
  has(key: string): boolean;
  /** An entry's `size` is 1 by default. */
  set(key: string, value: Value, options?: { size: number }): unknown;
  delete(key: string): unknown;
}

/** Creates a cache whose entries' sizes total at most `maxSize`. The library's `max` would preallocate its entries. */
export const createLruCache = <Value extends {}>(maxSize: number, ttl = 0): LruCache<Value> =>
  new (lruCache().LRUCache)<string, Value>({ maxSize, sizeCalculation: () => 1, ttl });
