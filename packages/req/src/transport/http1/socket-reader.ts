import type { Socket } from 'node:net';
import { ResponseNormalizer } from './response-normalizer.js';

/** Passes what an HTTP/1 socket receives through a `ResponseNormalizer`, before undici reads it. */
export class SocketReader {
  readonly normalizer = new ResponseNormalizer((bytes) => this.#normalized.push(bytes));
  readonly #socket: Socket;
  readonly #push: (bytes: Buffer | null) => boolean;
  readonly #normalized: Buffer[] = [];
  /** The result of the next `read`, which bypasses the socket's buffer. */
  #offered: Buffer | undefined;
  #isEnding = false;
  #hasEnded = false;

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#push = socket.push.bind(socket);
    const read = socket.read.bind(socket);
    // A Duplex in between would cost a second stream for each socket, and would hide its TLS and address members.
    socket.push = (bytes: Buffer | null) => this.#receive(bytes);
    socket.read = (size) => this.#takeOffered() ?? read(size);
  }

  /** Whether a body without a length has not ended in an orderly close. undici takes a reset for its end too. */
  get isBodyIncomplete(): boolean {
    return this.normalizer.isReadingUntilClose && !this.#hasEnded;
  }

  /** Returns whether the socket's buffer has room for more. */
  #receive(bytes: Buffer | null): boolean {
    if (this.#isEnding) return false;
    let isAtEnd = false;
    let failure: Error | undefined;
    try {
      // After surplus bytes, undici sees the end of the connection.
      isAtEnd = bytes === null || !this.normalizer.write(bytes);
    } catch (error) {
      failure = error as Error;
    }
    let hasCapacity = true;
    for (let next = this.#normalized.shift(); next; next = this.#normalized.shift()) hasCapacity = this.#deliver(next);
    if (failure) this.#socket.destroy(failure);
    else if (isAtEnd) this.#end();
    return hasCapacity;
  }

  /** Unless undici is paused, it reads `bytes` at once: buffering them for one tick costs 3% of a small request. */
  #deliver(bytes: Buffer): boolean {
    if (this.#socket.destroyed) return false;
    this.#offered = bytes;
    if (this.#socket.readableLength === 0) this.#socket.emit('readable');
    return this.#takeOffered() ? this.#push(bytes) : true;
  }

  #takeOffered(): Buffer | undefined {
    const bytes = this.#offered;
    this.#offered = undefined;
    return bytes;
  }

  #end(): void {
    this.#isEnding = true;
    const finish = (error?: Error | null) => {
      if (error) return;
      this.#hasEnded = true;
      this.#push(null);
    };
    // libuv reports a reset that arrives together with data as an orderly close. An empty write reveals it.
    if (this.normalizer.isReadingUntilClose && !this.#socket.writableLength) this.#socket.write('', finish);
    else finish();
  }
}
