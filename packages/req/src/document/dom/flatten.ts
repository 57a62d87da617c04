import type { AnyNode } from 'domhandler';
import { IndexedDocument } from '../indexed-document.js';
import { allocateColumns, isDataKind, Kind, NAMESPACES } from '../node-arrays.js';
import { NameTable } from '../parser/tags.js';
import { LiveNode } from './live-nodes.js';
import type { LiveTree } from './live-tree.js';

/** A node of a tree's source by its index, or any other node. */
export type Origin = number | AnyNode;

const NO_BYTES = Buffer.alloc(0);

function getObjectKind(node: AnyNode): number {
  if (node.type === 'text') return Kind.stringText;
  if (node.type === 'comment') return Kind.stringComment;
  if (node.type === 'root') return Kind.root;
  if (node.type === 'cdata') return Kind.cdata;
  if (node.type === 'directive') return Kind.directive;
  return Math.max(Kind.htmlElement, (NAMESPACES as readonly unknown[]).indexOf('namespace' in node && node.namespace));
}

/** Lists `root` and its descendants in document order, each with the index of its parent. */
function listNodes(root: AnyNode, tree: LiveTree | undefined): { origins: Origin[]; parents: number[] } {
  const toOrigin = (node: AnyNode): Origin => {
    const index = tree ? LiveNode.getSourceIndex(node, tree) : -1;
    return index < 0 ? node : index;
  };
  const origins: Origin[] = [];
  const parents: number[] = [];
  const pending = [toOrigin(root)];
  const pendingParents = [-1];
  for (let origin = pending.pop(); origin !== undefined; origin = pending.pop()) {
    const index = origins.push(origin) - 1;
    parents.push(pendingParents.pop() as number);
    let children: Origin[] | undefined;
    if (typeof origin !== 'number') children = 'children' in origin ? origin.children.map(toOrigin) : undefined;
    else children = tree?.peekFields(origin)?.children?.map(toOrigin) ?? tree?.source.getChildren(origin);
    for (const child of children?.reverse() ?? []) {
      pending.push(child);
      pendingParents.push(index);
    }
  }
  return { origins, parents };
}

/**
 * Returns the current state of `root` as a new document, and the origin of each of its nodes. The nodes of `tree`
 * keep their source offsets, so that nothing is decoded. Attributes stay live.
 */
export function flattenNodes(
  root: AnyNode,
  tree: LiveTree | undefined,
  isXml: boolean,
): { document: IndexedDocument; origins: Origin[] } {
  const { origins, parents } = listNodes(root, tree);
  const source = tree?.source;
  const names = source?.names ?? new NameTable();
  const strings: string[] = [];
  const columns = allocateColumns(origins.length, names.size + origins.length);
  const { kinds, nameIds, starts, ends } = columns;
  columns.parents.set(parents);
  origins.forEach((origin, index) => {
    const isSource = typeof origin === 'number' && source !== undefined;
    let kind = isSource ? (source.kinds[origin] as number) : getObjectKind(origin as AnyNode);
    const fields = isSource ? tree?.peekFields(origin) : (origin as { name?: string; data?: string });
    nameIds[index] = isSource ? (source.nameIds[origin] as number) : 0;
    starts[index] = isSource ? (source.starts[origin] as number) : 0;
    ends[index] = isSource && isDataKind(kind) ? (source.ends[origin] as number) : index + 1;
    if (kind <= Kind.mathElement) {
      if (fields?.name !== undefined) nameIds[index] = names.intern(fields.name);
    } else if (kind === Kind.directive) {
      starts[index] = strings.push(isSource ? source.getData(origin) : `<${fields?.data}>`) - 1;
    } else if (
      isDataKind(kind) &&
      (fields?.data !== undefined || kind === Kind.stringText || kind > Kind.sourceComment)
    ) {
      starts[index] = strings.push(String(fields?.data ?? source?.getData(origin as number))) - 1;
      kind = kind >= Kind.sourceComment ? Kind.stringComment : Kind.stringText;
    }
    kinds[index] = kind;
  });
  for (let index = origins.length - 1; index > 0; index--) {
    const parent = parents[index] as number;
    const end = isDataKind(kinds[index] as number) ? index + 1 : (ends[index] as number);
    if (end > (ends[parent] as number)) ends[parent] = end;
  }
  const bytes = source?.bytes ?? NO_BYTES;
  const formOwners = source?.formOwners;
  const document = new IndexedDocument({ bytes, columns, names, strings, attributes: undefined, formOwners }, isXml);
  document.findAttributeObject = (index) => {
    const origin = origins[index] as Origin;
    if (typeof origin === 'number') return source?.findAttributeObject?.(origin);
    return 'attribs' in origin ? origin.attribs : undefined;
  };
  document.findNodeObject = (index) => {
    const origin = origins[index] as Origin;
    return typeof origin === 'number' ? (tree as LiveTree).getNode(origin) : origin;
  };
  return { document, origins };
}
