import { BLOCK_TAGS, HEADING_TAGS } from '../content/tags.js';
import { TEXT, type VisibleTree } from '../content/visible-tree.js';
import { BlockWriter } from './block-writer.js';
import {
  findCodeLanguage,
  getCodeText,
  isAdmonition,
  isDecoration,
  isDisclosureButton,
  isSignature,
} from './elements.js';
import { createFence, escapeLineStarts, removeControlCharacters } from './escape.js';
import { type ConversionOptions, InlineConverter } from './inline-converter.js';
import { buildCellMatrix, formatTable } from './tables.js';

/** Deeper lists and quotes are flattened, because each level indents every line inside it again. */
const MAX_NESTING = 12;

/** Returns `roots` of `tree` as Markdown or text, without the nodes whose element of `removed` is not 0. */
export function convertNodes(
  tree: VisibleTree,
  roots: readonly number[],
  options: ConversionOptions,
  removed?: Uint8Array,
): string {
  return new Converter(tree, options, removed).convert(roots);
}

/** Walks the tree once, and converts the elements that are blocks. */
class Converter {
  readonly #tree: VisibleTree;
  readonly #removed: Uint8Array | undefined;
  readonly #isMarkdown: boolean;
  readonly #inline: InlineConverter;
  readonly #blocks = new BlockWriter();
  /** Whether the walk is inside a heading or a cell, which cannot contain blocks. */
  #isSingleLine = false;
  /** The block count when the innermost list item was opened; -1 outside of lists. */
  #itemStart = -1;

  constructor(tree: VisibleTree, options: ConversionOptions, removed: Uint8Array | undefined) {
    this.#tree = tree;
    this.#removed = removed;
    this.#isMarkdown = options.format === 'markdown';
    this.#inline = new InlineConverter(tree, options);
  }

  convert(roots: readonly number[]): string {
    for (const root of roots) {
      this.#visitNode(root);
      this.#endParagraph();
    }
    return this.#blocks.finish();
  }

  #visitNode(node: number): void {
    const inline = this.#inline;
    const tag = this.#tree.getTag(node);
    const isBlock = BLOCK_TAGS.has(tag) || tag === 'button';
    if (isBlock) this.#endParagraph();
    if (this.#removed?.[node]) return;
    if (tag === TEXT) inline.writer.add(this.#tree.getText(node), inline.marks);
    else if (tag === 'br') {
      if (inline.writer.isAtLineStart || this.#isSingleLine) this.#endParagraph();
      else inline.writer.addSeparator('\n');
    } else if (!this.#isOmitted(node, tag)) {
      const isWritten = (isBlock && !this.#isSingleLine && this.#writeBlock(node, tag)) || inline.writeLeaf(node, tag);
      if (!isWritten) {
        const outerMarks = inline.marks;
        inline.marks = inline.extendMarks(node, tag);
        this.#visitChildren(node);
        inline.marks = outerMarks;
      }
      if (isBlock) this.#endParagraph();
    }
  }

  #visitChildren(node: number): void {
    const tree = this.#tree;
    for (let child = node + 1, end = tree.getEnd(node); child < end; child = tree.getEnd(child)) this.#visitNode(child);
  }

  #isOmitted(node: number, tag: string): boolean {
    if (node === 0) return false;
    if (tag === 'button') return !this.#isSingleLine && !isDisclosureButton(this.#tree, node);
    return isDecoration(this.#tree, node);
  }

  /** Writes `node` and returns true if Markdown has a block for it. */
  #writeBlock(node: number, tag: string): boolean {
    if (HEADING_TAGS.has(tag)) this.#writeHeading(node, Number(tag[1]));
    else if (tag === 'pre') this.#writeCode(node, getCodeText(this.#tree, node));
    else if (isSignature(this.#tree, node))
      this.#writeCode(node, getCodeText(this.#tree, node).replace(/\s+/g, ' ').trim());
    else if (tag === 'table') return this.#writeTable(node);
    else if (tag === 'hr') {
      // After a list marker, `---` would make the whole line a rule.
      if (this.#isMarkdown) this.#blocks.write(this.#itemStart < 0 ? '---' : '***');
    } else if (this.#blocks.depth >= MAX_NESTING) return false;
    else if (tag === 'ul' || tag === 'ol' || tag === 'menu') this.#writeList(node, tag === 'ol');
    else if (!this.#isMarkdown) return false;
    else if (tag === 'blockquote' || isAdmonition(this.#tree, node)) {
      this.#blocks.openContainer({ marker: '> ', indent: '> ', isTight: false });
      this.#visitChildren(node);
      this.#endParagraph();
      this.#blocks.closeContainer();
    } else return false;
    return true;
  }

  #writeHeading(node: number, level: number): void {
    const line = this.#convertLine(node);
    if (line === '') return;
    this.#blocks.write(this.#isMarkdown ? `${'#'.repeat(level)} ${line.replace(/(?<=^| )#+$/, '\\$&')}` : line);
  }

  #writeCode(node: number, source: string): void {
    const code = removeControlCharacters(source).trimEnd();
    if (code === '') return;
    const fence = createFence(code, 3);
    this.#blocks.write(this.#isMarkdown ? `${fence}${findCodeLanguage(this.#tree, node)}\n${code}\n${fence}` : code);
  }

  /** Writes the nodes from `first` to before `end`, which are siblings, as one list item. */
  #writeItem(first: number, end: number, marker: string, isTight: boolean): void {
    const outerItemStart = this.#itemStart;
    this.#itemStart = this.#blocks.blockCount;
    this.#blocks.openContainer({ marker, indent: ' '.repeat(marker.length), isTight });
    for (let node = first; node < end; node = this.#tree.getEnd(node)) this.#visitNode(node);
    this.#endParagraph();
    this.#blocks.closeContainer();
    this.#itemStart = outerItemStart;
  }

  #writeList(list: number, isOrdered: boolean): void {
    const tree = this.#tree;
    const start = (isOrdered && tree.getAttribute(list, 'start')) || '';
    let ordinal = /^\d{1,8}$/.test(start) ? Number(start) : 1;
    // Only a list that starts at 1 can interrupt the paragraph of the enclosing item.
    let isTight = this.#itemStart >= 0 && this.#blocks.blockCount === this.#itemStart + 1 && ordinal === 1;
    const listEnd = tree.getEnd(list);
    for (let first = list + 1, end = first; first < listEnd; first = end) {
      // Text or a list that is written directly inside a list belongs to the item before it.
      do end = tree.getEnd(end);
      while (end < listEnd && (tree.getTag(end) === TEXT || tree.getTag(end) === 'ul' || tree.getTag(end) === 'ol'));
      const { blockCount } = this.#blocks;
      this.#writeItem(first, end, this.#isMarkdown ? (isOrdered ? `${ordinal}. ` : '- ') : '', isTight);
      if (this.#blocks.blockCount === blockCount) continue;
      ordinal++;
      isTight = true;
    }
  }

  #writeTable(table: number): boolean {
    const tree = this.#tree;
    const grid = buildCellMatrix(tree, table);
    if (!grid) return false;
    for (const caption of tree.findChildren(table, 'caption')) this.#visitNode(caption);
    const convertCell = (cell: number | undefined) => (cell && !this.#removed?.[cell] ? this.#convertLine(cell) : '');
    const rows = grid
      .map((cells) => Array.from(cells, convertCell))
      .filter((cells, index) => index === 0 || cells.some(Boolean));
    if (rows.length === 1 && !rows[0]?.some(Boolean)) return true;
    this.#blocks.write(this.#isMarkdown ? formatTable(rows) : rows.map((cells) => cells.join('\t')).join('\n'));
    return true;
  }

  #convertLine(node: number): string {
    this.#isSingleLine = true;
    this.#visitChildren(node);
    this.#isSingleLine = false;
    return this.#inline.writer.finish();
  }

  #endParagraph(): void {
    if (this.#isSingleLine) this.#inline.writer.addSeparator(' ');
    else {
      const paragraph = this.#inline.writer.finish();
      if (paragraph !== '') this.#blocks.write(this.#isMarkdown ? escapeLineStarts(paragraph) : paragraph);
    }
  }
}
