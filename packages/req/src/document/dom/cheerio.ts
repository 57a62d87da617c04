// cheerio's API over live trees. Its main entry would load all of undici and install a global dispatcher, and `load`
// creates a class for each page, which halves the speed of every query.
import type { Cheerio, CheerioAPI } from 'cheerio';
import { load } from 'cheerio/slim';
import { type AnyNode, type Document, isTag, type ParentNode } from 'domhandler';
import type { Selection } from '../flat-document.js';
import { IndexedDocument, type NodeMapping } from '../indexed-document.js';
import lazy from '../lazy.cjs';
import { Kind, NAMESPACES } from '../node-arrays.js';
import { type FragmentContext, parseFragment, parseHtml } from '../parser/parse-html.js';
import { flattenNodes } from './flatten.js';
import { LiveNode } from './live-nodes.js';
import type { LiveTree } from './live-tree.js';
import { createReadMethods } from './read-methods.js';
import { SingleSelection } from './single-selection.js';

type Nodes = Cheerio<AnyNode>;
type Query = Parameters<CheerioAPI>;
type Options = Nodes['options'];

/** V8 turns an object's elements into a dictionary after a store this far past their end. */
const MAX_ELEMENT_GAP = 1000;

const shared = load('');
const { _parse: parseWithCheerio, _render: renderXml } = shared.fn;

/** Does what cheerio's constructor does. The last element is stored first, which allocates room for all at once. */
function initializeSelection(this: Nodes, nodes: ArrayLike<AnyNode>, root: Nodes['_root'], options: Options): void {
  const { length } = nodes;
  this.length = length;
  this.options = options;
  this._root = root;
  this.prevObject = undefined;
  const last = Math.min(length, MAX_ELEMENT_GAP) - 1;
  if (last >= 0) this[last] = nodes[last] as AnyNode;
  for (let index = 0; index < last; index++) this[index] = nodes[index] as AnyNode;
  for (let index = last + 1; index < length; index++) this[index] = nodes[index] as AnyNode;
}
initializeSelection.prototype = shared.fn;
const SelectionClass = initializeSelection as unknown as new (
  ...parameters: Parameters<typeof initializeSelection>
) => Nodes;
const HTML_OPTIONS = shared._options;
const XML_OPTIONS = load('', { xml: true })._options;
const MARKUP = /^[^<]*<[a-zA-Z!].*>/s;

function describeContext(context: ParentNode | null): FragmentContext {
  if (!context || !isTag(context)) return { name: 'template', kind: Kind.htmlElement };
  let form: ParentNode | null = context;
  while (form && !(isTag(form) && form.name === 'form')) form = form.parent;
  const kind = Math.max(Kind.htmlElement, (NAMESPACES as readonly unknown[]).indexOf(context.namespace));
  return { name: context.name, kind, encoding: context.attribs.encoding, isInForm: form !== null };
}

function parseMarkup(markup: string, isWholeDocument: boolean, context: ParentNode | null): Document {
  const bytes = Buffer.from(markup);
  const parsed = isWholeDocument ? parseHtml(bytes) : parseFragment(bytes, describeContext(context));
  return new IndexedDocument(parsed).mapping.getNode(0) as Document;
}

function createRootSelection(root: Document, options: Options): Cheerio<Document> {
  const selection = new SelectionClass([root], null, options) as Cheerio<Document>;
  selection._root = selection;
  return selection;
}

function getRootSelection(tree: LiveTree): Cheerio<Document> {
  tree.rootSelection ??= createRootSelection(
    tree.getNode(0) as Document,
    tree.source.isXml ? XML_OPTIONS : HTML_OPTIONS,
  );
  return tree.rootSelection as Cheerio<Document>;
}

/** Returns `nodes` as a selection of the `$` of `tree`. */
export function createSelection(tree: LiveTree, nodes: AnyNode[]): Selection {
  const root = getRootSelection(tree);
  return new SelectionClass(nodes, root, root.options) as Selection;
}

/** Returns a selection for each of the elements `nodes` of the document that `mapping` belongs to. */
export function createSingleSelections(mapping: NodeMapping, nodes: number[]): Selection[] {
  const { tree } = mapping;
  if (mapping !== tree) return nodes.map((node) => createSelection(tree, [mapping.getNode(node)]));
  const root = getRootSelection(tree);
  return nodes.map((node) => new SingleSelection(root, tree, node) as unknown as Selection);
}

/** Does what `$(selector, context)` does for the document of `root`. */
function query(
  root: Cheerio<Document>,
  selector?: Query[0],
  context?: Query[1],
  otherRoot?: Query[2],
  overrides?: Query[3],
): Nodes {
  const { options } = root;
  const hasTag = typeof selector === 'string' && selector.includes('<');
  const isMarkup = hasTag && !options.xmlMode && MARKUP.test(selector);
  const target = isMarkup ? parseMarkup(selector, false, null).children : selector;
  if (target && otherRoot === undefined && overrides === undefined) {
    if (typeof target === 'string') {
      if (!context && !hasTag) return root.find(target);
    } else if (Array.isArray(target)) return new SelectionClass(target, root, options);
    else if (LiveNode.getTree(target)) return new SelectionClass([target as AnyNode], root, options);
  }
  return shared(
    target,
    context,
    otherRoot ?? (overrides ? root[0] : root),
    options.xmlMode ? { xml: true, ...overrides } : overrides,
  ) as Nodes;
}

Object.assign(shared.fn, createReadMethods({ ...shared.fn, ...Object.getPrototypeOf(shared.fn) }), {
  _make(this: Nodes, selector: Query[0], context: Query[1]) {
    const selection = query(this._root as Cheerio<Document>, selector, context);
    selection.prevObject = this;
    return selection;
  },
  _parse(...[content, options, isWholeDocument, context]: Parameters<typeof parseWithCheerio>) {
    if (typeof content === 'string' && !options.xmlMode) return parseMarkup(content, isWholeDocument, context);
    return parseWithCheerio(content, options, isWholeDocument, context);
  },
  _render(this: Nodes, dom: AnyNode | ArrayLike<AnyNode>) {
    if (this.options.xmlMode) return renderXml.call(this, dom);
    const nodes = 'length' in dom ? Array.from(dom) : [dom];
    return nodes.map((node) => lazy.serializer().serializeNode(...lazy.liveTree().locateSubtree(node))).join('');
  },
});

Object.setPrototypeOf(SingleSelection.prototype, shared.fn);

/** Replaces `$.text`, whose recursion overflows the stack on a deep tree. */
const getText: CheerioAPI['text'] = function (nodes) {
  return new SelectionClass(nodes ?? (this ? this.root() : []), null, HTML_OPTIONS).text();
};

function createApi(root: Cheerio<Document>): CheerioAPI {
  // On an arrow function, `prototype` is an ordinary property, which is much cheaper to assign.
  const $ = ((selector?: Query[0], context?: Query[1], otherRoot?: Query[2], overrides?: Query[3]) =>
    query(root, selector, context, otherRoot, overrides)) as unknown as {
    -readonly [Key in keyof CheerioAPI]: CheerioAPI[Key];
  } & { prototype: object };
  // Assigning each member is ten times faster than `Object.assign` from a function.
  $.contains = shared.contains;
  $.extract = shared.extract;
  $.html = shared.html;
  $.merge = shared.merge;
  $.parseHTML = shared.parseHTML;
  $.root = shared.root;
  $.text = getText;
  $.xml = shared.xml;
  $.load = loadMarkup;
  $._root = root[0] as Document;
  $._options = root.options;
  $.fn = shared.fn;
  $.prototype = shared.fn;
  return $ as unknown as CheerioAPI;
}

/** Returns the `$` of `tree`. */
export function getApi(tree: LiveTree): CheerioAPI {
  tree.api ??= createApi(getRootSelection(tree));
  return tree.api;
}

/** Replaces cheerio's `load` as `$.load`. */
const loadMarkup: CheerioAPI['load'] = (content, options, isWholeDocument = true) => {
  if (options?.xml || options?.xmlMode) return load(content, options, isWholeDocument);
  const root = shared.fn._parse(Buffer.isBuffer(content) ? content.toString() : content, {}, isWholeDocument, null);
  return createApi(createRootSelection(root, HTML_OPTIONS));
};

/** Parses well-formed XML. */
export function parseXmlDocument(text: string): IndexedDocument {
  const { document, origins } = flattenNodes(parseWithCheerio(text, XML_OPTIONS, true, null), undefined, true);
  const attributes = origins.map((node) => (typeof node !== 'number' && isTag(node) ? node.attribs : undefined));
  document.findAttributeObject = (index) => attributes[index];
  document.findNodeObject = undefined;
  return document;
}

/** Throws cheerio's error for a selector that it cannot run. */
export function validateSelector(css: string): void {
  shared.root().find(css);
}
