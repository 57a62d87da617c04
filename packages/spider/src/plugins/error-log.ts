import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { checks, getErrorMessage, HttpRequest, isSecretName, type RequestJSON } from '@spinneret/req';
import type { Plugin, Seed } from '../api/spider.js';
import { createUsageError, SpiderError } from '../model/errors.js';
import type { Meta } from '../model/task.js';
import { validateOptions } from '../model/validation.js';
import { tryOrUndefined } from '../platform/errors.js';

/** One line of an error log. */
interface Entry {
  at: string;
  url: string;
  code: string;
  status?: number;
  message: string;
  referrer?: string;
  /** Null if the request cannot be written as JSON. */
  request: RequestJSON | null;
  handler: readonly string[];
  meta: Meta;
  session?: string;
}

function serializeWithoutSecrets(request: HttpRequest): Entry['request'] {
  const json = tryOrUndefined(() => request.toJSON());
  if (!json) return null;
  const headers = Object.entries(json.headers ?? {}).filter(([name]) => !isSecretName(name));
  return { ...json, headers: Object.fromEntries(headers), settings: { ...json.settings, proxy: undefined } };
}

/**
 * Appends a line of JSON for each failed page, which `readErrorLog` turns back into a seed.
 * @example spider.use(withErrorLog('failed.jsonl'));
 */
export function withErrorLog(path: string): Plugin {
  validateOptions('withErrorLog', { path }, { path: checks.required(checks.name) });
  return {
    name: 'errorLog',
    setup(spider) {
      spider.onError(({ original, resp, routes }, { code = 'HANDLER', message }) => {
        const { url, referrer, meta, session } = original;
        const entry: Entry = {
          at: new Date().toISOString(),
          url,
          code,
          status: resp?.status,
          message,
          referrer,
          request: serializeWithoutSecrets(original.request),
          handler: routes,
          meta,
          session,
        };
        mkdirSync(dirname(path), { recursive: true });
        // A URL or a body may still hold a secret.
        appendFileSync(path, `${JSON.stringify(entry)}\n`, { mode: 0o600 });
      });
    },
  };
}

/**
 * The requests in an error log as seeds, with their routes, meta and session. None if the file does not exist.
 * @example spider.seedFrom(readErrorLog('failed.jsonl'));
 */
export function readErrorLog(path: string): Seed[] {
  // Read at once, since the rerun may append to the same file.
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  const seeds = new Map<string, Seed>();
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    try {
      const { request, handler, meta, session } = JSON.parse(line.trim()) as Entry;
      if (request === null) {
        const cause =
          'its request had a stream, a Blob, a signal or a function. Remove the line, and seed that one yourself';
        throw createUsageError(`Line ${index + 1} of ${path} cannot be run again: ${cause}`);
      }
      const target = HttpRequest.fromJSON(request);
      // Tasks that differ only in meta, such as a rule's rows that share a URL, each need their own fetch.
      const dedupe = Object.keys(meta ?? {}).length === 0;
      const key = JSON.stringify([target.method, target.url, target.bodyKey(), handler, meta, session]);
      seeds.set(key, { target, handler, meta, session, dedupe });
    } catch (cause) {
      if (cause instanceof SpiderError) throw cause;
      const problem = `Line ${index + 1} of ${path} is not from withErrorLog: ${getErrorMessage(cause)}`;
      throw createUsageError(problem, { cause });
    }
  }
  return [...seeds.values()];
}
