import type { FlatDocument } from '@spinneret/req';
import { BLOCK_TAGS } from '../content/tags.js';
import { LabelledCells } from './label-cells.js';
import { hasContent, IGNORED, normalizeLabel } from './label-text.js';

/** The value beside a label: text from the label's own text node, followed by sibling nodes. */
export interface LabelledValue {
  leadingText: string;
  nodes: number[];
}

const MAX_LABEL_NODES = 8;
const MAX_CLIMB_DEPTH = 6;
const DECORATION = /^(?:i|svg|img|br|a|button|sup|input|wbr)$/;
const LEADING_SEPARATOR = /^\s*[:：]\s*/;

/** Finds the values beside labels in one document. */
export class LabelFinder {
  readonly #document: FlatDocument;
  readonly #cells: LabelledCells;

  constructor(document: FlatDocument) {
    this.#document = document;
    this.#cells = new LabelledCells(document);
  }

  /** Returns up to `limit` values for the normalized `label` inside `scope`. */
  findValues(label: string, scope: number, limit: number): LabelledValue[] {
    const document = this.#document;
    const cell = document.getTagName(scope) === 'tr' ? this.#cells.findCellByHeader(label, scope) : undefined;
    if (cell !== undefined) return cell < 0 ? [] : [{ leadingText: '', nodes: [cell] }];
    const values: LabelledValue[] = [];
    // A link or a menu entry that has the label's text is used only if nothing else has it.
    const fallbacks: LabelledValue[] = [];
    let navigationEnd = 0;
    for (let node = scope, end = document.getEnd(scope); node < end && values.length < limit; node++) {
      const tagName = document.getTagName(node);
      if (tagName && IGNORED.test(tagName)) node = document.getEnd(node) - 1;
      else if (tagName === 'a' || tagName === 'nav' || tagName === 'button') {
        navigationEnd = Math.max(navigationEnd, document.getEnd(node));
      } else if (document.isText(node) && (node >= navigationEnd || fallbacks.length < limit)) {
        const value = this.readValueAt(label, node, scope);
        if (value) (node < navigationEnd ? fallbacks : values).push(value);
      }
    }
    return values.length > 0 ? values : fallbacks;
  }

  /** Returns the value if the normalized `label` starts at the text node `first`. */
  readValueAt(label: string, first: number, scope: number): LabelledValue | undefined {
    const document = this.#document;
    let text = document.getText(first);
    if (!text.includes(label[0] ?? '') && !text.toLowerCase().includes(label[0] ?? '')) return undefined;
    const inline = /^([^:：]{1,100})[:：](.*)$/s.exec(text.trim());
    if (inline && /[^\s\p{Cf}]/u.test(inline[2] ?? '') && normalizeLabel(inline[1] ?? '') === label) {
      const leadingText = text.slice(text.search(/[:：]/) + 1);
      return { leadingText, nodes: this.#readInlineRun(document.getNextSibling(first), first) };
    }
    if (text.trim().length > label.length * 2 + 100) return undefined;
    let last = first;
    for (let node = first + 1; normalizeLabel(text) !== label; node++) {
      const prefix = normalizeLabel(text);
      if (!prefix || !label.startsWith(prefix) || node > first + MAX_LABEL_NODES) return undefined;
      if (node >= document.getEnd(scope)) return undefined;
      if (document.isText(node)) [text, last] = [text + document.getText(node), node];
    }
    const nodes = this.#findValueNodes(this.#findLabelElement(first, last, scope), last, scope);
    return nodes && { leadingText: '', nodes };
  }

  /** Returns the text of `value` as a reader sees it. */
  getValueText({ leadingText, nodes }: LabelledValue): string {
    const document = this.#document;
    const parts = nodes.map((node) => {
      const tagName = document.getTagName(node);
      if (!tagName) return document.isText(node) ? document.getText(node) : '';
      const text = document.getReadableText(node);
      const source = document.getText(node);
      const isBlock = BLOCK_TAGS.has(tagName);
      return `${isBlock || /^\s/.test(source) ? ' ' : ''}${text}${isBlock || /\s/.test(source.at(-1) ?? '') ? ' ' : ''}`;
    });
    return (leadingText + parts.join(''))
      .replace(/\p{Cf}/gu, (character) => (/[\u200e\u200f]/.test(character) ? '' : character))
      .replace(/\s+/g, ' ')
      .replace(LEADING_SEPARATOR, '')
      .replace(/ [|·•] ?$/, '')
      .trim();
  }

  /** Returns the outermost node that contains only the label, whose text nodes are `first` to `last`. */
  #findLabelElement(first: number, last: number, scope: number): number {
    const document = this.#document;
    let node = last;
    for (let depth = 0; depth < MAX_CLIMB_DEPTH && !/^(?:td|th|dt)$/.test(document.getTagName(node) ?? ''); depth++) {
      const parent = document.getParent(node);
      if (parent <= scope || document.getEnd(parent) - parent > 4 * MAX_LABEL_NODES) break;
      for (let child = document.getFirstChild(parent); child >= 0; child = document.getNextSibling(child)) {
        if (document.getEnd(child) > first && child <= last) continue;
        const tagName = document.getTagName(child);
        // An empty element after the label is its empty value.
        if (hasContent(document, child) || (child > last && tagName && !DECORATION.test(tagName))) return node;
      }
      node = parent;
    }
    return node;
  }

  #findValueNodes(labelNode: number, labelText: number, scope: number): number[] | undefined {
    const document = this.#document;
    const labelTag = document.getTagName(labelNode);
    if (labelTag === 'th' || labelTag === 'td') return this.#cells.findValueCell(labelNode, scope);
    if (labelTag === 'dt') return this.#findDefinitions(labelNode);
    let start = document.getNextSibling(labelNode);
    let emptyElement = -1;
    for (; start >= 0 && !hasContent(document, start); start = document.getNextSibling(start)) {
      if (emptyElement < 0 && /^(?:input|img|span|div|p)$/.test(document.getTagName(start) ?? '')) emptyElement = start;
    }
    if (start < 0) return emptyElement >= 0 ? [emptyElement] : this.#findPrecedingValue(labelNode);
    if (this.#isLabel(start, labelText)) return undefined;
    if (emptyElement >= 0 && this.#startsNextPair(start, labelNode, emptyElement)) return [emptyElement];
    return BLOCK_TAGS.has(document.getTagName(start) ?? '') ? [start] : this.#readInlineRun(start, labelText);
  }

  /** Whether `node` and the element after it have the same tags and classes as `labelNode` and `valueNode`. */
  #startsNextPair(node: number, labelNode: number, valueNode: number): boolean {
    const document = this.#document;
    const describeElement = (element: number) =>
      `${document.getTagName(element)} ${document.getAttribute(element, 'class')}`;
    let next = document.getNextSibling(node);
    while (next >= 0 && !document.getTagName(next)) next = document.getNextSibling(next);
    const isPair = next >= 0 && document.getTagName(node) !== undefined;
    return (
      isPair &&
      describeElement(node) === describeElement(labelNode) &&
      describeElement(next) === describeElement(valueNode)
    );
  }

  /** In `<b>120</b> followers`, the value precedes the label. */
  #findPrecedingValue(labelNode: number): number[] | undefined {
    const document = this.#document;
    if (/[:：]\s*$/.test(document.getText(labelNode))) return undefined;
    const values: number[] = [];
    const first = document.getFirstChild(document.getParent(labelNode));
    for (let node = first; node < labelNode && values.length < 2; node = document.getNextSibling(node)) {
      if (hasContent(document, node)) values.push(node);
    }
    return values.length === 1 ? values : undefined;
  }

  /** Returns whether `node` starts with another label, as opposed to the value of the label in `labelText`. */
  #isLabel(node: number, labelText: number): boolean {
    const document = this.#document;
    let first = node;
    const end = document.getEnd(node);
    while (first < end && !(document.isText(first) && hasContent(document, first))) first++;
    if (first === end) return false;
    if (/\p{L}\s?[:：]$/u.test(document.getText(first).trim())) return true;
    const [parent, labelParent] = [document.getParent(first), document.getParent(labelText)];
    const tagName = document.getTagName(parent) ?? '';
    if (parent === labelParent || tagName !== document.getTagName(labelParent)) return false;
    const className = document.getAttribute(parent, 'class');
    if (className !== document.getAttribute(labelParent, 'class')) return false;
    return /^(?:b|strong|label|h[1-6])$/.test(tagName) || /label|key|term|title|name/i.test(className ?? '');
  }

  /** Returns the siblings from `start` to the end of the line or the next label. */
  #readInlineRun(start: number, labelText: number): number[] {
    const document = this.#document;
    const nodes: number[] = [];
    for (let node = start; node >= 0; node = document.getNextSibling(node)) {
      const tagName = document.getTagName(node) ?? '';
      if (IGNORED.test(tagName)) continue;
      if (tagName === 'br' || BLOCK_TAGS.has(tagName) || this.#isLabel(node, labelText)) break;
      nodes.push(node);
    }
    while (nodes.length > 1 && !hasContent(document, nodes.at(-1) as number)) nodes.pop();
    return nodes;
  }

  #findDefinitions(term: number): number[] | undefined {
    const document = this.#document;
    const nodes: number[] = [];
    for (let node = document.getNextSibling(term); node >= 0; node = document.getNextSibling(node)) {
      if (document.getTagName(node) === 'dt') break;
      if (document.getTagName(node)) nodes.push(node);
    }
    return nodes.length > 0 ? nodes : undefined;
  }
}
