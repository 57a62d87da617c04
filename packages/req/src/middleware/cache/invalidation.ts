// A URL has one entry for each set of credentials and negotiating headers, and their keys cannot be listed. So an
// unsafe request replaces the URL's generation, which invalidates every entry that was stored under another one.
import type { HttpRequest } from '../../client/request.js';
import type { HttpResponse } from '../../client/response.js';
import { parseHttpUrl } from '../../http/url.js';
import { crypto } from '../../platform/lazy.cjs';
import type { Storage } from './storage.js';

function createGenerationKey({ origin, pathname, search }: URL): string {
  return crypto().hash('sha256', `generation ${origin}${pathname}${search}`);
}

/** Returns the generation of `url`. Read it after the entry, so that eviction takes the entry first. */
export async function readGeneration(storage: Storage, url: URL): Promise<string | undefined> {
  return (await storage.get(createGenerationKey(url)))?.toString();
}

/** Invalidates the URL of an unsafe `request`, and those on its origin that `response` names (RFC 9111, 4.4). */
export async function invalidateEntries(
  storage: Storage,
  { parsedUrl }: HttpRequest,
  response?: HttpResponse,
): Promise<void> {
  const targets = ['location', 'content-location'].flatMap((name) => response?.headers.getAll(name) ?? []);
  const urls = targets.flatMap((target) => parseHttpUrl(target, parsedUrl.href) ?? []);
  const keys = [parsedUrl, ...urls].filter(({ origin }) => origin === parsedUrl.origin).map(createGenerationKey);
  for (const key of new Set(keys)) await storage.set(key, Buffer.from(crypto().randomUUID()));
}
