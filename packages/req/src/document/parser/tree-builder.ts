import { Kind } from '../node-arrays.js';
import { Category, getCategories } from './categories.js';
import { NodeStore } from './node-store.js';
import { OpenElements } from './open-elements.js';
import { NameTable, Tag } from './tags.js';

/** The HTML standard's insertion modes. Raw text and table text need none, since text arrives in whole runs. */
export const Mode = {
  initial: 0,
  beforeHtml: 1,
  beforeHead: 2,
  inHead: 3,
  inHeadNoscript: 4,
  afterHead: 5,
  inBody: 6,
  inCell: 7,
  inCaption: 8,
  inTable: 9,
  inTableBody: 10,
  inRow: 11,
  inColumnGroup: 12,
  inTemplate: 13,
  afterBody: 14,
  afterAfterBody: 15,
  inFrameset: 16,
  afterFrameset: 17,
  afterAfterFrameset: 18,
} as const;

export type TagRule = (builder: TreeBuilder, tag: number) => void;

/** The rules of one insertion mode. */
export interface ModeRules {
  onStartTag: TagRule;
  onEndTag: TagRule;
  onText(builder: TreeBuilder, start: number, end: number): void;
}

/** An entry in the list of active formatting elements. */
export interface FormattingEntry {
  node: number;
  tag: number;
  /** An upper bound of the node's index among the open elements. */
  stackIndex: number;
  /** The tag and attributes as a string, or empty until they are first compared. */
  signature: string;
}

/** The state of the HTML standard's tree construction stage, and its insertion operations. */
export class TreeBuilder {
  readonly bytes: Buffer;
  readonly names = new NameTable();
  readonly store: NodeStore;
  readonly stack: OpenElements;
  /** The list of active formatting elements, in which undefined is a marker. */
  readonly formatting: (FormattingEntry | undefined)[] = [];
  signatureCounts: Map<string, number> | undefined;
  readonly templateModes: number[] = [];
  /** The attribute offsets of repeated `html` and `body` tags, each after its tag. */
  readonly repeatedTags: [tag: number, attributeStart: number][] = [];
  /** For each form control outside the form that was open when it was parsed, the attribute offsets of both. */
  formOwners: Map<number, number> | undefined;
  mode: number = Mode.initial;
  /** The offset of the next token. */
  offset = 0;
  /** The offset of the current start tag's attributes, or 0 if it has none. */
  attributeStart = 0;
  isSelfClosing = false;
  head = 0;
  form = 0;
  /** The tag of a fragment's context element, or 0 for a document. */
  contextTag = 0;
  /** The doctype's source, or empty. */
  doctype = '';
  isFramesetAllowed = true;
  isFosterParenting = false;
  /** The end of the last run of table text that was examined, and whether the run was blank. */
  tableTextEnd = 0;
  isTableTextBlank = true;
  readonly selectedContents: number[] = [];
  readonly #modeRules: readonly ModeRules[];
  /** The sibling before which `#findParent` inserts, or 0 to append. */
  #nextSibling = 0;

  constructor(bytes: Buffer, modeRules: readonly ModeRules[]) {
    this.bytes = bytes;
    this.store = new NodeStore(bytes);
    this.stack = new OpenElements(bytes.length);
    this.#modeRules = modeRules;
  }

  /** Sets the insertion mode and returns its rules, with which the caller processes the token. */
  switchMode(mode: number): ModeRules {
    this.mode = mode;
    return this.#modeRules[mode] as ModeRules;
  }

  /** Inserts `node` at the appropriate location for the open element at `index`. */
  insertNode(node: number, index = this.stack.top): void {
    this.store.insert(this.#findParent(index), node, this.#nextSibling);
  }

  insertText(start: number, end: number, kind: number = Kind.dataText): void {
    if (start < end) this.store.insertText(this.#findParent(this.stack.top), this.#nextSibling, kind, start, end);
  }

  /** Inserts an HTML element without opening it. */
  insertVoidElement(tag: number, attributeStart = this.attributeStart): number {
    const node = this.store.create(Kind.htmlElement, tag, attributeStart, 0);
    this.insertNode(node);
    return node;
  }

  /** Inserts and opens an HTML element. */
  insertElement(tag: number, attributeStart = this.attributeStart): number {
    const node = this.insertVoidElement(tag, attributeStart);
    this.stack.push(node, tag, getCategories(tag));
    return node;
  }

  /** Removes the active formatting elements up to and including the last marker. */
  clearFormatting(): void {
    while (this.formatting.pop() !== undefined);
  }

  closeParagraph(): void {
    if (this.stack.contains(Tag.p)) this.stack.popThrough(this.stack.findTag(Tag.p, Category.buttonScope));
  }

  /** Sets the insertion mode from the open elements, and returns its rules. */
  resetMode(): ModeRules {
    const { stack } = this;
    for (let index = stack.top; index >= 0; index--) {
      const mode = this.#findModeOfTag(index === 0 ? this.contextTag || Tag.html : stack.getTag(index), index === 0);
      if (mode !== undefined) return this.switchMode(mode);
      stack.countSteps(1);
    }
    return this.switchMode(Mode.inBody);
  }

  #findModeOfTag(tag: number, isLast: boolean): number | undefined {
    const categories = getCategories(tag);
    if (categories & Category.cell && !isLast) return Mode.inCell;
    if (categories & Category.tableSection) return Mode.inTableBody;
    if (tag === Tag.tr) return Mode.inRow;
    if (tag === Tag.caption) return Mode.inCaption;
    if (tag === Tag.colgroup) return Mode.inColumnGroup;
    if (tag === Tag.table) return Mode.inTable;
    if (tag === Tag.template) return this.templateModes.at(-1);
    if (tag === Tag.head && !isLast) return Mode.inHead;
    if (tag === Tag.body) return Mode.inBody;
    if (tag === Tag.frameset) return Mode.inFrameset;
    if (tag === Tag.html) return this.head === 0 ? Mode.beforeHead : Mode.afterHead;
    return undefined;
  }

  #findParent(index: number): number {
    const { stack } = this;
    this.#nextSibling = 0;
    if (index < 0) return 0;
    if (this.isFosterParenting && stack.getCategories(index) & Category.tableStructure) return this.#findFosterParent();
    const node = stack.getNode(index);
    return stack.getTag(index) === Tag.template ? this.store.getLastChild(node) : node;
  }

  #findFosterParent(): number {
    const { stack, store } = this;
    const index = stack.findCategory(Category.tableScope, 0);
    if (stack.getTag(index) !== Tag.table) return this.#findParent(index);
    this.#nextSibling = stack.getNode(index);
    return store.getParent(this.#nextSibling);
  }
}
