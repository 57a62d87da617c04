import type { Handler } from '../../client/handler.js';
import type { HttpRequest } from '../../client/request.js';
import type { HttpResponse } from '../../client/response.js';

/** Servers weaken an ETag, or append a coding to it, when they compress; their 304 may have the original. */
const normalizeEtag = (etag: string | null) => etag?.replace(/^W\/|-(?:gzip|br|zstd|deflate)(?="$)/g, '');

/** Sends `request` with the validators of `stored`. After a 304, returns the stored body with the new headers. */
export async function revalidateResponse(
  request: HttpRequest,
  stored: HttpResponse,
  next: Handler,
): Promise<HttpResponse> {
  const { headers } = stored;
  const conditions = { 'if-none-match': headers.get('etag'), 'if-modified-since': headers.get('last-modified') };
  const response = await next(request.clone().addHeaders(conditions));
  if (response.status !== 304) return response.with({ request, url: response.url });
  response.stream?.destroy();
  const etag = normalizeEtag(response.headers.get('etag'));
  // The 304 describes another version than the stored one.
  if (etag && headers.has('etag') && etag !== normalizeEtag(headers.get('etag'))) return next(request.clone());
  headers.delete('age');
  headers.delete('date');
  for (const name of response.headers.keys()) {
    if (!/^content-(?:length|encoding|type)$/.test(name)) headers.set(name, response.headers.getAll(name));
  }
  return stored.with({ timings: response.timings, proxy: response.proxy });
}
