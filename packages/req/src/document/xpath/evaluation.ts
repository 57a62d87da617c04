import type { IndexedDocument } from '../indexed-document.js';
import { Kind } from '../node-arrays.js';

/** An XPath value. A node set is in document order, without duplicates. */
export type Value = string | number | boolean | number[];

/** Computes a value for the context `node`, which is at `position` (from 1) among `size` nodes. */
export type Evaluator<Result = Value> = (run: Evaluation, node: number, position: number, size: number) => Result;

/** An attribute node is its element's integer plus a multiple of this, which identifies its name. */
const ATTRIBUTE_UNIT = 2 ** -21;

export const isAttribute = (node: number): boolean => !Number.isInteger(node);

/** Formats `value` as XPath does, which is never with an exponent. */
function formatNumber(value: number): string {
  const [, sign, digits, exponent] = /^(-?)([\d.]+)e([+-]\d+)$/.exec(String(value)) ?? [];
  if (digits === undefined) return String(value);
  const significand = digits.replace('.', '');
  const power = Number(exponent);
  return sign + (power < 0 ? `0.${'0'.repeat(-power - 1)}${significand}` : significand.padEnd(power + 1, '0'));
}

/** The state of one evaluation of an expression on one document. */
export class Evaluation {
  readonly document: IndexedDocument;
  /** What the parts of the expression have computed for this document, each under its own key. */
  readonly #cache = new Map<object, unknown>();
  readonly #attributeNames = [''];
  readonly #attributeIds = new Map<string, number>();

  constructor(document: IndexedDocument) {
    this.document = document;
  }

  getCached<Result>(key: object, compute: () => Result): Result {
    return this.#cache.getOrInsertComputed(key, compute) as Result;
  }

  createAttribute(element: number, name: string): number {
    const id = this.#attributeIds.get(name) ?? this.#attributeNames.push(name) - 1;
    this.#attributeIds.set(name, id);
    return element + id * ATTRIBUTE_UNIT;
  }

  /** Returns the qualified name of `node`, or an empty string. */
  getName(node: number): string {
    if (isAttribute(node)) return this.#attributeNames[(node % 1) / ATTRIBUTE_UNIT] as string;
    const { document } = this;
    if (document.kinds[node] === Kind.directive) return /^<\?([^\s?]+)/.exec(document.getData(node))?.[1] ?? '';
    return document.getTagName(node) ?? '';
  }

  getParent(node: number): number {
    return isAttribute(node) ? Math.floor(node) : this.document.getParent(node);
  }

  getStringValue(node: number): string {
    const { document } = this;
    if (isAttribute(node)) return document.getAttribute(Math.floor(node), this.getName(node)) ?? '';
    if (document.kinds[node] === Kind.directive)
      return document.getData(node).replace(/^<[^\s?]*\??[^\s?]*\s*|\??>$/g, '');
    return document.isComment(node) ? document.getData(node) : document.getText(node);
  }

  toText(value: Value): string {
    if (typeof value === 'object') return value.length > 0 ? this.getStringValue(value[0] as number) : '';
    return typeof value === 'number' ? formatNumber(value) : String(value);
  }

  toNumber(value: Value): number {
    if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
    const text = this.toText(value);
    return /^[\t\n\r ]*-?(?:\d+(?:\.\d*)?|\.\d+)[\t\n\r ]*$/.test(text) ? Number(text) : Number.NaN;
  }

  /** Returns `nodes` in document order, without duplicates. */
  sortNodes(nodes: number[]): number[] {
    let index = 1;
    while (index < nodes.length && Math.floor(nodes[index - 1] as number) < Math.floor(nodes[index] as number)) index++;
    if (index >= nodes.length) return nodes;
    const getRank = (node: number): number =>
      isAttribute(node) ? this.document.getAttributeNames(Math.floor(node)).indexOf(this.getName(node)) : -1;
    return [...new Set(nodes)].sort((a, b) => Math.floor(a) - Math.floor(b) || getRank(a) - getRank(b));
  }
}

export const toBoolean = (value: Value): boolean => (typeof value === 'object' ? value.length > 0 : Boolean(value));
