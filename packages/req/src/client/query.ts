import { percentEncode } from '../encoding/encoding.js';
import { stripFragment } from '../http/url.js';

/** One call of `addParam` or `setParam`. Edits are kept as text, because the charset may be chosen after them. */
export interface QueryEdit {
  readonly name: string;
  readonly values: readonly string[];
  readonly replace: boolean;
}

function splitUrl(url: string): [path: string, query: string, fragment: string] {
  const head = stripFragment(url);
  const mark = head.indexOf('?');
  const fragment = url.slice(head.length);
  return mark < 0 ? [head, '', fragment] : [head.slice(0, mark), head.slice(mark + 1), fragment];
}

/** Appends a URL without a scheme to `baseUrl`, whose path and query are kept. */
export function applyBaseUrl(url: string, baseUrl: string | URL | undefined): string {
  if (baseUrl === undefined || /^\s*https?:|^\s*[a-z][a-z\d+.-]*:\/\//i.test(url)) return url;
  const [root, baseQuery] = splitUrl(String(baseUrl));
  const [path, ownQuery, fragment] = splitUrl(url);
  const query = baseQuery && ownQuery ? `${baseQuery}&${ownQuery}` : baseQuery || ownQuery;
  const joined = path ? `${root.replace(/\/$/, '')}/${path.replace(/^\/+/, '')}` : root;
  return `${joined}${query && `?${query}`}${fragment}`;
}

/** Percent-decodes a parameter's name into a byte string. */
function decodeParamName(pair: string): string {
  const name = Buffer.from(pair.split('=', 1)[0] ?? '').toString('latin1');
  return name
    .replaceAll('+', ' ')
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Applies the edits and leaves the rest of the query byte for byte. */
export function editQuery(url: string, edits: readonly QueryEdit[], encoding: string | undefined): string {
  let [path, query, fragment] = splitUrl(url);
  for (const { name, values, replace } of edits) {
    const key = percentEncode(name, encoding);
    let added = '';
    for (const value of values) added += `${added && '&'}${key}=${percentEncode(value, encoding)}`;
    if (replace && query) {
      const expected = decodeParamName(key);
      const pairs = query.split('&');
      const first = pairs.findIndex((pair) => decodeParamName(pair) === expected);
      const kept = pairs.filter((pair) => decodeParamName(pair) !== expected);
      if (added) kept.splice(first < 0 ? kept.length : first, 0, added);
      query = kept.join('&');
    } else if (added) query += query ? `&${added}` : added;
  }
  return `${path}${query && `?${query}`}${fragment}`;
}
