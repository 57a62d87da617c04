import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** The real path that a file has, or will have once it is created. */
export function resolveRealPath(path: string, linksLeft = 40): string {
  if (existsSync(path) || path === dirname(path)) return realpathSync(path);
  const directory = resolveRealPath(dirname(path), linksLeft);
  const isDirectory = existsSync(directory) && statSync(directory).isDirectory();
  const isLink = isDirectory && linksLeft > 0 && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink
    ? resolveRealPath(resolve(directory, readlinkSync(path)), linksLeft - 1)
    : join(directory, basename(path));
}

/** Returns the path of a hidden file that belongs to the output at `path`. */
export const getSidecarPath = (path: string, suffix: string): string =>
  join(dirname(path), `.${basename(path)}.spinneret-${suffix}`);
