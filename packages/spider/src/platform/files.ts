import { constants, existsSync } from 'node:fs';
import { access, type FileHandle, open, stat } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Writes all of `bytes` at `offset`. A single `write` may be partial. */
export async function writeAll(file: FileHandle, bytes: Buffer, offset: number): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
  }
}

/** A new or renamed file survives a power loss only once its directory is synced, which Windows does not support. */
export async function syncDirectory(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  await using directory = await open(path);
  await directory.sync();
}

/** Whether `path` is a local path that ends in a separator. */
export const isDirectoryPath = (path: unknown): boolean =>
  typeof path === 'string' && /[\\/]$/.test(path) && !path.includes('://');

/** Throws unless `path`, or the directory in which it would be created, is writable. */
export async function checkPathWritable(path: string, kind: 'file' | 'directory'): Promise<void> {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const isDirectory = (await stat(nearest)).isDirectory();
  const isFileExpected = nearest === path && kind === 'file';
  if (isFileExpected && isDirectory) throw new Error('it is a directory');
  if (!isFileExpected && !isDirectory) throw new Error(`${nearest} is not a directory`);
  await access(nearest, constants.W_OK);
}
