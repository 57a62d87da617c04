import { getErrorCode, type HttpRequest, type HttpResponse, type SendOptions } from '@spinneret/req';
import { MAX_ROBOTS_BYTES } from './parser.js';

export type SendRobotsRequest = (request: HttpRequest, options: SendOptions) => Promise<HttpResponse>;

/** A larger body is fetched again as a stream, which a cache or an archive does not keep. */
const MAX_BUFFERED_BYTES = 4 * MAX_ROBOTS_BYTES;

const isUnavailable = (status: number) => status >= 400 && status < 500 && status !== 429;

/** Reads the part of a streamed body that the parser uses, and one more byte if there is one. */
async function readBodyStart(response: HttpResponse): Promise<HttpResponse> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of response.stream ?? []) {
    chunks.push(chunk);
    byteCount += chunk.length;
    if (byteCount > MAX_ROBOTS_BYTES) break;
  }
  return response.with({ body: Buffer.concat(chunks), stream: undefined });
}

/** Fetches a robots.txt. Resolves with undefined for a 4xx, whose body does not matter even if it is unreadable. */
export async function downloadRobotsTxt(
  request: HttpRequest,
  send: SendRobotsRequest,
): Promise<HttpResponse | undefined> {
  let status = 0;
  const onHeaders = (received: number) => {
    status = received;
  };
  try {
    const response = await send(request.clone().setMaxBodyBytes(MAX_BUFFERED_BYTES), { onHeaders });
    return isUnavailable(response.status) ? undefined : response;
  } catch (error) {
    if (isUnavailable(status)) return undefined;
    if (!['BODY_TOO_LARGE', 'PARSE'].includes(getErrorCode(error))) throw error;
    const uncompressed = request.clone().setMaxBodyBytes(Infinity).setHeader('accept-encoding', 'identity');
    return readBodyStart(await send(uncompressed, { stream: true }));
  }
}
