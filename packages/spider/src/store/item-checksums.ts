import { crc32 } from 'node:zlib';
import { SpiderError } from '../model/errors.js';
import { tryOrUndefined } from '../platform/errors.js';
import type { Changes, Store } from './store.js';

/** `#`, which starts no JSON text, and eight hexadecimal digits. */
const PREFIX_LENGTH = 9;

const createPrefix = (json: string) => `#${crc32(json).toString(16).padStart(8, '0')}`;

function addChecksums<Given extends Changes>(changes: Given): Given {
  return changes.items?.length
    ? { ...changes, items: changes.items.map((json) => createPrefix(json) + json) }
    : changes;
}

function verifyItem(stored: string, position: number): string {
  const json = stored.slice(PREFIX_LENGTH);
  if (stored.startsWith(createPrefix(json))) return json;
  // Format 1 stored items without a checksum.
  if (tryOrUndefined(() => JSON.parse(stored)) !== undefined && !stored.includes('\0')) return stored;
  const advice = "Restore the store from a backup, or crawl again with mode 'fresh'";
  throw new SpiderError('STORE', `The store is damaged: item ${position} does not match its checksum. ${advice}`);
}

/** Makes `store` keep a CRC-32 with each item, and refuse to return an item that does not match it. */
export function addItemChecksums(store: Store): Store {
  const applyChanges = store.applyChanges.bind(store);
  const commitTasks = store.commitTasks.bind(store);
  const readItems = store.readItems.bind(store);
  store.applyChanges = (changes) => applyChanges(addChecksums(changes));
  store.commitTasks = (commits) => commitTasks(commits.map(addChecksums));
  store.readItems = async (after, limit) =>
    (await readItems(after, limit)).map((stored, index) => verifyItem(stored, after + index + 1));
  return store;
}
