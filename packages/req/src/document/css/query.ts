import { isTraversal, parse, type Selector } from 'css-what';
import type { IndexedDocument } from '../indexed-document.js';
import lazy from '../lazy.cjs';
import { getKnownId, KNOWN_NAME_COUNT } from '../parser/tags.js';
import { createCachedCompiler } from '../syntax.js';
import { compileChain, compileSelectors } from './compile.js';
import { findLastAtMost, findNextElement, type Matcher, Scope, UnsupportedSelector } from './matcher.js';
import { compilePositionFilter, type PositionFilter } from './position-filters.js';
import { getSiblingReach, isSiblingCombinator } from './tokens.js';

interface CompiledSelector {
  matches: Matcher;
  scope: Scope;
  /** 1 at each name id that a match can have. The last entry stands for all the ids that are not known. */
  candidateNames: Uint8Array;
  /** Whether the search includes the scope's own nodes. */
  includesScope: boolean;
  /** How many of the elements after each of those nodes are searched too. */
  siblingReach: number;
  /** A jQuery position filter, such as `:eq(1)`, and the part of the selector after it. */
  filterPositions: PositionFilter | undefined;
  remainder: CompiledSelector | undefined;
}

const NO_NODES: number[] = [];
const compareNodes = (first: number, second: number) => first - second;

function findCandidateNames(selectors: Selector[][], isXml: boolean): Uint8Array {
  const candidates = new Uint8Array(KNOWN_NAME_COUNT + 1);
  for (const tokens of selectors) {
    const tag = tokens.slice(tokens.findLastIndex(isTraversal) + 1).find((token) => token.type === 'tag');
    if (!tag) return candidates.fill(1, 1);
    const id = getKnownId(isXml ? tag.name : tag.name.toLowerCase());
    candidates[id > 0 ? id : KNOWN_NAME_COUNT] = 1;
  }
  return candidates;
}

/** Removes the first position filter of `selectors` and the tokens after it. Returns both, compiled. */
function extractFilter(
  selectors: Selector[][],
  context: Scope,
  isXml: boolean,
): Pick<CompiledSelector, 'filterPositions' | 'remainder'> {
  const [first = []] = selectors;
  const filterIndex = selectors.length === 1 ? first.findIndex(compilePositionFilter) : -1;
  const [filter, ...rest] = filterIndex < 0 ? [] : first.splice(filterIndex);
  if (filter && (filterIndex === 0 || isTraversal(first.at(-1) as Selector))) throw new UnsupportedSelector('filter');
  if (rest[0] && !isTraversal(rest[0])) throw new UnsupportedSelector('remainder');
  const remainder = rest.length > 0 ? compileRemainder(rest, context, isXml) : undefined;
  return { filterPositions: compilePositionFilter(filter), remainder };
}

/** Compiles `tokens`, which start at the nodes that a position filter has kept. `context` is the whole query's scope. */
function compileRemainder(tokens: Selector[], context: Scope, isXml: boolean): CompiledSelector {
  const scope = new Scope();
  const filter = extractFilter([tokens], context, isXml);
  return {
    matches: compileChain(tokens, (document, node) => scope.includes(document, node), context, isXml),
    scope,
    candidateNames: findCandidateNames([tokens], isXml),
    includesScope: true,
    siblingReach: isSiblingCombinator(tokens[0]) ? Infinity : 0,
    ...filter,
  };
}

/** Returns undefined for a selector that needs cheerio's engine, such as `li:first, li:last`. */
function compileSelector(css: string, isXml: boolean): CompiledSelector | undefined {
  try {
    const selectors = parse(css);
    const scope = new Scope();
    const filter = extractFilter(selectors, scope, isXml);
    const includesScope = /^\s*(?:[+~]|:scope\b)/.test(css);
    return {
      matches: compileSelectors(selectors, scope, isXml),
      scope,
      candidateNames: findCandidateNames(selectors, isXml),
      includesScope,
      siblingReach: includesScope ? getSiblingReach(selectors) : 0,
      ...filter,
    };
  } catch {
    return undefined;
  }
}

const createCompiler = (isXml: boolean) =>
  createCachedCompiler(
    'CSS selector',
    (css) => compileSelector(css, isXml) ?? void lazy.cheerio().validateSelector(css),
  );
const compileHtmlSelector = createCompiler(false);
const compileXmlSelector = createCompiler(true);

/** Throws a ReqError unless `css` is a valid selector. */
export function validateSelector(css: string): void {
  compileHtmlSelector(css);
}

function collectMatches(document: IndexedDocument, selector: CompiledSelector, root: number, found: number[]): void {
  const { nameIds } = document;
  const { candidateNames, matches } = selector;
  for (let node = selector.includesScope ? root : root + 1, end = document.getEnd(root); node < end; node++) {
    const id = nameIds[node] as number;
    if (candidateNames[Math.min(id, KNOWN_NAME_COUNT)] === 1 && matches(document, node)) found.push(node);
  }
}

/** Returns what cheerio's `find(css)` returns for the selection `roots`, or undefined if it needs cheerio's engine. */
export function selectNodes(document: IndexedDocument, css: string, roots: readonly number[]): number[] | undefined {
  const selector = (document.isXml ? compileXmlSelector : compileHtmlSelector)(css);
  if (!selector) return undefined;
  let isRelative = true;
  for (const root of roots) {
    // cheerio searches the content of a `template` only from outside it.
    if (root + 1 < document.nodeCount && document.isRoot(root + 1)) return undefined;
    isRelative &&= document.isElement(root) && document.isElement(document.getParent(root));
  }
  return runSelector(document, selector, roots, isRelative, selector.siblingReach);
}

/** Returns `nodes`, then up to `reach` elements after each, without those that are inside another. */
function addSiblings(document: IndexedDocument, nodes: readonly number[], reach: number): number[] {
  const siblings = new Set<number>();
  for (const node of nodes) {
    let sibling = node === 0 ? -1 : findNextElement(document, node);
    for (let count = 0; count < reach && sibling >= 0 && !siblings.has(sibling); count++) {
      siblings.add(sibling);
      sibling = findNextElement(document, sibling);
    }
  }
  const all = [...new Set(nodes).union(siblings)];
  const outermost = document.findOutermost(all.toSorted(compareNodes));
  return all.filter((node) => findLastAtMost(outermost, node) === node);
}

function runSelector(
  document: IndexedDocument,
  selector: CompiledSelector,
  roots: readonly number[],
  isRelative: boolean,
  siblingReach: number,
): number[] {
  const sorted = roots.length > 1 ? roots.toSorted(compareNodes) : roots;
  const outermost = roots.length > 1 ? document.findOutermost(sorted) : roots;
  // cheerio drops the nested nodes of a selection when the selector starts with `:scope`, unless siblings follow.
  selector.scope.reset(selector.includesScope && siblingReach === 0 ? outermost : sorted, outermost, isRelative);
  const found: number[] = [];
  if (siblingReach > 0) {
    // The order of several roots' results depends on all their siblings.
    const reach = roots.length === 1 && isRelative ? siblingReach : Infinity;
    for (const root of addSiblings(document, roots, reach)) collectMatches(document, selector, root, found);
  } else {
    for (const root of roots.length > 1 ? new Set(roots) : roots) {
      if (findLastAtMost(outermost, root) === root) collectMatches(document, selector, root, found);
    }
  }
  const kept = selector.filterPositions?.(found) ?? found;
  const { remainder } = selector;
  if (!remainder || kept.length === 0) return kept;
  // cheerio treats the following siblings as kept too, so `li:first + li` is `li:first ~ li`.
  const starts = remainder.siblingReach > 0 ? addSiblings(document, kept, Infinity) : kept;
  return runSelector(document, remainder, starts, false, 0);
}

/** Returns what cheerio's `filter(css)` returns for `nodes`, or undefined if it needs cheerio's engine. */
export function filterNodes(document: IndexedDocument, css: string, nodes: readonly number[]): number[] | undefined {
  const selector = (document.isXml ? compileXmlSelector : compileHtmlSelector)(css);
  if (!selector || selector.filterPositions) return undefined;
  selector.scope.reset(NO_NODES, NO_NODES, false);
  return nodes.filter((node) => document.isElement(node) && selector.matches(document, node));
}
