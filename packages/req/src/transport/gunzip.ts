import { ReqError } from '../http/errors.js';
import { zlib } from '../platform/lazy.cjs';

const [FLAG_HEADER_CRC, FLAG_EXTRA, FLAG_NAME, FLAG_COMMENT] = [2, 4, 8, 16];
const MAGIC = 0x1f8b;
const DEFLATE_METHOD = 8;

const createGzipError = (code: 'NETWORK' | 'PARSE', problem: string) =>
  new ReqError(code, `cannot decompress the body: ${problem}`);

/** Reads chunks, or exact numbers of bytes, from an iterator. */
class ByteReader {
  readonly #chunks: AsyncIterator<Buffer> | Iterator<Buffer>;
  #unread: Buffer | undefined;

  constructor(chunks: AsyncIterator<Buffer> | Iterator<Buffer>) {
    this.#chunks = chunks;
  }

  async readChunk(): Promise<Buffer | undefined> {
    const chunk = this.#unread ?? (await this.#chunks.next()).value;
    this.#unread = undefined;
    return chunk;
  }

  /** Returns the end of the latest chunk to the reader. */
  unread(bytes: Buffer): void {
    if (bytes.length) this.#unread = bytes;
  }

  /** Returns `count` bytes, or undefined if the input ends first. */
  async readBytes(count: number): Promise<Buffer | undefined> {
    const parts: Buffer[] = [];
    for (let missing = count; missing > 0;) {
      const chunk = await this.readChunk();
      if (!chunk) return undefined;
      parts.push(chunk.subarray(0, missing));
      this.unread(chunk.subarray(missing));
      missing -= chunk.length;
    }
    return Buffer.concat(parts);
  }

  async skipNulTerminated(): Promise<void> {
    for (let chunk = await this.readChunk(); chunk; chunk = await this.readChunk()) {
      if (chunk.includes(0)) return this.unread(chunk.subarray(chunk.indexOf(0) + 1));
    }
  }
}

/** Skips a member's header after its magic number. If the input ends here, inflating reports it. */
async function skipHeader(reader: ByteReader): Promise<void> {
  const [method = DEFLATE_METHOD, flags = 0] = (await reader.readBytes(8)) ?? [];
  if (method !== DEFLATE_METHOD) throw createGzipError('PARSE', 'unknown compression method');
  if (flags & FLAG_EXTRA) await reader.readBytes((await reader.readBytes(2))?.readUInt16LE() ?? 0);
  if (flags & FLAG_NAME) await reader.skipNulTerminated();
  if (flags & FLAG_COMMENT) await reader.skipNulTerminated();
  if (flags & FLAG_HEADER_CRC) await reader.readBytes(2);
}

/** Inflates one deflate stream, and leaves what follows it in `reader`. */
async function* inflateMember(reader: ByteReader): AsyncGenerator<Buffer> {
  const inflater = zlib().createInflateRaw({ chunkSize: 64 * 1024 });
  async function feed(): Promise<unknown> {
    for (let chunk = await reader.readChunk(); chunk; chunk = await reader.readChunk()) {
      const earlierBytes = inflater.bytesWritten;
      const error = await new Promise((resolve) => inflater.write(chunk, resolve));
      const consumedBytes = inflater.bytesWritten - earlierBytes;
      if (error || consumedBytes < chunk.length) return reader.unread(chunk.subarray(consumedBytes));
    }
    return inflater.end();
  }
  const feeding = feed().catch((error) => inflater.destroy(error));
  yield* inflater;
  await feeding;
}

/**
 * Decodes the gzip members in `chunks`. Unlike zlib, and like browsers, it ignores other bytes after the last
 * member, and accepts a last member whose data is complete but whose trailer is missing.
 */
export async function* gunzipMembers(
  chunks: AsyncIterator<Buffer> | Iterator<Buffer>,
  maxMembers = Infinity,
): AsyncGenerator<Buffer> {
  const reader = new ByteReader(chunks);
  let memberCount = 0;
  while ((await reader.readBytes(2))?.readUInt16BE() === MAGIC) {
    if (++memberCount > maxMembers) throw createGzipError('PARSE', `it has more than ${maxMembers} gzip members`);
    await skipHeader(reader);
    let checksum = 0;
    for await (const output of inflateMember(reader)) {
      checksum = zlib().crc32(output, checksum);
      yield output;
    }
    const trailer = await reader.readBytes(8);
    if (trailer && trailer.readUInt32LE() !== checksum) throw createGzipError('PARSE', 'incorrect data check');
  }
  if (memberCount === 0) throw createGzipError('PARSE', 'incorrect header check');
}
