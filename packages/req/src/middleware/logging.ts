import type { Middleware } from '../client/handler.js';
import { getErrorMessage, ReqError } from '../http/errors.js';
import type { HeaderMap } from '../http/headers.js';
import { isSecretName, redactUrl } from '../http/redaction.js';
import { checks, validateOptions } from '../http/validation.js';

/** Options of `withLogging`. */
export interface LoggingOptions {
  /** A function, or a logger such as `console` or pino. Default: stderr. */
  log?: ((line: string) => void) | { info(line: string): void };
  /** Also list the headers, sent and received, without the values of secret ones. */
  headers?: boolean;
  /** Also list the cookies, sent and received, without their values. */
  cookies?: boolean;
}

function redactHeader(name: string, value: string): string {
  if (name === 'cookie') return value.replace(/[^;]+/g, (pair) => `${pair.slice(0, pair.indexOf('=') + 1)}***`);
  if (name === 'set-cookie') return value.replace(/^([^=;]*=)?[^;]*/, '$1***');
  return isSecretName(name) ? '***' : value.replace(/[^\s<>]+/g, redactUrl);
}

/**
 * Logs a line for each hop, with secrets redacted.
 * @example client.use(withLogging({ log: console, headers: true }));
 */
export function withLogging(options: LoggingOptions | ((line: string) => void) = {}): Middleware {
  const schema = {
    log: checks.anyOf(checks.function, checks.object),
    headers: checks.boolean,
    cookies: checks.boolean,
  };
  if (typeof options !== 'function') validateOptions('withLogging', options, schema);
  const {
    log = console.error,
    headers,
    cookies,
  }: LoggingOptions = typeof options === 'function' ? { log: options } : options;

  function formatHeaders(mark: string, fields: HeaderMap): string[] {
    if (!headers && !cookies) return [];
    return [...fields]
      .filter(([name]) => headers || /^(?:set-)?cookie$/.test(name))
      .map(([name, value]) => `  ${mark} ${name}: ${redactHeader(name, value)}`);
  }

  function writeLines(lines: string[]): void {
    // Control characters from a server must not reach the terminal.
    const text = lines.map((line) => line.replace(/\p{Cc}/gu, encodeURIComponent)).join('\n');
    if (typeof log === 'function') log(text);
    else log.info(text);
  }

  return (next) => async (request) => {
    const subject = `${request.method} ${redactUrl(request.url)}`;
    const startedAt = performance.now();
    const formatElapsed = () => `${Math.round(performance.now() - startedAt)} ms`;
    const formatSentHeaders = () => formatHeaders('>', request.call.sentHeaders ?? request.headers);
    const response = await next(request).catch((error) => {
      const reason = error instanceof ReqError ? error.reason : getErrorMessage(error);
      writeLines([
        `${subject} ${error instanceof ReqError ? error.code : 'failed'} ${formatElapsed()}: ${reason}`,
        ...formatSentHeaders(),
      ]);
      throw error;
    });
    const size = response.stream ? 'streamed' : `${response.body.length} bytes`;
    const source = response.fromCache ? ', from the cache' : response.proxy ? `, via ${response.proxy}` : '';
    writeLines([
      `${subject} ${response.status} ${formatElapsed()}, ${size}${source}`,
      ...formatSentHeaders(),
      ...formatHeaders('<', response.headers),
    ]);
    return response;
  };
}
