import { escapeBytes } from '../encoding/encoding.js';

const QUOTED = '"(?:[^"\\\\]|\\\\.)*"?';
const LINK = new RegExp(`<([^<>]*)>((?:${QUOTED}|[^",<])*)`, 'g');
const PARAMETER = new RegExp(`;\\s*([^\\s;="]*)\\s*(?:=\\s*(${QUOTED}|[^;]*))?`, 'g');

/**
 * Returns the first target with the lower-case `relation` in a Link `header` (RFC 8288), unresolved.
 * @example findLinkTarget(resp.headers.get('link'), 'next');
 */
export function findLinkTarget(header: string | null, relation: string): string | undefined {
  for (const [, target = '', parameters = ''] of header?.matchAll(LINK) ?? []) {
    const rel = parameters.matchAll(PARAMETER).find(([, name]) => name?.toLowerCase() === 'rel')?.[2] ?? '';
    const relations = rel.toLowerCase().split(/[\s"']+/);
    // A header value has one character for each byte.
    if (relations.includes(relation)) return escapeBytes(target.trim(), 'nonAscii');
  }
  return undefined;
}
