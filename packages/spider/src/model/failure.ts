import { ReqError, redactUrl } from '@spinneret/req';
import { SpiderError } from './errors.js';
import type { Failure, Task } from './task.js';

export const getFailureCode = (error: Error): string =>
  error instanceof ReqError || error instanceof SpiderError ? error.code : 'HANDLER';

/** Returns the reason of an error that is about `url` itself, not about a hop or a sub-request. */
export const getOwnReason = (error: Error, url: string): string | undefined =>
  error instanceof ReqError && error.request?.url === url ? error.reason : undefined;

export function createFailure(
  task: Task,
  error: Error,
  { status, attempts, time }: { status: number | undefined; attempts: number; time: number },
): Failure {
  return {
    url: redactUrl(task.url),
    method: task.request.method,
    code: getFailureCode(error),
    message: error.message,
    reason: getOwnReason(error, task.url),
    status,
    referrer: task.referrer && redactUrl(task.referrer),
    depth: task.depth,
    meta: task.meta,
    attempts,
    at: new Date(time).toISOString(),
  };
}
