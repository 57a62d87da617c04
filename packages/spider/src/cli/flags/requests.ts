import {
  type Client,
  CookieJar,
  createClient,
  getErrorMessage,
  HeaderMap,
  type HeadersInput,
  type Middleware,
  withCache,
  withCookies,
  withLogging,
  withProxy,
} from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import { withBrowser } from '../../plugins/browser/browser.js';
import { printError } from '../process/exit.js';
import type { RequestFlags } from './definitions.js';
import { readBytes, readText } from './input.js';
import { createTlsOptions } from './tls.js';

/** `base`, with the headers of the flags in place of those of the same name. */
export function createHeaders({ header = [], userAgent }: RequestFlags, base?: HeadersInput): HeaderMap {
  const pairs = [...header, ...(userAgent ? [`User-Agent: ${userAgent}`] : [])].map((line) => {
    const [, name, value = ''] = /^([^:\s]+):[ \t]*(.*)$/s.exec(line) ?? [];
    if (!name) throw createUsageError("A header is written -H 'Name: value'");
    // As curl does, send the bytes that were typed.
    return [name, Buffer.from(value).toString('latin1')] as const;
  });
  const headers = new HeaderMap(base);
  for (const [name] of pairs) headers.delete(name);
  for (const [name, value] of pairs) headers.append(name, value);
  return headers;
}

export function createMiddlewares(flags: RequestFlags): Middleware[] {
  const { browser, waitFor, cache, proxy, scroll, maxScrolls, capture, captureUrl } = flags;
  return [
    // Outermost, so that what a page loads is cached and proxied too.
    ...(browser ? [withBrowser({ waitFor, scroll: maxScrolls ?? scroll, capture: captureUrl ?? capture })] : []),
    ...(cache ? [withCache({ dir: cache, mode: 'replay' })] : []),
    ...(proxy ? [withProxy(proxy)] : []),
  ];
}

/** The file is only read, since it is often the one copy of a browser's login. */
export function importCookies(jar: CookieJar, { cookies }: RequestFlags): CookieJar {
  if (cookies === undefined) return jar;
  const bytes = readBytes(cookies);
  const text = readText(cookies, bytes);
  // As in curl, cookies.txt holds the very bytes to send. JSON, and a file saved as UTF-16, hold text.
  const isText = /^\s*[[{]/.test(text) || bytes.includes(0);
  try {
    jar.import(isText ? text : bytes.toString('latin1').replace(/^\xef\xbb\xbf/, ''));
  } catch (error) {
    throw createUsageError(`${cookies}: ${getErrorMessage(error)}`);
  }
  if (jar.list().length === 0) printError(`${cookies} holds no cookies, or only expired ones`);
  return jar;
}

/** The client of `get` and `shell`. */
export function createCliClient(flags: RequestFlags): Client {
  return createClient({ headers: createHeaders(flags), timeoutMs: flags.timeout, tls: createTlsOptions(flags) }).use(
    ...(flags.debug ? [withLogging({ headers: true })] : []),
    withCookies({ jar: importCookies(new CookieJar(), flags) }),
    ...createMiddlewares(flags),
  );
}
