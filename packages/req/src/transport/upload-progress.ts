import { isStreamBody, type RequestBody, toBuffer } from '../client/body.js';
import type { UploadProgress } from '../client/request-settings.js';

const MAX_CHUNK_BYTES = 64 * 1024;

/** Returns the size of `body` in bytes, or undefined for a stream. */
export function getBodySize(body: RequestBody): number | undefined {
  if (isStreamBody(body)) return undefined;
  return body instanceof Blob ? body.size : Buffer.byteLength(body);
}

/** Yields `body` in small chunks, and calls `onProgress` each time the consumer has accepted one. */
export async function* trackUpload(
  body: RequestBody,
  totalBytes: number | undefined,
  onProgress: (progress: UploadProgress) => void,
): AsyncGenerator<Buffer> {
  let sentBytes = 0;
  for await (const part of body instanceof Blob ? body.stream() : isStreamBody(body) ? body : [body]) {
    const bytes = toBuffer(part);
    for (let offset = 0; offset < bytes.length; offset += MAX_CHUNK_BYTES) {
      const chunk = bytes.subarray(offset, offset + MAX_CHUNK_BYTES);
      yield chunk;
      sentBytes += chunk.length;
      onProgress({ sentBytes, totalBytes });
    }
  }
}
