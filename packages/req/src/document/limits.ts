import { ReqError } from '../http/errors.js';

/** The maximum nesting depth of HTML elements. */
export const MAX_DEPTH = 65_536;
/** The maximum nesting depth of XML and JSON, whose readers are recursive. */
export const MAX_DATA_DEPTH = 2048;

export { MAX_ATTRIBUTES } from '../encoding/markup.js';

/** The error for a document that is past a limit. */
export function pastLimit(limit: number, what: string): ReqError {
  return new ReqError('PARSE', `the document has more than ${limit.toLocaleString('en-US')} ${what}`);
}
