import type { Key } from 'lmdb';
import { FORMAT_VERSION, RENAMED_STRUCTURES, UPGRADED_NAMESPACES, upgradeJson } from '../../formats/format-1.js';
import type { StoredRecord } from '../../store.js';
import { SIGNATURE } from './backend.js';
import type { Tree } from './structures.js';

/** A key's structure name: its first word, or for records the namespace in its second. */
const STRUCTURE_NAME = /^(?:records |versions |serials )?(\w+)/;
/** The structures whose values have renamed keys. */
const UPGRADED_VALUES = /^(?:lanes|grants|suspects|waiting|due|delayed) /;
const BATCH_SIZE = 1000;

/** Migrates a crawl from format 1 to format 2, in one transaction. */
export function migrateTree(tree: Tree): void {
  tree.transactionSync(() => {
    if (tree.get(SIGNATURE) !== '') return;
    // A rewritten entry may be visited again; `migrateEntry` leaves it unchanged.
    for (let start: Key | undefined; ;) {
      const entries = [...tree.getRange({ start, exclusiveStart: start !== undefined, limit: BATCH_SIZE })];
      for (const { key, value } of entries) migrateEntry(tree, key, value);
      if (entries.length < BATCH_SIZE) break;
      start = entries.at(-1)?.key;
    }
    tree.putSync(SIGNATURE, String(FORMAT_VERSION));
  });
}

function migrateEntry(tree: Tree, key: Key, value: string): void {
  const [head, ...ranks] = Array.isArray(key) ? key : [key];
  const prefix = String(head);
  const upgradedValue = upgradeValue(prefix, value);
  const upgradedPrefix = prefix.replace(STRUCTURE_NAME, (match, name: string) =>
    match.replace(name, RENAMED_STRUCTURES[name] ?? name),
  );
  if (upgradedPrefix !== prefix) tree.removeSync(key);
  else if (upgradedValue === value) return;
  tree.putSync(Array.isArray(key) ? [upgradedPrefix, ...ranks] : upgradedPrefix, upgradedValue);
}

function upgradeValue(prefix: string, value: string): string {
  if (UPGRADED_VALUES.test(prefix)) return upgradeJson(value);
  if (prefix === 'state counters') {
    const { permits: _, ...counters } = JSON.parse(upgradeJson(value));
    return JSON.stringify({ ...counters, seedingWorkers: 0, configKey: '' });
  }
  if (!UPGRADED_NAMESPACES.some((namespace) => prefix === `records ${namespace}`)) return value;
  const record: StoredRecord = JSON.parse(value);
  return JSON.stringify({ ...record, value: upgradeJson(record.value) });
}
