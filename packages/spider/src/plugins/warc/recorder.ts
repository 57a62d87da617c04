import { createHash, hash, randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { Handler, HttpRequest, HttpResponse } from '@spinneret/req';
import { getErrorMessage } from '@spinneret/req';
import { SpiderError } from '../../model/errors.js';
import { Archive } from './archive.js';
import { compressRecord } from './compress.js';
import type { Exchange, Payload } from './records.js';
import { createExchangeRecords, createInfoRecord, createRecordId, RECORD_END } from './records.js';

/** Whether the server sent a body that `response` lacks: req discards a followed redirect's, and an error's stream. */
function isBodyOmitted({ request, status, headers, body, stream }: HttpResponse): boolean {
  if (request.method === 'HEAD' || status === 204 || status === 304 || body.length > 0) return false;
  const isRedirect = status >= 300 && status < 400 && headers.has('location');
  return (stream !== undefined || isRedirect) && headers.get('content-length') !== '0';
}

/** Writes exchanges to a WARC file. Each is in the file before its response is delivered. */
export class Recorder {
  readonly #path: string;
  readonly #archive: Archive;
  readonly #infoId = createRecordId();
  #activeRequestCount = 0;
  /** Whether a spider uses this recorder, and so calls `close`. */
  isOwnedBySpider = false;

  private constructor(path: string) {
    this.#path = path;
    this.#archive = new Archive(path, () => this.isOwnedBySpider || this.#activeRequestCount > 0);
  }

  /** Checks the file, if there is one, and starts a new part of it. */
  static async open(path: string): Promise<Recorder> {
    const recorder = new Recorder(path);
    const member = await compressRecord(createInfoRecord(recorder.#infoId));
    await recorder.#archive.appendMembers(member).catch(recorder.#throwOutputError);
    return recorder;
  }

  /** Sends `request` through `next`, records the exchange, and returns the response to deliver. */
  async recordExchange(request: HttpRequest, next: Handler): Promise<HttpResponse> {
    const startedAt = new Date();
    let response: HttpResponse;
    this.#activeRequestCount++;
    try {
      response = await next(request);
    } finally {
      this.#activeRequestCount--;
    }
    // Inner middlewares may have changed the request, and a browser may have gone on to another page.
    const exchange = { request: response.redirects.length > 0 ? request : response.request, response, startedAt };
    const { stream, body } = response;
    // The stream of a redirect or an error is never read to its end.
    if (stream && response.ok) return response.with({ stream: await this.#teeStream(exchange, stream) });
    const truncation = isBodyOmitted(response) ? 'unspecified' : undefined;
    const payload = { length: body.length, digest: hash('sha256', body), truncation } as const;
    const records = createExchangeRecords(exchange, payload, this.#infoId);
    const responseMember = await compressRecord(Buffer.concat([records.responseStart, body, RECORD_END]));
    const requestMember = await compressRecord(records.request);
    await this.#archive.appendMembers(responseMember, requestMember).catch(this.#throwOutputError);
    return response;
  }

  close(): Promise<void> {
    this.isOwnedBySpider = false;
    return this.#archive.releaseLock();
  }

  /** A record states its length first, so a streamed body waits in an unlinked file until it ends or is abandoned. */
  async #teeStream(exchange: Exchange, stream: Readable): Promise<Readable> {
    // As with req's own streams, an error before anyone listens must not end the process.
    stream.on('error', () => {});
    const spool = await this.#openSpool().catch((error: unknown) => {
      stream.destroy();
      return this.#throwOutputError(error);
    });
    const chunks = stream[Symbol.asyncIterator]();
    const digest = createHash('sha256');
    let length = 0;
    let spooling: Promise<unknown> = Promise.resolve();
    let recording: Promise<void> | undefined;
    const writeRecords = (truncation?: Payload['truncation']) => {
      recording ??= spooling
        .then(() => this.#appendSpool(exchange, { length, digest: digest.digest('hex'), truncation }, spool))
        .finally(() => spool.close())
        .catch(this.#throwOutputError);
      return recording;
    };
    const readChunk = async (): Promise<Buffer | null> => {
      const { done, value } = await chunks.next();
      if (done || recording) return writeRecords().then(() => null);
      digest.update(value);
      length += value.length;
      spooling = spool.appendFile(value);
      await spooling.catch(this.#throwOutputError);
      return value;
    };
    const copy = new Readable({
      read: () =>
        void readChunk().then(
          (chunk) => copy.push(chunk),
          (error) => copy.destroy(error),
        ),
      destroy(error, done) {
        const written = writeRecords(stream.errored ? 'disconnect' : 'unspecified');
        stream.destroy();
        written.then(
          () => done(error),
          (writeError) => done(error ?? writeError),
        );
      },
    });
    return copy.on('error', () => {});
  }

  async #openSpool(): Promise<FileHandle> {
    const spoolPath = `${this.#path}.${randomUUID()}`;
    const spool = await open(spoolPath, 'wx+', 0o600);
    await rm(spoolPath);
    return spool;
  }

  #appendSpool(exchange: Exchange, payload: Payload, spool: FileHandle): Promise<void> {
    const records = createExchangeRecords(exchange, payload, this.#infoId);
    async function* readResponseRecord() {
      yield records.responseStart;
      yield* spool.createReadStream({ start: 0 });
      yield RECORD_END;
    }
    async function* readMembers() {
      // An error reaches the reader of the gzip stream.
      yield* pipeline(readResponseRecord(), createGzip(), () => {});
      yield await compressRecord(records.request);
    }
    return this.#archive.appendStream(readMembers());
  }

  readonly #throwOutputError = (cause: unknown): never => {
    throw new SpiderError('OUTPUT', `Cannot write to ${this.#path}: ${getErrorMessage(cause)}`, { cause });
  };
}
