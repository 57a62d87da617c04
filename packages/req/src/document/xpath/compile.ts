import { compileAxis, compileNodeTest, type NodeTest, reduceContexts } from './axes.js';
import { type Evaluation, type Evaluator, toBoolean, type Value } from './evaluation.js';
import { compareValues, FUNCTIONS, type ValueType } from './functions.js';
import type { Expression, Step } from './syntax.js';

type Variant<Type> = Extract<Expression, { type: Type }>;
/** Maps a node set to the next. */
type NodeMapper = (run: Evaluation, nodes: number[]) => number[];

const UNLIMITED = 2 ** 30;
const CONTEXT_NODE: Expression = { type: 'path', start: 'context', steps: [] };
const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['div', (a, b) => a / b],
  ['mod', (a, b) => a % b],
]);

function getType(expression: Expression): ValueType {
  if (expression.type === 'literal') return typeof expression.value === 'number' ? 'number' : 'string';
  if (expression.type === 'call') return FUNCTIONS.get(expression.name)?.returns ?? 'number';
  if (expression.type !== 'binary' || expression.operator === '|') return 'nodes';
  return ARITHMETIC.has(expression.operator) ? 'number' : 'boolean';
}

function readsPosition(expression: Expression): boolean {
  switch (expression.type) {
    case 'call':
      return expression.name === 'position' || expression.name === 'last' || expression.parameters.some(readsPosition);
    case 'binary':
      return readsPosition(expression.left) || readsPosition(expression.right);
    case 'filter':
      return readsPosition(expression.input);
    default:
      return expression.type === 'path' && typeof expression.start === 'object' && readsPosition(expression.start);
  }
}

export const isPositional = (predicate: Expression): boolean =>
  getType(predicate) === 'number' || readsPosition(predicate);

function compileNodes(expression: Expression, consumer: string): Evaluator<number[]> {
  if (getType(expression) !== 'nodes') throw new Error(`${consumer} needs a node set, not a ${getType(expression)}`);
  return compileExpression(expression) as Evaluator<number[]>;
}

function compileBoolean(expression: Expression): Evaluator<boolean> {
  const evaluate = expression.type === 'path' ? compilePath(expression, 1) : compileExpression(expression);
  return (run, node, position, size) => toBoolean(evaluate(run, node, position, size));
}

function compilePredicates(predicates: Expression[]): NodeMapper {
  const tests = predicates.map((predicate): Evaluator<boolean> => {
    if (getType(predicate) !== 'number') return compileBoolean(predicate);
    const evaluate = compileExpression(predicate);
    return (run, node, position, size) => evaluate(run, node, position, size) === position;
  });
  return (run, nodes) =>
    tests.reduce((kept, test) => kept.filter((node, index) => test(run, node, index + 1, kept.length)), nodes);
}

/** Compiles `step`, which may stop once it has found `limit` nodes. */
function compileStep(step: Step, limit: number): NodeMapper {
  const { predicates, axis } = step;
  const firstPositional = predicates.findIndex(isPositional);
  const conditionCount = firstPositional < 0 ? predicates.length : firstPositional;
  const test = predicates
    .slice(0, conditionCount)
    .map(compileBoolean)
    .reduce<NodeTest>((first, next) => (run, node) => first(run, node) && next(run, node, 1, 1), compileNodeTest(step));
  const readAxis = compileAxis(step, test);
  const positional = predicates[firstPositional];
  if (!positional) {
    return (run, contexts) => {
      const found: number[] = [];
      for (const node of reduceContexts(run.document, axis, contexts)) readAxis(run, node, found, limit);
      return run.sortNodes(found);
    };
  }
  const applyPredicates = compilePredicates(predicates.slice(conditionCount));
  const axisLimit = positional.type === 'literal' ? Number(positional.value) : UNLIMITED;
  return (run, contexts) => {
    const found: number[] = [];
    for (const node of contexts) {
      const candidates: number[] = [];
      readAxis(run, node, candidates, axisLimit);
      if (candidates.length > 0) for (const kept of applyPredicates(run, candidates)) found.push(kept);
    }
    return run.sortNodes(found);
  };
}

/** Rewrites each `//name` so that it does not list every node of the document first. */
function mergeDescendantSteps(steps: Step[]): Step[] {
  const merged: Step[] = [];
  for (const step of steps) {
    const last = merged.at(-1);
    const followsSlashes = last?.axis === 'descendant-or-self' && last.test === 'node' && last.predicates.length === 0;
    if (!followsSlashes || step.axis !== 'child') merged.push(step);
    else if (!step.predicates.some(isPositional)) merged.splice(-1, 1, { ...step, axis: 'descendant' });
    else merged.splice(-1, 1, { ...step, axis: 'descendant', predicates: [] }, { ...last, axis: 'parent' }, step);
  }
  return merged;
}

function compilePath({ start, steps }: Variant<'path'>, limit: number): Evaluator<number[]> {
  const mappers = mergeDescendantSteps(steps).map((step, index, all) =>
    compileStep(step, index === all.length - 1 ? limit : UNLIMITED),
  );
  const applySteps: NodeMapper = (run, startNodes) => {
    let nodes = startNodes;
    for (const mapNodes of mappers) if (nodes.length > 0) nodes = mapNodes(run, nodes);
    return nodes;
  };
  if (start === 'context') return (run, node) => applySteps(run, [node]);
  if (start === 'root') return (run) => run.getCached(mappers, () => applySteps(run, [0]));
  const evaluateStart = compileNodes(start, 'a path');
  return (run, node, position, size) => applySteps(run, evaluateStart(run, node, position, size));
}

function compileParameter(expression: Expression, type: string | undefined, name: string): Evaluator {
  if (type === 'N') return compileNodes(expression, `${name}()`);
  if (type === 'b') return compileBoolean(expression);
  const evaluate = compileExpression(expression);
  if (type === 'v') return evaluate;
  if (type === 'n') return (run, node, position, size) => run.toNumber(evaluate(run, node, position, size));
  return (run, node, position, size) => run.toText(evaluate(run, node, position, size));
}

function compileCall({ name, parameters }: Variant<'call'>): Evaluator {
  const definition = FUNCTIONS.get(name);
  if (!definition && name !== 'position' && name !== 'last') throw new Error(`XPath 1.0 has no function ${name}()`);
  const types = definition?.parameters ?? '';
  if (parameters.length < (definition?.minCount ?? 0) || (parameters.length > types.length && name !== 'concat')) {
    throw new Error(`${name}() does not take ${parameters.length} arguments`);
  }
  if (!definition)
    return name === 'last' ? (_run, _node, _position, size) => size : (_run, _node, position) => position;
  const given = parameters.length === 0 && types !== '' ? [CONTEXT_NODE] : parameters;
  const evaluators = given.map((parameter, index) => compileParameter(parameter, types[index], name));
  return (run, node, position, size) => {
    const values = evaluators.map((evaluate): Value => evaluate(run, node, position, size));
    return definition.call(run, values, node);
  };
}

function compileBinary({ operator, left, right }: Variant<'binary'>): Evaluator {
  if (operator === 'and' || operator === 'or') {
    const [first, second] = [compileBoolean(left), compileBoolean(right)];
    const decisive = operator === 'or';
    return (...context) => (first(...context) === decisive ? decisive : second(...context));
  }
  if (operator === '|') {
    const [first, second] = [compileNodes(left, '"|"'), compileNodes(right, '"|"')];
    return (...context) => context[0].sortNodes(first(...context).concat(second(...context)));
  }
  const [first, second] = [compileExpression(left), compileExpression(right)];
  const calculate = ARITHMETIC.get(operator);
  return (run, node, position, size) => {
    const a = first(run, node, position, size);
    const b = second(run, node, position, size);
    return calculate ? calculate(run.toNumber(a), run.toNumber(b)) : compareValues(run, operator, a, b);
  };
}

/** Compiles `expression`. Every type error is found here, so evaluation cannot fail. */
export function compileExpression(expression: Expression): Evaluator {
  switch (expression.type) {
    case 'literal':
      return () => expression.value;
    case 'call':
      return compileCall(expression);
    case 'binary':
      return compileBinary(expression);
    case 'path':
      return compilePath(expression, UNLIMITED);
    case 'filter': {
      const evaluateInput = compileNodes(expression.input, 'a predicate');
      const applyPredicates = compilePredicates(expression.predicates);
      return (run, node, position, size) => applyPredicates(run, evaluateInput(run, node, position, size));
    }
  }
}
