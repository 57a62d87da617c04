import type { IndexedDocument } from '../indexed-document.js';

/** Returns whether the element `node` matches a selector. */
export type Matcher = (document: IndexedDocument, node: number) => boolean;

/** Thrown for a selector that only cheerio's own engine runs, or rejects. */
export class UnsupportedSelector extends Error {}

/** The elements that `:scope` matches in the current run of a selector. */
export class Scope {
  /** The scope's nodes in document order. If there are none, `:scope` is `:root`. */
  nodes: readonly number[] = [];
  /** Those of `nodes` that are not inside another. */
  outermost: readonly number[] = [];
  /** Whether every compound of a selector must match inside the scope. */
  isRelative = false;
  /** Changes with each run, which invalidates what the combinators have cached. */
  version = 0;

  reset(nodes: readonly number[], outermost: readonly number[], isRelative: boolean): void {
    this.nodes = nodes;
    this.outermost = outermost;
    this.isRelative = isRelative;
    this.version++;
  }

  includes(document: IndexedDocument, node: number): boolean {
    if (this.nodes.length === 0) return !document.isElement(document.getParent(node));
    return findLastAtMost(this.nodes, node) === node;
  }

  /** Returns whether `node` or an ancestor is in the scope. Template content has no ancestors. */
  contains(document: IndexedDocument, node: number): boolean {
    if (this.nodes.length === 0) return true;
    const outer = findLastAtMost(this.outermost, node);
    if (outer < 0 || node >= document.getEnd(outer)) return false;
    if (!document.hasTemplateContent && outer !== 0) return true;
    let ancestor = node;
    while (document.isElement(ancestor) && !this.includes(document, ancestor)) ancestor = document.getParent(ancestor);
    return document.isElement(ancestor);
  }
}

/** Returns the last of the ascending `values` that is at most `limit`, or -1. */
export function findLastAtMost(values: readonly number[], limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? -1 : (values[low - 1] as number);
}

export function findPreviousElement(document: IndexedDocument, node: number): number {
  let sibling = document.getPreviousSibling(node);
  while (sibling >= 0 && !document.isElement(sibling)) sibling = document.getPreviousSibling(sibling);
  return sibling;
}

export function findNextElement(document: IndexedDocument, node: number): number {
  let sibling = document.getNextSibling(node);
  while (sibling >= 0 && !document.isElement(sibling)) sibling = document.getNextSibling(sibling);
  return sibling;
}
