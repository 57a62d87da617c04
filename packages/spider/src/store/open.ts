import { createUsageError, SpiderError } from '../model/errors.js';
import type { Clock } from '../platform/clock.js';
import { sleep, systemClock } from '../platform/clock.js';
import { getProcessState } from '../platform/process-identity.js';
import type { StoreAddress, StoreConnection } from './address.js';
import { readWorkers } from './formats/worker-record.js';
import { addItemChecksums } from './item-checksums.js';
import { createMemoryBackend } from './local/memory/backend.js';
import { LocalStore } from './local/store.js';
import { addSharedMeta } from './shared-meta.js';
import type { Store } from './store.js';

const WORKER_POLL_MS = 250;

/** Opens a store, and migrates it unless `address.mustExist` is set. Redis uses its own time with `systemClock`. */
export async function openStore(address: StoreAddress, clock = systemClock): Promise<Store> {
  const store = await connectAndMigrate(address, clock);
  return store.sharing === 'process' ? store : addSharedMeta(addItemChecksums(store));
}

async function connectAndMigrate(address: StoreAddress, clock: Clock): Promise<Store> {
  const { store, migrate } = await connectStore(address, clock);
  if (!migrate || address.mustExist) return store;
  try {
    await waitForFormat1Workers(store, clock);
    await migrate();
  } finally {
    await store.close();
  }
  return (await connectStore(address, clock)).store;
}

/** Loads only the code of the store that `address` names. */
async function connectStore(address: StoreAddress, clock: Clock): Promise<StoreConnection> {
  const { location, name } = address;
  if (location === undefined) return { store: new LocalStore(createMemoryBackend(), clock) };
  if (location.trim() === '' || name === '')
    throw createUsageError(`The ${name === '' ? 'name' : 'store'} option is empty`);
  const scheme = /^\s*([a-z][a-z\d+.-]+):\/\//i.exec(location)?.[1];
  if (scheme === undefined) return (await import('./local/lmdb/open.js')).openDisk({ ...address, location }, clock);
  if (/^rediss?$/i.test(scheme)) return (await import('./redis/open.js')).openRedis({ ...address, location }, clock);
  throw createUsageError(`A store is a directory, or a redis:// or rediss:// URL, not ${scheme}://`);
}

/** A running format 1 worker would corrupt a migrated store. A killed one on another host is gone when it expires. */
async function waitForFormat1Workers(store: Store, clock: Clock): Promise<void> {
  for (let firstExpiry: number | undefined; ; await sleep(clock, WORKER_POLL_MS)) {
    const workers = (await readWorkers(store)).filter(({ isFormat1, state }) => isFormat1 && state !== 'gone');
    if (workers.length === 0) return;
    const lastExpiry = Math.max(...workers.map(({ expiresAt }) => expiresAt));
    firstExpiry ??= lastExpiry;
    if (lastExpiry > firstExpiry || workers.some((worker) => getProcessState(worker.process) === 'running')) {
      const reason = 'The store cannot be migrated to format 2 while a worker of Spinneret 0.1 is using it';
      throw new SpiderError('STORE', `${reason}. Stop that worker first, with spinneret stop`);
    }
  }
}
