import { createWordSet } from '../content/tags.js';
import type { VisibleTree } from '../content/visible-tree.js';
import { findImageUrl } from '../image-url.js';
import { getCodeText, isAdmonitionTitle, isIcon } from './elements.js';
import { escapeText, formatDestination, neutralizeTex } from './escape.js';
import { findTex } from './formulas.js';
import { InlineWriter, type Mark } from './inline-writer.js';

export interface ConversionOptions {
  format: 'markdown' | 'text';
  links?: boolean;
  images?: boolean;
  resolveUrl(href: string | undefined): string | undefined;
}

const createEmphasis = (delimiter: string): Mark => ({ kind: 'emphasis', opening: delimiter, closing: delimiter });
const STRONG = createEmphasis('**');
const EMPHASIS = createEmphasis('*');
const DELETION = createEmphasis('~~');
const MARKS_BY_TAG = new Map<string, Mark>([
  ...['b', 'strong', 'dt', 'summary'].map((tag) => [tag, STRONG] as const),
  ...['i', 'em'].map((tag) => [tag, EMPHASIS] as const),
  ...['del', 's', 'strike'].map((tag) => [tag, DELETION] as const),
  ...['sup', 'sub'].map((tag) => [tag, { kind: 'html', opening: `<${tag}>`, closing: `</${tag}>` }] as const),
]);
const CODE_TAGS = createWordSet('code kbd samp tt pre');
/** Excludes `javascript:`, and `data:` URLs of any length. */
const SAFE_SCHEME = /^(?:https?|ftp|mailto|tel):/;
/** Numbers and short algebraic terms, but no ordinal suffix, trademark sign or bracketed footnote. */
const EXPONENT = /^(?!(?:st|nd|rd|th|er|re|e|o|a|TM|SM)$)[-−+]?[\p{L}\d][-−+/.\p{L}\d]{0,7}$/u;

/** Converts the elements that occur inside a line. */
export class InlineConverter {
  readonly writer: InlineWriter;
  /** The marks of the enclosing elements, the outermost first. */
  marks: readonly Mark[] = [];
  readonly #tree: VisibleTree;
  readonly #options: ConversionOptions;
  readonly #isMarkdown: boolean;

  constructor(tree: VisibleTree, options: ConversionOptions) {
    this.#tree = tree;
    this.#options = options;
    this.#isMarkdown = options.format === 'markdown';
    this.writer = new InlineWriter(this.#isMarkdown);
  }

  /** Returns `marks` with the mark of the element `node`, if it has one. */
  extendMarks(node: number, tag: string): readonly Mark[] {
    const { marks } = this;
    if (!this.#isMarkdown) return marks;
    if (tag === 'a') {
      if (this.#options.links === false || marks.some(({ kind }) => kind === 'link')) return marks;
      const destination = this.#formatUrl(this.#tree.getAttribute(node, 'href'));
      return destination ? [...marks, { kind: 'link', opening: '[', closing: `](${destination})` }] : marks;
    }
    const className = this.#tree.getClass(node);
    const mark = MARKS_BY_TAG.get(tag) ?? (className !== '' && isAdmonitionTitle(className) ? STRONG : undefined);
    return mark && !marks.includes(mark) ? [...marks, mark] : marks;
  }

  /** Writes `node` and returns true if it is an element whose children need no conversion. */
  writeLeaf(node: number, tag: string): boolean {
    if (tag === 'img') this.#writeImage(node);
    else if (CODE_TAGS.has(tag)) {
      const isOneLink = this.#tree.getEnd(node) > node + 1 && this.#tree.getEnd(node + 1) === this.#tree.getEnd(node);
      const marks = isOneLink && this.#tree.getTag(node + 1) === 'a' ? this.extendMarks(node + 1, 'a') : this.marks;
      this.writer.add(getCodeText(this.#tree, node), marks, 'code');
    } else if (tag === 'math' || tag === 'script') return this.#writeFormula(node);
    else return tag === 'sup' && !this.#isMarkdown && this.#writeExponent(node);
    return true;
  }

  #formatUrl(href: string | undefined): string | undefined {
    const url = this.#options.resolveUrl(href);
    return url && SAFE_SCHEME.test(url) ? formatDestination(url) : undefined;
  }

  #writeImage(node: number): void {
    const tree = this.#tree;
    if (!this.#isMarkdown || this.#options.images === false) return;
    const url = findImageUrl(tree.page, tree.getSource(node));
    const destination = url && !isIcon(tree, node, url) && this.#formatUrl(url);
    const description = escapeText(tree.getAttribute(node, 'alt')?.trim() ?? '');
    if (destination) this.writer.add(`![${description}](${destination})`, this.marks, 'markup');
  }

  #writeFormula(node: number): boolean {
    const tex = findTex(this.#tree, node);
    if (tex === undefined) return false;
    if (!this.#isMarkdown || this.marks.some(({ kind }) => kind === 'link')) this.writer.add(tex, this.marks);
    else this.writer.add(neutralizeTex(tex), this.marks, 'markup');
    return true;
  }

  #writeExponent(node: number): boolean {
    if (!this.writer.isInsideWord || this.#tree.findChildren(node, 'a', 'sup').length > 0) return false;
    const exponent = this.#tree.getText(node).trim();
    if (!EXPONENT.test(exponent)) return false;
    this.writer.add(/.[-−+/]/.test(exponent) ? `^(${exponent})` : `^${exponent}`, this.marks);
    return true;
  }
}
