import type { JSONValue } from 'json-p3';
import { getErrorMessage, ReqError } from '../http/errors.js';
import lazy from './lazy.cjs';
import { MAX_DATA_DEPTH } from './limits.js';
import { createCachedCompiler } from './syntax.js';
import { formatExcerpt } from './text.js';

// V8 skips ahead for eight separate digits but not for a counted repetition, which makes this test 7 times as fast.
const LONG_DIGIT_RUN = /\d\d\d\d\d\d\d\d\d{8}/;
const LONG_NUMBER = /(?:^|[\s:,[-])\d{16}/;
const ESCAPE_QUOTE_OR_LONG_INTEGER = /\\.|"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

function quoteLongIntegers(json: string): string {
  let inString = false;
  return json.replace(ESCAPE_QUOTE_OR_LONG_INTEGER, (token) => {
    if (token === '"') inString = !inString;
    else if (!inString && !Number.isSafeInteger(Number(token))) return `"${token}"`;
    return token;
  });
}

/** Parses JSON. An integer that a number cannot hold keeps its digits, as a string. */
export function parseJson(text: string): unknown {
  try {
    // The first parse also proves the text valid, which the search for tokens relies on.
    const value: unknown = JSON.parse(text);
    return LONG_DIGIT_RUN.test(text) && LONG_NUMBER.test(text) ? JSON.parse(quoteLongIntegers(text)) : value;
  } catch (cause) {
    const problem = text.trim()
      ? `${getErrorMessage(cause).split(/, (?:\.\.\.)?"/)[0]}; it starts ${formatExcerpt(text)}`
      : 'it is empty';
    throw new ReqError('PARSE', `the body is not JSON: ${problem}`, { cause });
  }
}

const compile = createCachedCompiler('JSONPath', (query) =>
  new (lazy.jsonPath().JSONPathEnvironment)({ maxRecursionDepth: MAX_DATA_DEPTH }).compile(query),
);

/** Throws a ReqError that says what is wrong, unless this is a valid JSONPath query. */
export function checkJsonPath(query: string): void {
  compile(query);
}

/** The values that a JSONPath query (RFC 9535) matches. */
export function queryJson(value: unknown, query: string): unknown[] {
  const path = compile(query);
  try {
    return Array.from(path.lazyQuery(value as JSONValue), (node) => node.value);
  } catch (cause) {
    throw new ReqError('PARSE', `JSONPath ${JSON.stringify(query)} failed: ${getErrorMessage(cause)}`, { cause });
  }
}
