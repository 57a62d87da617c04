import compileNth from 'nth-check';
import type { IndexedDocument } from '../indexed-document.js';
import { Tag } from '../parser/tags.js';
import { findNextElement, findPreviousElement, type Matcher } from './matcher.js';

const FROM_END = 1;
const OF_TYPE = 2;
const NTH_VARIANTS = ['nth-child', 'nth-last-child', 'nth-of-type', 'nth-last-of-type'];

/** Returns the index of `node` among its sibling elements. All siblings are numbered at once, in linear time. */
function getSiblingIndex(document: IndexedDocument, node: number, variant: number): number {
  document.siblingPositions ??= [];
  document.siblingPositions[variant] ??= new Int32Array(document.nodeCount);
  const positions = document.siblingPositions[variant];
  if (positions[node] === 0) {
    const siblings = document.getChildren(document.getParent(node));
    const counts = new Map<number, number>();
    for (const sibling of variant & FROM_END ? siblings.reverse() : siblings) {
      if (!document.isElement(sibling)) continue;
      const key = variant & OF_TYPE ? (document.nameIds[sibling] as number) : 0;
      positions[sibling] = (counts.get(key) ?? 0) + 1;
      counts.set(key, positions[sibling]);
    }
  }
  return (positions[node] as number) - 1;
}

const isFirstChild: Matcher = (document, node) => findPreviousElement(document, node) < 0;
const isLastChild: Matcher = (document, node) => findNextElement(document, node) < 0;
const isFirstOfType: Matcher = (document, node) => getSiblingIndex(document, node, OF_TYPE) === 0;
const isLastOfType: Matcher = (document, node) => getSiblingIndex(document, node, OF_TYPE | FROM_END) === 0;

/** Returns the text that `:contains` searches: `br` is a newline, and template content is left out. */
function getSearchedText(document: IndexedDocument, root: number): string {
  let text = '';
  for (let node = root, end = document.getEnd(root); node < end; node++) {
    if (document.isText(node)) text += document.getData(node);
    else if (document.nameIds[node] === Tag.br || document.isRoot(node)) {
      if (document.isElement(node)) text += '\n';
      node = document.getEnd(node) - 1;
    }
  }
  return text;
}

function isEmpty(document: IndexedDocument, node: number): boolean {
  for (let child = document.getFirstChild(node); child >= 0; child = document.getNextSibling(child)) {
    if (document.isElement(child) || getSearchedText(document, child) !== '') return false;
  }
  return true;
}

const PLAIN_PSEUDOS = new Map<string, Matcher>([
  ['first-child', isFirstChild],
  ['last-child', isLastChild],
  ['only-child', (document, node) => isFirstChild(document, node) && isLastChild(document, node)],
  ['first-of-type', isFirstOfType],
  ['last-of-type', isLastOfType],
  ['only-of-type', (document, node) => isFirstOfType(document, node) && isLastOfType(document, node)],
  ['root', (document, node) => !document.isElement(document.getParent(node))],
  ['empty', isEmpty],
  ['visited', () => false],
]);

/** Compiles a pseudo-class that has no selector as its argument. Returns undefined for an unknown one. */
export function compilePseudo(name: string, argument: string | null): Matcher | undefined {
  if (argument === null) {
    const matcher = PLAIN_PSEUDOS.get(name);
    if (matcher) return matcher;
  } else if (name === 'contains') {
    return (document, node) => getSearchedText(document, node).includes(argument);
  } else if (name === 'icontains') {
    return (document, node) => getSearchedText(document, node).toLowerCase().includes(argument.toLowerCase());
  } else if (NTH_VARIANTS.includes(name)) {
    const variant = NTH_VARIANTS.indexOf(name);
    const testIndex = compileNth(argument);
    // nth-check returns one constant function for every formula that matches all indexes.
    if (testIndex === compileNth('n')) return (document, node) => document.isElement(document.getParent(node));
    return (document, node) => testIndex(getSiblingIndex(document, node, variant));
  }
  return undefined;
}
