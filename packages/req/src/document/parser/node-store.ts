import { allocateColumns, isDataKind, isTextKind, Kind, type NodeColumns } from '../node-arrays.js';
import { decodeText } from './source-text.js';

const KIND = 0;
const NAME = 1;
const START = 2;
/** The end offset of source text, or the last child of any other node. */
const END_OR_LAST_CHILD = 3;
const PARENT = 4;
const PREVIOUS = 5;
const STRIDE = 6;

/** Parsing is synchronous, so all parses share one array until a large page outgrows it. */
const SHARED_FIELDS = new Int32Array(STRIDE << 16);

/**
 * The tree under construction, as linked records in creation order. A node is the offset of its record. The document
 * is 0, which also stands for no child and no sibling.
 */
export class NodeStore {
  readonly strings: string[] = [];
  readonly #bytes: Buffer;
  #fields = SHARED_FIELDS;
  #size = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.create(Kind.root, 0, 0, 0);
  }

  get nodeCount(): number {
    return this.#size / STRIDE;
  }

  /** Creates a node without a parent. */
  create(kind: number, nameId: number, start: number, end: number): number {
    const node = this.#size;
    if (node === this.#fields.length) this.#grow();
    const fields = this.#fields;
    fields[node + KIND] = kind;
    fields[node + NAME] = nameId;
    fields[node + START] = start;
    fields[node + END_OR_LAST_CHILD] = end;
    fields[node + PARENT] = -1;
    this.#size = node + STRIDE;
    return node;
  }

  /** Creates a node whose data is `text`. */
  createString(kind: number, text: string): number {
    return this.create(kind, 0, this.strings.push(text) - 1, 0);
  }

  /** Creates a copy of `node` without its children. */
  clone(node: number): number {
    const kind = this.#get(node, KIND);
    const end = isDataKind(kind) ? this.#get(node, END_OR_LAST_CHILD) : 0;
    return this.create(kind, this.getNameId(node), this.getStart(node), end);
  }

  getKind(node: number): number {
    return this.#get(node, KIND);
  }

  getNameId(node: number): number {
    return this.#get(node, NAME);
  }

  getStart(node: number): number {
    return this.#get(node, START);
  }

  /** Returns the parent of `node`, or -1. */
  getParent(node: number): number {
    return this.#get(node, PARENT);
  }

  getLastChild(node: number): number {
    return isDataKind(this.#get(node, KIND)) ? 0 : this.#get(node, END_OR_LAST_CHILD);
  }

  getChildren(node: number): number[] {
    const children: number[] = [];
    for (let child = this.getLastChild(node); child !== 0; child = this.#get(child, PREVIOUS)) children.push(child);
    return children.reverse();
  }

  /** Inserts `node` in `parent` before the child `next`, or last if `next` is 0. */
  insert(parent: number, node: number, next: number): void {
    const fields = this.#fields;
    const link = next === 0 ? parent + END_OR_LAST_CHILD : next + PREVIOUS;
    fields[node + PARENT] = parent;
    fields[node + PREVIOUS] = fields[link] as number;
    fields[link] = node;
  }

  /** Inserts source text as `insert` does, merging it with a text node that precedes it. */
  insertText(parent: number, next: number, kind: number, start: number, end: number): void {
    const fields = this.#fields;
    const previous = fields[next === 0 ? parent + END_OR_LAST_CHILD : next + PREVIOUS] as number;
    const previousKind = fields[previous + KIND] as number;
    if (!isTextKind(previousKind)) this.insert(parent, this.create(kind, 0, start, end), next);
    else if (previousKind === kind && fields[previous + END_OR_LAST_CHILD] === start) {
      fields[previous + END_OR_LAST_CHILD] = end;
    } else this.#appendString(previous, decodeText(this.#bytes, start, end, kind));
  }

  /** Removes `node` from its parent. The search starts at the last child, where open elements are. */
  detach(node: number): void {
    const parent = this.getParent(node);
    if (parent < 0) return;
    let link = parent + END_OR_LAST_CHILD;
    while (this.#fields[link] !== node) link = (this.#fields[link] as number) + PREVIOUS;
    this.#fields[link] = this.#get(node, PREVIOUS);
    this.#fields[node + PARENT] = -1;
  }

  /** Moves the children of `source` to `target`, which has none. */
  moveChildren(source: number, target: number): void {
    const fields = this.#fields;
    const last = this.getLastChild(source);
    for (let child = last; child !== 0; child = this.#get(child, PREVIOUS)) fields[child + PARENT] = target;
    fields[target + END_OR_LAST_CHILD] = last;
    fields[source + END_OR_LAST_CHILD] = 0;
  }

  /** Returns the tree in document order. `nodeCount` is an upper bound of the number of attached nodes. */
  toColumns(nameCount: number, nodeCount = this.nodeCount): NodeColumns {
    const columns = allocateColumns(nodeCount, nameCount);
    const detachedCount = this.#writeInReverse(columns, nodeCount);
    return detachedCount === 0 ? columns : this.toColumns(nameCount, nodeCount - detachedCount);
  }

  /** Fills `columns` from the last node to the first, and returns the number of unused rows. */
  #writeInReverse({ kinds, nameIds, parents, starts, ends }: NodeColumns, nodeCount: number): number {
    const fields = this.#fields;
    // The `end` of each ancestor whose descendants are being written.
    const pendingEnds: number[] = [];
    let index = nodeCount;
    let node = 0;
    let isAscending = false;
    for (;;) {
      const kind = fields[node + KIND] as number;
      let end = fields[node + END_OR_LAST_CHILD] as number;
      if (isAscending) {
        end = pendingEnds.pop() as number;
        for (let child = index; child < end;) {
          parents[child] = index - 1;
          child = isDataKind(kinds[child] as number) ? child + 1 : (ends[child] as number);
        }
      } else if (!isDataKind(kind)) {
        if (end !== 0) {
          pendingEnds.push(index);
          node = end;
          continue;
        }
        end = index;
      }
      index--;
      kinds[index] = kind;
      nameIds[index] = fields[node + NAME] as number;
      starts[index] = fields[node + START] as number;
      ends[index] = end;
      if (node === 0) break;
      const previous = fields[node + PREVIOUS] as number;
      isAscending = previous === 0;
      node = isAscending ? (fields[node + PARENT] as number) : previous;
    }
    parents[index] = -1;
    return index;
  }

  #appendString(node: number, text: string): void {
    const kind = this.#get(node, KIND);
    const start = this.getStart(node);
    if (kind === Kind.stringText) {
      this.strings[start] += text;
    } else {
      const existing = decodeText(this.#bytes, start, this.#get(node, END_OR_LAST_CHILD), kind);
      this.#fields[node + KIND] = Kind.stringText;
      this.#fields[node + START] = this.strings.push(existing + text) - 1;
    }
  }

  #get(node: number, field: number): number {
    return this.#fields[node + field] as number;
  }

  #grow(): void {
    const fields = new Int32Array(this.#size * 2);
    fields.set(this.#fields);
    this.#fields = fields;
  }
}
