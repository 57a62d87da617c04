/** One header's value, or several. Nullish values are left out. */
export type HeaderValue = string | number | readonly string[] | null | undefined;

/** Headers as a record, as pairs, or as a Fetch `Headers`. */
export type HeadersInput = Readonly<Record<string, HeaderValue>> | Iterable<readonly [string, HeaderValue]>;

/** Case-insensitive headers with the methods of Fetch's `Headers`. @example resp.headers.get('content-type') */
export class HeaderMap implements Iterable<[string, string]> {
  // Alternating names and values.
  #fields: string[] = [];

  constructor(headers?: HeadersInput) {
    if (headers instanceof HeaderMap) this.#fields = headers.#fields.slice();
    else if (headers) {
      for (const [name, value] of Symbol.iterator in headers ? headers : Object.entries(headers))
        this.append(name, value);
    }
  }

  /** Wraps, without copying, the alternating names and values in `fields`. */
  static fromRaw(fields: string[]): HeaderMap {
    const headers = new HeaderMap();
    headers.#fields = fields;
    return headers;
  }

  /** The values of the header `name`, joined by commas (by semicolons for Cookie), or null. */
  get(name: string): string | null {
    let joined: string | null = null;
    for (let index = this.#find(name, 0); index >= 0; index = this.#find(name, index + 2)) {
      joined = joinValues(name, joined, this.#fields[index + 1] ?? '');
    }
    return joined;
  }

  /** Whether the header `name` is present. */
  has(name: string): boolean {
    return this.#find(name, 0) >= 0;
  }

  /** The value of each `name` header line. */
  getAll(name: string): string[] {
    const values = [];
    for (let index = this.#find(name, 0); index >= 0; index = this.#find(name, index + 2))
      values.push(this.#fields[index + 1] ?? '');
    return values;
  }

  /** The value of each Set-Cookie header line. */
  getSetCookie(): string[] {
    return this.getAll('set-cookie');
  }

  /** Adds `value` to the header `name`, keeping its existing values. */
  append(name: string, value: HeaderValue): void {
    if (Array.isArray(value)) for (const each of value) this.append(name, each);
    else if (value != null) this.#fields.push(name, String(value));
  }

  /** Replaces the values of the header `name` with `value`. */
  set(name: string, value: HeaderValue): void {
    this.delete(name);
    this.append(name, value);
  }

  /** Removes the header `name`. */
  delete(name: string): void {
    for (let index = this.#find(name, 0); index >= 0; index = this.#find(name, index)) this.#fields.splice(index, 2);
  }

  /** The number of header lines. */
  get size(): number {
    return this.#fields.length / 2;
  }

  /** Names, in their own case, and values, alternating: one pair for each header line. */
  raw(): string[] {
    return this.#fields.slice();
  }

  /** Lower-case names with their joined values; each Set-Cookie is a separate entry. */
  *entries(): IterableIterator<[string, string]> {
    for (const [name, value] of Object.entries(this.toJSON())) {
      if (name !== 'set-cookie') yield [name, value];
      else for (const cookie of this.getSetCookie()) yield [name, cookie];
    }
  }

  /** The lower-case names. */
  *keys(): IterableIterator<string> {
    for (const [name] of this) yield name;
  }

  /** The values. */
  *values(): IterableIterator<string> {
    for (const [, value] of this) yield value;
  }

  /** Calls `visit` for each entry. */
  forEach(visit: (value: string, name: string, headers: this) => void): void {
    for (const [name, value] of this) visit(value, name, this);
  }

  [Symbol.iterator](): IterableIterator<[string, string]> {
    return this.entries();
  }

  /** A record of lower-case names and joined values. */
  toJSON(): Record<string, string> {
    const joined = new Map<string, string>();
    for (let index = 0; index < this.#fields.length; index += 2) {
      const key = (this.#fields[index] ?? '').toLowerCase();
      joined.set(key, joinValues(key, joined.get(key) ?? null, this.#fields[index + 1] ?? ''));
    }
    return Object.fromEntries(joined);
  }

  [Symbol.for('nodejs.util.inspect.custom')](): Record<string, string> {
    return this.toJSON();
  }

  #find(name: string, from: number): number {
    for (let index = from; index < this.#fields.length; index += 2) {
      if (isHeaderName(this.#fields[index] as string, name)) return index;
    }
    return -1;
  }
}

const toLowerAscii = (code: number): number => (code >= 0x41 && code <= 0x5a ? code | 0x20 : code);

/** Whether two header names are equal in any case. It creates no string. */
export function isHeaderName(first: string, second: string): boolean {
  if (first.length !== second.length) return false;
  for (let index = first.length - 1; index >= 0; index--) {
    if (toLowerAscii(first.charCodeAt(index)) !== toLowerAscii(second.charCodeAt(index))) return false;
  }
  return true;
}

function joinValues(name: string, earlier: string | null, value: string): string {
  return earlier === null ? value : `${earlier}${isHeaderName(name, 'cookie') ? '; ' : ', '}${value}`;
}
