import { existsSync, readFileSync } from 'node:fs';
import type { Middleware } from '../client/handler.js';
import { isJsonCookies } from '../cookies/formats.js';
import { CookieJar } from '../cookies/jar.js';
import { getErrorMessage, ReqError } from '../http/errors.js';
import { checks, validateOptions } from '../http/validation.js';
import { writePrivateFile } from '../platform/files.js';

/** Options of `withCookies`. */
export interface CookiesOptions {
  /** Default: a new one. */
  jar?: CookieJar;
  /** Read now, if it exists, and rewritten after each response that changes the jar: cookies.txt, or JSON. */
  file?: string;
}

/** Loads the file into the jar, and returns a function that saves the jar if it has changed. */
function attachFile(jar: CookieJar, file: string): () => Promise<void> {
  let savedRevision = jar.revision;
  let text = '';
  try {
    if (existsSync(file)) text = readFileSync(file, 'latin1').replace(/^\xef\xbb\xbf/, '');
    // cookies.txt holds each value's own bytes, as curl writes them. JSON is UTF-8.
    if (isJsonCookies(text)) text = Buffer.from(text, 'latin1').toString();
    jar.import(text);
  } catch (cause) {
    throw new ReqError('PARSE', `${file}: ${getErrorMessage(cause)}`, { cause });
  }
  if (existsSync(file) && jar.list().length === 0)
    process.emitWarning(`withCookies: ${file} holds no cookies, or only expired ones`);
  if (savedRevision === 0) savedRevision = jar.revision;
  const format = (text.trim() ? isJsonCookies(text) : /\.json$/i.test(file)) ? 'json' : 'netscape';
  let saving = Promise.resolve();
  const saveCookies = async () => {
    const { revision } = jar;
    if (revision === savedRevision) return;
    await writePrivateFile(file, Buffer.from(jar.export(format), format === 'json' ? 'utf8' : 'latin1'));
    savedRevision = revision;
  };
  return () => {
    if (jar.revision === savedRevision) return Promise.resolve();
    saving = saving.then(saveCookies, saveCookies);
    return saving;
  };
}

/**
 * Keeps cookies between calls, in the returned middleware's `jar`.
 * @example client.use(withCookies({ file: 'cookies.txt' }));
 */
export function withCookies(options: CookiesOptions = {}): Middleware & { readonly jar: CookieJar } {
  const jarCheck = checks.custom("@spinneret/req's CookieJar", (value) => value instanceof CookieJar);
  validateOptions('withCookies', options, { jar: jarCheck, file: checks.name });
  const { jar = new CookieJar(), file } = options;
  const save = file === undefined ? undefined : attachFile(jar, file);
  const middleware: Middleware = (next) => (request) => {
    request.call.jar ??= jar;
    if (!save) return next(request);
    return next(request).then(async (response) => {
      await save().catch((cause) => {
        response.stream?.destroy();
        const reason = `cannot save cookies to ${file}: ${getErrorMessage(cause)}`;
        throw new ReqError('INVALID_REQUEST', reason, { response, cause });
      });
      return response;
    });
  };
  return Object.assign(middleware, { jar, policy: { kind: 'cookies' } as const });
}
