import { stripFragment } from '@spinneret/req';

/** An Allow or Disallow line. The pattern has one character per byte. */
export interface PathRule {
  pattern: string;
  allow: boolean;
}

interface CompiledPattern {
  /** The literal runs between the pattern's stars. */
  pieces: string[];
  anchored: boolean;
  /** The longest pattern wins, and Allow wins a tie: twice the length, plus one for Allow. */
  rank: number;
}

/** Allows the URLs that no rule matches. */
const DEFAULT_RULE: CompiledPattern = { pieces: [], anchored: false, rank: 1 };

/** Rules are indexed under a run of this many ASCII characters, which packs into a small integer. */
const GRAM_LENGTH = 4;
const rollGram = (gram: number, char: number) => ((gram << 7) | char) & 0xfffffff;

/**
 * Returns a function that gives the Disallow pattern that decides a URL, or undefined if the URL is allowed.
 * Each rule is indexed under the rarest run of characters that it requires,
 * so a URL is tried against a few rules however many there are.
 */
export function createMatcher(rules: PathRule[]): (url: string) => string | undefined {
  if (rules.every((rule) => rule.allow)) return () => undefined;
  const { indexed, unindexed } = indexRules(rules.flatMap(compilePattern));

  return (url) => {
    const path = normalizePath(getPath(url));
    if (path === '/robots.txt') return undefined;
    let best = findBestRule(unindexed, path, DEFAULT_RULE);
    let tried: Set<CompiledPattern[]> | undefined;
    for (let i = 0, gram = 0; i < path.length; i++) {
      gram = rollGram(gram, path.charCodeAt(i));
      const bucket = indexed.get(gram);
      if (!bucket || tried?.has(bucket)) continue;
      tried = (tried ?? new Set()).add(bucket);
      best = findBestRule(bucket, path, best);
    }
    return best.rank % 2 === 1 ? undefined : best.pieces.join('*') + (best.anchored ? '$' : '');
  };
}

function indexRules(rules: CompiledPattern[]) {
  const indexed = new Map<number, CompiledPattern[]>();
  const unindexed: CompiledPattern[] = [];
  const getBucketSize = (gram: number) => indexed.get(gram)?.length ?? 0;
  for (const rule of rules) {
    let rarest: number | undefined;
    for (const piece of rule.pieces) {
      for (let i = 0, gram = 0; i < piece.length; i++) {
        gram = rollGram(gram, piece.charCodeAt(i));
        if (i >= GRAM_LENGTH - 1 && (rarest === undefined || getBucketSize(gram) <= getBucketSize(rarest)))
          rarest = gram;
      }
    }
    if (rarest === undefined) unindexed.push(rule);
    else if (!indexed.get(rarest)?.push(rule)) indexed.set(rarest, [rule]);
  }
  return { indexed, unindexed };
}

function compilePattern({ pattern, allow }: PathRule): CompiledPattern[] {
  const anchored = pattern.endsWith('$');
  const glob = (anchored ? pattern.slice(0, -1) : pattern).split('*').map(normalizePath).join('*');
  const rank = (glob.length + Number(anchored)) * 2 + Number(allow);
  // In a query, RFC 9309 takes `https://a` and `https%3A%2F%2Fa` for the same.
  const variants = new Set([
    glob,
    glob.replace(/\?.*/, (query) => query.replace(/[:/]/g, encodeURIComponent)),
    glob.replace(/\?.*/, (query) => query.replace(/%3A|%2F/g, decodeURIComponent)),
  ]);
  // The copy through a buffer releases the file's text, which a substring would keep alive.
  return [...variants].map((text) => ({ pieces: Buffer.from(text).toString().split(/\*+/), anchored, rank }));
}

function findBestRule(rules: CompiledPattern[], path: string, best: CompiledPattern): CompiledPattern {
  for (const rule of rules) if (rule.rank > best.rank && matchesPattern(rule, path)) best = rule;
  return best;
}

/** Matches each piece at its first occurrence, which needs no backtracking. */
function matchesPattern({ pieces, anchored }: CompiledPattern, path: string): boolean {
  let end = 0;
  for (const [i, piece] of pieces.entries()) {
    let start = 0;
    if (i > 0) start = anchored && i === pieces.length - 1 ? path.length - piece.length : path.indexOf(piece, end);
    if (start < end || !path.startsWith(piece, start)) return false;
    end = start + piece.length;
  }
  return !anchored || end === path.length;
}

const getPath = (url: string): string => stripFragment(url).slice(url.indexOf('/', url.indexOf('//') + 2));

/** Normalizes a path: unreserved characters plain, delimiters as written, the rest (`*` and `$` too) escaped. */
function normalizePath(path: string): string {
  return path.replace(/%[\da-f]{2}|[^\w.~:/?@!&()+,;=[\]-]/gi, (found) => {
    const code = found.length === 3 ? Number.parseInt(found.slice(1), 16) : found.charCodeAt(0);
    const char = String.fromCharCode(code);
    return /[\w.~-]/.test(char) ? char : `%${code.toString(16).toUpperCase().padStart(2, '0')}`;
  });
}
