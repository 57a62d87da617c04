import type { FlatDocument } from '@spinneret/req';
import { BLOCK_TAGS } from './tags.js';
import { isVisible } from './visibility.js';

/** The tag of a text node in a `VisibleTree`. */
export const TEXT = '#text';
/** The children of a deeper element become its siblings, which bounds the recursion of every reader of the tree. */
const MAX_DEPTH = 256;

/**
 * The visible nodes of a subtree, renumbered in reading order from 0. The descendants of `node` are `node + 1` to
 * `getEnd(node) - 1`. Segments that React streamed after the page are at the position of their placeholders.
 */
export class VisibleTree {
  readonly page: FlatDocument;
  readonly #sources: number[] = [];
  readonly #parents: number[] = [];
  readonly #ends: number[] = [];
  readonly #tags: string[] = [];
  /** The text of a text node, or the class of an element. */
  readonly #values: string[] = [];
  readonly #excluded: ReadonlySet<number> | undefined;
  readonly #movedSegments = new Set<number>();

  /** Copies `root` of `page`, even if it is hidden, and its visible descendants that are not in `excluded`. */
  constructor(page: FlatDocument, root: number, excluded?: ReadonlySet<number>) {
    this.page = page;
    this.#excluded = excluded;
    this.#appendNode(root, page.isText(root) ? TEXT : (page.getTagName(root) ?? 'div'), -1);
    this.#appendDescendants(root, 0, 1);
    this.#ends[0] = this.nodeCount;
  }

  get nodeCount(): number {
    return this.#sources.length;
  }

  /** Returns the node of `page` that `node` is a copy of. */
  getSource(node: number): number {
    return this.#sources[node] as number;
  }

  getParent(node: number): number {
    return this.#parents[node] as number;
  }

  getEnd(node: number): number {
    return this.#ends[node] as number;
  }

  getTag(node: number): string {
    return this.#tags[node] as string;
  }

  getAttribute(node: number, name: string): string | undefined {
    return this.page.getAttribute(this.getSource(node), name);
  }

  /** Returns the `class` of an element, or an empty string. */
  getClass(node: number): string {
    return this.#tags[node] === TEXT ? '' : (this.#values[node] as string);
  }

  /** Returns the text of `node` and its descendants as written. */
  getText(node: number): string {
    let text = '';
    for (let index = node, end = this.getEnd(node); index < end; index++) {
      if (this.#tags[index] === TEXT) text += this.#values[index];
    }
    return text;
  }

  /** Returns whether `inner` is `outer` or one of its descendants. */
  contains(outer: number, inner: number): boolean {
    return outer <= inner && inner < this.getEnd(outer);
  }

  hasAncestor(node: number, isMatch: (ancestor: number) => boolean): boolean {
    for (let ancestor = this.getParent(node); ancestor >= 0; ancestor = this.getParent(ancestor)) {
      if (isMatch(ancestor)) return true;
    }
    return false;
  }

  /** Returns whether the tag of a descendant of `node` is one of `tags`. */
  hasDescendant(node: number, ...tags: string[]): boolean {
    for (let index = node + 1; index < this.getEnd(node); index++) if (tags.includes(this.getTag(index))) return true;
    return false;
  }

  /** Returns the children of `node` whose tag is one of `tags`. */
  findChildren(node: number, ...tags: string[]): number[] {
    const children: number[] = [];
    for (let child = node + 1; child < this.getEnd(node); child = this.getEnd(child)) {
      if (tags.includes(this.getTag(child))) children.push(child);
    }
    return children;
  }

  #appendNode(source: number, tag: string, parent: number): number {
    const node = this.#sources.push(source) - 1;
    this.#parents.push(parent);
    this.#ends.push(node + 1);
    this.#tags.push(tag);
    this.#values.push(tag === TEXT ? this.page.getText(source) : (this.page.getAttribute(source, 'class') ?? ''));
    return node;
  }

  #appendDescendants(root: number, rootCopy: number, rootDepth: number): void {
    const { page } = this;
    const rootEnd = page.getEnd(root);
    let parent = rootCopy;
    let parentEnd = rootEnd;
    let depth = rootDepth;
    for (let source = root + 1; ;) {
      for (; source >= parentEnd && parent !== rootCopy; depth--) {
        this.#ends[parent] = this.nodeCount;
        parent = this.getParent(parent);
        parentEnd = parent === rootCopy ? rootEnd : page.getEnd(this.getSource(parent));
      }
      if (source >= rootEnd) return;
      const tag = page.getTagName(source);
      if (tag === undefined) {
        if (page.isText(source)) this.#appendNode(source, TEXT, parent);
        source++;
      } else if (tag === 'template' && depth < MAX_DEPTH) {
        source = this.#appendSegment(source, parent, depth);
      } else if (this.#excluded?.has(source) || this.#movedSegments.has(source) || !isVisible(page, source, tag)) {
        source = page.getEnd(source);
      } else {
        if (depth < MAX_DEPTH) {
          parent = this.#appendNode(source, tag, parent);
          parentEnd = page.getEnd(source);
          depth++;
        } else this.#appendNode(source, BLOCK_TAGS.has(tag) ? 'div' : tag, parent);
        source++;
      }
    }
  }

  /** Appends the streamed segment that `template` is the placeholder of, if any. Returns the next node to copy. */
  #appendSegment(template: number, parent: number, depth: number): number {
    const { page } = this;
    const id = page.getAttribute(template, 'id') ?? '';
    const segment = /^[BP]:/.test(id) ? findSegments(page).get(id.slice(2)) : undefined;
    if (segment === undefined || segment < template || this.#movedSegments.has(segment)) return page.getEnd(template);
    this.#movedSegments.add(segment);
    this.#appendDescendants(segment, parent, depth + 1);
    return id.startsWith('B') ? findFallbackEnd(page, template, segment) : page.getEnd(template);
  }
}

const segmentsByPage = new WeakMap<FlatDocument, Map<string | undefined, number>>();

const findSegments = (page: FlatDocument) =>
  segmentsByPage.getOrInsertComputed(
    page,
    () => new Map(page.select('[id^="S:"]').map((node) => [page.getAttribute(node, 'id')?.slice(2), node])),
  );

/** Returns the node after the fallback that follows `template`. React closes a fallback with the comment `/$`. */
function findFallbackEnd(page: FlatDocument, template: number, segment: number): number {
  let depth = 0;
  for (let node = page.getNextSibling(template); node >= 0 && node < segment; node = page.getNextSibling(node)) {
    const tag = page.getTagName(node);
    if (tag === 'template' && depth === 0) break;
    if (tag !== undefined || page.isText(node)) continue;
    const comment = page.getOuterHtml(node);
    if (comment.startsWith('<!--$') && ++depth > MAX_DEPTH) break;
    if (comment === '<!--/$-->' && depth-- === 0) return node;
  }
  return page.getEnd(template);
}
