import type { Readable } from 'node:stream';
import { ReqError } from '../../http/errors.js';
import { stripFragment } from '../../http/url.js';
import { http } from '../../platform/lazy.cjs';
import type { StreamedResponse } from '../client.js';

const NULL_BODY_STATUSES = new Set([101, 103, 204, 205, 304]);
/** A smaller body is received unasked, so a caller that ignores it holds no connection and no limiter slot. */
const READ_AHEAD_BYTES = 64 * 1024;

const abandonedBodies = new FinalizationRegistry<Readable>((stream) => stream.destroy());
/** A Request's signal follows its source only while the Request is reachable. */
const retainedRequests = new WeakMap<Readable, unknown[]>();

/** Converts `error` to what `fetch` rejects with: the abort reason, or a TypeError whose cause is the `ReqError`. */
export function toFetchError(error: unknown, signal: AbortSignal, message: string): unknown {
  if (signal.aborted) return signal.reason;
  return error instanceof ReqError ? new TypeError(message, { cause: error }) : error;
}

// Separate from `createBody`, so that the listener does not retain an abandoned body.
function failOnAbort(signal: AbortSignal, stream: Readable, controller: WeakRef<ReadableByteStreamController>): void {
  signal.addEventListener('abort', () => {
    controller.deref()?.error(signal.reason);
    stream.destroy();
  });
}

function createBody(stream: Readable, signal: AbortSignal): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  const body = new ReadableStream(
    {
      type: 'bytes',
      start: (controller) => failOnAbort(signal, stream, new WeakRef(controller)),
      async pull(controller) {
        try {
          let next = await chunks.next();
          while (!next.done && next.value.length === 0) next = await chunks.next();
          // A copy, because a byte stream detaches the chunk's buffer.
          if (!next.done) return controller.enqueue(new Uint8Array(next.value));
          controller.close();
          controller.byobRequest?.respond(0);
        } catch (error) {
          throw toFetchError(error, signal, 'terminated');
        }
      },
      cancel: () => void stream.destroy(),
    },
    { highWaterMark: READ_AHEAD_BYTES },
  );
  abandonedBodies.register(body, stream);
  return body;
}

/** Sets the members that the Response constructor cannot, on `response` and on its clones. */
function defineMembers(response: Response, members: Partial<Response>): Response {
  const clone = () => defineMembers(Response.prototype.clone.call(response), members);
  for (const [name, value] of Object.entries({ ...members, clone }))
    Object.defineProperty(response, name, { value, configurable: true });
  return response;
}

/** Wraps `response` as the Response to `source`, which was constructed from `input`. */
export function createFetchResponse(response: StreamedResponse, source: Request, input: unknown): Response {
  const { status, stream, ok } = response;
  const hasBody = source.method !== 'HEAD' && !NULL_BODY_STATUSES.has(status);
  if (hasBody) retainedRequests.set(stream, [source, input]);
  else stream.destroy();
  const init = {
    // The constructor refuses a status such as 999, which servers do send.
    status: status >= 200 && status <= 599 ? status : 500,
    headers: Array.from(response.headers, ([name, value]): [string, string] => [name, value.replaceAll('\0', ' ')]),
  };
  const url = stripFragment(response.url);
  return defineMembers(new Response(hasBody ? createBody(stream, source.signal) : null, init), {
    status,
    statusText: response.statusText ?? http().STATUS_CODES[status] ?? '',
    ok,
    url,
    redirected: response.redirectChain.length > 0,
    type: response.request.call.crossedOrigin ? 'cors' : 'basic',
  });
}
