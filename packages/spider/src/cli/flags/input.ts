import { existsSync, readFileSync } from 'node:fs';
import { decodeText, getErrorMessage, redactUrl } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';

const LOCAL_HOST = /^(?:(?:localhost|[\d.]{7,}|\[[\da-f:]+\])(?::\d+)?|[\w.-]+:\d+)(?:[/?#]|$)/i;
const DOMAIN = /^(?:[\p{L}\d-]+\.)+\p{L}[\p{L}\d-]+(?:[/?#]|$)/u;

/** The http(s) URL that people mean. Without a scheme, a domain gets https; an address or a port gets http. */
export function inferHttpUrl(text: string): string | undefined {
  const url = `${LOCAL_HOST.test(text) ? 'http://' : DOMAIN.test(text) ? 'https://' : ''}${text}`;
  return /^https?:\/\//i.test(url) && URL.canParse(url) ? url : undefined;
}

export function parseUrlArgument(text: string): string {
  if (existsSync(text) && /\.(txt|csv|tsv|ya?ml|json|[cm]?[jt]s)$/i.test(text)) {
    throw createUsageError(
      `${text} is a file, not a URL. A list of seeds goes after --urls, and a spider after "spinneret run"`,
    );
  }
  const url = inferHttpUrl(text.trim());
  if (!url) throw createUsageError(`"${redactUrl(text)}" is not a URL such as https://example.org/`);
  return url;
}

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw createUsageError(`Cannot read ${path}: ${getErrorMessage(error).replace(/^\w+: |, \w+( '.*')?$/g, '')}`);
  }
}

/** Decodes a file by its byte order mark, or else as UTF-8. */
export const readText = (path: string, bytes = readBytes(path)): string =>
  decodeText(bytes, 'text/plain; charset=utf-8');
