import type { HttpRequest } from '../client/request.js';
import { getErrorCode, getErrorMessage, ReqError, type ReqErrorCode } from '../http/errors.js';
import { ProxyError } from './proxy-config.js';

function classifyError(code: string): ReqErrorCode {
  if (/^UND_ERR_(?:INVALID_ARG|NOT_SUPPORTED|REQ_CONTENT_LENGTH_MISMATCH)$/.test(code)) return 'INVALID_REQUEST';
  return /^ERR_(?:SSL|TLS)_/.test(code) ? 'TLS' : 'NETWORK';
}

/** Converts a transport error to a `ReqError` that refers to `request`. */
export function toReqError(error: unknown, request: HttpRequest): ReqError {
  if (error instanceof ReqError) {
    if (error.request) return error;
    return new ReqError(error.code, error.reason, {
      request,
      cause: error instanceof ProxyError ? error : error.cause,
    });
  }
  const code = getErrorCode(error);
  const reason = getErrorMessage(error);
  const named = reason.includes(code) ? reason : `${reason} (${code})`;
  return new ReqError(classifyError(code), named, { request, cause: error });
}
