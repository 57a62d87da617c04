import { isDeepStrictEqual } from 'node:util';
import { FingerprintMap } from '../../platform/fingerprint-map.js';
import { type ItemRecord, readJsonRecords, STAGED } from '../../store/formats/pass-records.js';
import type { RecordStore } from '../../store/store.js';

const MAX_SAMPLED_KEYS = 1000;

/** Versions of one item, such as those from two categories, agree in at least half of the other fields that both have. */
function areDifferentItems(key: unknown, first: unknown, second: unknown): boolean {
  const secondFields = new Map(Object.entries(Object(second)));
  const comparisons = Object.entries(Object(first))
    .filter(([name, value]) => value !== null && secondFields.get(name) != null)
    .filter(([name, value]) => value !== key || secondFields.get(name) !== key)
    .map(([name, value]) => isDeepStrictEqual(value, secondFields.get(name)));
  return 2 * comparisons.filter(Boolean).length < comparisons.length;
}

/** The distinct keys of the staged items of a pass. */
export class StagedKeys {
  readonly #fingerprints = new FingerprintMap();
  readonly #sampledDuplicates = new Set<string>();
  #duplicateCount = 0;

  get size(): number {
    return this.#fingerprints.size;
  }

  addKey(key: unknown): void {
    const json = JSON.stringify(key);
    if (this.#fingerprints.get(json) !== undefined) {
      this.#duplicateCount++;
      if (this.#sampledDuplicates.size < MAX_SAMPLED_KEYS) this.#sampledDuplicates.add(json);
    }
    this.#fingerprints.set(json, 1);
  }

  hasKey(key: unknown): boolean {
    return this.#fingerprints.get(JSON.stringify(key)) !== undefined;
  }

  /** Estimates how many staged items have the key of a different item on another page. `example` is such a key. */
  async estimateConflicts(store: RecordStore): Promise<{ count: number; example?: unknown }> {
    if (this.#duplicateCount === 0) return { count: 0 };
    const firstItems = new Map<string, unknown>();
    let [comparedCount, conflictCount] = [0, 0];
    let example: unknown;
    for await (const { key, item } of readJsonRecords<ItemRecord>(store, STAGED)) {
      const json = JSON.stringify(key);
      if (!this.#sampledDuplicates.has(json)) continue;
      if (!firstItems.has(json)) {
        firstItems.set(json, item);
        continue;
      }
      comparedCount++;
      if (!areDifferentItems(key, firstItems.get(json), item)) continue;
      conflictCount++;
      example ??= key;
    }
    return { count: Math.round((this.#duplicateCount * conflictCount) / comparedCount), example };
  }
}
