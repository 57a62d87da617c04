// The insertion modes before and after the body, and the table of all modes.
import { inBody } from './body-rules.js';
import { Category, getCategories } from './categories.js';
import { closeTemplate, insertHeadElement, isHeadElement, mergeAttributes } from './head-elements.js';
import { skipWhitespace } from './source-text.js';
import { inCaption, inCell, inColumnGroup, inRow, inTable, inTableBody, keepWhitespace } from './table-rules.js';
import { createTagSet, Tag } from './tags.js';
import { Mode, type ModeRules, type TreeBuilder } from './tree-builder.js';

const isImplyingEndTag = createTagSet('body br head html');
const isAllowedInNoscript = createTagSet('basefont bgsound link meta noframes style');
const isTableChild = createTagSet('caption colgroup tbody tfoot thead');

/** Leaves a mode before the body as its "anything else" rule does, and returns the rules of the next mode. */
export function advanceMode(builder: TreeBuilder): ModeRules {
  switch (builder.mode) {
    case Mode.initial:
      return builder.switchMode(Mode.beforeHtml);
    case Mode.beforeHtml:
      builder.insertElement(Tag.html, 0);
      return builder.switchMode(Mode.beforeHead);
    case Mode.beforeHead:
      builder.head = builder.insertElement(Tag.head, 0);
      return builder.switchMode(Mode.inHead);
    case Mode.afterHead:
      builder.insertElement(Tag.body, 0);
      return builder.switchMode(Mode.inBody);
    default:
      builder.stack.pop();
      return builder.switchMode(builder.mode === Mode.inHead ? Mode.afterHead : Mode.inHead);
  }
}

function processTextBeforeBody(builder: TreeBuilder, start: number, end: number): void {
  const offset = skipWhitespace(builder.bytes, start, end);
  if (builder.mode >= Mode.inHead) builder.insertText(start, offset);
  if (offset < end) advanceMode(builder).onText(builder, offset, end);
}

const beforeHead: ModeRules = {
  onStartTag(builder, tag) {
    if (tag === Tag.html && builder.mode === Mode.beforeHtml) {
      builder.insertElement(tag);
      builder.mode = Mode.beforeHead;
    } else if (builder.mode !== Mode.beforeHead) advanceMode(builder).onStartTag(builder, tag);
    else if (tag === Tag.html) mergeAttributes(builder, tag);
    else if (tag === Tag.head) {
      builder.head = builder.insertElement(tag);
      builder.mode = Mode.inHead;
    } else advanceMode(builder).onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (builder.mode === Mode.initial || isImplyingEndTag(tag)) advanceMode(builder).onEndTag(builder, tag);
  },
  onText: processTextBeforeBody,
};

const inHead: ModeRules = {
  onStartTag(builder, tag) {
    if (isHeadElement(tag)) insertHeadElement(builder, tag);
    else if (tag === Tag.html) mergeAttributes(builder, tag);
    else if (tag === Tag.noscript) {
      builder.insertElement(tag);
      builder.mode = Mode.inHeadNoscript;
    } else if (tag !== Tag.head) advanceMode(builder).onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag === Tag.template) closeTemplate(builder);
    else if (isImplyingEndTag(tag)) advanceMode(builder).onEndTag(builder, tag);
  },
  onText: processTextBeforeBody,
};

const inHeadNoscript: ModeRules = {
  onStartTag(builder, tag) {
    if (isAllowedInNoscript(tag)) insertHeadElement(builder, tag);
    else if (tag === Tag.html) mergeAttributes(builder, tag);
    else if (tag !== Tag.head && tag !== Tag.noscript) advanceMode(builder).onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag === Tag.noscript || tag === Tag.br) advanceMode(builder).onEndTag(builder, tag);
  },
  onText: processTextBeforeBody,
};

const afterHead: ModeRules = {
  onStartTag(builder, tag) {
    const { stack } = builder;
    if (tag === Tag.body || tag === Tag.frameset) {
      builder.insertElement(tag);
      builder.isFramesetAllowed = false;
      builder.mode = tag === Tag.body ? Mode.inBody : Mode.inFrameset;
    } else if (isHeadElement(tag)) {
      stack.push(builder.head, Tag.head, getCategories(Tag.head));
      const headIndex = stack.top;
      insertHeadElement(builder, tag);
      stack.removeAt(headIndex);
    } else if (tag === Tag.html) mergeAttributes(builder, tag);
    else if (tag !== Tag.head) advanceMode(builder).onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag !== Tag.head && isImplyingEndTag(tag)) advanceMode(builder).onEndTag(builder, tag);
  },
  onText: processTextBeforeBody,
};

function selectTemplateMode(tag: number): number {
  if (isTableChild(tag)) return Mode.inTable;
  if (tag === Tag.col) return Mode.inColumnGroup;
  if (tag === Tag.tr) return Mode.inTableBody;
  return getCategories(tag) & Category.cell ? Mode.inRow : Mode.inBody;
}

const inTemplate: ModeRules = {
  onStartTag(builder, tag) {
    if (isHeadElement(tag)) return insertHeadElement(builder, tag);
    const mode = selectTemplateMode(tag);
    builder.templateModes[builder.templateModes.length - 1] = mode;
    builder.switchMode(mode).onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag === Tag.template) closeTemplate(builder);
  },
  onText: inBody.onText,
};

const afterBody: ModeRules = {
  onStartTag(builder, tag) {
    if (tag !== Tag.html) builder.mode = Mode.inBody;
    inBody.onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag !== Tag.html) builder.switchMode(Mode.inBody).onEndTag(builder, tag);
    else if (builder.contextTag === 0) builder.mode = Mode.afterAfterBody;
  },
  onText(builder, start, end) {
    if (skipWhitespace(builder.bytes, start, end) < end) builder.mode = Mode.inBody;
    inBody.onText(builder, start, end);
  },
};

const frameset: ModeRules = {
  onStartTag(builder, tag) {
    if (tag === Tag.html) mergeAttributes(builder, tag);
    else if (tag === Tag.noframes) insertHeadElement(builder, tag);
    else if (builder.mode !== Mode.inFrameset) return;
    else if (tag === Tag.frameset) builder.insertElement(tag);
    else if (tag === Tag.frame) builder.insertVoidElement(tag);
  },
  onEndTag(builder, tag) {
    const { stack } = builder;
    if (tag === Tag.html && builder.mode === Mode.afterFrameset) builder.mode = Mode.afterAfterFrameset;
    if (tag !== Tag.frameset || builder.mode !== Mode.inFrameset || stack.top === 0) return;
    stack.pop();
    if (builder.contextTag === 0 && stack.tag !== Tag.frameset) builder.mode = Mode.afterFrameset;
  },
  onText(builder, start, end) {
    keepWhitespace(builder, start, end, builder.mode === Mode.afterAfterFrameset ? inBody.onText : undefined);
  },
};

const RULES_BY_NAME: Record<keyof typeof Mode, ModeRules> = {
  initial: beforeHead,
  beforeHtml: beforeHead,
  beforeHead,
  inHead,
  inHeadNoscript,
  afterHead,
  inBody,
  inCell,
  inCaption,
  inTable,
  inTableBody,
  inRow,
  inColumnGroup,
  inTemplate,
  afterBody,
  afterAfterBody: afterBody,
  inFrameset: frameset,
  afterFrameset: frameset,
  afterAfterFrameset: frameset,
};

/** The rules of each mode, at the index that is its value in `Mode`. */
export const MODE_RULES = Object.keys(Mode).map((name) => RULES_BY_NAME[name as keyof typeof Mode]);
