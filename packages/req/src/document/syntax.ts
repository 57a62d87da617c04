import { getErrorMessage, ReqError } from '../http/errors.js';

const MAX_REMEMBERED = 500;

/** Wraps the compiler of a query language: each query is compiled once, and bad syntax throws a ReqError. */
export function createCachedCompiler<T>(language: string, compile: (source: string) => T): (source: string) => T {
  const compiled = new Map<string, { query: T }>();
  return (source) => {
    const known = compiled.get(source);
    if (known) return known.query;
    try {
      if (typeof source !== 'string' || !source.trim()) throw new Error('expected a string that is not empty');
      const query = compile(source);
      if (compiled.size >= MAX_REMEMBERED) compiled.clear();
      compiled.set(source, { query });
      return query;
    } catch (cause) {
      throw new ReqError('PARSE', `invalid ${language} ${JSON.stringify(source)}: ${getErrorMessage(cause)}`, {
        cause,
      });
    }
  };
}
