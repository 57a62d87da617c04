import type { Dispatcher } from 'undici';
import type { HttpRequest } from '../../client/request.js';
import { HeaderMap } from '../../http/headers.js';
import { getBasicCredentials, stripFragment } from '../../http/url.js';
import { isForwarded, type Route } from '../socket/route.js';
import { getBodySize, trackUpload } from '../upload-progress.js';

/**
 * Returns the argument of undici's `dispatch` for one attempt at `request`.
 * @param onCallbackError Receives what the request's `onUploadProgress` callback throws.
 */
export function createDispatchOptions(
  request: HttpRequest,
  headers: HeaderMap,
  route: Route,
  onCallbackError: (error: unknown) => void,
): Dispatcher.DispatchOptions & { headers: string[] } {
  const href = stripFragment(route.target.href);
  // From `href`, because `search` drops a lone "?".
  let path = href.slice(href.indexOf('/', 'https://'.length));
  const fields = headers.raw();
  if (isForwarded(route)) {
    path = route.target.origin + path;
    const credentials = getBasicCredentials(route.proxy);
    if (credentials) fields.push('proxy-authorization', credentials);
  }
  let { body } = request;
  const { onUploadProgress } = request.settings;
  if (body && onUploadProgress) {
    const size = getBodySize(body);
    if (size !== undefined) fields.push('content-length', String(size));
    body = trackUpload(body, size ?? (Number(headers.get('content-length')) || undefined), (progress) => {
      Promise.try(onUploadProgress, progress).catch(onCallbackError);
    });
  }
  // undici takes Blobs and async iterables too, which its types leave out.
  const payload = body as Dispatcher.DispatchOptions['body'];
  // `blocking` only matters for pipelining, and makes undici scan its queue once more.
  return { method: request.method, path, headers: fields, body: payload, blocking: false };
}

/** Adds what a user's dispatcher needs: the origin, and headers as the record that mocks and interceptors expect. */
export function toDispatcherOptions(
  options: ReturnType<typeof createDispatchOptions>,
  { target }: Route,
): Dispatcher.DispatchOptions {
  return {
    ...options,
    blocking: undefined,
    origin: target.origin,
    headers: HeaderMap.fromRaw(options.headers).toJSON(),
  };
}
