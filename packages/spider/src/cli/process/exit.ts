import { SpiderError } from '../../model/errors.js';
import { toError } from '../../platform/errors.js';
import { getUserFrames } from '../../platform/logger.js';
import { escapeControls } from '../../platform/text.js';

/** The exit codes, besides 0 and those of signals. */
export const EXIT = { failed: 1, usage: 2, incomplete: 3, unhealthy: 4 };

/** Replaces the library's advice about an option with advice about flags. */
const FLAG_ADVICE: Record<string, string> = {
  overwrite: 'Use -O to overwrite it or --append to add to it, or choose another file',
  'overwrite only': 'Use -O to overwrite it, or choose another file',
  format: 'Rename it',
  name: 'Use --name',
  store: 'Use another --store or --name, --mode fresh to replace it, or --accept-changes to add to it',
};

/** Prints one line on standard error. */
export function printError(message: string): void {
  process.stderr.write(`spinneret: ${escapeControls(message)}\n`);
}

function getErrorCodes(error: unknown): unknown[] {
  return error instanceof Error ? ['code' in error && error.code, ...getErrorCodes(error.cause)] : [];
}

/** Returns the message and exit code for an error. A closed pipe is not an error: its reader needs no more. */
export function describeError(thrown: unknown): { message?: string; code: number } {
  const error = toError(thrown);
  const codes = getErrorCodes(error);
  if (codes[0] === 'EPIPE' || (codes[0] === 'OUTPUT' && codes[1] === 'EPIPE')) return { code: 0 };
  const { path = [], reason, advice } = error instanceof SpiderError ? error : {};
  const flagAdvice = advice && FLAG_ADVICE[advice.option];
  const text = flagAdvice ? [...path, `${reason}. ${flagAdvice}`].join(': ') : error.message;
  // Node appends the list of importers to a failed `require`.
  const message = ('requireStack' in error ? text.replace(/\n.*/s, '') : text).trim().replace(/\s*\n\s*/g, ' ');
  const location = getUserFrames(error).find((frame) => !/node_modules|node:/.test(frame));
  const sourceLocation = /([^ (]+:\d+):\d+\)?$/.exec(location ?? '')?.[1];
  const isUsageError = codes[0] === 'INVALID_USE' || codes[0] === 'INVALID_REQUEST';
  return {
    message: sourceLocation ? `${message} (${sourceLocation})` : message,
    code: isUsageError ? EXIT.usage : EXIT.failed,
  };
}

/** Ends the process over an error: in one line, or under --debug with its stack. */
export function exitWithError(error: unknown): never {
  const { message, code } = describeError(error);
  if (message !== undefined) {
    if (process.argv.includes('--debug')) console.error(toError(error).stack);
    printError(message);
  }
  process.exit(code);
}
