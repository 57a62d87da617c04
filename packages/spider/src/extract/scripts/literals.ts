// Reads the values that JavaScript syntax spells out. Nothing is evaluated: other syntax has the value undefined.
import { parseJson } from '@spinneret/req';
import type { AnyNode, CallExpression, NewExpression, ObjectExpression, UnaryExpression } from 'acorn';
import { getProperty, setProperty } from './plain-data.js';

/** The values of the parameters of the enclosing function. */
type Bindings = ReadonlyMap<string, unknown>;

const NO_BINDINGS: Bindings = new Map();
/** The functions whose result is read, each of one string. */
const STRING_DECODERS = new Map<string | undefined, (text: string) => unknown>([
  ['JSON.parse', parseJson],
  ['decodeURIComponent', decodeURIComponent],
  ['decodeURI', decodeURI],
  ['atob', atob],
]);

function readKey(key: AnyNode, isComputed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !isComputed ? key.name : undefined;
}

/** Returns the names in a chain of member accesses, such as `window.app['state']`. */
export function readPath(node: AnyNode): string[] | undefined {
  const names: string[] = [];
  let current = node;
  for (; current.type === 'MemberExpression'; current = current.object) {
    const name = readKey(current.property, current.computed);
    if (name === undefined) return undefined;
    names.push(name);
  }
  return current.type === 'Identifier' ? [current.name, ...names.reverse()] : undefined;
}

function readObject({ properties }: ObjectExpression, bindings: Bindings): object {
  const result = {};
  for (const property of properties) {
    if (property.type !== 'Property') continue;
    const key = readKey(property.key, property.computed);
    if (key !== undefined) setProperty(result, key, readLiteral(property.value, bindings));
  }
  return result;
}

function readUnary({ operator, argument }: UnaryExpression, bindings: Bindings): unknown {
  const value = readLiteral(argument, bindings);
  if (typeof value === 'string' && operator === '-' && /^\d+$/.test(value)) return `-${value}`;
  if (typeof value !== 'number') return undefined;
  if (operator === '!') return !value;
  if (operator === '-') return -value;
  return operator === '+' ? value : undefined;
}

/** Reads `(function (a, b) { a.x = b; return { c: a } })({}, 1)`, the form in which Nuxt 2 shares values. */
function readFunctionResult(call: CallExpression | NewExpression): unknown {
  const { callee } = call;
  if (callee.type !== 'FunctionExpression' && callee.type !== 'ArrowFunctionExpression') return undefined;
  const bindings = new Map<string, unknown>();
  for (const [index, parameter] of callee.params.entries()) {
    if (parameter.type === 'Identifier') bindings.set(parameter.name, readLiteral(call.arguments[index]));
  }
  if (callee.body.type !== 'BlockStatement') return readLiteral(callee.body, bindings);
  for (const statement of callee.body.body) {
    if (statement.type === 'ReturnStatement') return readLiteral(statement.argument, bindings);
    // Any other statement could change the result.
    const assignment = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=') return undefined;
    const [name = '', ...keys] = readPath(assignment.left) ?? [];
    const key = keys.pop();
    const target = keys.reduce(getProperty, bindings.get(name));
    if (key === undefined || typeof target !== 'object' || target === null) return undefined;
    if (Object.getPrototypeOf(target) !== Object.prototype && !(Array.isArray(target) && /^\d+$/.test(key)))
      return undefined;
    setProperty(target, key, readLiteral(assignment.right, bindings));
  }
  return undefined;
}

function readCall(call: CallExpression | NewExpression, bindings: Bindings): unknown {
  const name = readPath(call.callee)?.join('.');
  if (name === undefined) return readFunctionResult(call);
  if (call.arguments.length !== 1) return undefined;
  const argument = readLiteral(call.arguments[0], bindings);
  if (name === 'Object.freeze') return argument;
  if (name === 'Object.create') return argument === null ? {} : undefined;
  if (name === 'Array' && typeof argument === 'number') return [];
  if (name === 'Date' && call.type === 'NewExpression') {
    return typeof argument === 'number' ? new Date(argument) : typeof argument === 'string' ? argument : undefined;
  }
  // A parameter could be decoded many times, which would not be linear.
  const isDecodable = typeof argument === 'string' && bindings.size === 0;
  return isDecodable ? STRING_DECODERS.get(name)?.(argument) : undefined;
}

/** Returns the value of the expression `node`, or undefined if it is not a literal. Throws if a decoder fails. */
export function readLiteral(node: AnyNode | null | undefined, bindings = NO_BINDINGS): unknown {
  switch (node?.type) {
    case 'Literal':
      // As in `resp.json()`, an integer that a number cannot hold keeps its digits.
      return /^\d{16,}$/.test(node.raw ?? '') && !Number.isSafeInteger(node.value) ? node.raw : node.value;
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case 'Identifier':
      return bindings.get(node.name);
    case 'ArrayExpression':
      return node.elements.map((element) => readLiteral(element, bindings));
    case 'ObjectExpression':
      return readObject(node, bindings);
    case 'UnaryExpression':
      return readUnary(node, bindings);
    case 'BinaryExpression': {
      if (node.operator !== '+' || bindings.size > 0) return undefined;
      const [left, right] = [readLiteral(node.left), readLiteral(node.right)];
      return typeof left === 'string' && typeof right === 'string' ? left + right : undefined;
    }
    case 'CallExpression':
    case 'NewExpression':
      return readCall(node, bindings);
    default:
      return undefined;
  }
}
