// The HTML standard's list of active formatting elements and its adoption agency algorithm.
import { pastLimit } from '../limits.js';
import { readAttributes } from './attributes.js';
import { Category } from './categories.js';
import { Tag } from './tags.js';
import type { FormattingEntry, TreeBuilder } from './tree-builder.js';

const MAX_EQUAL_ENTRIES = 3;

function computeSignature(builder: TreeBuilder, entry: FormattingEntry): void {
  const attributes = Object.entries(readAttributes(builder.bytes, builder.store.getStart(entry.node)));
  entry.signature = entry.tag + JSON.stringify(attributes.sort(([a], [b]) => (a < b ? -1 : 1)));
  builder.signatureCounts ??= new Map();
  builder.signatureCounts.set(entry.signature, (builder.signatureCounts.get(entry.signature) ?? 0) + 1);
}

/** Removes the earliest of the entries after the last marker that equal the last entry, if there are too many. */
function limitEqualEntries(builder: TreeBuilder, added: FormattingEntry): void {
  const { formatting } = builder;
  for (let index = formatting.length - 1; formatting[index]?.signature === ''; index--) {
    computeSignature(builder, formatting[index] as FormattingEntry);
  }
  if ((builder.signatureCounts?.get(added.signature) ?? 0) <= MAX_EQUAL_ENTRIES) return;
  let equalCount = 0;
  let index = formatting.length - 1;
  for (; index >= 0 && formatting[index] !== undefined; index--) {
    if (formatting[index]?.signature === added.signature && ++equalCount > MAX_EQUAL_ENTRIES) break;
  }
  builder.stack.countSteps(formatting.length - index);
  if (equalCount > MAX_EQUAL_ENTRIES) formatting.splice(index, 1);
}

/** Inserts a formatting element and adds it to the list. */
export function insertFormattingElement(builder: TreeBuilder, tag: number): void {
  const { formatting } = builder;
  const entry = { node: builder.insertElement(tag), tag, stackIndex: builder.stack.top, signature: '' };
  const length = formatting.push(entry);
  // Only one `a` is active at a time, so it has no equal entries.
  if (length <= MAX_EQUAL_ENTRIES || tag === Tag.a) return;
  if (formatting[length - 2] && formatting[length - 3] && formatting[length - 4]) limitEqualEntries(builder, entry);
}

const isOpenOrMarker = ({ stack }: TreeBuilder, entry: FormattingEntry | undefined): boolean =>
  entry === undefined || stack.findNode(entry.node, entry.tag, entry.stackIndex) >= 0;

function reopenEntries(builder: TreeBuilder): void {
  const { formatting, store } = builder;
  let index = formatting.length - 1;
  while (index > 0 && !isOpenOrMarker(builder, formatting[index - 1])) index--;
  for (; index < formatting.length; index++) {
    const entry = formatting[index] as FormattingEntry;
    entry.node = builder.insertElement(entry.tag, store.getStart(entry.node));
    entry.stackIndex = builder.stack.top;
  }
  // Unclosed formatting tags are reopened in every later block, so a small page can describe a huge tree.
  const maxNodes = builder.bytes.length + 100_000;
  if (store.nodeCount > maxNodes) throw pastLimit(maxNodes, 'nodes, mostly reopened elements');
}

/** Reopens the active formatting elements that another element closed. */
export function reconstructFormatting(builder: TreeBuilder): void {
  const { formatting } = builder;
  if (formatting.length > 0 && !isOpenOrMarker(builder, formatting[formatting.length - 1])) reopenEntries(builder);
}

/** Returns the index of the last entry for `tag` after the last marker, or -1. */
export function findFormattingEntry({ formatting, stack }: TreeBuilder, tag: number): number {
  // An entry whose element is closed follows all the entries whose elements are open, unless a marker is between them.
  const isOpen = stack.contains(tag);
  for (let index = formatting.length - 1; index >= 0; index--) {
    const entry = formatting[index];
    if (entry === undefined) break;
    if (entry.tag === tag) return index;
    if (!isOpen && stack.findNode(entry.node, entry.tag, entry.stackIndex) >= 0) break;
    stack.countSteps(1);
  }
  return -1;
}

/** Moves the open element at `blockIndex` out of the formatting element of `entry`, which is at `elementIndex`. */
function adoptBlock(builder: TreeBuilder, entry: FormattingEntry, elementIndex: number, blockIndex: number): void {
  const { formatting, stack, store } = builder;
  const block = stack.getNode(blockIndex);
  let bookmark = entry;
  let lastNode = block;
  let targetIndex = blockIndex;
  for (let index = blockIndex - 1, iteration = 1; index > elementIndex; index--, iteration++) {
    const node = stack.getNode(index);
    const entryIndex = formatting.findLastIndex((candidate) => candidate?.node === node);
    stack.countSteps(formatting.length - entryIndex);
    const inner = formatting[entryIndex];
    if (inner === undefined || iteration > 3) {
      if (inner) formatting.splice(entryIndex, 1);
      stack.removeAt(index);
      targetIndex--;
      continue;
    }
    inner.node = store.clone(node);
    stack.replaceNode(index, inner.node);
    if (lastNode === block) bookmark = inner;
    store.detach(lastNode);
    store.insert(inner.node, lastNode, 0);
    lastNode = inner.node;
  }
  store.detach(lastNode);
  builder.insertNode(lastNode, elementIndex - 1);
  entry.node = store.clone(entry.node);
  store.moveChildren(block, entry.node);
  store.insert(block, entry.node, 0);
  if (bookmark !== entry) {
    formatting.splice(formatting.lastIndexOf(entry), 1);
    formatting.splice(formatting.lastIndexOf(bookmark) + 1, 0, entry);
  }
  stack.move(elementIndex, targetIndex);
  stack.replaceNode(targetIndex, entry.node);
  entry.stackIndex = targetIndex;
}

/** Processes the end tag of a formatting element. */
export function runAdoptionAgency(builder: TreeBuilder, tag: number): void {
  const { formatting, stack } = builder;
  if (stack.tag === tag) {
    const { node } = stack;
    const isLastEntry = formatting.length > 0 && formatting[formatting.length - 1]?.node === node;
    if (isLastEntry) formatting.pop();
    else stack.countSteps(formatting.length);
    if (isLastEntry || !formatting.some((entry) => entry?.node === node)) {
      stack.pop();
      return;
    }
  }
  for (let iteration = 0; iteration < 8; iteration++) {
    const entryIndex = findFormattingEntry(builder, tag);
    if (entryIndex < 0) {
      stack.popThrough(stack.findTag(tag, Category.special));
      return;
    }
    const entry = formatting[entryIndex] as FormattingEntry;
    const elementIndex = stack.findNode(entry.node, tag, entry.stackIndex);
    let blockIndex = -1;
    if (elementIndex >= 0) {
      stack.countSteps(stack.top - elementIndex);
      for (let index = stack.top; index > elementIndex; index--) {
        if (stack.getCategories(index) & Category.scope) return;
        if (stack.getCategories(index) & Category.special) blockIndex = index;
      }
    }
    if (blockIndex < 0) {
      stack.popThrough(elementIndex);
      formatting.splice(entryIndex, 1);
      return;
    }
    adoptBlock(builder, entry, elementIndex, blockIndex);
  }
}
