// domhandler nodes that read their fields from the typed arrays on first use, and report every edit to their tree.
import { inspect } from 'node:util';
import {
  type AnyNode,
  CDATA,
  type ChildNode,
  Comment,
  Document,
  Element,
  type ParentNode,
  ProcessingInstruction,
  Text,
} from 'domhandler';
import lazy from '../lazy.cjs';
import { type Attributes, isElementKind, isTextKind, Kind, NAMESPACES } from '../node-arrays.js';
import { readForeignAttributes } from '../parser/attributes.js';
import type { LiveTree } from './live-tree.js';
import { watchArray } from './watched-array.js';

/** The fields of a node that have been read or assigned. */
export interface NodeFields {
  parent?: ParentNode | null;
  prev?: ChildNode | null;
  next?: ChildNode | null;
  children?: ChildNode[];
  name?: string;
  data?: string;
  attribs?: Attributes;
  [other: string]: unknown;
}

/** The state that all live nodes share. Each subclass inherits from the domhandler class that it stands for. */
export class LiveNode {
  readonly #tree: LiveTree;
  readonly #index: number;
  #fields: NodeFields | undefined;

  constructor(tree: LiveTree, index: number) {
    this.#tree = tree;
    this.#index = index;
  }

  /** Returns the tree that created `node`, if it is a live node. */
  static getTree(node: object): LiveTree | undefined {
    return #tree in node ? node.#tree : undefined;
  }

  /** Returns the index of `node` in the source of `tree`, or -1 if that tree did not create it. */
  static getSourceIndex(node: object, tree: LiveTree): number {
    return #tree in node && node.#tree === tree ? node.#index : -1;
  }

  static peekFields(node: object): NodeFields | undefined {
    return (node as LiveNode).#fields;
  }

  /** Returns the descriptor of a field that `load` reads on first use. */
  static describeField(key: string, load: (tree: LiveTree, index: number) => unknown): PropertyDescriptor {
    return {
      configurable: true,
      enumerable: true,
      get(this: LiveNode) {
        this.#fields ??= {};
        if (this.#fields[key] === undefined) this.#fields[key] = load(this.#tree, this.#index);
        return this.#fields[key];
      },
      set(this: LiveNode, value: unknown) {
        this.#fields ??= {};
        this.#fields[key] = key === 'children' ? watchArray(value as ChildNode[], this.#tree) : (value ?? null);
        if (key === 'attribs') this.#tree.exposeAttributes();
        this.#tree.invalidate();
      },
    };
  }
}

const { describeField } = LiveNode;
const getNodeOrNull = (tree: LiveTree, index: number): AnyNode | null => (index < 0 ? null : tree.getNode(index));
const describeValue = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true });

const CHILDREN = describeField('children', (tree, index) =>
  watchArray(
    tree.source.getChildren(index).map((child) => tree.getNode(child) as ChildNode),
    tree,
  ),
);
const DATA = describeField('data', ({ source }, index) => source.getData(index));
const COMMON_FIELDS: PropertyDescriptorMap = {
  parent: describeField('parent', (tree, index) => getNodeOrNull(tree, tree.source.getParent(index))),
  prev: describeField('prev', (tree, index) => getNodeOrNull(tree, tree.source.getPreviousSibling(index))),
  next: describeField('next', (tree, index) => getNodeOrNull(tree, tree.source.getNextSibling(index))),
  startIndex: describeValue(null),
  endIndex: describeValue(null),
  [inspect.custom]: describeValue(function (this: Element & Text) {
    const { type, name, attribs, data, children } = this;
    return Object.fromEntries(Object.entries({ type, name, attribs, data, children }).filter(([, value]) => value));
  }),
};

function describeAttributeField(key: string, part: 'namespace' | 'prefix'): PropertyDescriptor {
  return describeField(key, ({ source }, index) => {
    const kind = source.kinds[index] as number;
    if (kind === Kind.htmlElement) return undefined;
    const attributes = readForeignAttributes(source.bytes, source.starts[index] as number, kind);
    return Object.fromEntries(attributes.map((attribute) => [attribute.name, attribute[part]]));
  });
}

type LiveClass = new (tree: LiveTree, index: number) => LiveNode;

function inherit(liveClass: LiveClass, base: { prototype: object }, fields: PropertyDescriptorMap): LiveClass {
  Object.setPrototypeOf(liveClass.prototype, base.prototype);
  Object.defineProperties(liveClass.prototype, { ...COMMON_FIELDS, ...fields });
  return liveClass;
}

class LiveParent extends LiveNode {
  constructor(tree: LiveTree, index: number) {
    super(tree, index);
    // domhandler's `hasChildren` looks for an own property.
    Object.defineProperty(this, 'children', CHILDREN);
  }
}

const LiveElement = inherit(class LiveElement extends LiveParent {}, Element, {
  name: describeField('name', ({ source }, index) => source.getTagName(index)),
  type: describeField('type', ({ source }, index) => {
    const name = source.getTagName(index);
    return !source.isXml && (name === 'script' || name === 'style') ? name : 'tag';
  }),
  attribs: describeField('attribs', (tree, index) => {
    tree.exposeAttributes();
    return tree.source.getAttributes(index);
  }),
  namespace: describeField('namespace', ({ source }, index) =>
    source.isXml ? undefined : NAMESPACES[source.kinds[index] as number],
  ),
  'x-attribsNamespace': describeAttributeField('x-attribsNamespace', 'namespace'),
  'x-attribsPrefix': describeAttributeField('x-attribsPrefix', 'prefix'),
});

const LiveRoot = inherit(class LiveRoot extends LiveParent {}, Document, {
  type: describeValue('root'),
  'x-mode': describeField('x-mode', ({ source }, index) => {
    if (index > 0 || source.isXml) return undefined;
    const doctype = source.kinds.indexOf(Kind.directive);
    return doctype < 0 ? 'quirks' : lazy.doctype().parseDoctype(source.getData(doctype)).mode;
  }),
});

const LiveCdata = inherit(class LiveCdata extends LiveParent {}, CDATA, { type: describeValue('cdata') });
const LiveText = inherit(class LiveText extends LiveNode {}, Text, { type: describeValue('text'), data: DATA });
const LiveComment = inherit(class LiveComment extends LiveNode {}, Comment, {
  type: describeValue('comment'),
  data: DATA,
});

const DIRECTIVE_KEYS = ['name', 'data', 'x-name', 'x-publicId', 'x-systemId'] as const;

function parseDirective({ source }: LiveTree, index: number): Partial<ProcessingInstruction> {
  const markup = source.getData(index);
  if (!source.isXml) return lazy.doctype().parseDoctype(markup).node;
  return { name: /[^\s<>]+/.exec(markup)?.[0] ?? '', data: markup.slice(1, -1) };
}

const LiveDirective = inherit(class LiveDirective extends LiveNode {}, ProcessingInstruction, {
  type: describeValue('directive'),
  ...Object.fromEntries(
    DIRECTIVE_KEYS.map((key) => [key, describeField(key, (tree, index) => parseDirective(tree, index)[key])]),
  ),
});

function selectClass(kind: number): LiveClass {
  if (isTextKind(kind)) return LiveText;
  if (kind === Kind.root) return LiveRoot;
  if (kind === Kind.cdata) return LiveCdata;
  return kind === Kind.directive ? LiveDirective : LiveComment;
}

/** Creates the node at `index` in the source of `tree`. */
export function createLiveNode(tree: LiveTree, index: number): AnyNode {
  const kind = tree.source.kinds[index] as number;
  const node = isElementKind(kind) ? new LiveElement(tree, index) : new (selectClass(kind))(tree, index);
  return node as unknown as AnyNode;
}
