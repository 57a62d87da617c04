import { findInvalidOption, getErrorMessage, type OptionSchema } from '@spinneret/req';
import { createUsageError, SpiderError } from './errors.js';

/**
 * Throws `INVALID_USE`, naming `owner`, for an unknown, missing or invalid option.
 * @example validateOptions('withCounter', options, { name: checks.required(checks.name) });
 */
export function validateOptions(owner: string | undefined, options: unknown, schema: OptionSchema): void {
  const invalid = findInvalidOption(options, schema);
  if (invalid) throw createUsageError(invalid.reason, { path: owner === undefined ? [] : [owner] });
}

/** Calls `work`, and rethrows its error as `INVALID_USE` with `segment` prepended to the error's `path`. */
export function withErrorPath<Result>(segment: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const { reason = getErrorMessage(cause), path = [], advice } = cause instanceof SpiderError ? cause : {};
    throw createUsageError(reason, { path: [segment, ...path], advice, cause });
  }
}
