import { ReqError } from '../../http/errors.js';
import type { HttpRequest } from '../request.js';
import { checkUnitSize, openStream, readLines } from './lines.js';

/** One server-sent event. */
export interface ServerSentEvent {
  /** The event's type. Default `'message'`. */
  event: string;
  /** Its `data` lines, joined by LF. */
  data: string;
  /** The latest `id` in the stream, which is the Last-Event-ID to resume from. */
  id: string | undefined;
}

/** Sends `request`, and parses its body as the HTML standard's event stream. */
export async function* streamEvents(request: HttpRequest): AsyncGenerator<ServerSentEvent, void> {
  const response = await openStream(request, 'text/event-stream');
  let event = '';
  let dataLines: string[] = [];
  let dataBytes = 0;
  let id: string | undefined;
  let hasEvents = false;
  for await (const lines of readLines(response, /\r\n?|\n/, { dropUnterminated: true })) {
    for (const line of lines) {
      if (line === '') {
        hasEvents ||= dataLines.length > 0;
        if (dataLines.length) yield { event: event || 'message', data: dataLines.join('\n'), id };
        [event, dataLines, dataBytes] = ['', [], 0];
        continue;
      }
      const colon = line.includes(':') ? line.indexOf(':') : line.length;
      const field = line.slice(0, colon);
      const value = line.slice(colon + (line[colon + 1] === ' ' ? 2 : 1));
      if (field === 'event') event = value;
      else if (field === 'id' && !value.includes('\0')) id = value || undefined;
      else if (field === 'data') {
        dataBytes += Buffer.byteLength(line);
        checkUnitSize(response, 'an event', dataBytes);
        dataLines.push(value);
      }
    }
  }
  // Otherwise a login page or a JSON error would look like a stream without events.
  const contentType = response.headers.get('content-type') ?? 'missing';
  if (hasEvents || response.status === 204 || /^text\/event-stream\b/i.test(contentType)) return;
  const reason = `the body is not an event stream: its Content-Type is ${contentType.slice(0, 100)}`;
  throw new ReqError('PARSE', reason, { response });
}
