import { unescape as percentDecode } from 'node:querystring';
import { domainToASCII } from 'node:url';
import { micromatch } from '../platform/lazy.cjs';
import { ReqError } from './errors.js';
import { getPort } from './url.js';

/** A RegExp on the whole URL, or a glob `[scheme://]host[:port][/path]` whose parts are matched separately. */
export type Pattern = string | RegExp;

type Test<T> = (value: T) => boolean;

const GLOB = /^(?:([^/:]+):\/\/)?(\[[\da-f:.]+\]|[^/:\s!@#]*)(?::([\d*{},]+))?(\/.*)?$/i;
const WILDCARD = /[*?{[]/;

function compilePart(glob: string): Test<string> {
  if (!WILDCARD.test(glob)) return (text) => text === glob;
  // Parentheses and bars are ordinary in URLs.
  const regex = micromatch().makeRe(glob.replace(/[()|]/g, '\\$&'), { dot: true, nonegate: true, noextglob: true });
  return (text) => regex.test(text);
}

function compileHost(hostGlob: string): Test<string> {
  const glob = hostGlob.toLowerCase().replace(/\.$/, '');
  const literal = (glob.startsWith('[') || !WILDCARD.test(glob)) && URL.parse(`http://${glob}`)?.hostname;
  if (literal) return (host) => host === literal;
  const ascii = glob.replace(/[^.,{}*]*\P{ASCII}[^.,{}*]*/gu, (label) => domainToASCII(label));
  const suffix = /^\*(\.[\w.-]+)$/.exec(ascii)?.[1];
  return suffix ? (host) => host.endsWith(suffix) : compilePart(ascii);
}

/** Normalizes paths that servers treat as equal, so that `/%70rivate//x` cannot bypass a pattern. */
function normalizePath(path: string): string {
  const decoded = path.includes('%') ? percentDecode(path).replace(/[\r\n\u2028\u2029]/g, ' ') : path;
  return decoded.includes('//') ? decoded.replace(/\/+/g, '/') : decoded;
}

function compilePath(glob: string): Test<URL> {
  const [path = '', query] = glob.split(/\?(.*)/);
  // A root segment is prepended, because a glob that starts with `/**/` requires a directory.
  const addRoot = (text: string) => `root${normalizePath(text)}`;
  const pathMatches = compilePart(addRoot(path));
  // Slashes in a query are not path separators, so they are replaced before matching.
  const flattenQuery = (text: string) => `=${normalizePath(text).replaceAll('/', ' ')}`;
  const queryMatches = query === undefined ? undefined : compilePart(flattenQuery(query));
  return (url) =>
    pathMatches(addRoot(url.pathname)) && (!queryMatches || queryMatches(flattenQuery(url.search.slice(1))));
}

function compilePattern(pattern: Pattern): Test<URL> {
  if (pattern instanceof RegExp) {
    // Without the flags that make a RegExp keep `lastIndex`.
    const regex = new RegExp(pattern, pattern.flags.replace(/[gy]/g, ''));
    return (url) => regex.test(url.href);
  }
  const parts = typeof pattern === 'string' && pattern.trim() && GLOB.exec(pattern.trim());
  if (!parts) {
    const reason = `${JSON.stringify(pattern)} is not a pattern: write [scheme://]host[:port][/path], or a RegExp`;
    throw new ReqError('INVALID_REQUEST', reason);
  }
  const [, scheme, host, port, path] = parts;
  const schemeMatches = scheme ? compilePart(`${scheme.toLowerCase()}:`) : undefined;
  const hostMatches = host && !/^\*+$/.test(host) ? compileHost(host) : undefined;
  const portMatches = port ? compilePart(port) : undefined;
  const pathMatches = path ? compilePath(path) : undefined;
  return (url) => {
    const { hostname } = url;
    if (hostMatches && !hostMatches(hostname.endsWith('.') ? hostname.slice(0, -1) : hostname)) return false;
    if (schemeMatches && !schemeMatches(url.protocol)) return false;
    return (!portMatches || portMatches(String(getPort(url)))) && (!pathMatches || pathMatches(url));
  };
}

/**
 * Returns a function that tests whether a URL matches any of `patterns`. Throws `INVALID_REQUEST` for a malformed one.
 * @example compilePatterns(['*.example.org', /\.pdf$/])(new URL(href));
 */
export function compilePatterns(patterns: Pattern | readonly Pattern[]): (url: URL) => boolean {
  const tests = [patterns].flat().map(compilePattern);
  return (url) => tests.some((test) => test(url));
}
