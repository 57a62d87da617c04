// The insertion modes inside tables.
import { inBody, insertForm, isHiddenInput, recordFormOwner } from './body-rules.js';
import { Category, getCategories } from './categories.js';
import { closeTemplate, insertHeadElement, mergeAttributes } from './head-elements.js';
import { findByte, isBlank, skipWhitespace, startsWithIgnoreCase } from './source-text.js';
import { createTagSet, Tag } from './tags.js';
import { Mode, type ModeRules, type TreeBuilder } from './tree-builder.js';

const isTablePart = createTagSet('caption col colgroup tbody td tfoot th thead tr');
const isIgnoredEndTag = createTagSet('body caption col colgroup html tbody td tfoot th thead tr');
const isCell = (tag: number): boolean => (getCategories(tag) & Category.cell) !== 0;
const isSection = (tag: number): boolean => (getCategories(tag) & Category.tableSection) !== 0;
const findInTable = ({ stack }: TreeBuilder, tag: number): number => stack.findTag(tag, Category.tableScope);

/** Closes the element at `index`, if it is not -1, and switches to `mode`. */
function closeElement(builder: TreeBuilder, index: number, mode: number): boolean {
  if (!builder.stack.popThrough(index)) return false;
  if (builder.mode === Mode.inCell || builder.mode === Mode.inCaption) builder.clearFormatting();
  builder.mode = mode;
  return true;
}

function startTablePart(builder: TreeBuilder, tag: number): void {
  builder.stack.popUntil(Category.tableScope);
  if (tag === Tag.caption || tag === Tag.colgroup || isSection(tag)) {
    if (tag === Tag.caption) builder.formatting.push(undefined);
    builder.insertElement(tag);
    builder.mode = isSection(tag) ? Mode.inTableBody : tag === Tag.caption ? Mode.inCaption : Mode.inColumnGroup;
  } else {
    builder.insertElement(tag === Tag.col ? Tag.colgroup : Tag.tbody, 0);
    builder.switchMode(tag === Tag.col ? Mode.inColumnGroup : Mode.inTableBody).onStartTag(builder, tag);
  }
}

/** Returns whether the run of text from `start` is blank. `</>` is no token, so the run continues after it. */
function isTableTextBlank(builder: TreeBuilder, start: number, end: number): boolean {
  if (start < builder.tableTextEnd) return builder.isTableTextBlank;
  const { bytes } = builder;
  let runEnd = end;
  let isRunBlank = isBlank(bytes, start, end);
  while (startsWithIgnoreCase(bytes, runEnd, '</>')) {
    const partStart = runEnd + 3;
    runEnd = findByte(bytes, 0x3c, partStart);
    isRunBlank &&= isBlank(bytes, partStart, runEnd);
  }
  builder.tableTextEnd = runEnd;
  builder.isTableTextBlank = isRunBlank;
  return isRunBlank;
}

export const inTable: ModeRules = {
  onStartTag(builder, tag) {
    const { stack } = builder;
    if (isTablePart(tag)) startTablePart(builder, tag);
    else if (tag === Tag.table) {
      if (stack.popThrough(findInTable(builder, tag))) builder.resetMode().onStartTag(builder, tag);
    } else if (tag === Tag.style || tag === Tag.script || tag === Tag.template) insertHeadElement(builder, tag);
    else if (tag === Tag.input && isHiddenInput(builder)) {
      recordFormOwner(builder);
      builder.insertVoidElement(tag);
    } else if (tag === Tag.form) {
      if (builder.form !== 0 || stack.contains(Tag.template)) return;
      builder.form = insertForm(builder);
      stack.pop();
    } else {
      builder.isFosterParenting = true;
      inBody.onStartTag(builder, tag);
      builder.isFosterParenting = false;
    }
  },
  onEndTag(builder, tag) {
    if (tag === Tag.table) {
      if (builder.stack.popThrough(findInTable(builder, tag))) builder.resetMode();
    } else if (!isIgnoredEndTag(tag)) {
      builder.isFosterParenting = true;
      inBody.onEndTag(builder, tag);
      builder.isFosterParenting = false;
    }
  },
  onText(builder, start, end) {
    const { stack, bytes } = builder;
    const isInStructure = stack.categories & Category.tableStructure || stack.tag === Tag.template;
    if (isInStructure && isTableTextBlank(builder, start, end)) {
      let offset = start;
      while (offset < end && bytes[offset] === 0) offset++;
      builder.insertText(offset, end);
    } else {
      builder.isFosterParenting = true;
      inBody.onText(builder, start, end);
      builder.isFosterParenting = false;
    }
  },
};

const closeCaption = (builder: TreeBuilder): boolean =>
  closeElement(builder, findInTable(builder, Tag.caption), Mode.inTable);

export const inCaption: ModeRules = {
  onStartTag(builder, tag) {
    if (!isTablePart(tag)) inBody.onStartTag(builder, tag);
    else if (closeCaption(builder)) inTable.onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag === Tag.caption || tag === Tag.table) {
      if (closeCaption(builder) && tag === Tag.table) inTable.onEndTag(builder, tag);
    } else if (!isIgnoredEndTag(tag)) inBody.onEndTag(builder, tag);
  },
  onText: inBody.onText,
};

const closeColumnGroup = (builder: TreeBuilder): boolean =>
  builder.stack.tag === Tag.colgroup && closeElement(builder, builder.stack.top, Mode.inTable);

/** Calls `insert` for each run of whitespace from `start` to `end`, for the modes that ignore other text. */
export function keepWhitespace(
  builder: TreeBuilder,
  start: number,
  end: number,
  insert: ModeRules['onText'] = (_, from, to) => builder.insertText(from, to),
): void {
  for (let offset = start; offset < end;) {
    const runEnd = skipWhitespace(builder.bytes, offset, end);
    if (runEnd > offset) insert(builder, offset, runEnd);
    offset = runEnd + 1;
  }
}

export const inColumnGroup: ModeRules = {
  onStartTag(builder, tag) {
    if (tag === Tag.html) mergeAttributes(builder, tag);
    else if (tag === Tag.col) builder.insertVoidElement(tag);
    else if (tag === Tag.template) insertHeadElement(builder, tag);
    else if (closeColumnGroup(builder)) inTable.onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag === Tag.template) closeTemplate(builder);
    else if (tag !== Tag.col && closeColumnGroup(builder)) inTable.onEndTag(builder, tag);
  },
  onText(builder, start, end) {
    const offset = skipWhitespace(builder.bytes, start, end);
    builder.insertText(start, offset);
    if (offset === end) return;
    if (closeColumnGroup(builder)) inTable.onText(builder, offset, end);
    else keepWhitespace(builder, offset, end);
  },
};

const closeSection = (builder: TreeBuilder): boolean =>
  closeElement(builder, builder.stack.findCategory(Category.tableSection, Category.tableScope), Mode.inTable);

export const inTableBody: ModeRules = {
  onStartTag(builder, tag) {
    if (tag === Tag.tr || isCell(tag)) {
      builder.stack.popUntil(Category.tableSection | Category.tableScope);
      builder.insertElement(Tag.tr, tag === Tag.tr ? builder.attributeStart : 0);
      builder.mode = Mode.inRow;
      if (tag !== Tag.tr) inRow.onStartTag(builder, tag);
    } else if (!isTablePart(tag) || closeSection(builder)) inTable.onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (isSection(tag)) closeElement(builder, findInTable(builder, tag), Mode.inTable);
    else if (tag !== Tag.table || closeSection(builder)) inTable.onEndTag(builder, tag);
  },
  onText: inTable.onText,
};

const closeRow = (builder: TreeBuilder): boolean =>
  closeElement(builder, findInTable(builder, Tag.tr), Mode.inTableBody);

export const inRow: ModeRules = {
  onStartTag(builder, tag) {
    if (isCell(tag)) {
      builder.stack.popUntil(Category.row | Category.tableScope);
      builder.insertElement(tag);
      builder.mode = Mode.inCell;
      builder.formatting.push(undefined);
    } else if (!isTablePart(tag)) inTable.onStartTag(builder, tag);
    else if (closeRow(builder)) inTableBody.onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (tag === Tag.tr) closeRow(builder);
    else if (tag !== Tag.table && !isSection(tag)) inTable.onEndTag(builder, tag);
    else if ((tag === Tag.table || findInTable(builder, tag) >= 0) && closeRow(builder)) {
      inTableBody.onEndTag(builder, tag);
    }
  },
  onText: inTable.onText,
};

const closeCell = (builder: TreeBuilder): boolean =>
  closeElement(builder, builder.stack.findCategory(Category.cell, Category.tableScope), Mode.inRow);

export const inCell: ModeRules = {
  onStartTag(builder, tag) {
    if (!isTablePart(tag)) inBody.onStartTag(builder, tag);
    else if (closeCell(builder)) inRow.onStartTag(builder, tag);
  },
  onEndTag(builder, tag) {
    if (isCell(tag)) closeElement(builder, findInTable(builder, tag), Mode.inRow);
    else if (getCategories(tag) & Category.tableStructure) {
      if (findInTable(builder, tag) >= 0 && closeCell(builder)) inRow.onEndTag(builder, tag);
    } else if (!isIgnoredEndTag(tag)) inBody.onEndTag(builder, tag);
  },
  onText: inBody.onText,
};
