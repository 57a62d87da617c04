import { Readable } from 'node:stream';
import { bodyLimitOf } from '../../client/options.js';
import type { HttpRequest } from '../../client/request.js';
import type { ReqError } from '../../http/errors.js';
import { createBodyTooLargeError, decompressStream } from '../decompress.js';
import { toReqError } from '../failure.js';

/** Turns the chunks from a socket into the decompressed stream that the caller reads. */
export class StreamedBody {
  readonly stream: Readable;
  readonly #wire: Readable;
  #failure: ReqError | undefined;

  /** `onDemand` requests data after `push` returned false; `onClose` is called when the stream is destroyed. */
  constructor(request: HttpRequest, codings: readonly string[], onDemand: () => void, onClose: () => void) {
    this.#wire = new Readable({ highWaterMark: 64 * 1024, read: onDemand });
    const chunks = this.#decode(request, codings);
    this.stream = new Readable({
      // It reads nothing ahead, so that a failure comes after all the bytes before it.
      highWaterMark: 0,
      read() {
        chunks.next().then(
          ({ done, value }) => this.push(done ? null : value),
          (error) => this.destroy(toReqError(error, request)),
        );
      },
      destroy: (error, done) => {
        onClose();
        this.#wire.destroy();
        done(error);
      },
    });
    // An error in a stream that has no reader yet must not end the process; a later reader still gets it.
    this.stream.on('error', () => {});
  }

  /** Adds a chunk, and returns whether there is room for more. */
  push(chunk: Buffer): boolean {
    return this.#wire.push(chunk);
  }

  /** Ends the body. What came before a broken connection can still be read, so that a download keeps it. */
  end(failure?: ReqError): void {
    this.#failure = failure;
    if (failure && failure.code !== 'NETWORK') this.stream.destroy(failure);
    else this.#wire.push(null);
  }

  async *#decode(request: HttpRequest, codings: readonly string[]): AsyncGenerator<Buffer> {
    const limit = bodyLimitOf(request);
    let size = 0;
    for await (const chunk of codings.reduce<AsyncIterable<Buffer>>(decompressStream, this.#wire)) {
      size += chunk.length;
      if (size > limit) throw createBodyTooLargeError(limit);
      yield chunk;
    }
    if (this.#failure) throw this.#failure;
  }
}
