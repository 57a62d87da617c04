import type { HeaderMap } from '@spinneret/req';

const MEDIA_TYPE = /^\s*(?:audio\/|video\/|application\/ogg)/i;
const PLAYLIST_TYPE = /mpegurl|scpls|ms-asx/i;
const ENDLESS_TYPE = /^\s*(?:text\/event-stream|multipart\/x-mixed-replace)/i;

/**
 * Whether a 2xx response with `headers` is a broadcast, whose body has no end.
 * @param isFileExpected The task asked for a file, so media of unknown length counts only with Icecast's headers.
 */
export function isLiveStream(headers: HeaderMap, isFileExpected: boolean): boolean {
  const type = headers.get('content-type') ?? '';
  if (!MEDIA_TYPE.test(type)) return !isFileExpected && ENDLESS_TYPE.test(type) && !headers.has('content-length');
  if (headers.has('icy-name') || headers.has('icy-br') || headers.has('icy-metaint')) return true;
  const hasEnd = ['content-length', 'content-disposition', 'etag', 'last-modified'].some((name) => headers.has(name));
  return !isFileExpected && !hasEnd && !PLAYLIST_TYPE.test(type);
}
