// Replacements for cheerio's common read methods, which run on integer nodes and in linear time. Each calls cheerio's
// own method for anything else: detached nodes, custom options, and selectors that only its engine has.
import type { Cheerio } from 'cheerio';
import type { AnyNode } from 'domhandler';
import { filterNodes, selectNodes } from '../css/query.js';
import type { IndexedDocument } from '../indexed-document.js';
import { LiveNode } from './live-nodes.js';
import { type LiveTree, locateSubtree } from './live-tree.js';

type Nodes = Cheerio<AnyNode>;
type Method = (this: Nodes, ...parameters: unknown[]) => unknown;
type NodeQuery = (document: IndexedDocument, css: string, nodes: number[]) => number[] | undefined;

/** The attributes for which cheerio returns something other than the value. */
const COMPUTED_ATTRIBUTES = new Set(
  `autofocus autoplay async checked controls defer disabled hidden loop multiple open readonly required scoped selected
  value`.split(/\s+/),
);

export const isPlainAttributeRead = (name: unknown): name is string =>
  typeof name === 'string' && name !== '' && !COMPUTED_ATTRIBUTES.has(name);

function getTree({ _root: root }: Nodes): LiveTree | undefined {
  return root?.[0] && LiveNode.getTree(root[0]);
}

/** Returns the integers of the nodes of `selection`, or undefined if one is not in `document`. */
function getIndexes({ mapping }: IndexedDocument, selection: Nodes): number[] | undefined {
  const indexes: number[] = [];
  for (let position = 0; position < selection.length; position++) {
    const node = selection[position];
    const index = typeof node === 'object' ? mapping.getIndex(node) : -1;
    if (index < 0) return undefined;
    indexes.push(index);
  }
  return indexes;
}

/** Returns the nodes that `runQuery` returns for `selection`, or undefined if cheerio's own method must run. */
function queryNodes(selection: Nodes, css: unknown, runQuery: NodeQuery): AnyNode[] | undefined {
  if (typeof css !== 'string' || css.trim() === '') return undefined;
  const { options } = selection;
  if (options.pseudos || options.quirksMode) return undefined;
  const document = getTree(selection)?.getDocumentForQuery(selection);
  const indexes = document && document.isXml === !!options.xmlMode && getIndexes(document, selection);
  if (!indexes) return undefined;
  const { mapping } = document;
  return runQuery(document, css, indexes)?.map((index) => mapping.getNode(index));
}

const excludeNodes: NodeQuery = (document, css, nodes) => {
  const matches = filterNodes(document, css, nodes);
  const excluded = new Set(matches);
  return matches && nodes.filter((node) => !excluded.has(node));
};

const findClosest: NodeQuery = (document, css, nodes) => {
  const found = new Set<number>();
  for (const node of nodes) {
    let ancestor = document.isElement(node) || document.isRoot(node) ? node : document.getParent(node);
    for (; document.isElement(ancestor); ancestor = document.getParent(ancestor)) {
      const matches = filterNodes(document, css, [ancestor]);
      if (!matches) return undefined;
      if (matches.length === 0) continue;
      found.add(ancestor);
      break;
    }
  }
  return [...found];
};

const findChildren: NodeQuery = (document, css, nodes) =>
  filterNodes(
    document,
    css,
    [...new Set(nodes)].flatMap((node) => document.getChildren(node)),
  );

/** Returns the methods that override those of cheerio's prototype `original`. */
export function createReadMethods(original: Record<string, Method>): Record<string, Method> {
  const callOriginal = (name: string, selection: Nodes, parameters: unknown[]): unknown =>
    (original[name] as Method).apply(selection, parameters);

  const createQueryMethod = (name: string, runQuery: NodeQuery, defaultSelector?: string): Method =>
    function (...parameters) {
      const nodes = queryNodes(this, parameters[0] ?? defaultSelector, runQuery);
      return nodes ? this._make(nodes) : callOriginal(name, this, parameters);
    };

  return {
    find: createQueryMethod('find', selectNodes),
    filter: createQueryMethod('filter', filterNodes),
    not: createQueryMethod('not', excludeNodes),
    closest: createQueryMethod('closest', findClosest),
    children: createQueryMethod('children', findChildren, '*'),
    is(css) {
      const nodes = queryNodes(this, css, filterNodes);
      return nodes ? nodes.length > 0 : callOriginal('is', this, [css]);
    },
    attr(...parameters) {
      const name = parameters[0];
      const node = this[0];
      const tree = typeof node === 'object' ? LiveNode.getTree(node) : undefined;
      if (!tree || parameters.length !== 1 || !isPlainAttributeRead(name))
        return callOriginal('attr', this, parameters);
      return tree.source.getAttribute(tree.getIndex(node as AnyNode), name);
    },
    text(value) {
      if (value !== undefined) return callOriginal('text', this, [value]);
      let text = '';
      for (let position = 0; position < this.length; position++) {
        const node = this[position] as AnyNode;
        if (typeof node !== 'object' || !('nodeType' in node)) return callOriginal('text', this, []);
        const [document, index] = locateSubtree(node);
        text += document.getText(index);
      }
      return text;
    },
    html(value) {
      const node = this[0];
      if (value !== undefined || this.options.xmlMode || typeof node !== 'object' || !('children' in node)) {
        return callOriginal('html', this, [value]);
      }
      const [document, index] = locateSubtree(node);
      return document.getInnerHtml(index);
    },
    map(callback) {
      const results: unknown[] = [];
      for (let position = 0; position < this.length; position++) {
        const node = this[position];
        const result = (callback as (index: number, node: unknown) => unknown).call(node, position, node);
        if (Array.isArray(result)) for (const item of result) results.push(item);
        else if (result != null) results.push(result);
      }
      return this._make(results as AnyNode[]);
    },
    contents() {
      return this._make(this.toArray().flatMap((node) => ('children' in node ? [...node.children] : [])));
    },
    toArray() {
      const nodes = new Array(this.length);
      for (let position = 0; position < nodes.length; position++) nodes[position] = this[position];
      return nodes;
    },
  };
}
