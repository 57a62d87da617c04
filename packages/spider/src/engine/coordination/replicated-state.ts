import { CookieJar } from '@spinneret/req';
import { readAllRecords } from '../../store/readers.js';
import type { RecordStore, RecordWrite } from '../../store/store.js';
import { REPLICATED } from '../../store/store.js';

type Kind = 'cookie' | 'credentials' | 'origin' | 'stop';

/** The state that every worker of a crawl mirrors. A record's name is its kind, a space, and its key. */
export class ReplicatedState {
  /** False on the memory store, where cookies need no second copy. */
  isShared = false;
  readonly #unsent = new Map<string, string>();
  readonly #listeners = new Map<string, (key: string, value: string) => void>();
  readonly #jars = new Map<string, CookieJar>();
  #version = 0;

  constructor() {
    this.subscribe('cookie', (key, value) => {
      const [session, cookieId] = JSON.parse(key) as [string, string];
      this.getJar(session).restore(cookieId, value || null);
    });
  }

  getJar(session = ''): CookieJar {
    const onChange = (cookieId: string, stored: string | null) =>
      this.set('cookie', JSON.stringify([session, cookieId]), stored ?? '');
    return this.#jars.getOrInsertComputed(session, () => new CookieJar({ onChange }));
  }

  /** Sets the one listener for the records of `kind` that `pull` reads. */
  subscribe(kind: Kind, listener: (key: string, value: string) => void): void {
    this.#listeners.set(kind, listener);
  }

  set(kind: Kind, key: string, value: string): void {
    this.#unsent.set(`${kind} ${key}`, value);
  }

  async deleteRecords(store: RecordStore, kind: Kind, keys: readonly string[]): Promise<void> {
    const names = keys.map((key) => `${kind} ${key}`);
    await store.applyChanges({ records: names.map((name) => ({ namespace: REPLICATED, name, value: null })) });
  }

  /** Returns the local changes since the previous call. */
  takeWrites(): RecordWrite[] {
    if (this.#unsent.size === 0) return [];
    const writes = Array.from(this.#unsent, ([name, value]) => ({ namespace: REPLICATED, name, value }));
    this.#unsent.clear();
    return this.isShared ? writes : writes.filter(({ name }) => !name.startsWith('cookie '));
  }

  isBehind(version: number): boolean {
    return version > this.#version;
  }

  /** Applies the records with a version above `after`. No write from `takeWrites` may be in flight. */
  async pull(store: RecordStore, after = this.#version): Promise<void> {
    for await (const { name, value, version } of readAllRecords(store, REPLICATED, after)) {
      const separator = name.indexOf(' ');
      if (!this.#unsent.has(name)) this.#listeners.get(name.slice(0, separator))?.(name.slice(separator + 1), value);
      this.#version = version;
    }
  }
}
