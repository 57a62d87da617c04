import { ReqError } from '@spinneret/req';
import type { RecordStore } from '../../store/store.js';
import type { WorkerRegistry } from './worker-registry.js';

const SHARED_VALUES = 'values';

/** Named values that the workers of a crawl update one at a time, under the start-up lock. */
export class SharedValues {
  /** Set while this worker holds the start-up lock already. */
  isStartingUp = true;
  readonly #store: RecordStore;
  readonly #workers: WorkerRegistry;
  readonly #haltSignal: AbortSignal;
  #previousUpdate: Promise<unknown> = Promise.resolve();

  constructor(store: RecordStore, workers: WorkerRegistry, haltSignal: AbortSignal) {
    this.#store = store;
    this.#workers = workers;
    this.#haltSignal = haltSignal;
  }

  readonly updateValue = <Value>(name: string, update: (value?: Value) => Value | Promise<Value>): Promise<Value> => {
    const result = this.#previousUpdate.then(() => this.#updateExclusively(name, update));
    this.#previousUpdate = result.catch(() => {});
    return result;
  };

  async #updateExclusively<Value>(name: string, update: (value?: Value) => Value | Promise<Value>): Promise<Value> {
    let updated: { value: Value } | undefined;
    const readAndWrite = async () => {
      const stored = await this.#store.readRecord(SHARED_VALUES, name);
      updated = { value: await update(stored && JSON.parse(stored.value)) };
      const value = JSON.stringify(updated.value) ?? null;
      await this.#store.applyChanges({ records: [{ namespace: SHARED_VALUES, name, value }] });
    };
    await (this.isStartingUp ? readAndWrite() : this.#workers.runExclusively(this.#haltSignal, readAndWrite));
    if (!updated) throw new ReqError('ABORTED', `the crawl ended before the shared value "${name}" could be updated`);
    return updated.value;
  }
}
