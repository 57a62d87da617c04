import { ReqError } from '../../http/errors.js';
import { MAX_DEPTH, pastLimit } from '../limits.js';
import { Category } from './categories.js';
import { KNOWN_NAME_COUNT } from './tags.js';

/** Added to the name id of an SVG or MathML element, so that it equals no HTML tag. */
export const FOREIGN_TAG = 1 << 29;

const MAX_STEPS_PER_BYTE = 128;
const MIN_STEP_LIMIT = 20_000_000;

// Parsing is synchronous, so all parses share these arrays.
const nodes = new Int32Array(MAX_DEPTH + 2);
const tags = new Int32Array(MAX_DEPTH + 2);
const categories = new Int32Array(MAX_DEPTH + 2);
/** The number of open elements with each known name, which answers most scope tests without a search. */
const counts = new Int32Array(KNOWN_NAME_COUNT);

/** The HTML standard's stack of open elements. Index 0 is the `html` element. */
export class OpenElements {
  /** The index of the current node. */
  top = -1;
  /** The current node, its tag and its categories. */
  node = 0;
  tag = 0;
  categories = 0;
  #remainingSteps: number;

  constructor(byteLength: number) {
    counts.fill(0);
    this.#remainingSteps = MIN_STEP_LIMIT + byteLength * MAX_STEPS_PER_BYTE;
  }

  getNode(index: number): number {
    return nodes[index] as number;
  }

  getTag(index: number): number {
    return tags[index] as number;
  }

  getCategories(index: number): number {
    return categories[index] as number;
  }

  /** Returns whether an HTML element with the known name `tag` is open. */
  contains(tag: number): boolean {
    return counts[tag] !== 0;
  }

  push(node: number, tag: number, elementCategories: number): void {
    const top = ++this.top;
    if (top >= MAX_DEPTH) throw pastLimit(MAX_DEPTH, 'levels of nested elements');
    nodes[top] = this.node = node;
    tags[top] = this.tag = tag;
    categories[top] = this.categories = elementCategories;
    if (tag < KNOWN_NAME_COUNT) counts[tag] = (counts[tag] as number) + 1;
  }

  pop(): void {
    const { tag } = this;
    if (tag < KNOWN_NAME_COUNT) counts[tag] = (counts[tag] as number) - 1;
    const top = --this.top;
    this.node = nodes[top] as number;
    this.tag = tags[top] as number;
    this.categories = categories[top] as number;
  }

  /** Pops the element at `index` and all above it. Returns false, and pops nothing, if `index` is -1. */
  popThrough(index: number): boolean {
    if (index < 0) return false;
    while (this.top >= index) this.pop();
    return true;
  }

  /** Pops until the current node has one of the categories in `mask`. */
  popUntil(mask: number): void {
    while ((this.categories & mask) === 0) this.pop();
  }

  /** Pops the elements whose end tags are implied, up to one with the tag `except`. */
  popImplied(except = 0): void {
    while ((this.categories & Category.impliedEnd) !== 0 && this.tag !== except) this.pop();
  }

  /** Returns the index of the topmost `tag` that has no element of a `boundary` category above it, or -1. */
  findTag(tag: number, boundary: number): number {
    if (tag === this.tag) return this.top;
    if (tag < KNOWN_NAME_COUNT && counts[tag] === 0) return -1;
    let index = this.top;
    while (index >= 0 && tags[index] !== tag && ((categories[index] as number) & boundary) === 0) index--;
    this.countSteps(this.top - index);
    return index >= 0 && tags[index] === tag ? index : -1;
  }

  /** Like `findTag`, for an element with one of the categories in `mask`. */
  findCategory(mask: number, boundary: number): number {
    let index = this.top;
    while (index >= 0 && ((categories[index] as number) & (mask | boundary)) === 0) index--;
    this.countSteps(this.top - index);
    return index >= 0 && ((categories[index] as number) & mask) !== 0 ? index : -1;
  }

  /** Returns the index of `node`, which has the known name `tag`, or -1. Elements only move down from `maxIndex`. */
  findNode(node: number, tag: number, maxIndex = this.top): number {
    if (counts[tag] === 0) return -1;
    const from = Math.min(maxIndex, this.top);
    let index = from;
    while (index >= 0 && nodes[index] !== node) index--;
    if (index !== from) this.countSteps(from - index);
    return index;
  }

  replaceNode(index: number, node: number): void {
    nodes[index] = node;
    if (index === this.top) this.node = node;
  }

  removeAt(index: number): void {
    this.move(index, this.top);
    this.pop();
  }

  /** Moves the element at `from` up to `to`, and those between them down by one. */
  move(from: number, to: number): void {
    this.countSteps(to - from);
    for (const column of [nodes, tags, categories]) {
      const moved = column[from] as number;
      column.copyWithin(from, from + 1, to + 1)[to] = moved;
    }
    this.node = nodes[this.top] as number;
    this.tag = tags[this.top] as number;
    this.categories = categories[this.top] as number;
  }

  /** Counts the steps of a search, whose total is limited so that parsing takes linear time. */
  countSteps(stepCount: number): void {
    this.#remainingSteps -= stepCount;
    if (this.#remainingSteps >= 0) return;
    const reason = `the document's misnested tags need more than ${MAX_STEPS_PER_BYTE} parser steps for each byte`;
    throw new ReqError('PARSE', reason);
  }
}
