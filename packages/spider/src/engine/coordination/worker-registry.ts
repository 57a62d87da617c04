import { randomBytes } from 'node:crypto';
import type { Clock } from '../../platform/clock.js';
import { sleep } from '../../platform/clock.js';
import { getOwnIdentity } from '../../platform/process-identity.js';
import type { WorkerEntry, WorkerRecord } from '../../store/formats/worker-record.js';
import { readWorkers, STARTUP_LOCK } from '../../store/formats/worker-record.js';
import type { Store } from '../../store/store.js';
import { WORKERS } from '../../store/store.js';

const LOCK_POLL_MS = 25;

/** Registers this worker among those that share a store. */
export class WorkerRegistry {
  readonly id = `${randomBytes(6).toString('base64url')}:`;
  readonly #seedingToken = `${this.id}seeding`;
  readonly #store: Store;
  readonly #leaseMs: number;
  readonly #clock: Clock;
  #tokenCount = 0;

  constructor(store: Store, leaseMs: number, clock: Clock) {
    this.#store = store;
    this.#leaseMs = leaseMs;
    this.#clock = clock;
  }

  readonly createToken = (): string => `${this.id}${++this.#tokenCount}.`;

  /** While a worker is seeding, no worker treats an empty queue as the end of the crawl. */
  setSeeding(isSeeding: boolean): Promise<void> {
    return this.#store.setSeeding(this.#seedingToken, isSeeding);
  }

  /** Renews `tokens`, and revokes the leases of workers that are gone. Returns the other live workers. */
  async sendHeartbeat(tokens: string[], report: Pick<WorkerRecord, 'stats' | 'load'>): Promise<WorkerRecord[]> {
    const now = await this.#store.renewLeases([...tokens, this.#seedingToken]);
    const record: WorkerRecord = { id: this.id, process: getOwnIdentity(), expiresAt: now + this.#leaseMs, ...report };
    await this.#store.applyChanges({ records: [{ namespace: WORKERS, name: this.id, value: JSON.stringify(record) }] });
    const others = (await readWorkers(this.#store)).filter(({ id }) => id !== this.id);
    for (const { id, state } of others) if (state === 'gone') await this.remove(id);
    return others.filter(({ state }) => state === 'live');
  }

  /** Returns the other workers that are live or frozen. */
  async listOthers(): Promise<WorkerEntry[]> {
    return (await readWorkers(this.#store)).filter(({ id, state }) => id !== this.id && state !== 'gone');
  }

  /** Runs `work` under the start-up lock. Returns without running it if `signal` aborts first. */
  async runExclusively(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    const lock = { namespace: WORKERS, name: STARTUP_LOCK };
    for (;;) {
      const holder = (await this.#store.readRecord(WORKERS, STARTUP_LOCK))?.value ?? null;
      const isHeld =
        holder !== null && (await this.listOthers()).some(({ id, state }) => id === holder && state === 'live');
      if (!isHeld && (await this.#store.compareAndSetRecord({ ...lock, value: this.id }, holder))) break;
      if (!(await sleep(this.#clock, LOCK_POLL_MS, signal))) return;
    }
    try {
      await work();
    } finally {
      await this.#store.compareAndSetRecord({ ...lock, value: null }, this.id);
    }
  }

  async remove(workerId: string): Promise<void> {
    await this.#store.revokeLeases(workerId);
    await this.#store.applyChanges({ records: [{ namespace: WORKERS, name: workerId, value: null }] });
  }
}
