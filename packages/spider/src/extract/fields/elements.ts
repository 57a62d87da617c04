import { type FlatDocument, readableText, type Selection } from '@spinneret/req';

/** An element that fields are read from, in the flat HTML document or in a cheerio tree, which XML and XPath use. */
export abstract class FieldElement {
  /** Returns up to `limit` descendants that match `css`, or this element if only it matches. */
  abstract select(css: string, limit: number): FieldElement[];
  abstract getReadableText(): string;
  /** Returns the text nodes among the children, or with `isDeep` among all descendants. */
  abstract getTextNodes(isDeep: boolean): string[];
  abstract getText(): string;
  abstract getAttribute(name: string): string | undefined;
  abstract getAttributeNames(): string[];
  abstract getInnerHtml(): string;
  abstract getOuterHtml(): string;
  abstract toSelection(): Selection;
  /** Returns the node in `document`, or -1 if the element belongs to another tree. */
  abstract findNode(document: FlatDocument): number;
}

export class FlatElement extends FieldElement {
  readonly #document: FlatDocument;
  readonly #node: number;

  constructor(document: FlatDocument, node: number) {
    super();
    this.#document = document;
    this.#node = node;
  }

  select(css: string, limit: number): FieldElement[] {
    const document = this.#document;
    const isRoot = document.getParent(this.#node) <= 0;
    const isRelative = /^[>+~]/.test(css) || css.includes(':scope');
    const nodes = document.select(css, isRoot && !isRelative ? 0 : this.#node);
    if (nodes.length === 0) return !isRoot && !isRelative && document.matches(this.#node, css) ? [this] : [];
    return (nodes.length > limit ? nodes.slice(0, limit) : nodes).map((node) => new FlatElement(document, node));
  }

  getReadableText(): string {
    return this.#document.getReadableText(this.#node);
  }

  getTextNodes(isDeep: boolean): string[] {
    const document = this.#document;
    const texts: string[] = [];
    const end = document.getEnd(this.#node);
    for (let node = this.#node + 1; node < end; node = isDeep ? node + 1 : document.getEnd(node)) {
      if (document.isText(node)) texts.push(document.getText(node));
    }
    return texts;
  }

  getText(): string {
    return this.#document.getText(this.#node);
  }

  getAttribute(name: string): string | undefined {
    const value = this.#document.getAttribute(this.#node, name);
    if (value !== undefined) return value;
    if (name === 'value' && this.#document.getTagName(this.#node) === 'option') return this.getText();
    // The HTML parser converts attribute names to lower case.
    return /[A-Z]/.test(name) ? this.#document.getAttribute(this.#node, name.toLowerCase()) : undefined;
  }

  getAttributeNames(): string[] {
    return this.#document.getAttributeNames(this.#node);
  }

  getInnerHtml(): string {
    return this.#document.getInnerHtml(this.#node);
  }

  getOuterHtml(): string {
    return this.#document.getOuterHtml(this.#node);
  }

  toSelection(): Selection {
    return this.#document.toSelection([this.#node]);
  }

  findNode(): number {
    return this.#node;
  }
}

export class TreeElement extends FieldElement {
  readonly #selection: Selection;

  constructor(selection: Selection) {
    super();
    this.#selection = selection;
  }

  select(css: string, limit: number): FieldElement[] {
    const descendants = this.#selection.find(css);
    return toTreeElements(descendants.length > 0 ? descendants.slice(0, limit) : this.#selection.filter(css));
  }

  getReadableText(): string {
    return readableText(this.#selection);
  }

  getTextNodes(isDeep: boolean): string[] {
    const texts: string[] = [];
    const stack = this.#selection.contents().toArray().reverse();
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node.nodeType === 3 && 'data' in node) texts.push(node.data);
      // Node type 4 is a CDATA section.
      else if ('children' in node && (isDeep || node.nodeType === 4)) {
        for (const child of node.children.toReversed()) stack.push(child);
      }
    }
    return texts;
  }

  getText(): string {
    return this.#selection.text();
  }

  getAttribute(name: string): string | undefined {
    return this.#selection.attr(name);
  }

  getAttributeNames(): string[] {
    return Object.keys(this.#selection.attr() ?? {});
  }

  getInnerHtml(): string {
    return this.#selection.html() ?? '';
  }

  getOuterHtml(): string {
    return String(this.#selection);
  }

  toSelection(): Selection {
    return this.#selection;
  }

  findNode(document: FlatDocument): number {
    const element = this.#selection[0];
    return element ? document.getNodeIndex(element) : -1;
  }
}

export const isSelection = (value: unknown): value is Selection =>
  value instanceof Object && 'toArray' in value && typeof value.toArray === 'function';

/** Splits `selection` into one selection for each node. */
export const splitSelection = (selection: Selection): Selection[] =>
  Array.from(selection, (_, index) => selection.eq(index));

export const toTreeElements = (selection: Selection): FieldElement[] =>
  splitSelection(selection).map((element) => new TreeElement(element));
