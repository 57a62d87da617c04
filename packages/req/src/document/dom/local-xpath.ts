import type { AnyNode } from 'domhandler';
import type { IndexedDocument } from '../indexed-document.js';
import { Evaluation, type Evaluator, toBoolean } from '../xpath/evaluation.js';
import { type OutwardStep, planLocalQuery } from '../xpath/locality.js';
import { flattenNodes } from './flatten.js';
import type { LiveTree } from './live-tree.js';

/** A document and its context nodes, with the part of the expression that remains to be evaluated for them. */
export type XPathRun = [document: IndexedDocument, contexts: number[], evaluator?: Evaluator];

/** Returns the subtree of `node` as a document. Returns undefined once flattening all of `tree` is cheaper. */
function flattenSubtree(tree: LiveTree, node: AnyNode): IndexedDocument | undefined {
  if (node.type === 'root' || node.parent?.type === 'cdata' || tree.getDocumentForQuery([node])) return undefined;
  const { document } = flattenNodes(node, tree, tree.source.isXml);
  const getNode = document.findNodeObject as (index: number) => AnyNode;
  document.mapping = { tree, getNode, getIndex: (other) => (other === node ? 0 : -1) };
  return document;
}

/** Returns the node that `step` selects from `context`, null if there is none, or undefined if it takes too long. */
function followStep(tree: LiveTree, context: AnyNode, step: OutwardStep): AnyNode | null | undefined {
  const { field, test, position, isSingle } = step;
  let matchCount = 0;
  for (let node: AnyNode | null = context[field]; node; node = isSingle ? null : node[field]) {
    if (!test) return node;
    const document = flattenSubtree(tree, node);
    if (!document) return undefined;
    if (toBoolean(test(new Evaluation(document), 0, 1, 1)) && ++matchCount === position) return node;
  }
  return null;
}

/**
 * Prepares `expression` for the node `context` of the edited `tree` without flattening the whole tree, so that a loop
 * of edits and local queries takes linear time. Returns undefined if the expression needs the whole tree.
 */
export function prepareLocalRun(tree: LiveTree, expression: string, context: AnyNode): XPathRun | undefined {
  const plan = planLocalQuery(expression);
  if (!plan) return undefined;
  let node = context;
  for (const step of plan.steps) {
    const next = followStep(tree, node, step);
    if (!next) return next === null ? [tree.source, [], plan.evaluate] : undefined;
    node = next;
  }
  const document = flattenSubtree(tree, node);
  return document && [document, [0], plan.evaluate];
}
