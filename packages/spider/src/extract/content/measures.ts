import { classifyElement } from './hints.js';
import { BLOCK_TAGS, HEADING_TAGS } from './tags.js';
import { TEXT, type VisibleTree } from './visible-tree.js';

/** A character of these scripts carries about as much as two Latin letters. */
const IDEOGRAPH = /[\u3040-\u9fff\uac00-\ud7af]/;
/** Between these lengths, the text of a block counts as prose to an increasing degree. */
const MIN_PROSE_LENGTH = 25;
const FULL_PROSE_LENGTH = 100;

/** A number for each node, with the sum over any subtree in constant time. */
class SubtreeSums {
  readonly #tree: VisibleTree;
  readonly #prefixSums: Float64Array;

  /** Counts `values` except where `removed` is 1. */
  constructor(tree: VisibleTree, values: Float32Array, removed: Uint8Array) {
    this.#tree = tree;
    this.#prefixSums = new Float64Array(tree.nodeCount + 1);
    for (let node = 0, sum = 0; node < values.length; node++) {
      if (removed[node] === 0) sum += values[node] as number;
      this.#prefixSums[node + 1] = sum;
    }
  }

  /** Returns the sum over `node` and its descendants. */
  get(node: number): number {
    return this.getRange(node, this.#tree.getEnd(node));
  }

  /** Returns the sum over the nodes from `start` to before `end`. */
  getRange(start: number, end: number): number {
    return (this.#prefixSums[end] as number) - (this.#prefixSums[start] as number);
  }
}

/** Lengths of text, in characters. */
export interface Lengths {
  text: SubtreeSums;
  /** The text of links and buttons, except within prose. */
  links: SubtreeSums;
  /** The text of long blocks with few links, and of code. */
  prose: SubtreeSums;
}

function measureText(text: string): number {
  const trimmed = text.trim();
  if (trimmed === '') return 0;
  const { length } = trimmed.includes('  ') ? trimmed.replace(/\s+/g, ' ') : trimmed;
  return IDEOGRAPH.test(trimmed) ? length * 2 : length;
}

/** The hints and the text lengths of the nodes of a tree. */
export class Measures {
  readonly tree: VisibleTree;
  /** The lengths before any node is removed. */
  readonly pageLengths: Lengths;
  readonly #hints: Uint16Array;
  /** For each text node, its length, the part that counts as links, and the part that counts as prose. */
  readonly #lengths: Record<keyof Lengths, Float32Array>;

  constructor(tree: VisibleTree) {
    const { nodeCount } = tree;
    const createArray = () => new Float32Array(nodeCount);
    const [text, links, prose] = [createArray(), createArray(), createArray()];
    this.tree = tree;
    this.#hints = new Uint16Array(nodeCount);
    this.#lengths = { text, links, prose };
    // Each block receives the text that is not inside a nested block.
    const blocks = new Int32Array(nodeCount);
    const [blockPlainLengths, blockLinkLengths] = [createArray(), createArray()];
    let linkEnd = 0;
    let codeEnd = 0;
    for (let node = 1; node < nodeCount; node++) {
      const tag = tree.getTag(node);
      const block = blocks[tree.getParent(node)] as number;
      blocks[node] = BLOCK_TAGS.has(tag) && node >= codeEnd ? node : block;
      if (tag === TEXT) {
        const length = measureText(tree.getText(node));
        const blockLengths = node < linkEnd ? blockLinkLengths : blockPlainLengths;
        blockLengths[block] = (blockLengths[block] as number) + length;
        text[node] = length;
        if (node < linkEnd) links[node] = length;
      } else if (node >= codeEnd) {
        if (tag === 'pre' || tag === 'code' || tag === 'math') codeEnd = tree.getEnd(node);
        else this.#hints[node] = classifyElement(tree, node, tag);
        if (isLink(tree, node, tag, block)) linkEnd = Math.max(linkEnd, tree.getEnd(node));
      }
    }
    for (let node = 1; node < nodeCount; node++) {
      if (text[node] === 0) continue;
      const block = blocks[node] as number;
      const plainLength = blockPlainLengths[block] as number;
      if (plainLength <= MIN_PROSE_LENGTH || plainLength * 2 < (blockLinkLengths[block] as number)) continue;
      const weight = Math.min(1, (plainLength - MIN_PROSE_LENGTH) / (FULL_PROSE_LENGTH - MIN_PROSE_LENGTH));
      prose[node] = (text[node] as number) * weight;
      links[node] = (links[node] as number) * (1 - weight);
    }
    this.pageLengths = this.sumLengths(new Uint8Array(nodeCount));
  }

  hasHint(node: number, hints: number): boolean {
    return ((this.#hints[node] as number) & hints) !== 0;
  }

  /** Returns the lengths of the text nodes whose element of `removed` is 0. */
  sumLengths(removed: Uint8Array): Lengths {
    const sumSubtrees = (lengths: Float32Array) => new SubtreeSums(this.tree, lengths, removed);
    return {
      text: sumSubtrees(this.#lengths.text),
      links: sumSubtrees(this.#lengths.links),
      prose: sumSubtrees(this.#lengths.prose),
    };
  }
}

function isLink(tree: VisibleTree, node: number, tag: string, block: number): boolean {
  if (tag !== 'a') return (tag === 'button' || tag === 'label') && !HEADING_TAGS.has(tree.getTag(block));
  const href = tree.getAttribute(node, 'href');
  // A heading that links to itself is no navigation.
  return href !== undefined && !(href.startsWith('#') && HEADING_TAGS.has(tree.getTag(block)));
}
