import { constants } from 'node:buffer';
import { pipeline, Readable, type Transform } from 'node:stream';
import { promisify } from 'node:util';
import type { ZlibOptions } from 'node:zlib';
import { getErrorCode, getErrorMessage, ReqError } from '../http/errors.js';
import type { HeaderMap } from '../http/headers.js';
import { zlib } from '../platform/lazy.cjs';
import { loadGunzip } from './lazy.cjs';

/** zlib's names for its decoders. */
type Format = 'Gunzip' | 'Inflate' | 'InflateRaw' | 'BrotliDecompress' | 'ZstdDecompress';

interface Decoder {
  sync(input: Buffer, options: ZlibOptions): Buffer;
  async(input: Buffer, options: ZlibOptions, done: (error: Error | null, output: Buffer) => void): void;
  create(): Transform;
}

const MAX_CODINGS = 5;
/** Below this size, dispatching to zlib's thread pool costs more than decompressing. */
const MAX_SYNC_BYTES = 128 * 1024;
const MAX_OUTPUT_BUFFER_BYTES = 4 * 1024 * 1024;
const MAX_LENIENT_MEMBERS = 10_000;
const NO_CODINGS: readonly string[] = [];

const decoders = new Map<Format, Decoder>();

/** The default Accept-Encoding header. */
export const ACCEPT_ENCODING = 'gzip, deflate, br, zstd';

/** Creates the error for a body over `limit` bytes. */
export const createBodyTooLargeError = (limit: number): ReqError =>
  new ReqError('BODY_TOO_LARGE', `the body is larger than ${limit} bytes; raise maxBodyBytes, or use stream()`);

/**
 * Returns the content codings in decoding order. Labels such as `identity` or `utf-8` name no compression.
 * @param keptCoding Omitted from the result if it is the innermost coding.
 */
export function getContentCodings(headers: HeaderMap, keptCoding?: string): readonly string[] {
  const header = headers.get('content-encoding');
  if (header === null) return NO_CODINGS;
  const codings = header.toLowerCase().match(/\b(?:gzip|deflate|br|zstd)\b/g) ?? [];
  if (codings.length > MAX_CODINGS)
    throw new ReqError('PARSE', `the body is compressed more than ${MAX_CODINGS} times`);
  return codings.slice(codings[0] === keptCoding ? 1 : 0).reverse();
}

function getFormat(coding: string, start: Buffer): Format {
  if (coding !== 'deflate')
    return coding === 'gzip' ? 'Gunzip' : coding === 'br' ? 'BrotliDecompress' : 'ZstdDecompress';
  // Some servers leave out deflate's zlib wrapper, whose first byte says 8 for the method.
  return ((start[0] ?? 0) & 0x0f) === 8 ? 'Inflate' : 'InflateRaw';
}

function getDecoder(format: Format): Decoder {
  return decoders.getOrInsertComputed(format, () => {
    const name = format.replace(/^./, (letter) => letter.toLowerCase());
    const [sync, async, create] = [`${name}Sync`, name, `create${format}`].map((key) => Reflect.get(zlib(), key));
    return { sync, async, create };
  });
}

function toDecompressionError(cause: unknown, limit: number): unknown {
  const zlibCode = getErrorCode(cause);
  if (cause instanceof ReqError || !zlibCode) return cause;
  if (zlibCode === 'ERR_BUFFER_TOO_LARGE') return createBodyTooLargeError(limit);
  const code = zlibCode === 'Z_BUF_ERROR' ? 'NETWORK' : 'PARSE';
  return new ReqError(code, `cannot decompress the body: ${getErrorMessage(cause)}`, { cause });
}

/** Decodes a gzip body that zlib refuses, which takes a round trip to its thread pool for each member. */
async function gunzipLeniently(body: Buffer, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of loadGunzip().gunzipMembers([body].values(), MAX_LENIENT_MEMBERS)) {
    size += chunk.length;
    if (size > limit) throw createBodyTooLargeError(limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** gzip ends in its decoded size. With an output buffer that fits, zlib allocates once and concatenates nothing. */
function estimateOutputSize(format: Format, body: Buffer): number | undefined {
  if (format !== 'Gunzip' || body.length < 4) return undefined;
  const size = body.readUInt32LE(body.length - 4);
  // The last bytes may be something else, such as text after the stream.
  const isPlausible = size >= body.length && size <= Math.min(body.length * 32, MAX_OUTPUT_BUFFER_BYTES);
  return isPlausible ? size + zlib().constants.Z_MIN_CHUNK : undefined;
}

async function decodeContentCoding(format: Format, body: Buffer, maxOutputLength: number): Promise<Buffer> {
  const { sync, async } = getDecoder(format);
  const run = (options: ZlibOptions) => (body.length <= MAX_SYNC_BYTES ? sync : promisify(async))(body, options);
  try {
    return await run({ maxOutputLength, chunkSize: estimateOutputSize(format, body) });
  } catch (error) {
    const code = getErrorCode(error);
    if (format === 'Gunzip' && code.startsWith('Z_')) return gunzipLeniently(body, maxOutputLength);
    if (format !== 'Inflate' || code !== 'Z_BUF_ERROR') throw error;
    // Only the checksum may be missing: the data itself must be complete, with nothing after it.
    const whole = await decodeContentCoding('InflateRaw', body.subarray(2), maxOutputLength);
    const all = await run({ maxOutputLength, finishFlush: zlib().constants.Z_SYNC_FLUSH });
    if (all.length !== whole.length) throw error;
    return whole;
  }
}

/** Decodes the codings of a whole body, and stops as soon as it passes `limit`. */
export async function decompress(body: Buffer, codings: readonly string[], limit: number): Promise<Buffer> {
  const maxOutputLength = Math.min(Math.max(Math.floor(limit), 1), constants.MAX_LENGTH);
  try {
    for (const coding of codings)
      if (body.length) body = await decodeContentCoding(getFormat(coding, body), body, maxOutputLength);
    return body;
  } catch (error) {
    throw toDecompressionError(error, limit);
  }
}

/** Decodes one coding of a stream. */
export async function* decompressStream(source: AsyncIterable<Buffer>, coding: string): AsyncGenerator<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  async function* all() {
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  try {
    if (coding === 'gzip') return yield* loadGunzip().gunzipMembers(all());
    // An error reaches the reader through the decoder, which the pipeline destroys with it.
    yield* pipeline(Readable.from(all()), getDecoder(getFormat(coding, first.value)).create(), () => {});
  } catch (error) {
    throw toDecompressionError(error, Infinity);
  }
}
