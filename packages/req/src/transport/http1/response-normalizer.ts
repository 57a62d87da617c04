import { channel } from 'node:diagnostics_channel';
import {
  createMalformedResponseError,
  formatReducedHead,
  MAX_HEAD_BYTES,
  matchWellFormedHead,
  parseStatus,
  type ResponseHead,
  repairHead,
} from './response-head.js';

type State = 'idle' | 'head' | 'sizedBody' | 'bodyUntilClose' | 'chunkSize' | 'chunkData' | 'chunkEnd' | 'trailers';

const LF = 10;
const CR = 13;
const HEAD_END = '\r\n\r\n';
const TYPICAL_HEAD_BYTES = 512;
/** Enough of a head to tell whether it starts with a status line. */
const STATUS_PREFIX_BYTES = 20;
const CHUNK_SIZE_LINE = /^(0*[\da-f]{1,12})([ \t]*)(?:;[^\n]*|\r)?\n$/i;

/** Tracing libraries read the headers that undici has parsed, so a subscriber gets responses unreduced. */
const undiciHeadersChannel = channel('undici:request:headers');

let lastEmptyResponse = { connectionLines: '', bytes: Buffer.from('HTTP/1.1 204\r\n\r\n') };

/** Returns an HTTP/1.1 response without a body, which tells undici only that a request has ended. */
function getEmptyResponse(connectionLines: string): Buffer {
  if (connectionLines !== lastEmptyResponse.connectionLines) {
    const text = formatReducedHead({ status: 204, framing: 'close', connectionLines, isHttp10: false });
    lastEmptyResponse = { connectionLines, bytes: Buffer.from(text, 'latin1') };
  }
  return lastEmptyResponse.bytes;
}

/** Returns the value of the hexadecimal digit `byte`, or -1. */
function parseHexDigit(byte = 0): number {
  if (byte >= 48 && byte <= 57) return byte - 48;
  return (byte | 32) >= 97 && (byte | 32) <= 102 ? (byte | 32) - 87 : -1;
}

/**
 * Reads the heads of one connection's HTTP/1 responses, and rewrites what browsers read but undici's parser refuses.
 * Bodies pass through without a copy. It forwards one response for each request, and nothing that follows it.
 */
export class ResponseNormalizer {
  /** False once a response was malformed or followed by surplus bytes, since the next one's start is then uncertain. */
  isReusable = true;
  /** Whether any byte has arrived since `expectResponse`. */
  hasReceivedBytes = false;
  /** The head of the current response, once it is complete. */
  head: ResponseHead | undefined;
  /** Its body, if that arrived whole with the head. undici's parser then gets an empty response instead. */
  #body: Buffer | undefined;
  readonly #forward: (bytes: Buffer) => void;
  #state: State = 'idle';
  #isHeadRequest = false;
  #remainingBytes = 0;
  /** The complete lines of an incomplete head, and an incomplete line. Neither has been forwarded. */
  #headLines = '';
  #partialLine = '';

  constructor(forward: (bytes: Buffer) => void) {
    this.#forward = forward;
  }

  /** Whether only the end of the connection ends the current response's body. */
  get isReadingUntilClose(): boolean {
    return this.#state === 'bodyUntilClose';
  }

  /** Call this when a request with `method` is written. */
  expectResponse(method: string): void {
    this.#state = 'head';
    this.#isHeadRequest = method === 'HEAD';
    this.hasReceivedBytes = false;
    this.head = this.#body = undefined;
  }

  /** Returns the body that arrived with the head once, so that an idle connection does not retain it. */
  takeBody(): Buffer | undefined {
    const body = this.#body;
    this.#body = undefined;
    return body;
  }

  /** Reads, and may overwrite, `bytes`. Returns false if some belong to no response. Throws `NETWORK` if invalid. */
  write(bytes: Buffer): boolean {
    let offset = this.hasReceivedBytes || this.#state !== 'head' ? 0 : this.#readWellFormedHead(bytes);
    this.hasReceivedBytes = true;
    // The bytes from `start` to `offset` need no further change.
    let start = 0;
    if (offset && this.head && !undiciHeadersChannel.hasSubscribers) {
      if (this.#state === 'sizedBody' && this.#remainingBytes === bytes.length - offset && !this.head.isHttp10) {
        this.#state = 'idle';
        this.#body = bytes.subarray(offset);
        this.#forward(getEmptyResponse(this.head.connectionLines));
        return true;
      }
      const text = formatReducedHead(this.head);
      start = offset - text.length;
      bytes.write(text, start, 'latin1');
    }
    while (offset < bytes.length && this.#state !== 'idle') {
      const next = this.#skipUnchanged(bytes, offset);
      if (next > offset) offset = next;
      else {
        if (offset > start) this.#forward(bytes.subarray(start, offset));
        start = offset = this.#readLine(bytes, offset);
      }
    }
    if (offset > start) this.#forward(offset - start === bytes.length ? bytes : bytes.subarray(start, offset));
    if (offset < bytes.length) this.isReusable = false;
    return offset === bytes.length;
  }

  /** Returns the offset after the head that `bytes` starts with, or 0 unless that is final and well-formed. */
  #readWellFormedHead(bytes: Buffer): number {
    let text = bytes.toString('latin1', 0, TYPICAL_HEAD_BYTES);
    const end = (text.indexOf(HEAD_END) + 1 || bytes.indexOf(HEAD_END) + 1) + HEAD_END.length - 1;
    if (end > MAX_HEAD_BYTES) return 0;
    text = end > text.length ? bytes.toString('latin1', 0, end) : text.slice(0, end);
    const head = matchWellFormedHead(text);
    if (!head || head.status < 200) return 0;
    this.#startBody(head);
    return end;
  }

  /** Returns the offset after the body data or the well-formed chunk delimiter at `offset`, if there is one. */
  #skipUnchanged(bytes: Buffer, offset: number): number {
    const state = this.#state;
    if (state === 'bodyUntilClose') return bytes.length;
    if (state === 'sizedBody' || state === 'chunkData') {
      const count = Math.min(this.#remainingBytes, bytes.length - offset);
      this.#remainingBytes -= count;
      if (this.#remainingBytes === 0) this.#state = state === 'sizedBody' ? 'idle' : 'chunkEnd';
      return offset + count;
    }
    if (state === 'head' || this.#partialLine) return offset;
    let end = offset;
    let size = 0;
    if (state === 'chunkSize') {
      for (; end < offset + 12 && parseHexDigit(bytes[end]) >= 0; end++) size = size * 16 + parseHexDigit(bytes[end]);
      if (end === offset) return offset;
    }
    if (bytes[end] !== CR || bytes[end + 1] !== LF) return offset;
    if (state === 'chunkSize') this.#startChunk(size);
    else this.#state = state === 'chunkEnd' ? 'chunkSize' : 'idle';
    return end + 2;
  }

  /** Consumes `bytes` from `offset` to the end of the line, and returns the offset after it. */
  #readLine(bytes: Buffer, offset: number): number {
    const end = bytes.indexOf(LF, offset) + 1 || bytes.length;
    const earlierLength = this.#partialLine.length;
    const line = this.#partialLine + bytes.toString('latin1', offset, end);
    if (this.#headLines.length + line.length > MAX_HEAD_BYTES) {
      const subject = this.#state === 'head' ? 'its headers are' : 'a line of its chunked body is';
      throw createMalformedResponseError(`${subject} larger than ${MAX_HEAD_BYTES} bytes`);
    }
    const isComplete = bytes[end - 1] === LF;
    this.#partialLine = isComplete ? '' : line;
    if (this.#state !== 'head') {
      if (isComplete) this.#readChunkLine(line);
    } else if (isComplete) this.#readHeadLine(line);
    // Another protocol may never send a line break.
    else if (!this.#headLines && earlierLength < STATUS_PREFIX_BYTES && line.length >= STATUS_PREFIX_BYTES)
      parseStatus(line);
    return end;
  }

  #readHeadLine(line: string): void {
    const isEmpty = line === '\r\n' || line === '\n';
    if (!this.#headLines) {
      if (isEmpty) return;
      parseStatus(line);
    }
    this.#headLines += line;
    if (!isEmpty) return;
    const text = this.#headLines;
    const head = matchWellFormedHead(text) ?? repairHead(text);
    this.#headLines = '';
    if (head.status === 101) throw createMalformedResponseError('it switches protocols, which was not requested');
    // No request sends Expect, so 100 is always unsolicited.
    if (!head.isWellFormed || head.status === 100) this.isReusable = false;
    if (head.status < 200) return;
    this.#startBody(head);
    this.#forward(
      Buffer.from(head.isWellFormed && undiciHeadersChannel.hasSubscribers ? text : formatReducedHead(head), 'latin1'),
    );
  }

  /** Forwards a delimiter of a chunked body in its plain form. Chunk extensions and trailers are dropped. */
  #readChunkLine(line: string): void {
    const isEmpty = line === '\r\n' || line === '\n';
    if (!line.endsWith('\r\n')) this.isReusable = false;
    if (this.#state === 'chunkSize') {
      const [, digits, blanks] = CHUNK_SIZE_LINE.exec(line) ?? [];
      if (!digits) throw createMalformedResponseError(`${JSON.stringify(line.slice(0, 24))} is not a chunk size`);
      if (blanks) this.isReusable = false;
      this.#startChunk(Number.parseInt(digits, 16));
      this.#forward(Buffer.from(`${digits}\r\n`));
    } else if (isEmpty) {
      this.#state = this.#state === 'chunkEnd' ? 'chunkSize' : 'idle';
      this.#forward(Buffer.from('\r\n'));
    } else if (this.#state === 'chunkEnd') throw createMalformedResponseError('a chunk is longer than its size');
  }

  #startChunk(size: number): void {
    this.#remainingBytes = size;
    this.#state = size ? 'chunkData' : 'trailers';
  }

  #startBody(head: ResponseHead): void {
    const { status, framing } = head;
    this.head = head;
    if (this.#isHeadRequest || status === 204 || status === 304 || framing === 0) this.#state = 'idle';
    else if (framing === 'chunked') this.#state = 'chunkSize';
    else if (framing === 'close') this.#state = 'bodyUntilClose';
    else {
      this.#state = 'sizedBody';
      this.#remainingBytes = framing;
    }
  }
}
