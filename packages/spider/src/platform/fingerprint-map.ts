/** A slot is the three words of a key's fingerprint, then the id of its value, from 1; 0 there means empty. */
const WORDS = 4;
const INITIAL_SLOT_COUNT = 1024;
const MAX_LOAD = 0.7;

/** Random, so that a site cannot construct two URLs that collide. */
const SEEDS = Int32Array.from({ length: 3 }, () => Math.random() * 2 ** 32);
const fingerprint = new Int32Array(3);

/** Stores in `fingerprint` three independent multiply-xorshift hashes of `key`. A call into node:crypto costs ten times more. */
function computeFingerprint(key: string): void {
  let first = SEEDS[0] as number;
  let second = SEEDS[1] as number;
  let third = SEEDS[2] as number;
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    first = Math.imul(first ^ (first >>> 15) ^ code, 0x2c1b3c6d);
    second = Math.imul(second ^ (second >>> 16) ^ code, 0x7feb352d);
    third = Math.imul(third ^ (third >>> 17) ^ code, 0x297a2d39);
  }
  // The low bits choose the slot, and a product's low bits are its weakest.
  fingerprint[0] = first ^ (first >>> 16);
  fingerprint[1] = second;
  fingerprint[2] = third;
}

/** Returns the offset of the slot that holds the fingerprint at `start` in `source`, or of the empty one where it belongs. */
function findSlot(slots: Int32Array, source: Int32Array, start: number): number {
  const first = source[start] as number;
  const mask = slots.length - 1;
  for (let offset = (first << 2) & mask; ; offset = (offset + WORDS) & mask) {
    if (slots[offset + 3] === 0) return offset;
    if (slots[offset] === first && slots[offset + 1] === source[start + 1] && slots[offset + 2] === source[start + 2])
      return offset;
  }
}

function writeSlot(slots: Int32Array, offset: number, source: Int32Array, start: number, valueId: number): void {
  for (let word = 0; word < 3; word++) slots[offset + word] = source[start + word] as number;
  slots[offset + 3] = valueId;
}

/**
 * Maps strings to a few distinct numbers by their 96-bit fingerprints, in one array outside the heap. A key takes
 * about 32 bytes against a Map's 100, a lookup has one cache miss, and the garbage collector has nothing to visit.
 */
export class FingerprintMap {
  #slots = new Int32Array(INITIAL_SLOT_COUNT * WORDS);
  #size = 0;
  /** A value can exceed the 32 bits of a word. */
  readonly #values: number[] = [];
  readonly #valueIds = new Map<number, number>();

  get size(): number {
    return this.#size;
  }

  get(key: string): number | undefined {
    computeFingerprint(key);
    const valueId = this.#slots[findSlot(this.#slots, fingerprint, 0) + 3] as number;
    return valueId === 0 ? undefined : this.#values[valueId - 1];
  }

  set(key: string, value: number): void {
    computeFingerprint(key);
    const offset = findSlot(this.#slots, fingerprint, 0);
    if (this.#slots[offset + 3] === 0) this.#size++;
    writeSlot(
      this.#slots,
      offset,
      fingerprint,
      0,
      this.#valueIds.get(value) ?? this.#valueIds.getOrInsert(value, this.#values.push(value)),
    );
    if (this.#size * WORDS > this.#slots.length * MAX_LOAD) this.#grow();
  }

  clear(): void {
    this.#slots = new Int32Array(INITIAL_SLOT_COUNT * WORDS);
    this.#size = 0;
  }

  #grow(): void {
    const previous = this.#slots;
    const slots = new Int32Array(previous.length * 2);
    for (let start = 0; start < previous.length; start += WORDS) {
      const valueId = previous[start + 3] as number;
      if (valueId !== 0) writeSlot(slots, findSlot(slots, previous, start), previous, start, valueId);
    }
    this.#slots = slots;
  }
}
