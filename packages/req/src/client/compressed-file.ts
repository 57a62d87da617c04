// Servers label a file such as `a.tar.gz` with `Content-Encoding: gzip` although the compression is its own format.
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { ReqError } from '../http/errors.js';
import { decompressStream, getContentCodings } from '../transport/decompress.js';
import type { HttpResponse } from './response.js';

const FORMATS = [
  { coding: 'gzip', extension: /\.(?:gz|gzip|tgz|svgz)$/i, magic: Buffer.from('1f8b08', 'hex') },
  { coding: 'zstd', extension: /\.(?:zst|zstd|tzst)$/i, magic: Buffer.from('28b52ffd', 'hex') },
  { coding: 'br', extension: /\.br$/i, magic: undefined },
];

/** Returns the content coding that the extension of `path` names. */
export const getFileCoding = (path: string): string | undefined =>
  FORMATS.find(({ extension }) => extension.test(path))?.coding;

async function decodesTo(path: string, coding: string, prefix: Buffer): Promise<boolean> {
  const source = createReadStream(path);
  let start = Buffer.alloc(0);
  try {
    for await (const chunk of decompressStream(source, coding)) {
      start = Buffer.concat([start, chunk]);
      if (start.length >= prefix.length) break;
    }
  } catch (error) {
    // A file that does not decode is kept as it was served.
    if (!(error instanceof ReqError)) throw error;
  } finally {
    source.destroy();
  }
  return prefix.equals(start.subarray(0, prefix.length));
}

/** Decodes the file `path` once if the server did compress the compressed file again for `response`. */
export async function removeSecondCoding(path: string, { headers, request }: HttpResponse): Promise<void> {
  const { coding, magic } = FORMATS.find((format) => format.coding === request.call.keptCoding) ?? {};
  if (!coding || !magic || getContentCodings(headers).at(-1) !== coding) return;
  if (!(await decodesTo(path, coding, magic))) return;
  const decodedPath = `${path}.decoded`;
  try {
    await pipeline(decompressStream(createReadStream(path), coding), createWriteStream(decodedPath));
    await rename(decodedPath, path);
  } finally {
    await rm(decodedPath, { force: true });
  }
}
