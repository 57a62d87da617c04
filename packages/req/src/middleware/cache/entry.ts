import type { HttpRequest } from '../../client/request.js';
import type { HeaderMap } from '../../http/headers.js';
import { isSecretName } from '../../http/redaction.js';
import { stripFragment } from '../../http/url.js';
import { crypto } from '../../platform/lazy.cjs';

const NEGOTIATING = /^(?:accept|accept-language|host)$/;
/** Replay mode ignores Vary, so its key has every header but these. */
const INCIDENTAL = /^(?:user-agent|referer|accept-encoding|content-type|cache-control|pragma)$/;

/** The credentials that a replay key repeats. Changing this list would orphan existing recordings. */
const REPLAY_CREDENTIALS =
  /token|secret|passw|pwd|credential|cookie|signature|authoriz|session|api.?key|access.?key|(?:^|[-_.])(?:key|sig|auth|pass|jwt|sid|otp|code)$/;

/** A stored response. */
export interface Entry {
  status: number;
  /** Alternating names and values. */
  headers: string[];
  storedAt: number;
  requestedAt?: number;
  /** The request's values of the headers that Vary names. */
  variedHeaders?: Record<string, string>;
  /** Entries of 0.1.0 have those values here. */
  policy?: { reqh: Record<string, string> | null };
  /** The URL's generation when the request was sent. */
  generation?: string;
  body: Buffer;
}

/** An entry as one line of JSON, followed by the body. */
export function packEntry({ body, ...metadata }: Entry): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify({ ...metadata, size: body.length })}\n`), body]);
}

/** The entry in these bytes; undefined if they are missing, truncated or damaged. */
export function unpackEntry(bytes: Buffer | undefined): Entry | undefined {
  if (!bytes) return undefined;
  const end = bytes.indexOf('\n');
  try {
    const { size, ...metadata } = JSON.parse(bytes.toString('utf8', 0, end));
    const body = bytes.subarray(end + 1);
    return body.length === size ? { ...metadata, body } : undefined;
  } catch {
    return undefined;
  }
}

/** Serializes the credential headers for comparison. */
export function serializeCredentials(headers: HeaderMap, isCredential = isSecretName): string {
  return JSON.stringify([...headers].filter(([name]) => isCredential(name)).sort());
}

/** The key of a request that is sent with `headers`. It is a digest, so no credential is stored. */
export function createCacheKey(request: HttpRequest, headers: HeaderMap, isReplay = false): string {
  const keyHeaders = [...headers]
    .filter(([name]) => (isReplay ? !INCIDENTAL.test(name) : NEGOTIATING.test(name)))
    .sort();
  const parts = [
    request.method,
    stripFragment(request.url),
    request.bodyKey(),
    keyHeaders,
    serializeCredentials(headers, isReplay ? (name) => REPLAY_CREDENTIALS.test(name) : isSecretName),
  ];
  return crypto().createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}
