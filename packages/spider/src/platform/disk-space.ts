import { randomUUID } from 'node:crypto';
import { closeSync, openSync, rmSync, statSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getErrorCode } from '@spinneret/req';

const PROBE_BYTES = 128 * 1024;

const SPACE_ERRORS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is exceeded',
  EFBIG: 'the file has reached the size limit of the process or the file system',
};

/** Describes `error` if it is a system error for a lack of space. */
export const describeSpaceError = (error: unknown): string | undefined => SPACE_ERRORS[getErrorCode(error)];

/**
 * Describes the lack of space that keeps the file `path` from growing, if there is one. LMDB and SQLite report a
 * partial write as an I/O error, so a write at the same offset of a sparse file beside `path` finds the cause.
 */
export function findSpaceProblem(path: string): string | undefined {
  const probePath = join(dirname(path), `.draft-${randomUUID()}`);
  let file: number | undefined;
  try {
    const offset = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    file = openSync(probePath, 'wx', 0o600);
    const bytes = Buffer.alloc(PROBE_BYTES, 1);
    for (let count = 0; count < PROBE_BYTES;)
      count += writeSync(file, bytes, count, PROBE_BYTES - count, offset + count);
    return undefined;
  } catch (error) {
    return describeSpaceError(error);
  } finally {
    if (file !== undefined) {
      closeSync(file);
      rmSync(probePath, { force: true });
    }
  }
}
