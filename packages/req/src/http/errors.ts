import type { HttpRequest } from '../client/request.js';
import type { HttpResponse } from '../client/response.js';
import { redactUrl } from './redaction.js';

/** The category of a `ReqError`. */
export type ReqErrorCode =
  | 'INVALID_REQUEST'
  | 'NETWORK'
  | 'TLS'
  | 'TIMEOUT'
  | 'ABORTED'
  | 'TOO_MANY_REDIRECTS'
  | 'BODY_TOO_LARGE'
  | 'REJECTED'
  | 'HTTP_STATUS'
  | 'BLOCKED'
  | 'PARSE';

/** The request, response and cause that a `ReqError` refers to. */
export interface ReqErrorDetails {
  request?: HttpRequest;
  response?: HttpResponse;
  cause?: unknown;
}

const MAX_URL_IN_MESSAGE = 2000;

/**
 * The error type of this library. Its message is "METHOD url: reason", with secrets in the URL redacted.
 * @example if (error instanceof ReqError && error.code === 'TIMEOUT') console.log(error.reason);
 */
export class ReqError extends Error {
  override readonly name = 'ReqError';
  readonly code: ReqErrorCode;
  /** The message without the method and URL. */
  readonly reason: string;
  // Private, so that logging or serialising an error prints no credential.
  readonly #request: HttpRequest | undefined;
  readonly #response: HttpResponse | undefined;

  constructor(
    code: ReqErrorCode,
    reason: string,
    { response, request = response?.request, cause }: ReqErrorDetails = {},
  ) {
    const subject = request && `${request.method} ${redactUrl(request.url).slice(0, MAX_URL_IN_MESSAGE)}`;
    super(subject ? `${subject.replace(/\p{Cc}/gu, encodeURIComponent)}: ${reason}` : reason, {
      cause: cause ?? reason,
    });
    this.code = code;
    this.reason = reason;
    this.#request = request;
    this.#response = response;
  }

  /** The request that failed. */
  get request(): HttpRequest | undefined {
    return this.#request;
  }

  /** The response, if one had arrived. */
  get response(): HttpResponse | undefined {
    return this.#response;
  }
}

/** Returns the message of any thrown value. */
export function getErrorMessage(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(getErrorMessage).join('; ');
  return error instanceof Error ? error.message.trim() : String(error);
}

/** Returns the `code` of a system or library error, such as `ECONNRESET`, or an empty string. */
export const getErrorCode = (error: unknown): string =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';
