import { FingerprintMap } from '../../../platform/fingerprint-map.js';
import type { Backend, Log } from '../backend.js';
import { MemoryQueues } from './queues.js';

class MemoryLog extends Map<number, string> implements Log {
  #last = 0;

  override set(position: number, text: string): this {
    this.#last = position;
    return super.set(position, text);
  }

  readAfter(position: number, limit: number): string[] {
    const texts: string[] = [];
    if (this.#last - position > this.size) {
      // Rewritten records leave unbounded gaps, so iterating the entries is cheaper than probing positions.
      for (const [next, text] of this) {
        if (texts.length >= limit) break;
        if (next > position) texts.push(text);
      }
      return texts;
    }
    for (let next = position + 1; next <= this.#last && texts.length < limit; next++) {
      const text = this.get(next);
      if (text !== undefined) texts.push(text);
    }
    return texts;
  }
}

export function createMemoryBackend(): Backend {
  const structures = new Map<{ clear(): void }, string>();
  const register = <Structure extends { clear(): void }>(name: string, structure: Structure) => {
    structures.set(structure, name);
    return structure;
  };
  return {
    isDurable: false,
    table: <Value>(name: string) => register(name, new Map<string, Value>()),
    marks: (name) => register(name, new FingerprintMap()),
    queues: (name, ranks, pack) => register(name, new MemoryQueues(ranks, pack)),
    log: (name) => register(name, new MemoryLog()),
    transact: async (work) => work(),
    clear(names) {
      for (const [structure, name] of structures) if (names?.includes(name) ?? true) structure.clear();
    },
    close: async () => {},
  };
}
