import type { AnyNode, Element } from 'domhandler';
import type { LiveTree } from './dom/live-tree.js';
import type { FlatDocument, Selection } from './flat-document.js';
import lazy from './lazy.cjs';
import { type Attributes, isDataKind, isElementKind, isTextKind, Kind, type NodeColumns } from './node-arrays.js';
import {
  createAttributes,
  findAttribute,
  mayIncludeText,
  readAttributes,
  readForeignAttributes,
  seekAttribute,
} from './parser/attributes.js';
import type { ParsedTree } from './parser/parse-html.js';
import { decodeText } from './parser/source-text.js';
import type { NameTable } from './parser/tags.js';
import { getHiddenState, readVisibleText } from './readable-text.js';

/** Maps the integers of a document to the nodes of `html()`, and back. */
export interface NodeMapping {
  readonly tree: LiveTree;
  getNode(index: number): AnyNode;
  /** Returns -1 for a node that is not in the document. */
  getIndex(node: AnyNode): number;
}

type AttributeList = Element['attributes'];

function isAscii(name: string): boolean {
  for (let index = 0; index < name.length; index++) if (name.charCodeAt(index) >= 0x80) return false;
  return true;
}

/** A tree in typed arrays, which every reader of HTML reads. Strings are decoded from the source on each call. */
export class IndexedDocument implements FlatDocument {
  readonly nodeCount: number;
  readonly kinds: NodeColumns['kinds'];
  readonly nameIds: NodeColumns['nameIds'];
  readonly parents: NodeColumns['parents'];
  readonly starts: NodeColumns['starts'];
  readonly ends: NodeColumns['ends'];
  readonly bytes: Buffer;
  readonly names: NameTable;
  readonly strings: string[];
  readonly formOwners: ParsedTree['formOwners'];
  readonly isXml: boolean;
  /** Returns the attributes of an element that has them as an object, which then overrides the source. */
  findAttributeObject: ((node: number) => Attributes | undefined) | undefined;
  /** Returns the domhandler node that a node was flattened from. */
  findNodeObject: ((node: number) => AnyNode) | undefined;
  /** For each kind of `:nth-*` selector, the positions that have been computed. */
  siblingPositions: (Int32Array | undefined)[] | undefined;
  #mapping: NodeMapping | undefined;
  #hasTemplateContent: boolean | undefined;

  constructor({ bytes, columns, names, strings, attributes, formOwners }: ParsedTree, isXml = false) {
    this.nodeCount = columns.kinds.length;
    this.kinds = columns.kinds;
    this.nameIds = columns.nameIds;
    this.parents = columns.parents;
    this.starts = columns.starts;
    this.ends = columns.ends;
    this.bytes = bytes;
    this.names = names;
    this.strings = strings;
    this.formOwners = formOwners;
    this.isXml = isXml;
    this.findAttributeObject = attributes && ((node) => attributes.get(node));
  }

  get mapping(): NodeMapping {
    this.#mapping ??= new (lazy.liveTree().LiveTree)(this);
    return this.#mapping;
  }

  set mapping(mapping: NodeMapping) {
    this.#mapping = mapping;
  }

  get hasTemplateContent(): boolean {
    this.#hasTemplateContent ??= this.kinds.includes(Kind.root, 1);
    return this.#hasTemplateContent;
  }

  /** Returns this document with the edits made so far. */
  getCurrentVersion(): IndexedDocument {
    return this.#mapping?.tree.getDocument() ?? this;
  }

  getParent(node: number): number {
    return this.parents[node] as number;
  }

  getEnd(node: number): number {
    return isDataKind(this.kinds[node] as number) ? node + 1 : (this.ends[node] as number);
  }

  getFirstChild(node: number): number {
    return this.getEnd(node) > node + 1 ? node + 1 : -1;
  }

  getNextSibling(node: number): number {
    const next = this.getEnd(node);
    return next < this.nodeCount && this.parents[next] === this.parents[node] ? next : -1;
  }

  getPreviousSibling(node: number): number {
    const parent = this.parents[node] as number;
    let previous = node - 1;
    if (previous === parent) return -1;
    while (this.parents[previous] !== parent) previous = this.parents[previous] as number;
    return previous;
  }

  getChildren(node: number): number[] {
    const children: number[] = [];
    for (let child = node + 1, end = this.getEnd(node); child < end; child = this.getEnd(child)) children.push(child);
    return children;
  }

  /** Returns those of the ascending `nodes` that are not inside another. */
  findOutermost(nodes: readonly number[]): number[] {
    let end = 0;
    return nodes.filter((node) => {
      if (node < end) return false;
      end = this.getEnd(node);
      return true;
    });
  }

  getTagName(node: number): string | undefined {
    const nameId = this.nameIds[node];
    return nameId ? this.names.getName(nameId) : undefined;
  }

  isElement(node: number): boolean {
    return isElementKind(this.kinds[node] as number);
  }

  isText(node: number): boolean {
    return isTextKind(this.kinds[node] as number);
  }

  /** Returns whether `node` is the document or the content of a `template`. */
  isRoot(node: number): boolean {
    return this.kinds[node] === Kind.root;
  }

  isComment(node: number): boolean {
    return this.kinds[node] === Kind.sourceComment || this.kinds[node] === Kind.stringComment;
  }

  isHidden(node: number): boolean {
    return getHiddenState(this, node) !== undefined;
  }

  getAttribute(node: number, name: string): string | undefined {
    if (!this.isElement(node)) return undefined;
    const attributes = this.findAttributeObject?.(node);
    if (attributes) return Object.hasOwn(attributes, name) ? attributes[name] : undefined;
    return this.getSourceAttribute(node, name);
  }

  /** Returns an attribute of the element `node` as it was served. */
  getSourceAttribute(node: number, name: string): string | undefined {
    const start = this.starts[node] as number;
    if (start === 0) return undefined;
    return this.#isNameInSource(node, name)
      ? findAttribute(this.bytes, start, name)
      : this.#readSourceAttributes(node)[name];
  }

  hasAttribute(node: number, name: string): boolean {
    if (!this.#canSearchSource(node, name)) return this.getAttribute(node, name) !== undefined;
    return seekAttribute(this.bytes, this.starts[node] as number, name);
  }

  /** Returns false only if the attribute `name` cannot include the printable ASCII `text`. It creates no string. */
  mayAttributeInclude(node: number, name: string, text: string): boolean {
    return !this.#canSearchSource(node, name) || mayIncludeText(this.bytes, this.starts[node] as number, name, text);
  }

  getAttributes(node: number): Attributes {
    if (!this.isElement(node)) return createAttributes();
    return this.findAttributeObject?.(node) ?? this.#readSourceAttributes(node);
  }

  getAttributeNames(node: number): string[] {
    return Object.keys(this.getAttributes(node));
  }

  /** Returns the attributes of the element `node` with their namespaces. */
  getAttributeList(node: number): AttributeList {
    if (this.kinds[node] !== Kind.htmlElement)
      return ((this.findNodeObject?.(node) ?? this.mapping.getNode(node)) as Element).attributes;
    return Object.entries(this.getAttributes(node)).map(([name, value]) => ({ name, value }));
  }

  /** Returns the data of a text node, a comment or a directive. */
  getData(node: number): string {
    const kind = this.kinds[node] as number;
    const start = this.starts[node] as number;
    if (kind === Kind.stringText || kind >= Kind.stringComment) return this.strings[start] as string;
    return decodeText(this.bytes, start, this.ends[node] as number, kind);
  }

  getText(node: number): string {
    const { kinds } = this;
    let text = '';
    for (let index = node, end = this.getEnd(node); index < end; index++) {
      if (isTextKind(kinds[index] as number)) text += this.getData(index);
    }
    return text;
  }

  getReadableText(node: number): string {
    return readVisibleText(this, node);
  }

  getInnerHtml(node: number): string {
    return lazy.serializer().serializeChildren(this, node);
  }

  getOuterHtml(node: number): string {
    return lazy.serializer().serializeNode(this, node);
  }

  select(css: string, scope = 0): number[] {
    const found = lazy.css().selectNodes(this, css, [scope]);
    if (found) return found;
    const elements = this.toSelection([scope]).find(css).toArray();
    return elements.map((element) => this.getNodeIndex(element)).filter((node) => node >= 0);
  }

  matches(node: number, css: string): boolean {
    const filtered = lazy.css().filterNodes(this, css, [node]);
    return filtered ? filtered.length > 0 : this.toSelection([node]).is(css);
  }

  xpath(expression: string, context = 0): string[] {
    return lazy.xpath().selectStrings(this, expression, [context]);
  }

  xpathNodes(expression: string, context = 0): number[] {
    return lazy.xpath().selectNodes(this, expression, [context]);
  }

  toSelection(nodes: readonly number[]): Selection {
    const { mapping } = this;
    return lazy.cheerio().createSelection(
      mapping.tree,
      nodes.map((node) => mapping.getNode(node)),
    );
  }

  getNodeIndex(node: AnyNode): number {
    return this.mapping.getIndex(node);
  }

  /** Whether the source spells the attribute `name` as the tree does. SVG and MathML adjust some names. */
  #isNameInSource(node: number, name: string): boolean {
    return this.kinds[node] === Kind.htmlElement
      ? isAscii(name)
      : name === 'class' || name === 'id' || name === 'style' || name === 'hidden';
  }

  #canSearchSource(node: number, name: string): boolean {
    return this.isElement(node) && !this.findAttributeObject?.(node) && this.#isNameInSource(node, name);
  }

  #readSourceAttributes(node: number): Attributes {
    const kind = this.kinds[node] as number;
    const start = this.starts[node] as number;
    if (kind === Kind.htmlElement) return readAttributes(this.bytes, start);
    const attributes = createAttributes();
    for (const { name, value } of readForeignAttributes(this.bytes, start, kind)) attributes[name] = value;
    return attributes;
  }
}
