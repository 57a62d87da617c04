import { randomUUID } from 'node:crypto';
import { getErrorMessage } from '@spinneret/req';
import type { Redis } from 'ioredis';
import { createUsageError, SpiderError } from '../../model/errors.js';
import type { Clock } from '../../platform/clock.js';
import type { StoreConnection } from '../address.js';
import { checkVersion, createRefusalError, escapeName, type StoreAddress, selectCrawl } from '../address.js';
import { RENAMED_STRUCTURES } from '../formats/format-1.js';
import { RedisBatchClient } from './batch-client.js';
import { INSPECT_SCRIPT, KEY_TYPES, MIGRATE_SCRIPT } from './scripts.js';
import type { RedisServer } from './server.js';
import { parseRedisServer } from './server.js';
import { createRedisStore } from './store.js';

const getKeyPrefix = (crawl: string) => `spinneret:${crawl}:`;
const FORMAT_1_NAMES = new Map(Object.entries(RENAMED_STRUCTURES).map(([oldName, name]) => [name, oldName]));
const getKeys = (crawl: string, version?: unknown) =>
  Object.keys(KEY_TYPES).map((name) => getKeyPrefix(crawl) + ((version === 1 && FORMAT_1_NAMES.get(name)) || name));

/** The result of lua/inspect.lua. */
interface Inspection {
  found: 'nothing' | 'foreign' | 'crawl';
  version?: unknown;
  damage?: string;
}

/** Opens or creates a crawl on Redis or Valkey. */
export async function openRedis(
  { location, name, mustExist, onWarning = () => {} }: StoreAddress & { location: string },
  clock: Clock,
): Promise<StoreConnection> {
  if (name === undefined && !mustExist) {
    const advice = { option: 'name', text: 'Set `name`' };
    throw createUsageError('A Redis store needs a name: workers with the same name share a crawl', { advice });
  }
  const server = await parseRedisServer(location);
  const { label } = server;
  let client: Redis | undefined;
  try {
    client = await server.connect();
    const info = await readInfo(client);
    if (info === undefined)
      onWarning(`${label} refuses INFO to this user; check that its maxmemory-policy is noeviction`);
    else checkSettings(label, info);
    const crawl = name === undefined ? selectCrawl(label, await listCrawls(client), name) : escapeName(name);
    let inspection = await inspectCrawl(client, crawl, 'read');
    if (inspection.found === 'nothing') {
      if (mustExist) selectCrawl(label, await listCrawls(client), name);
      // Keys found here are foreign, unless another worker has just begun the crawl.
      const hasOtherKeys = (await scanKeys(client, `${getKeyPrefix(crawl)}*`)).length > 0;
      inspection = await inspectCrawl(client, crawl, hasOtherKeys ? 'read' : 'create');
    }
    if (inspection.found !== 'crawl') {
      throw createRefusalError(
        label,
        `has keys under ${getKeyPrefix(crawl)} that are foreign or damaged: choose another name`,
      );
    }
    checkVersion(`The crawl in ${label}`, inspection.version);
    if (inspection.version === 1) inspection = await inspectCrawl(client, crawl, 'read', 1);
    if (inspection.damage) throw createRefusalError(`The crawl in ${label}`, `is damaged: ${inspection.damage}`);
    const keys = [...getKeys(crawl, inspection.version), `${getKeyPrefix(crawl)}reply:${randomUUID()}`];
    const store = createRedisStore(new RedisBatchClient({ server, client, keys, clock, warn: onWarning }));
    return { store, migrate: inspection.version === 1 ? () => migrateCrawl(server, crawl) : undefined };
  } catch (error) {
    client?.disconnect();
    if (error instanceof SpiderError) throw error;
    // No cause: the client's error carries the command's arguments, a password among them.
    throw new SpiderError('STORE', `Cannot use ${label}: ${getErrorMessage(error) || 'the connection failed'}`);
  }
}

async function migrateCrawl(server: RedisServer, crawl: string): Promise<void> {
  const keys = [...getKeys(crawl), ...getKeys(crawl, 1)];
  const client = await server.connect();
  try {
    await client.eval(MIGRATE_SCRIPT, keys.length, ...keys);
  } catch (error) {
    throw new SpiderError('STORE', `Cannot migrate the crawl in ${server.label}: ${getErrorMessage(error)}`);
  } finally {
    client.disconnect();
  }
}

/** Returns undefined if an ACL such as `-@dangerous` denies INFO, or the command is renamed. */
async function readInfo(client: Redis): Promise<string | undefined> {
  try {
    return await client.info();
  } catch (error) {
    if (/^(?:NOPERM|ERR unknown command)/.test(getErrorMessage(error))) return undefined;
    throw error;
  }
}

function checkSettings(label: string, info: string): void {
  const getSetting = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  if (getSetting('cluster_enabled') === '1')
    throw createRefusalError(label, 'is part of a cluster, and a crawl needs one primary');
  if (getSetting('role') === 'slave') throw createRefusalError(label, 'is a replica: use the address of its primary');
  const policy = getSetting('maxmemory_policy') ?? 'noeviction';
  if (policy !== 'noeviction') {
    throw createRefusalError(
      label,
      `may evict a crawl's keys: its maxmemory-policy is ${policy}, and must be noeviction`,
    );
  }
}

async function inspectCrawl(
  client: Redis,
  crawl: string,
  action: 'read' | 'create',
  version?: number,
): Promise<Inspection> {
  const keys = getKeys(crawl, version);
  return JSON.parse(String(await client.eval(INSPECT_SCRIPT, keys.length, ...keys, action)));
}

async function scanKeys(client: Redis, match: string): Promise<string[]> {
  const parts: string[][] = await client.scanStream({ match, count: 5000 }).toArray();
  return [...new Set(parts.flat())];
}

async function listCrawls(client: Redis): Promise<string[]> {
  return (await scanKeys(client, `${getKeyPrefix('*')}state`)).flatMap((key) => key.split(':').slice(1, 2));
}
