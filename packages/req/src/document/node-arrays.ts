/** The kinds of node. The three kinds of source text differ in how they are decoded. */
export const Kind = {
  htmlElement: 0,
  svgElement: 1,
  mathElement: 2,
  /** Source text with character references, from which NUL is removed. */
  dataText: 3,
  /** Source text with character references, in which NUL becomes U+FFFD. */
  escapableText: 4,
  /** Source text without character references. */
  rawText: 5,
  /** Text in `strings`. */
  stringText: 6,
  sourceComment: 7,
  /** A comment in `strings`. */
  stringComment: 8,
  /** The document, or the content of a `template`. */
  root: 9,
  /** A doctype or an XML processing instruction, in `strings`. */
  directive: 10,
  /** An XML CDATA section, whose child is its text. */
  cdata: 11,
} as const;

export const isElementKind = (kind: number): boolean => kind <= Kind.mathElement;
export const isTextKind = (kind: number): boolean => kind >= Kind.dataText && kind <= Kind.stringText;
/** Whether nodes of `kind` are text or comments, whose entry in `ends` is a byte offset. */
export const isDataKind = (kind: number): boolean => kind >= Kind.dataText && kind <= Kind.stringComment;

/** The namespace URI of each element kind. */
export const NAMESPACES = [
  'http://www.w3.org/1999/xhtml',
  'http://www.w3.org/2000/svg',
  'http://www.w3.org/1998/Math/MathML',
] as const;

export type Attributes = Record<string, string>;

/** The columns of a tree in document order: 15 bytes for each node. */
export interface NodeColumns {
  kinds: Uint8Array;
  /** The id of an element's name in a `NameTable`, and 0 for other nodes. */
  nameIds: Uint16Array | Uint32Array;
  parents: Int32Array;
  /** The byte offset of source text or of an element's attributes (0 for none), or an index in `strings`. */
  starts: Int32Array;
  /** The end offset of source text; for a node that can have children, the node after its last descendant. */
  ends: Int32Array;
}

/** Allocates uninitialized columns in one buffer, for `nodeCount` nodes with `nameCount` distinct names. */
export function allocateColumns(nodeCount: number, nameCount: number): NodeColumns {
  const NameArray = nameCount > 0xffff ? Uint32Array : Uint16Array;
  const kindOffset = nodeCount * (12 + NameArray.BYTES_PER_ELEMENT);
  const { buffer, byteOffset } = Buffer.allocUnsafe(kindOffset + nodeCount);
  return {
    kinds: new Uint8Array(buffer, byteOffset + kindOffset, nodeCount),
    nameIds: new NameArray(buffer, byteOffset + nodeCount * 12, nodeCount),
    parents: new Int32Array(buffer, byteOffset, nodeCount),
    starts: new Int32Array(buffer, byteOffset + nodeCount * 4, nodeCount),
    ends: new Int32Array(buffer, byteOffset + nodeCount * 8, nodeCount),
  };
}
