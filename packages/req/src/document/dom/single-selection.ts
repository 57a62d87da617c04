import { inspect } from 'node:util';
import type { Cheerio } from 'cheerio';
import type { AnyNode, Document } from 'domhandler';
import type { LiveTree } from './live-tree.js';
import { isPlainAttributeRead } from './read-methods.js';

type Method = (...parameters: unknown[]) => unknown;

const getInheritedMethod = (name: 'attr' | 'text'): Method => Object.getPrototypeOf(SingleSelection.prototype)[name];

/**
 * A selection of one element of an unedited document. Most hooks only read an attribute or the text, so the element's
 * object is created when it is first read. It inherits from the prototype of all selections.
 */
export class SingleSelection {
  length = 1;
  readonly options: Cheerio<Document>['options'];
  readonly _root: Cheerio<Document>;
  /** Undefined once the element is an own property. */
  #tree: LiveTree | undefined;
  readonly #index: number;

  constructor(root: Cheerio<Document>, tree: LiveTree, index: number) {
    this.options = root.options;
    this._root = root;
    this.#tree = tree;
    this.#index = index;
  }

  get 0(): AnyNode | undefined {
    const node = this.#tree?.getNode(this.#index);
    if (node) this[0] = node;
    return node;
  }

  set 0(node: AnyNode | undefined) {
    this.#tree = undefined;
    Object.defineProperty(this, 0, { value: node, writable: true, enumerable: true, configurable: true });
  }

  attr(...parameters: unknown[]): unknown {
    const name = parameters[0];
    if (this.#tree && parameters.length === 1 && isPlainAttributeRead(name))
      return this.#tree.source.getAttribute(this.#index, name);
    return getInheritedMethod('attr').apply(this, parameters);
  }

  text(value?: unknown): unknown {
    const tree = this.#tree;
    if (tree && value === undefined && tree.current === tree.source) return tree.source.getText(this.#index);
    return getInheritedMethod('text').call(this, value);
  }

  [inspect.custom](): this {
    void this[0];
    return this;
  }
}
