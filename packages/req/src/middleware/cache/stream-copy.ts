import { Readable } from 'node:stream';

/** A larger streamed body is not cached, which bounds the memory of a stream. */
const MAX_COPY_BYTES = 16 * 2 ** 20;

/** Returns a stream of the same bytes as `source`. Before it ends, it awaits `onComplete` with the whole body. */
export function copyStream(source: Readable, onComplete: (body: Buffer) => Promise<void>): Readable {
  const iterator: AsyncIterator<Buffer> = source[Symbol.asyncIterator]();
  const chunks: Buffer[] = [];
  let byteCount = 0;

  async function readChunk(): Promise<Buffer | null> {
    const { done, value } = await iterator.next();
    if (done) {
      if (byteCount <= MAX_COPY_BYTES) await onComplete(Buffer.concat(chunks));
      return null;
    }
    byteCount += value.length;
    if (byteCount <= MAX_COPY_BYTES) chunks.push(value);
    else chunks.length = 0;
    return value;
  }

  const copy = new Readable({
    highWaterMark: 0,
    read() {
      readChunk().then(
        (chunk) => this.push(chunk),
        (error) => this.destroy(error),
      );
    },
    destroy(error, done) {
      source.destroy();
      done(error);
    },
  });
  // An error before the first read must not end the process; the reader still gets it.
  return copy.on('error', () => {});
}
