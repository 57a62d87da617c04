// Compiles css-what's tokens to matchers on integer nodes, with the semantics of cheerio's engine.
import { isTraversal, parse, type Selector } from 'css-what';
import lazy from '../lazy.cjs';
import { getKnownId } from '../parser/tags.js';
import { compileAttribute } from './attribute-matchers.js';
import { findNextElement, findPreviousElement, type Matcher, Scope, UnsupportedSelector } from './matcher.js';
import { compilePseudo } from './pseudo-matchers.js';
import { getSiblingReach, hasScopeToken, isScopeToken } from './tokens.js';

const matchAll: Matcher = () => true;

function combineAll(first: Matcher, second: Matcher): Matcher {
  if (first === matchAll) return second;
  return second === matchAll ? first : (document, node) => first(document, node) && second(document, node);
}

function compileTag(name: string): Matcher {
  const id = getKnownId(name);
  if (id > 0) return (document, node) => document.nameIds[node] === id;
  return (document, node) => document.getTagName(node) === name;
}

/** Candidates come in document order, so the last search answers for the ancestors that two of them share. */
function compileDescendant(matchesAncestor: Matcher, scope: Scope): Matcher {
  let version = -1;
  let lastNode = 0;
  // Where the search from `lastNode` ended: at its nearest matching ancestor, or at a root.
  let lastStop = 0;
  return (document, node) => {
    const previous = version === scope.version ? lastNode : -1;
    let ancestor = document.getParent(node);
    while (document.isElement(ancestor)) {
      if (lastStop <= ancestor && ancestor < previous && previous < document.getEnd(ancestor)) {
        ancestor = lastStop;
        break;
      }
      if (matchesAncestor(document, ancestor)) break;
      ancestor = document.getParent(ancestor);
    }
    version = scope.version;
    lastNode = node;
    lastStop = ancestor;
    return document.isElement(ancestor);
  };
}

/** Tests each child of a parent at most once in a run. */
function compileSibling(matchesSibling: Matcher, scope: Scope): Matcher {
  let version = -1;
  const searches = new Map<number, { next: number; isFound: boolean }>();
  return (document, node) => {
    if (version !== scope.version) searches.clear();
    version = scope.version;
    const search = searches.getOrInsertComputed(document.getParent(node), (parent) => ({
      next: parent + 1,
      isFound: false,
    }));
    while (!search.isFound && search.next < node) {
      search.isFound = document.isElement(search.next) && matchesSibling(document, search.next);
      if (!search.isFound) search.next = document.getEnd(search.next);
    }
    return search.isFound && search.next < node;
  };
}

function compileCombinator(type: string, left: Matcher, scope: Scope): Matcher {
  if (type === 'descendant') return compileDescendant(left, scope);
  if (type === 'sibling') return compileSibling(left, scope);
  if (type !== 'child' && type !== 'adjacent') throw new UnsupportedSelector(type);
  return (document, node) => {
    const other = type === 'child' ? document.getParent(node) : findPreviousElement(document, node);
    return other > 0 && document.isElement(other) && left(document, other);
  };
}

function compileHas(selectors: Selector[][], isXml: boolean): Matcher {
  const scope = new Scope();
  const isRelative = selectors.some((tokens) => tokens.some(isTraversal));
  const matches = compileSelectors(selectors, scope, isXml);
  const siblingReach = getSiblingReach(selectors);
  return (document, node) => {
    const nodes = isRelative ? [node] : [];
    scope.reset(nodes, nodes, isRelative);
    let last = siblingReach === Infinity ? document.getParent(node) : node;
    if (last === node)
      for (let count = 0; count < siblingReach; count++) last = Math.max(last, findNextElement(document, last));
    for (let inner = node + 1, end = document.getEnd(last); inner < end; inner++) {
      if (document.isElement(inner) && matches(document, inner)) return true;
    }
    return false;
  };
}

/** Compiles a pseudo-class that cheerio defines as another selector, such as `:checked`. */
function compileAlias(name: string, argument: string | null, scope: Scope, isXml: boolean): Matcher {
  const alias = lazy.cheerioSelect().aliases[name];
  if (typeof alias !== 'string' || argument !== null) throw new UnsupportedSelector(name);
  return compileSelectors(parse(alias), scope, isXml);
}

function compileToken(token: Selector, scope: Scope, isXml: boolean): Matcher {
  if ('namespace' in token && token.namespace !== null) throw new UnsupportedSelector('namespace');
  if (token.type === 'universal') return matchAll;
  if (token.type === 'tag') return compileTag(isXml ? token.name : token.name.toLowerCase());
  if (token.type === 'attribute') return compileAttribute(token, isXml);
  if (token.type !== 'pseudo') throw new UnsupportedSelector(token.type);
  const { name, data } = token;
  if (name === 'scope') return (document, node) => scope.includes(document, node);
  if (!Array.isArray(data)) return compilePseudo(name, data) ?? compileAlias(name, data, scope, isXml);
  if (name === 'has') return compileHas(data, isXml);
  const matches = compileSelectors(data, scope, isXml);
  if (name === 'not') return (document, node) => !matches(document, node);
  if (name === 'is' || name === 'where' || name === 'matches') return matches;
  throw new UnsupportedSelector(name);
}

/** Compiles the compounds and combinators `tokens`. The first compound must also match `start`. */
export function compileChain(tokens: Selector[], start: Matcher, scope: Scope, isXml: boolean): Matcher {
  let left = start;
  let compound = matchAll;
  for (const token of tokens) {
    if (isTraversal(token)) {
      left = compileCombinator(token.type, combineAll(compound, left), scope);
      compound = matchAll;
    } else compound = combineAll(compound, compileToken(token, scope, isXml));
  }
  return combineAll(compound, left);
}

function compileSelector(tokens: Selector[], scope: Scope, isXml: boolean): Matcher {
  const rest = isScopeToken(tokens[0]) ? tokens.slice(1) : tokens;
  let left: Matcher = tokens.some(hasScopeToken)
    ? matchAll
    : (document, node) => !scope.isRelative || scope.contains(document, node);
  if (rest !== tokens && rest[0]?.type === 'descendant') {
    // cheerio lets the compound after `:scope ` match the scope itself, unless there is no scope.
    rest.shift();
    left = (document, node) =>
      scope.nodes.length > 0 ? scope.contains(document, node) : document.isElement(document.getParent(node));
  } else if (rest !== tokens || (rest[0] && isTraversal(rest[0]))) {
    left = (document, node) => scope.includes(document, node);
  }
  return compileChain(rest, left, scope, isXml);
}

/** Compiles a selector list. Throws `UnsupportedSelector` for one that needs cheerio's engine. */
export function compileSelectors(selectors: Selector[][], scope: Scope, isXml: boolean): Matcher {
  const matchers = selectors.map((tokens) => compileSelector(tokens, scope, isXml));
  return matchers.reduce((first, second) => (document, node) => first(document, node) || second(document, node));
}
