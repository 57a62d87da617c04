import { ReqError } from '../../http/errors.js';
import type { IndexedDocument } from '../indexed-document.js';
import { createCachedCompiler } from '../syntax.js';
import { flattenString } from '../text.js';
import { compileExpression } from './compile.js';
import { Evaluation, type Evaluator, type Value } from './evaluation.js';
import { parseXPath } from './syntax.js';

export const compileXPath = createCachedCompiler('XPath', (expression) => compileExpression(parseXPath(expression)));

/** Returns the node set that `evaluator` selects from all the `contexts`, or the value that it computes for each. */
function evaluateAll(run: Evaluation, evaluator: Evaluator, contexts: readonly number[]): Value[] {
  const results = contexts.map((node) => evaluator(run, node, 1, 1));
  if (results.length < 2 || typeof results[0] !== 'object') return results;
  return [run.sortNodes([...new Set(results as number[][])].flat())];
}

/** Returns the string value of each selected node, or the number, boolean or string that `expression` computes. */
export function selectStrings(
  document: IndexedDocument,
  expression: string,
  contexts: readonly number[],
  evaluator = compileXPath(expression),
): string[] {
  const run = new Evaluation(document);
  const results = evaluateAll(run, evaluator, contexts);
  const [nodes] = results;
  if (typeof nodes === 'object') return nodes.map((node) => run.getStringValue(node));
  return results.map((value) => flattenString(run.toText(value)));
}

/** Returns the selected nodes. An attribute is represented by its element. */
export function selectNodes(
  document: IndexedDocument,
  expression: string,
  contexts: readonly number[],
  evaluator = compileXPath(expression),
): number[] {
  const [nodes = []] = evaluateAll(new Evaluation(document), evaluator, contexts);
  if (typeof nodes === 'object') return nodes.map(Math.floor).filter((node, index, all) => node !== all[index - 1]);
  throw new ReqError('PARSE', `XPath ${JSON.stringify(expression)} gives a value, not nodes; read it with xpath()`);
}
