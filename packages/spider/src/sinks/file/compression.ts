import { extname } from 'node:path';
import type { Transform } from 'node:stream';
import * as zlib from 'node:zlib';

/** A compression whose members (gzip) or frames (Zstandard) decompress as one text when they are concatenated. */
export interface Codec {
  compress(text: string): Buffer;
  createCompressor(): Transform;
  createDecompressor(): Transform;
}

export type Compression = 'gzip' | 'zstd';

export const CODECS: Record<Compression, Codec> = {
  gzip: {
    compress: (text) => zlib.gzipSync(text),
    createCompressor: () => zlib.createGzip(),
    createDecompressor: () => zlib.createGunzip(),
  },
  zstd: {
    compress: (text) => zlib.zstdCompressSync(text),
    createCompressor: () => zlib.createZstdCompress(),
    createDecompressor: () => zlib.createZstdDecompress(),
  },
};

const COMPRESSIONS_BY_EXTENSION: Record<string, Compression> = { '.gz': 'gzip', '.zst': 'zstd' };

/** Returns the compression that the last extension of `path` names, and `path` without that extension. */
export function splitCompression(path: string): { compression: Compression | undefined; plainPath: string } {
  const extension = extname(path);
  const compression = COMPRESSIONS_BY_EXTENSION[extension.toLowerCase()];
  return { compression, plainPath: compression ? path.slice(0, -extension.length) : path };
}

/** Returns the bytes of `text`; with `compression`, as one complete member. */
export const encodeText = (text: string, compression: Compression | undefined): Buffer =>
  compression ? CODECS[compression].compress(text) : Buffer.from(text);
