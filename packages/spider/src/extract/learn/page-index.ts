import type { FlatDocument, HttpResponse } from '@spinneret/req';
import { FieldPage } from '../fields/field-page.js';
import { readStableClasses } from './markup-names.js';

const UNRENDERED = /^(?:script|style|template|noscript|svg|iframe)$/;
const PERIPHERAL_TAG = /^(?:nav|aside|footer|head|select)$/;
const PERIPHERAL_NAME =
  /(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?|related|recommend\w*|widget|pagination|pager|filters?|facets?|cookie|modal|dropdown)(?:$|[\s_-])/i;

/** Returns the letters and digits of `text` in lower case. Values are compared in this form. */
export const toValueKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '');

/** An occurrence of a value in a page's text. */
export interface TextMatch {
  firstText: number;
  lastText: number;
  /** Whether the value is all the text of the text nodes that it spans. */
  isWhole: boolean;
}

/** A page, with an index of its rendered text. */
export class PageIndex {
  readonly page: FieldPage;
  readonly document: FlatDocument;
  /** The rendered text nodes that have a letter or digit, in document order. */
  readonly textNodes: number[] = [];
  /** For each node, the offset in `#keys` of the first text at or after it. */
  readonly #offsets: Uint32Array;
  readonly #keys: string;
  readonly #classes = new Map<number, string[]>();

  constructor(resp: HttpResponse) {
    this.page = new FieldPage(resp);
    const { document } = this.page;
    this.document = document;
    this.#offsets = new Uint32Array(document.nodeCount + 1);
    let keys = '';
    for (let node = 0, unrenderedEnd = 0; node < document.nodeCount; node++) {
      this.#offsets[node] = keys.length;
      if (node < unrenderedEnd) continue;
      if (UNRENDERED.test(document.getTagName(node) ?? '')) unrenderedEnd = document.getEnd(node);
      const key = document.isText(node) ? toValueKey(document.getText(node)) : '';
      if (key) this.textNodes.push(node);
      keys += key;
    }
    this.#offsets[document.nodeCount] = keys.length;
    this.#keys = keys;
  }

  getTag(node: number): string {
    return this.document.getTagName(node) ?? '';
  }

  /** Returns the classes of `node` that are likely to be the same on other pages and rows. */
  getClasses(node: number): string[] {
    return this.#classes.getOrInsertComputed(node, () => readStableClasses(this.document.getAttribute(node, 'class')));
  }

  contains(ancestor: number, node: number): boolean {
    return node >= ancestor && node < this.document.getEnd(ancestor);
  }

  /** Returns the number of rendered letters and digits in `node`. */
  getTextLength(node: number): number {
    return this.#getOffset(this.document.getEnd(node)) - this.#getOffset(node);
  }

  /** Returns the value key of the rendered text of `node`. */
  getKey(node: number): string {
    return this.#keys.slice(this.#getOffset(node), this.#getOffset(this.document.getEnd(node)));
  }

  /** Returns up to `count` text nodes before `node`, nearest first. */
  listPrecedingTexts(node: number, count: number): number[] {
    const index = this.#findTextIndex(this.#getOffset(node) - 1);
    return this.textNodes.slice(Math.max(0, index + 1 - count), index + 1).reverse();
  }

  /** Returns the occurrences of the value key `key` inside the nodes from `start` up to `end`. */
  *findText(key: string, start: number, end: number): Generator<TextMatch> {
    const endOffset = this.#getOffset(end);
    let offset = key ? this.#keys.indexOf(key, this.#getOffset(start)) : -1;
    for (; offset >= 0 && offset + key.length <= endOffset; offset = this.#keys.indexOf(key, offset + key.length)) {
      const firstText = this.textNodes[this.#findTextIndex(offset)] as number;
      const lastText = this.textNodes[this.#findTextIndex(offset + key.length - 1)] as number;
      const isWhole = this.#getOffset(firstText) === offset && this.#getOffset(lastText + 1) === offset + key.length;
      yield { firstText, lastText, isWhole };
    }
  }

  /** Returns the innermost element that contains both `first` and `last`. */
  findCommonElement(first: number, last: number): number {
    let node = this.getTag(first) ? first : this.document.getParent(first);
    while (node > 0 && !this.contains(node, last)) node = this.document.getParent(node);
    return node;
  }

  /** Returns up to `limit` ancestors of `node` below `scope`, innermost first. */
  listAncestors(node: number, scope: number, limit: number): number[] {
    const ancestors: number[] = [];
    let parent = this.document.getParent(node);
    for (; parent > scope && ancestors.length < limit; parent = this.document.getParent(parent)) ancestors.push(parent);
    return ancestors;
  }

  /** Returns whether `node` is in navigation, a sidebar or the like, below `scope`. */
  isPeripheral(node: number, scope = 0): boolean {
    const { document } = this;
    for (const ancestor of [node, ...this.listAncestors(node, scope, 30)]) {
      const tag = this.getTag(ancestor);
      // A wrapper of most of the page may have a class such as `has-sidebar`.
      if (tag === 'main' || tag === 'body' || this.getTextLength(ancestor) > 0.7 * this.#keys.length) break;
      const names = ['class', 'id', 'role'].map((name) => document.getAttribute(ancestor, name) ?? '').join(' ');
      if (PERIPHERAL_TAG.test(tag) || PERIPHERAL_NAME.test(names)) return true;
    }
    return false;
  }

  #getOffset(node: number): number {
    return this.#offsets[node] as number;
  }

  /** Returns the index in `textNodes` of the node that holds `offset`, or -1. */
  #findTextIndex(offset: number): number {
    let [low, high] = [-1, this.textNodes.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#getOffset(this.textNodes[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
