import type { Cheerio } from 'cheerio';
import type { AnyNode, Element } from 'domhandler';

/** A cheerio selection of elements. */
export type Selection = Cheerio<Element>;

/**
 * A read-only HTML tree whose nodes are integers in document order. Node 0 is the document, and the descendants of
 * `node` are `node + 1` to `getEnd(node) - 1`. A method that returns a node returns -1 if there is none.
 * @example const page = resp.document(); page.select('h2').map((node) => page.getReadableText(node));
 */
export interface FlatDocument {
  /** The number of nodes. */
  readonly nodeCount: number;
  /** Returns the parent of `node`. */
  getParent(node: number): number;
  /** Returns the first child of `node`. */
  getFirstChild(node: number): number;
  /** Returns the next sibling of `node`. */
  getNextSibling(node: number): number;
  /** Returns the previous sibling of `node`. */
  getPreviousSibling(node: number): number;
  /** Returns the node that follows the last descendant of `node`, or `nodeCount`. */
  getEnd(node: number): number;
  /** Returns the tag name of an element, or undefined for any other node. */
  getTagName(node: number): string | undefined;
  /** Returns whether `node` is a text node. */
  isText(node: number): boolean;
  /** Returns the decoded value of the attribute `name` of `node`. */
  getAttribute(node: number, name: string): string | undefined;
  /** Returns whether `node` has the attribute `name`. */
  hasAttribute(node: number, name: string): boolean;
  /** Returns whether the `hidden` attribute or the inline style of `node` itself hides it. */
  isHidden(node: number): boolean;
  /** Returns the attribute names of `node`, in source order. */
  getAttributeNames(node: number): string[];
  /** Returns the text of a text node, or the concatenated text of the descendants of any other node. */
  getText(node: number): string;
  /** Returns the text of `node` as `readableText` does. */
  getReadableText(node: number): string;
  /** Returns the markup of the children of `node`. */
  getInnerHtml(node: number): string;
  /** Returns the markup of `node`. */
  getOuterHtml(node: number): string;
  /** Returns the elements that cheerio's `find(css)` returns for `scope`, which defaults to the document. */
  select(css: string, scope?: number): number[];
  /** Returns whether `node` matches the selector `css`. */
  matches(node: number, css: string): boolean;
  /** Returns what `resp.xpath(expression)` returns for the node `context`, which defaults to the document. */
  xpath(expression: string, context?: number): string[];
  /** Returns the nodes that the XPath `expression` selects. An attribute is represented by its element. */
  xpathNodes(expression: string, context?: number): number[];
  /** Returns `nodes` as a cheerio selection of `html()`. */
  toSelection(nodes: readonly number[]): Selection;
  /** Returns the integer of a node of `html()`. */
  getNodeIndex(node: AnyNode): number;
}
