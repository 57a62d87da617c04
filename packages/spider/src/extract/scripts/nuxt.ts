import { unflatten } from 'devalue';
import { isEntity } from '../structured/entities.js';

/** The tags that devalue revives itself. Every other tag, such as Vue's `Reactive`, wraps a value. */
const BUILT_IN_TAG = /^(?:Date|Set|Map|RegExp|Object|BigInt|null|URL)$/;

const unwrap = (value: unknown): unknown => value;

/** Nuxt writes a ref whose value is falsy as JSON, and undefined as `_`. */
const reviveEmptyRef = (json: unknown): unknown =>
  json === '_' ? undefined : JSON.parse(String(json).replace('0n', '0'));

/** Returns the value that a Nuxt 3 `payload` encodes. Throws if it is malformed. */
export function readNuxtPayload(payload: unknown[]): unknown {
  const revivers = new Map<string, (value: unknown) => unknown>();
  for (const entry of payload) {
    // devalue rejects a whole payload that has this key.
    if (isEntity(entry)) Reflect.deleteProperty(entry, '__proto__');
    const tag: unknown = Array.isArray(entry) ? entry[0] : undefined;
    if (typeof tag === 'string' && !BUILT_IN_TAG.test(tag))
      revivers.set(tag, /^Empty(?:Shallow)?Ref$/.test(tag) ? reviveEmptyRef : unwrap);
  }
  return unflatten(payload, Object.fromEntries(revivers));
}
