import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readSmallFile, writePrivateFile } from '../../platform/files.js';
import { lruCache } from '../../platform/lazy.cjs';

/** The least that an entry counts for, which bounds the number of tiny ones. */
const MIN_ENTRY_BYTES = 512;

/** Bytes by key, within a size limit. */
export interface Storage {
  get(key: string): Promise<Buffer | undefined>;
  set(key: string, bytes: Buffer): Promise<void>;
  delete(key: string): Promise<void>;
}

/** Stores entries in memory, evicting the least recently used beyond `maxBytes`. */
export function createMemoryStorage(maxBytes = 64 * 2 ** 20): Storage {
  const entries = createIndex<Buffer>(maxBytes);
  return {
    async get(key) {
      const bytes = entries.get(key);
      // A copy, because a response's body is writable.
      return bytes && Buffer.from(bytes);
    },
    set: async (key, bytes) => void entries.set(key, bytes, { size: Math.max(bytes.length, MIN_ENTRY_BYTES) }),
    delete: async (key) => void entries.delete(key),
  };
}

/** Stores one file for each entry. Other files in `directory` are not touched. */
export function createDirectoryStorage(directory: string, maxBytes = 2 ** 30): Storage {
  const getPath = (key: string) => join(directory, `${key}.response`);
  const evictedKeys: string[] = [];
  const index = createIndex<true>(maxBytes, (key) => evictedKeys.push(key));
  let indexing: Promise<void> | undefined;

  async function addToIndex(key: string, size: number): Promise<void> {
    index.delete(key);
    if (!index.set(key, true, { size: Math.max(size, MIN_ENTRY_BYTES) }).has(key)) evictedKeys.push(key);
    await Promise.all(evictedKeys.splice(0).map((evicted) => rm(getPath(evicted), { force: true })));
  }

  /** Indexes the files of earlier processes, oldest first. */
  async function indexExistingFiles(): Promise<void> {
    const keys = (await readdir(directory)).flatMap((name) => /^([\da-f]{64})\.response$/.exec(name)?.[1] ?? []);
    const files = [];
    for (const key of keys) {
      const { size = 0, mtimeMs = 0 } = (await stat(getPath(key)).catch(() => undefined)) ?? {};
      files.push({ key, size, mtimeMs });
    }
    for (const { key, size } of files.sort((a, b) => a.mtimeMs - b.mtimeMs)) await addToIndex(key, size);
  }

  return {
    get(key) {
      index.get(key);
      return readSmallFile(getPath(key)).catch(() => undefined);
    },
    async set(key, bytes) {
      await writePrivateFile(getPath(key), bytes);
      indexing ??= indexExistingFiles();
      await indexing;
      await addToIndex(key, bytes.length);
    },
    async delete(key) {
      index.delete(key);
      await rm(getPath(key), { force: true });
    },
  };
}

function createIndex<Value extends {}>(maxBytes: number, onEvict?: (key: string) => void) {
  return new (lruCache().LRUCache)<string, Value>({
    maxSize: Math.min(Math.max(1, Math.floor(maxBytes)), Number.MAX_SAFE_INTEGER),
    dispose: (_value, key, reason) => reason === 'evict' && onEvict?.(key),
  });
}
