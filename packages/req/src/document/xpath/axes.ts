import type { IndexedDocument } from '../indexed-document.js';
import { Kind } from '../node-arrays.js';
import { getKnownId, Tag } from '../parser/tags.js';
import { type Evaluation, isAttribute } from './evaluation.js';
import type { Axis, Step } from './syntax.js';

export type NodeTest = (run: Evaluation, node: number) => boolean;

/** Adds to `found` the nodes on an axis of `node`, nearest first, until it has `limit` entries. */
export type AxisReader = (run: Evaluation, node: number, found: number[], limit: number) => void;

/** The doctype and the XML declaration are not nodes in XPath, and a CDATA section is one text node. */
function isXPathNode(run: Evaluation, node: number): boolean {
  const { kinds, parents } = run.document;
  if (kinds[node] === Kind.directive) return !['', 'xml'].includes(run.getName(node));
  return !run.document.isXml || kinds[parents[node] as number] !== Kind.cdata;
}

/** Names match as they are written, so default namespaces do not count. HTML ignores case. */
function compileNameMatcher(name: string): (document: IndexedDocument, actual: string) => boolean {
  if (name === '*') return () => true;
  if (name.endsWith(':*')) return (_, actual) => actual.startsWith(name.slice(0, -1));
  const lowerName = name.toLowerCase();
  return (document, actual) => actual === name || (!document.isXml && actual.toLowerCase() === lowerName);
}

/** Returns the id of the name that `step` tests for, if it is the same in every document, and otherwise -1. */
function getStepNameId({ test, name = '' }: Step): number {
  const id = test === 'name' ? getKnownId(name) : -1;
  return id === Tag.foreignObject ? -1 : id;
}

export function compileNodeTest(step: Step): NodeTest {
  const { test, name, axis } = step;
  if (test === 'node') return isXPathNode;
  if (test === 'comment') return ({ document }, node) => document.isComment(node);
  if (test === 'text') {
    return (run, node) =>
      run.document.kinds[node] === Kind.cdata || (run.document.isText(node) && isXPathNode(run, node));
  }
  if (test !== 'name') {
    return (run, node) =>
      run.document.kinds[node] === Kind.directive &&
      isXPathNode(run, node) &&
      (name ?? run.getName(node)) === run.getName(node);
  }
  const matchesName = compileNameMatcher(name as string);
  if (axis === 'attribute') return (run, node) => matchesName(run.document, run.getName(node));
  const id = getStepNameId(step);
  if (id > 0) return ({ document }, node) => document.nameIds[node] === id;
  return ({ document }, node) => document.isElement(node) && matchesName(document, document.getTagName(node) as string);
}

/** Returns the number of the ascending `values` that are less than `limit`. */
function countBelow(values: number[], limit: number): number {
  let low = 0;
  for (let high = values.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((values[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Compiles the `following` and `preceding` axes and their sibling forms. Once its scans have visited more nodes than
 * the document has, it lists all the nodes that pass `test` and searches that list, so many contexts take linear time.
 */
function compileLinearAxis(axis: Axis, test: NodeTest): AxisReader {
  const isForward = axis.startsWith('following');
  const isSibling = axis.endsWith('sibling');
  const createState = () => ({ visitCount: 0, matchesByParent: new Map<number, number[]>() });
  return (run, context, found, limit) => {
    const { document } = run;
    const node = Math.floor(context);
    if (node === 0 || (isSibling && isAttribute(context))) return;
    const start = isAttribute(context) ? node + 1 : document.getEnd(node);
    const state = run.getCached(createState, createState);
    if (state.visitCount > document.nodeCount) {
      const matches = state.matchesByParent.getOrInsertComputed(isSibling ? document.getParent(node) : -1, (parent) =>
        (isSibling ? document.getChildren(parent) : [...document.kinds.keys()]).filter((other) => test(run, other)),
      );
      let index = isForward ? countBelow(matches, start) : countBelow(matches, node) - 1;
      for (; index >= 0 && index < matches.length && found.length < limit; index += isForward ? 1 : -1) {
        const other = matches[index] as number;
        if (isForward || document.getEnd(other) <= node) found.push(other);
      }
      return;
    }
    const advance = (other: number): number => {
      if (isSibling) return isForward ? document.getNextSibling(other) : document.getPreviousSibling(other);
      return isForward ? other + 1 : other - 1;
    };
    let other = isForward && !isSibling ? start : advance(node);
    for (; other > 0 && other < document.nodeCount && found.length < limit; other = advance(other)) {
      state.visitCount++;
      if ((isForward || document.getEnd(other) <= node) && test(run, other)) found.push(other);
    }
  };
}

function compileAttributeAxis({ test: testType, name = '*' }: Step, test: NodeTest): AxisReader {
  const isPlainName = testType === 'name' && /^[^A-Z*]+$/.test(name);
  return (run, node, found, limit) => {
    const { document } = run;
    if (!document.isElement(node)) return;
    let names: string[];
    if (isPlainName && document.kinds[node] === Kind.htmlElement)
      names = document.hasAttribute(node, name) ? [name] : [];
    else names = document.getAttributeNames(node);
    for (const attributeName of names) {
      const attribute = run.createAttribute(node, attributeName);
      if (found.length < limit && test(run, attribute)) found.push(attribute);
    }
  };
}

/** Compiles the axis of `step`. `test` is its node test, with the predicates that do not depend on position. */
export function compileAxis(step: Step, test: NodeTest): AxisReader {
  const { axis } = step;
  if (axis === 'namespace') return () => {};
  if (axis === 'attribute') return compileAttributeAxis(step, test);
  if (/^(following|preceding)/.test(axis)) return compileLinearAxis(axis, test);
  const includesSelf = axis.endsWith('self');
  if (axis === 'child' || axis.startsWith('descendant')) {
    const nameId = getStepNameId(step);
    const isChild = axis === 'child';
    return (run, context, found, limit) => {
      const { document } = run;
      const { nameIds } = document;
      if (includesSelf && test(run, context)) found.push(context);
      if (isAttribute(context)) return;
      const end = document.getEnd(context);
      for (
        let node = context + 1;
        node < end && found.length < limit;
        node = isChild ? document.getEnd(node) : node + 1
      ) {
        if ((nameId < 0 || nameIds[node] === nameId) && test(run, node)) found.push(node);
      }
    };
  }
  const isSingle = axis === 'self' || axis === 'parent';
  return (run, context, found, limit) => {
    let node = includesSelf ? context : run.getParent(context);
    for (; node >= 0 && found.length < limit; node = isSingle ? -1 : run.getParent(node)) {
      if (test(run, node)) found.push(node);
    }
  };
}

/** Returns a subset of the ordered `nodes` whose `axis` has the same nodes in all. */
export function reduceContexts(document: IndexedDocument, axis: Axis, nodes: number[]): number[] {
  if (nodes.length < 2 || nodes.some(isAttribute)) return nodes;
  if (axis === 'preceding') return nodes.slice(-1);
  if (axis === 'following') return [nodes.reduce((a, b) => (document.getEnd(b) < document.getEnd(a) ? b : a))];
  if (axis.endsWith('sibling')) {
    const ordered = axis === 'following-sibling' ? nodes.toReversed() : nodes;
    return [...new Map(ordered.map((node) => [document.getParent(node), node])).values()];
  }
  return axis.startsWith('descendant') ? document.findOutermost(nodes) : nodes;
}
