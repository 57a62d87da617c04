import { ReqError } from '../../http/errors.js';
import type { StreamedResponse } from '../client.js';
import { DEFAULT_MAX_BODY_BYTES, STREAM_TIMEOUT_MS } from '../options.js';
import type { HttpRequest } from '../request.js';

const MAX_ERROR_BODY_BYTES = 1024 * 1024;

/** Sends `request` for a streamed body. Outside 2xx, throws `HTTP_STATUS` with the start of the body. */
export async function openStream(request: HttpRequest, accept: string): Promise<StreamedResponse> {
  const { client, settings } = request;
  if (!client.prepare(request).headers.has('accept') && !settings.removedHeaders?.includes('accept'))
    request.setHeader('accept', accept);
  request.setThrowHttpErrors(false);
  const response = await client.send(request, { stream: true, defaultTimeoutMs: STREAM_TIMEOUT_MS });
  if (response.ok) return response;
  const chunks: Buffer[] = [];
  let byteCount = 0;
  try {
    for await (const chunk of response.stream) {
      chunks.push(chunk);
      byteCount += chunk.length;
      if (byteCount >= MAX_ERROR_BODY_BYTES) break;
    }
  } catch {
    // The status is the error to report, even if its body is truncated.
  }
  const body = Buffer.concat(chunks, Math.min(byteCount, MAX_ERROR_BODY_BYTES));
  throw new ReqError('HTTP_STATUS', `HTTP status ${response.status}`, {
    response: response.with({ stream: undefined, body }),
  });
}

/** Throws `BODY_TOO_LARGE` if `byteCount`, the size of one `unit` of the stream, exceeds the client's limit. */
export function checkUnitSize(response: StreamedResponse, unit: 'a line' | 'an event', byteCount: number): void {
  const limit = response.request.client.options.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES;
  if (byteCount <= limit) return;
  const reason = `${unit} is larger than ${limit} bytes; raise the client's maxBodyBytes`;
  throw new ReqError('BODY_TOO_LARGE', reason, { response });
}

/**
 * Yields the UTF-8 body's lines, as one list for each chunk.
 * @param terminator Matches a line ending. If it matches a lone CR, an LF in the next chunk is part of that ending.
 * @param options `dropUnterminated` discards the text after the last terminator.
 */
export async function* readLines(
  response: StreamedResponse,
  terminator: RegExp,
  { dropUnterminated = false } = {},
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let pending = '';
  let pendingBytes = 0;
  let endedWithCr = false;
  for await (const chunk of response.stream) {
    const text = decoder.decode(chunk, { stream: true });
    if (!text) continue;
    const pieces: string[] = (endedWithCr && text[0] === '\n' ? text.slice(1) : text).split(terminator);
    endedWithCr = text.endsWith('\r') && pieces.at(-1) === '';
    const lines: string[] = [];
    try {
      for (const [index, piece] of pieces.entries()) {
        pending += piece;
        pendingBytes += Buffer.byteLength(piece);
        checkUnitSize(response, 'a line', pendingBytes);
        if (index === pieces.length - 1) break;
        lines.push(pending);
        pending = '';
        pendingBytes = 0;
      }
    } catch (error) {
      yield lines;
      throw error;
    }
    yield lines;
  }
  if (!dropUnterminated) yield [pending + decoder.decode()];
}
