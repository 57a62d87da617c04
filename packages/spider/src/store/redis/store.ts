import { createConfigKey } from '../scheduler-constants.js';
import type { Changes, LeaseBatch, Store, StoredRecord } from '../store.js';
import type { RedisBatchClient } from './batch-client.js';
import type { WireCommitResult, WireLease, WireList } from './wire.js';
import { decodeCommitResult, decodeLease, decodeList, encodeChanges } from './wire.js';

/** JSON has no Infinity. */
const clampLimit = (limit: number) => Math.min(limit, 2 ** 31);

/** Creates the store for many machines. Each method calls the Lua function of the same name. */
export function createRedisStore(client: RedisBatchClient): Store {
  const encode = (changes: Changes) => encodeChanges(changes, client.config.order);
  return {
    sharing: 'network',
    configure(config) {
      client.config = config;
      return client.call('configure', createConfigKey(config));
    },
    applyChanges: async (changes) => decodeCommitResult(await client.call('applyChanges', encode(changes))),
    async leaseTasks({ prefix, limit, isBusy }) {
      type WireBatch = Omit<LeaseBatch, 'leases'> & { leases: WireList<WireLease> };
      const batch = await client.call<WireBatch>('leaseTasks', prefix, clampLimit(limit), isBusy);
      return { ...batch, leases: decodeList(batch.leases).map((lease, index) => decodeLease(lease, prefix + index)) };
    },
    async commitTasks(commits) {
      const results = await client.call<WireList<WireCommitResult | false>>('commitTasks', commits.map(encode));
      return decodeList(results).map((result) => (result ? decodeCommitResult(result) : undefined));
    },
    renewLeases: (tokens) => client.call('renewLeases', tokens),
    revokeLeases: (workerId) => client.call('revokeLeases', workerId),
    setSeeding: (token, isSeeding) => client.call('setSeeding', token, isSeeding),
    acquirePermits: async (requests) => decodeList<number>(await client.call('acquirePermits', requests)),
    releasePermits: (releases) => client.call('releasePermits', releases),
    setHostPace: (host, pace) => client.call('setHostPace', host, pace),
    claimKey: (key, taskId, revisit) => client.call('claimKey', key, taskId, revisit),
    readItems: async (after, limit) => decodeList<string>(await client.call('readItems', after, clampLimit(limit))),
    trimItems() {},
    deleteItems: (count) => client.call('deleteItems', count),
    readRecords: async (namespace, after, limit) =>
      decodeList<StoredRecord>(await client.call('readRecords', namespace, after, clampLimit(limit))),
    readRecord: (namespace, name) => client.call('readRecord', namespace, name),
    compareAndSetRecord: (write, expected) => client.call('compareAndSetRecord', write, expected),
    readTotals: () => client.call('readTotals'),
    readTime: () => client.call('readTime'),
    startPass: () => client.call('startPass'),
    clearTasks: () => client.call('clearTasks'),
    clear: () => client.call('clear'),
    close: () => client.close(),
  };
}
