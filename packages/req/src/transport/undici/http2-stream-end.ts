import { channel } from 'node:diagnostics_channel';
import type { ClientHttp2Stream } from 'node:http2';

const streamCreated = channel('http2.client.stream.created');

/** How an HTTP/2 response has ended. */
export interface Http2StreamEnd {
  /** Whether the stream was closed before the server had sent END_STREAM. */
  isBodyIncomplete: boolean;
}

let watching: Http2StreamEnd | undefined;

function onStreamCreated(message: unknown): void {
  const { stream } = message as { stream: ClientHttp2Stream };
  const end = watching;
  stopWatching();
  if (!end) return;
  const push = stream.push.bind(stream);
  let hasEnded = false;
  stream.push = (chunk, encoding) => {
    // END_STREAM ends the readable side while the stream is open; a reset closes the stream first.
    if (chunk === null && !hasEnded) end.isBodyIncomplete = stream.closed;
    hasEnded ||= chunk === null;
    return push(chunk, encoding);
  };
}

function stopWatching(): void {
  watching = undefined;
  streamCreated.unsubscribe(onStreamCreated);
}

/**
 * Watches the stream that undici opens synchronously after `onRequestStart`. Node ends a stream that is reset with
 * NO_ERROR or CANCEL, or whose connection is lost, like a complete one, and undici does not expose the stream.
 */
export function watchNextHttp2Stream(): Http2StreamEnd {
  if (!watching) streamCreated.subscribe(onStreamCreated);
  watching = { isBodyIncomplete: false };
  queueMicrotask(stopWatching);
  return watching;
}
