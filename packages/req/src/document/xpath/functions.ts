// XPath 1.0's core function library and its comparison operators.
import { NAMESPACES } from '../node-arrays.js';
import { type Evaluation, isAttribute, toBoolean, type Value } from './evaluation.js';

export type ValueType = 'string' | 'number' | 'boolean' | 'nodes';

/** `parameters` has a letter for the type of each: string, number, boolean, node set (`N`) or any value (`v`). */
export interface XPathFunction {
  returns: ValueType;
  parameters: string;
  /** The number of required parameters. An optional first parameter defaults to the context node. */
  minCount: number;
  call(run: Evaluation, values: Value[], node: number): Value;
}

const defineFunction = <Values extends Value[]>(
  returns: ValueType,
  parameters: string,
  call: (run: Evaluation, values: Values, node: number) => Value,
  minCount = parameters.length,
): XPathFunction => ({ returns, parameters, minCount, call: call as XPathFunction['call'] });

const splitTokens = (text: string): string[] => text.split(/[\t\n\r ]+/).filter(Boolean);
const getFirstName = (run: Evaluation, [node]: number[]): string => (node === undefined ? '' : run.getName(node));

/** Returns the attribute `names` of `node` or of its nearest ancestor that has one of them. */
function findInheritedAttribute({ document }: Evaluation, node: number, ...names: string[]): string | undefined {
  for (let element = Math.floor(node); element > 0; element = document.getParent(element)) {
    const value = names.map((name) => document.getAttribute(element, name)).find((found) => found !== undefined);
    if (value !== undefined) return value;
  }
  return undefined;
}

function getNamespaceUri(run: Evaluation, node: number | undefined): string {
  const { document } = run;
  if (node === undefined || !document.isElement(Math.floor(node))) return '';
  const prefix = /^([^:]*):/.exec(run.getName(node))?.[1];
  if (prefix === undefined && isAttribute(node)) return '';
  const declared = findInheritedAttribute(run, node, prefix === undefined ? 'xmlns' : `xmlns:${prefix}`);
  return declared ?? (document.isXml ? '' : (NAMESPACES[document.kinds[Math.floor(node)] as number] as string));
}

function findByIds(run: Evaluation, value: Value): number[] {
  const { document } = run;
  const elementsById = run.getCached(findByIds, () => {
    const elements = new Map<string | undefined, number>();
    for (let node = document.nodeCount - 1; node > 0; node--) elements.set(document.getAttribute(node, 'id'), node);
    return elements;
  });
  const texts = typeof value === 'object' ? value.map((node) => run.getStringValue(node)) : [run.toText(value)];
  return run.sortNodes(texts.flatMap(splitTokens).flatMap((id) => elementsById.get(id) ?? []));
}

function getSubstring(text: string, start: number, length?: number): string {
  const from = Math.round(start);
  const to = length === undefined ? Number.POSITIVE_INFINITY : from + Math.round(length);
  return from < to && to > 1 ? [...text].slice(Math.max(from, 1) - 1, to - 1).join('') : '';
}

function translateText(text: string, from: string, to: string): string {
  const replacements = [...to];
  const mapping = new Map(
    [...from].map((character, index) => [character, replacements[index] ?? ''] as const).reverse(),
  );
  return Array.from(text, (character) => mapping.get(character) ?? character).join('');
}

type Texts = [string, string];

/** `position` and `last` are compiled separately, and `concat` repeats its last parameter. */
export const FUNCTIONS = new Map<string, XPathFunction>(
  Object.entries({
    count: defineFunction<[number[]]>('number', 'N', (_, [nodes]) => nodes.length),
    id: defineFunction<[Value]>('nodes', 'v', (run, [value]) => findByIds(run, value)),
    'local-name': defineFunction<[number[]]>(
      'string',
      'N',
      (run, [nodes]) => getFirstName(run, nodes).replace(/^[^:]*:/, ''),
      0,
    ),
    name: defineFunction<[number[]]>('string', 'N', (run, [nodes]) => getFirstName(run, nodes), 0),
    'namespace-uri': defineFunction<[number[]]>('string', 'N', (run, [nodes]) => getNamespaceUri(run, nodes[0]), 0),
    string: defineFunction<[string]>('string', 's', (_, [text]) => text, 0),
    concat: defineFunction<string[]>('string', 'ss', (_, texts) => texts.join('')),
    'starts-with': defineFunction<Texts>('boolean', 'ss', (_, [text, prefix]) => text.startsWith(prefix)),
    contains: defineFunction<Texts>('boolean', 'ss', (_, [text, part]) => text.includes(part)),
    'substring-before': defineFunction<Texts>('string', 'ss', (_, [text, part]) =>
      text.slice(0, Math.max(0, text.indexOf(part))),
    ),
    'substring-after': defineFunction<Texts>('string', 'ss', (_, [text, part]) =>
      text.includes(part) ? text.slice(text.indexOf(part) + part.length) : '',
    ),
    substring: defineFunction<[string, number, number]>('string', 'snn', (_, values) => getSubstring(...values), 2),
    'string-length': defineFunction<[string]>('number', 's', (_, [text]) => [...text].length, 0),
    'normalize-space': defineFunction<[string]>('string', 's', (_, [text]) => splitTokens(text).join(' '), 0),
    translate: defineFunction<[string, string, string]>('string', 'sss', (_, texts) => translateText(...texts)),
    boolean: defineFunction<[boolean]>('boolean', 'b', (_, [value]) => value),
    not: defineFunction<[boolean]>('boolean', 'b', (_, [value]) => !value),
    true: defineFunction('boolean', '', () => true),
    false: defineFunction('boolean', '', () => false),
    lang: defineFunction<[string]>('boolean', 's', (run, [language], node) => {
      const actual = findInheritedAttribute(run, node, 'xml:lang', 'lang');
      return actual !== undefined && `${actual}-`.toLowerCase().startsWith(`${language}-`.toLowerCase());
    }),
    number: defineFunction<[number]>('number', 'n', (_, [value]) => value, 0),
    sum: defineFunction<[number[]]>('number', 'N', (run, [nodes]) =>
      nodes.reduce((sum, node) => sum + run.toNumber([node]), 0),
    ),
    floor: defineFunction<[number]>('number', 'n', (_, [value]) => Math.floor(value)),
    ceiling: defineFunction<[number]>('number', 'n', (_, [value]) => Math.ceil(value)),
    round: defineFunction<[number]>('number', 'n', (_, [value]) => Math.round(value)),
  }),
);

type Atom = string | number | boolean;

function compareAtoms(run: Evaluation, operator: string, left: Atom, right: Atom): boolean {
  if (operator === '=' || operator === '!=') {
    let isEqual = left === right;
    if (typeof left === 'boolean' || typeof right === 'boolean') isEqual = Boolean(left) === Boolean(right);
    else if (typeof left !== typeof right) isEqual = run.toNumber(left) === run.toNumber(right);
    return isEqual === (operator === '=');
  }
  const [a, b] = [run.toNumber(left), run.toNumber(right)];
  if (operator.length === 2 && a === b) return true;
  return operator[0] === '<' ? a < b : a > b;
}

/** Applies a comparison `operator`, which is true for a node set if it is true for any of its nodes. */
export function compareValues(run: Evaluation, operator: string, left: Value, right: Value): boolean {
  const toAtoms = (value: Value, other: Value): Atom[] => {
    if (typeof value !== 'object') return [value];
    return typeof other === 'boolean' ? [toBoolean(value)] : value.map((node) => run.getStringValue(node));
  };
  if (operator === '=' && typeof left === 'object' && typeof right === 'object') {
    // The larger set is usually an absolute path's, which is one array for the whole evaluation.
    const [smaller, larger] = left.length < right.length ? [left, right] : [right, left];
    const createSet = () => new Set(toAtoms(larger, smaller));
    const texts = larger.length > 64 ? run.getCached(larger, createSet) : createSet();
    return smaller.some((node) => texts.has(run.getStringValue(node)));
  }
  const rightAtoms = toAtoms(right, left);
  return toAtoms(left, right).some((a) => rightAtoms.some((b) => compareAtoms(run, operator, a, b)));
}
