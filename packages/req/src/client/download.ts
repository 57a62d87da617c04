import { type FileHandle, mkdir, open, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { getErrorMessage, ReqError } from '../http/errors.js';
import { crypto } from '../platform/lazy.cjs';
import { getContentCodings } from '../transport/decompress.js';
import type { SendOptions } from './call.js';
import type { BaseClient, StreamedResponse } from './client.js';
import { getFileCoding, removeSecondCoding } from './compressed-file.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';

/** Options of `download`. */
export interface DownloadOptions extends SendOptions {
  /** Called after each chunk is written. Both numbers include the bytes of an earlier attempt. */
  onProgress?: (progress: { receivedBytes: number; totalBytes: number | undefined }) => void;
  /** Whether to resume from an earlier attempt's `.part` file. Default true. */
  resume?: boolean;
}

/** The downloaded prefix of a file, and the validator of its version. */
interface PartialFile {
  size: number;
  validator: string;
}

const activePaths = new Set<string>();

/** Returns the value for If-Range. It is empty for a compressed body, whose offsets differ from the file's. */
function getValidator({ headers }: HttpResponse): string {
  if (getContentCodings(headers).length) return '';
  const etag = headers.get('etag');
  return (etag && !etag.startsWith('W/') ? etag : headers.get('last-modified')) ?? '';
}

/** The offset at which the body starts, and the size of the whole file. */
function getByteRange({ status, headers, request }: HttpResponse): { start: number; total: number | undefined } {
  const [, start, size] = /^bytes (\d+)-\d+\/(\d+|\*)$/.exec(headers.get('content-range') ?? '') ?? [];
  const total = status === 206 ? size : headers.get('content-length');
  const isKnown = /^\d+$/.test(total ?? '') && getContentCodings(headers, request.call.keptCoding).length === 0;
  return { start: status === 206 ? Number(start) : 0, total: isKnown ? Number(total) : undefined };
}

/** One download: `path.part` contains the received bytes, and `path.part.id` identifies their source. */
class Download {
  readonly #part: string;
  readonly #idFile: string;
  /** A digest, because a URL may hold a secret. */
  readonly #source: string;

  constructor(
    readonly client: BaseClient,
    readonly request: HttpRequest,
    readonly path: string,
    readonly options: DownloadOptions,
  ) {
    this.#part = `${path}.part`;
    this.#idFile = `${path}.part.id`;
    this.#source = crypto().createHash('sha256').update(request.url).digest('hex');
  }

  async run(): Promise<HttpResponse> {
    const partial = await this.#findPartialFile();
    const response = (
      (partial && (await this.#requestRemainder(partial))) ??
      (await this.#send(this.request))
    ).ensureOk();
    // With the caller's own Range, the part asked for is the whole file.
    const { start, total } = getByteRange(
      this.request.headers.has('range') ? response.with({ status: 200 }) : response,
    );
    let file: FileHandle | undefined;
    try {
      if (start !== 0 && start !== partial?.size)
        throw new ReqError('NETWORK', 'the server sent a range that was not requested', { response });
      await mkdir(dirname(this.path), { recursive: true });
      file = await open(this.#part, start ? 'a' : 'w');
      if (!start) await writeFile(this.#idFile, `${this.#source} ${getValidator(response)}`);
      const size = await this.#copy(response, file, start, total);
      if (total !== undefined && size !== total)
        throw new ReqError('NETWORK', `got ${size} of ${total} bytes`, { response });
      await file.sync();
    } finally {
      response.stream.destroy();
      await file?.close();
    }
    await removeSecondCoding(this.#part, response);
    await rename(this.#part, this.path);
    await rm(this.#idFile, { force: true });
    return response.with({ stream: undefined });
  }

  async #findPartialFile(): Promise<PartialFile | undefined> {
    const { request, options } = this;
    if (options.resume === false || request.method !== 'GET' || request.headers.has('range')) return undefined;
    const [id, part] = await Promise.all([readFile(this.#idFile, 'utf8'), stat(this.#part)]).catch(() => []);
    const validator = id?.startsWith(`${this.#source} `) && id.slice(this.#source.length + 1);
    return validator && part?.size ? { size: part.size, validator } : undefined;
  }

  /** Requests the remainder of the file. Returns undefined when it has to be fetched from its start. */
  async #requestRemainder({ size, validator }: PartialFile): Promise<StreamedResponse | undefined> {
    const response = await this.#send(
      this.request.clone().addHeaders({ range: `bytes=${size}-`, 'if-range': validator }),
    );
    const { status, headers } = response;
    // Some servers ignore If-Range.
    const changed = (getValidator(response) || validator) !== validator || getContentCodings(headers).length > 0;
    if (status !== 416 && (status !== 206 || (getByteRange(response).start === size && !changed))) return response;
    response.stream.destroy();
    return undefined;
  }

  #send(request: HttpRequest): Promise<StreamedResponse> {
    if (!request.headers.has('accept-encoding')) request.setHeader('accept-encoding', 'identity');
    const call = { ...this.options, keptCoding: getFileCoding(this.path), stream: true } as const;
    return this.client.send(request, call);
  }

  async #copy(
    response: StreamedResponse,
    file: FileHandle,
    start: number,
    totalBytes: number | undefined,
  ): Promise<number> {
    let receivedBytes = start;
    for await (const chunk of response.stream) {
      await file.appendFile(chunk);
      receivedBytes += chunk.length;
      this.options.onProgress?.({ receivedBytes, totalBytes });
    }
    return receivedBytes;
  }
}

/** Streams a 2xx response into a file, which is renamed to `path` only when it is complete. */
export async function download(
  client: BaseClient,
  request: HttpRequest,
  path: string,
  options: DownloadOptions,
): Promise<HttpResponse> {
  const target = resolve(path);
  if (activePaths.has(target))
    throw new ReqError('INVALID_REQUEST', `${path} is being downloaded already`, { request });
  activePaths.add(target);
  try {
    return await new Download(client, request.clone().setThrowHttpErrors(false), target, options).run();
  } catch (cause) {
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    throw new ReqError('INVALID_REQUEST', `cannot write ${path}: ${getErrorMessage(cause)}`, { request, cause });
  } finally {
    activePaths.delete(target);
  }
}
