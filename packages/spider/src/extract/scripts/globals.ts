// Finds the literals that a script stores in global variables.
import { type AnyNode, Parser, type Program } from 'acorn';
import { readPath } from './literals.js';

/** An expression that is assigned to the global `name`, or appended to it with `push`. */
export interface GlobalWrite {
  name: string;
  kind: 'assign' | 'default' | 'push';
  expression: AnyNode;
}

const GLOBAL_OBJECTS = new Set(['window', 'self', 'globalThis']);

/** Skips two checks that only reject a script: redeclarations, which takes quadratic time, and repeated keys. */
const LenientParser = Parser.extend(
  (BaseParser) =>
    class extends BaseParser {
      declareName(): void {}
      checkPropClash(): void {}
    },
);

/** Returns the dotted name of the global that `target` denotes. In a function, only members of `window` are global. */
function readGlobalName(target: AnyNode, isTopLevel: boolean): string | undefined {
  // As in `(self.queue = self.queue || []).push(…)`.
  const path = readPath(target.type === 'AssignmentExpression' ? target.left : target);
  if (path && GLOBAL_OBJECTS.has(path[0] ?? '')) path.shift();
  else if (!isTopLevel) return undefined;
  return path?.[0] === 'document' || path?.[0] === 'location' ? undefined : path?.join('.');
}

function collectAssignment(name: string | undefined, value: AnyNode, isDefault: boolean, writes: GlobalWrite[]): void {
  if (!name) return;
  if (value.type === 'AssignmentExpression') collectAssignment(name, value.right, isDefault, writes);
  else if (value.type === 'LogicalExpression' && value.operator !== '&&') {
    if (readGlobalName(value.left, true) === name) collectAssignment(name, value.right, true, writes);
    else writes.push({ name, kind: 'assign', expression: value.left });
  } else writes.push({ name, kind: isDefault ? 'default' : 'assign', expression: value });
}

function collectWrites(node: AnyNode | null | undefined, isTopLevel: boolean, writes: GlobalWrite[]): void {
  const visitNode = (child: AnyNode | null | undefined) => collectWrites(child, isTopLevel, writes);
  if (node?.type === 'Program' || node?.type === 'BlockStatement') node.body.forEach(visitNode);
  else if (node?.type === 'SequenceExpression') node.expressions.forEach(visitNode);
  else if (node?.type === 'ExpressionStatement') visitNode(node.expression);
  else if (node?.type === 'UnaryExpression') visitNode(node.argument);
  else if (node?.type === 'TryStatement') visitNode(node.block);
  else if (node?.type === 'VariableDeclaration' && isTopLevel) {
    for (const { id, init } of node.declarations)
      if (init) collectAssignment(readGlobalName(id, true), init, false, writes);
  } else if (node?.type === 'AssignmentExpression' && /^(?:\|\||\?\?)?=$/.test(node.operator)) {
    collectAssignment(readGlobalName(node.left, isTopLevel), node.right, node.operator !== '=', writes);
  } else if (node?.type === 'CallExpression') {
    const { callee } = node;
    if (
      callee.type === 'MemberExpression' &&
      callee.property.type === 'Identifier' &&
      callee.property.name === 'push'
    ) {
      const name = readGlobalName(callee.object, isTopLevel);
      if (name) for (const value of node.arguments) writes.push({ name, kind: 'push', expression: value });
    }
    // A function that is called at once, or that is passed as a callback, as to `addEventListener`.
    for (const operand of [callee, ...node.arguments]) {
      const isFunction = operand.type === 'FunctionExpression' || operand.type === 'ArrowFunctionExpression';
      if (isFunction) collectWrites(operand.body, false, writes);
    }
  }
}

/** Returns the writes of `source` in order. After a syntax error, it calls `onError` and returns those before it. */
export function findGlobalWrites(source: string, isModule: boolean, onError: (error: unknown) => void): GlobalWrite[] {
  const sourceType = isModule ? 'module' : 'script';
  const program: Program = { type: 'Program', start: 0, end: 0, body: [], sourceType };
  try {
    LenientParser.parse(source, { ecmaVersion: 'latest', sourceType, program });
  } catch (error) {
    onError(error);
  }
  const writes: GlobalWrite[] = [];
  collectWrites(program, !isModule, writes);
  return writes;
}
