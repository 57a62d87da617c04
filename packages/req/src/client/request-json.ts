import { isUtf8 } from 'node:buffer';
import { getErrorMessage, ReqError } from '../http/errors.js';
import { isStreamBody, toBuffer } from './body.js';
import type { HttpRequest } from './request.js';
import type { RequestSettings } from './request-settings.js';

/** A request as plain data. Whatever was not set is absent. */
export interface RequestJSON {
  method: string;
  url: string;
  headers?: Record<string, string>;
  /** A body that is valid UTF-8. */
  body?: string;
  /** Any other body. */
  bodyBase64?: string;
  settings?: Omit<RequestSettings, 'signal' | 'checkRedirect' | 'onUploadProgress'>;
}

/** Returns the body if it is in memory. Otherwise throws an error that names `operation`. */
export function getBufferedBody(request: HttpRequest, operation: string): string | Uint8Array | undefined {
  const { body } = request;
  if (body === undefined || typeof body === 'string' || body instanceof Uint8Array) return body;
  const kind = isStreamBody(body) ? 'a stream body' : 'a body with a Blob or File';
  throw new ReqError('INVALID_REQUEST', `${kind} cannot be ${operation}; pass the content as bytes`, { request });
}

/** The plain data that `HttpRequest.fromJSON` turns back into this request. */
export function requestToJSON(request: HttpRequest): RequestJSON {
  const json: RequestJSON = { method: request.method, url: request.url };
  if (request.headers.size) json.headers = request.headers.toJSON();
  const body = getBufferedBody(request, 'stored');
  if (typeof body === 'string') json.body = body;
  else if (body && isUtf8(body)) json.body = toBuffer(body).toString();
  else if (body) json.bodyBase64 = toBuffer(body).toString('base64');
  for (const [name, value] of Object.entries(request.settings)) {
    if (value === undefined) continue;
    if (name === 'signal' || typeof value === 'function') {
      const kind = name === 'signal' ? 'an abort signal' : `${name === 'checkRedirect' ? 'a' : 'an'} ${name} function`;
      throw new ReqError('INVALID_REQUEST', `${kind} cannot be stored`, { request });
    }
    // JSON has no Infinity.
    json.settings = { ...json.settings, [name]: value === Infinity ? Number.MAX_SAFE_INTEGER : value };
  }
  return json;
}

/** Checks that a value, or the JSON text of one, has the shape of a stored request. */
export function parseRequestJSON(json: RequestJSON | string): RequestJSON {
  try {
    const data: RequestJSON = typeof json === 'string' ? JSON.parse(json) : json;
    if (typeof data?.url !== 'string') throw new TypeError('it has no "url"');
    return data;
  } catch (cause) {
    throw new ReqError('INVALID_REQUEST', `not a stored request: ${getErrorMessage(cause)}`, { cause });
  }
}
