import type { StandardSchemaV1 } from '@standard-schema/spec';
import { parseJson } from '../../document/json.js';
import { checkSchema } from '../../document/schema.js';
import { ReqError } from '../../http/errors.js';
import type { HttpRequest } from '../request.js';
import { openStream, readLines } from './lines.js';

/** Sends `request`, and yields the JSON value of each non-blank line, checked by `schema` if given. */
export async function* streamJsonLines(request: HttpRequest, schema?: StandardSchemaV1): AsyncGenerator<unknown, void> {
  const response = await openStream(request, 'application/x-ndjson, application/jsonl, */*;q=0.8');
  let lineNumber = 0;

  function parseLine(line: string): unknown {
    try {
      const value = parseJson(line);
      return schema ? checkSchema(schema, value) : value;
    } catch (error) {
      if (!(error instanceof ReqError)) throw error;
      const reason = `line ${lineNumber}: ${error.reason.replace(/^the body/, 'the line')}`;
      throw new ReqError(error.code, reason, { response, cause: error.cause });
    }
  }

  for await (const lines of readLines(response, /\n/)) {
    for (const line of lines) {
      lineNumber++;
      if (line.trim()) yield parseLine(line);
    }
  }
}
