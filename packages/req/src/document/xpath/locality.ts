// Finds the expressions that read only a small part of a document, and so need no index of an edited tree.
import { createCachedCompiler } from '../syntax.js';
import { compileExpression, isPositional } from './compile.js';
import type { Evaluator } from './evaluation.js';
import { type Expression, parseXPath, type Step } from './syntax.js';

/** The axes that visit nodes nearest first, and the field of a domhandler node that leads to the next. */
const FIELDS_BY_AXIS = {
  parent: 'parent',
  ancestor: 'parent',
  'following-sibling': 'next',
  'preceding-sibling': 'prev',
} as const;

/** A step such as `following-sibling::dd[1]`, which selects at most one node outside its context. */
export interface OutwardStep {
  field: 'parent' | 'next' | 'prev';
  /** Selects the context node if it passes the step's node test and conditions. Undefined if every node does. */
  test: Evaluator | undefined;
  position: number;
  isSingle: boolean;
}

/** An expression as the steps to one node, and the rest, which reads only that node's subtree. */
export interface LocalPlan {
  steps: OutwardStep[];
  evaluate: Evaluator;
}

const isDownwardStep = ({ axis, predicates }: Step): boolean =>
  /^(?:self|child|attribute|descendant)/.test(axis) && predicates.every(isDownward);

function isDownward(expression: Expression): boolean {
  switch (expression.type) {
    case 'literal':
      return true;
    case 'call':
      return !/^(?:id|lang|namespace-uri)$/.test(expression.name) && expression.parameters.every(isDownward);
    case 'binary':
      return isDownward(expression.left) && isDownward(expression.right);
    case 'filter':
      return isDownward(expression.input) && expression.predicates.every(isDownward);
    case 'path': {
      const { start, steps } = expression;
      return (typeof start === 'object' ? isDownward(start) : start === 'context') && steps.every(isDownwardStep);
    }
  }
}

const createPath = (steps: Step[]): Expression => ({ type: 'path', start: 'context', steps });

function compileOutwardStep(step: Step): OutwardStep | undefined {
  const field = FIELDS_BY_AXIS[step.axis as keyof typeof FIELDS_BY_AXIS];
  const isSingle = step.axis === 'parent';
  const last = step.predicates.at(-1);
  const position = isSingle ? 1 : last?.type === 'literal' && last.value;
  const conditions = isSingle ? step.predicates : step.predicates.slice(0, -1);
  const isLocal = conditions.every((condition) => isDownward(condition) && !isPositional(condition));
  if (!field || typeof position !== 'number' || !isLocal || (step.test === 'node' && !isSingle)) return undefined;
  const acceptsAll = step.test === 'node' && conditions.length === 0;
  const test = acceptsAll
    ? undefined
    : compileExpression(createPath([{ ...step, axis: 'self', predicates: conditions }]));
  return { field, test, position, isSingle };
}

/** Returns the plan for a valid `expression`, or undefined if it may read any part of the document. */
export const planLocalQuery = createCachedCompiler('XPath', (source): LocalPlan | undefined => {
  const expression = parseXPath(source);
  if (isDownward(expression)) return { steps: [], evaluate: compileExpression(expression) };
  if (expression.type !== 'path' || expression.start !== 'context') return undefined;
  const outwardCount = expression.steps.findLastIndex((step) => !isDownwardStep(step)) + 1;
  const steps = expression.steps
    .slice(0, outwardCount)
    .filter(({ axis, test, predicates }) => axis !== 'self' || test !== 'node' || predicates.length > 0)
    .map(compileOutwardStep);
  if (!steps.every((step) => step !== undefined)) return undefined;
  return { steps, evaluate: compileExpression(createPath(expression.steps.slice(outwardCount))) };
});
