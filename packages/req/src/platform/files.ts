import { readFile, writeFile } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

// For small files these take about half the time of the ones in `fs/promises`.
export const readSmallFile = promisify(readFile);
const writeSmallFile = promisify(writeFile);

/** Replaces a file atomically, readable by its owner only, so that a reader or a crash never sees a partial file. */
export async function writePrivateFile(path: string, content: string | Uint8Array): Promise<void> {
  const temporary = `${path}.${Math.random().toString(36).slice(2)}.tmp`;
  const write = () => writeSmallFile(temporary, content, { mode: 0o600 });
  try {
    // The directory nearly always exists.
    await write().catch(() => mkdir(dirname(path), { recursive: true, mode: 0o700 }).then(write));
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
