import { type html, serialize, serializeOuter, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import type { IndexedDocument } from './indexed-document.js';
import { isElementKind, Kind, NAMESPACES } from './node-arrays.js';
import { parseDoctype } from './parser/doctype.js';

type IntegerNodes = TreeAdapterTypeMap<number, number, number, number, number, number, number, number, number, number>;

function createOptions(document: IndexedDocument) {
  const getKind = (node: number): number => document.kinds[node] as number;
  const getData = (node: number): string => document.getData(node);
  const readers = {
    isElementNode: (node: number) => isElementKind(getKind(node)),
    isTextNode: (node: number) => document.isText(node),
    isCommentNode: (node: number) => document.isComment(node),
    isDocumentTypeNode: (node: number) => getKind(node) === Kind.directive,
    getTagName: (node: number) => document.getTagName(node),
    getNamespaceURI: (node: number) => NAMESPACES[getKind(node)] as html.NS,
    getParentNode: (node: number) => document.getParent(node),
    getChildNodes: (node: number) => document.getChildren(node),
    getTemplateContent: (node: number) => (document.kinds[node + 1] === Kind.root ? node + 1 : node),
    getAttrList: (node: number) => document.getAttributeList(node),
    getTextNodeContent: getData,
    getCommentNodeContent: getData,
    getDocumentTypeNodeName: (node: number) => parseDoctype(getData(node)).node['x-name'],
  };
  // The serializer calls only these members of the adapter.
  return { treeAdapter: readers as unknown as TreeAdapter<IntegerNodes>, scriptingEnabled: false };
}

/** Returns the markup of the children of `node`. */
export const serializeChildren = (document: IndexedDocument, node: number): string =>
  serialize(node, createOptions(document));

/** Returns the markup of `node`. */
export const serializeNode = (document: IndexedDocument, node: number): string =>
  (document.kinds[node] === Kind.root ? serialize : serializeOuter)(node, createOptions(document));
