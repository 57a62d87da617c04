import type { CheerioAPI } from 'cheerio';
import { type AnyNode, type ChildNode, Document } from 'domhandler';
import type { IndexedDocument, NodeMapping } from '../indexed-document.js';
import { flattenNodes } from './flatten.js';
import { createLiveNode, LiveNode, type NodeFields } from './live-nodes.js';
import { watchArray } from './watched-array.js';

const CHUNK_BITS = 5;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;
/** Flattening a node costs about this many times less than querying it through cheerio's engine. */
const OBJECT_QUERY_COST = 8;
const WATCHED_FIELDS = ['parent', 'prev', 'next', 'children', 'name', 'data'];

/** The tree that each inserted plain node reports its edits to. */
const plainNodeOwners = new WeakMap<object, LiveTree>();

/** Makes the plain domhandler `node` report its edits to the tree in `plainNodeOwners`. */
function watchPlainNode(node: AnyNode, tree: LiveTree): void {
  const isWatched = plainNodeOwners.has(node);
  plainNodeOwners.set(node, tree);
  if (isWatched) return;
  for (const key of WATCHED_FIELDS.filter((field) => Object.hasOwn(node, field))) {
    const watch = (value: unknown) => (key === 'children' ? watchArray(value as ChildNode[], tree) : value);
    let value = watch(Reflect.get(node, key));
    const set = (assigned: unknown): void => {
      value = watch(assigned);
      plainNodeOwners.get(node)?.invalidate();
    };
    Object.defineProperty(node, key, { get: () => value, set });
  }
}

/**
 * The editable domhandler view of a parsed document. `source` never changes. After a structural edit, `getDocument`
 * flattens the tree again. An attribute edit needs no flattening, since documents read the exposed `attribs` objects.
 */
export class LiveTree implements NodeMapping {
  readonly source: IndexedDocument;
  /** The `$` of this tree, and its root selection. */
  api: CheerioAPI | undefined;
  rootSelection: unknown;
  /** The document with all edits, or undefined if it must be flattened again. */
  current: IndexedDocument | undefined;
  /** The nodes that have been created, in chunks so that an untouched range takes no memory. */
  readonly #chunks: (AnyNode | undefined)[][];
  #hasExposedAttributes = false;
  /** The trees into which nodes of this tree have been inserted. */
  #dependents: Set<LiveTree> | undefined;
  /** The estimated cost of the queries that cheerio's engine has run since the last edit. */
  #objectQueryCost = 0;

  constructor(source: IndexedDocument) {
    this.source = source;
    this.current = source;
    this.#chunks = new Array((source.nodeCount >> CHUNK_BITS) + 1);
  }

  get tree(): LiveTree {
    return this;
  }

  getNode(index: number): AnyNode {
    this.#chunks[index >> CHUNK_BITS] ??= new Array(CHUNK_MASK + 1);
    const chunk = this.#chunks[index >> CHUNK_BITS] as (AnyNode | undefined)[];
    chunk[index & CHUNK_MASK] ??= createLiveNode(this, index);
    return chunk[index & CHUNK_MASK] as AnyNode;
  }

  getIndex(node: AnyNode): number {
    return LiveNode.getSourceIndex(node, this);
  }

  /** Returns the fields that have been read or assigned on the node at `index` in `source`. */
  peekFields(index: number): NodeFields | undefined {
    const node = this.#chunks[index >> CHUNK_BITS]?.[index & CHUNK_MASK];
    return node && LiveNode.peekFields(node);
  }

  /** Makes `source` read each `attribs` object that a program holds, and so can edit. */
  exposeAttributes(): void {
    if (this.#hasExposedAttributes) return;
    this.#hasExposedAttributes = true;
    const findParsed = this.source.findAttributeObject;
    this.source.findAttributeObject = (index) => this.peekFields(index)?.attribs ?? findParsed?.(index);
  }

  invalidate(): void {
    this.current = undefined;
    this.#objectQueryCost = 0;
    const dependents = this.#dependents;
    this.#dependents = undefined;
    for (const dependent of dependents ?? []) dependent.invalidate();
  }

  /** Returns the document with all the edits made so far. */
  getDocument(): IndexedDocument {
    this.current ??= this.#flatten();
    return this.current;
  }

  /**
   * Returns the current document for a query on `nodes`, unless flattening would cost more than the queries since the
   * last edit. So a loop that alternates edits and local queries stays linear.
   */
  getDocumentForQuery(nodes: ArrayLike<AnyNode>): IndexedDocument | undefined {
    if (this.current) return this.current;
    this.#objectQueryCost += nodes.length ** 2;
    for (let index = 0; index < nodes.length; index++) {
      const sourceIndex = this.getIndex(nodes[index] as AnyNode);
      const size = sourceIndex < 0 ? 1 : this.source.getEnd(sourceIndex) - sourceIndex;
      this.#objectQueryCost += size * OBJECT_QUERY_COST;
    }
    return this.#objectQueryCost > this.source.nodeCount ? this.getDocument() : undefined;
  }

  #flatten(): IndexedDocument {
    const { document, origins } = flattenNodes(this.getNode(0), this, this.source.isXml);
    const sourcePositions = new Int32Array(this.source.nodeCount).fill(-1);
    const insertedPositions = new Map<AnyNode, number>();
    origins.forEach((origin, index) => {
      if (typeof origin === 'number') sourcePositions[origin] = index;
      else {
        insertedPositions.set(origin, index);
        const owner = LiveNode.getTree(origin);
        if (owner) owner.#dependents = (owner.#dependents ?? new Set()).add(this);
        else watchPlainNode(origin, this);
      }
    });
    document.mapping = {
      tree: this,
      getNode: document.findNodeObject as NodeMapping['getNode'],
      getIndex: (node) => sourcePositions[this.getIndex(node)] ?? insertedPositions.get(node) ?? -1,
    };
    return document;
  }
}

/** Returns a document that has `node` with all its ancestors, and the index of `node` in it. */
export function locateNode(document: IndexedDocument, node: AnyNode): [document: IndexedDocument, index: number] {
  const index = document.getNodeIndex(node);
  if (index >= 0) return [document, index];
  let root = node;
  while (root.parent) root = root.parent;
  const owner = LiveNode.getTree(root);
  if (owner?.getIndex(root) === 0) return [owner.getDocument(), owner.getDocument().getNodeIndex(node)];
  // A detached subtree gets a temporary document, with a root of its own.
  const { document: detached, origins } = flattenNodes(new Document([root]), undefined, document.isXml);
  const getIndex = (other: AnyNode): number => origins.indexOf(other);
  detached.mapping = { tree: document.mapping.tree, getNode: (at) => origins[at] as AnyNode, getIndex };
  return [detached, getIndex(node)];
}

/** Returns a document that has the current subtree of `node`, and the index of `node` in it. */
export function locateSubtree(node: AnyNode): [document: IndexedDocument, index: number] {
  const tree = LiveNode.getTree(node);
  const index = tree?.current?.getNodeIndex(node) ?? -1;
  if (tree?.current && index >= 0) return [tree.current, index];
  return [flattenNodes(node, tree, tree?.source.isXml ?? false).document, 0];
}
