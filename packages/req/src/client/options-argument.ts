import { ReqError } from '../http/errors.js';

/** The builder call for each request option of got, ky, axios and fetch. */
const BUILDER_CALLS = new Map([
  ['json', 'setJsonBody(json)'],
  ['form', 'setFormBody(form)'],
  ['body', 'setBody(body)'],
  ['data', 'setJsonBody(data)'],
  ['headers', 'addHeaders(headers)'],
  ['searchParams', 'addParams(searchParams)'],
  ['params', 'addParams(params)'],
  ['timeout', 'setTimeout(timeout)'],
  ['signal', 'setSignal(signal)'],
  ['throwHttpErrors', 'setThrowHttpErrors(throwHttpErrors)'],
]);

function listBuilderCalls(method: string, argument: unknown): string[] {
  if (argument instanceof FormData) return ['setMultipartBody(fields)'];
  if (argument instanceof URLSearchParams) return ['setFormBody(fields)'];
  if (typeof argument === 'string' || argument instanceof Uint8Array || argument instanceof Blob)
    return ['setBody(body)'];
  const calls = Object.keys(Object(argument)).flatMap((name) => BUILDER_CALLS.get(name) ?? []);
  if (calls.length) return calls;
  return [/^(?:POST|PUT|PATCH)$/i.test(method) ? 'setJsonBody(value)' : 'addParams(params)'];
}

/** Creates the error for an `argument` after the URL, with the equivalent builder calls. It includes no values. */
export function createOptionsArgumentError(method: string, argument: unknown): ReqError {
  const hasShorthand = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE)$/i.test(method);
  const start = hasShorthand ? `${method.toLowerCase()}(url)` : `request('${method}', url)`;
  const calls = [start, ...listBuilderCalls(method, argument), 'do()'].join('.');
  return new ReqError('INVALID_REQUEST', `${start} takes no options or body; use the builder: await req.${calls}`);
}
