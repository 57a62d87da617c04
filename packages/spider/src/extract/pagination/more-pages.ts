import { type HttpResponse, redactUrl } from '@spinneret/req';
import { tryOrUndefined } from '../../platform/errors.js';
import { findNextPage } from './next-page.js';

const MAX_DEPTH = 5;

/** Returns whether a member's `value` announces more pages, or undefined if it does not say. */
type MemberTest = (value: unknown, rowCount: number) => boolean | undefined;

const testCursor: MemberTest = (value) =>
  value instanceof Object ? undefined : Boolean(value) && value !== '0' && value !== -1;

const TOTAL_NAME = /^total(?:count|items|results|elements|records|hits)?$/;

/** By the member's name in lower case without separators, the most reliable first. */
const MEMBER_TESTS: [RegExp, MemberTest][] = [
  [/^(?:has|is)?(?:more|next|truncated)/, (value) => (typeof value === 'boolean' ? value : undefined)],
  [/^(?:is)?last(?:page)?$/, (value) => (typeof value === 'boolean' ? !value : undefined)],
  [/^(?:odata)?next(?:page|cursor|token|url|link|offset|key|marker|id|$)|^continu/, testCursor],
  [
    /^(?:totalpages|pagecount|numpages|lastpage|pages)$/,
    (value) => (typeof value === 'number' ? value > 1 : undefined),
  ],
  [TOTAL_NAME, (value, rowCount) => (typeof value === 'number' && rowCount > 0 ? value > rowCount : undefined)],
  [/^(?:(?:end|page|last)?cursor|after|pagetoken|scrollid|marker|bookmark)$/, testCursor],
];

/** Yields the members of `value` and of its nested objects, but not those of rows, which are in lists. */
function* listMembers(
  value: unknown,
  path = '$',
  depth = 0,
): Generator<{ path: string; name: string; value: unknown }> {
  if (!(value instanceof Object) || Array.isArray(value) || depth > MAX_DEPTH) return;
  for (const [key, member] of Object.entries(value)) {
    yield { path: `${path}.${key}`, name: key.toLowerCase().replace(/[^a-z]/g, ''), value: member };
    yield* listMembers(member, `${path}.${key}`, depth + 1);
  }
}

type Member = { name: string; value: unknown };

const getLongestListLength = (members: Member[]) =>
  members.reduce((max, { value }) => Math.max(max, Array.isArray(value) ? value.length : 0), 0);

/** Returns the number of entries that the JSON page `resp` declares for its whole list, and the number that it has. */
export function readListSize(resp: HttpResponse): { total?: number; longestListLength: number } {
  if (!resp.isJson) return { longestListLength: 0 };
  const body = tryOrUndefined(() => resp.json());
  const members = [{ name: '', value: body }, ...listMembers(body)];
  const declared = members.find(({ name }) => TOTAL_NAME.test(name))?.value ?? resp.headers.get('x-total-count');
  const total = /^\d+$/.test(String(declared)) ? Number(declared) : undefined;
  return { total, longestListLength: getLongestListLength(members) };
}

/** Describes what in the first page `resp` announces more pages. False if it says that it is the last. */
export function describeMorePages(resp: HttpResponse): string | false | undefined {
  const nextUrl = findNextPage(resp);
  if (nextUrl) return `links to ${redactUrl(nextUrl)}`;
  if (!resp.isJson) return undefined;
  const members = [...listMembers(tryOrUndefined(() => resp.json()))];
  const rowCount = getLongestListLength(members);
  for (const [pattern, hasMore] of MEMBER_TESTS) {
    for (const { path, name, value } of members) {
      const result = pattern.test(name) ? hasMore(value, rowCount) : undefined;
      if (result !== undefined) return result && `announces more in ${path}`;
    }
  }
  return undefined;
}
