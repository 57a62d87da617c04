// The "in body" insertion mode.
import lazy from '../lazy.cjs';
import { Kind } from '../node-arrays.js';
import { findAttribute } from './attributes.js';
import { Category } from './categories.js';
import { insertForeignElement } from './foreign-content.js';
import {
  findFormattingEntry,
  insertFormattingElement,
  reconstructFormatting,
  runAdoptionAgency,
} from './formatting.js';
import { closeTemplate, HEAD_ELEMENT_NAMES, insertHeadElement, mergeAttributes } from './head-elements.js';
import { insertTextElement } from './raw-text.js';
import { isBlank, skipNewline, startsWithIgnoreCase } from './source-text.js';
import { getKnownIds, KNOWN_NAME_COUNT, Tag } from './tags.js';
import { Mode, type ModeRules, type TagRule, type TreeBuilder } from './tree-builder.js';

const BLOCKS = `address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer header
  hgroup main menu nav ol search section summary ul`;
const FORMATTING = 'b big code em font i s small strike strong tt u';
const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const OBJECTS = 'applet marquee object';

const findInScope = ({ stack }: TreeBuilder, tag: number): number => stack.findTag(tag, Category.scope);
const closeInScope = (builder: TreeBuilder, tag: number): boolean =>
  builder.stack.popThrough(findInScope(builder, tag));

export const isHiddenInput = ({ bytes, attributeStart }: TreeBuilder): boolean =>
  findAttribute(bytes, attributeStart, 'type')?.toLowerCase() === 'hidden';

/** Records the form of the control being parsed, if that form is closed already, as in `<table><form><tr>`. */
export function recordFormOwner(builder: TreeBuilder): void {
  if (builder.form === 0 || builder.attributeStart === 0 || builder.stack.contains(Tag.form)) return;
  builder.formOwners ??= new Map();
  builder.formOwners.set(builder.attributeStart, builder.store.getStart(builder.form));
}

/** Inserts a `form`. Its attribute offset is never 0, so that it identifies the form in `formOwners`. */
export function insertForm(builder: TreeBuilder): number {
  return builder.insertElement(Tag.form, builder.attributeStart || builder.offset - 1);
}

function isQuirksMode({ doctype, contextTag }: TreeBuilder): boolean {
  return contextTag === 0 && (doctype === '' || lazy.doctype().parseDoctype(doctype).mode === 'quirks');
}

function insertInline(builder: TreeBuilder, tag: number): void {
  reconstructFormatting(builder);
  builder.insertElement(tag);
}

function insertBlock(builder: TreeBuilder, tag: number): void {
  builder.closeParagraph();
  builder.insertElement(tag);
}

function insertVoidInline(builder: TreeBuilder, tag: number): void {
  reconstructFormatting(builder);
  builder.insertVoidElement(tag);
  builder.isFramesetAllowed = false;
}

function insertFormatting(builder: TreeBuilder, tag: number): void {
  reconstructFormatting(builder);
  insertFormattingElement(builder, tag);
}

function closeActiveLink(builder: TreeBuilder, entryIndex: number): void {
  const { formatting, stack } = builder;
  const node = formatting[entryIndex]?.node as number;
  runAdoptionAgency(builder, Tag.a);
  const remainingIndex = findFormattingEntry(builder, Tag.a);
  if (formatting[remainingIndex]?.node !== node) return;
  formatting.splice(remainingIndex, 1);
  const stackIndex = stack.findNode(node, Tag.a);
  if (stackIndex >= 0) stack.removeAt(stackIndex);
}

const START_RULES: Record<string, TagRule> = {
  html: mergeAttributes,
  [HEAD_ELEMENT_NAMES]: insertHeadElement,
  [`${BLOCKS} p`]: insertBlock,
  [FORMATTING]: insertFormatting,
  'area br embed img keygen wbr': insertVoidInline,
  'caption col colgroup frame head tbody td tfoot th thead tr': () => {},
  'param source track': (builder, tag) => builder.insertVoidElement(tag),
  image: (builder) => insertVoidInline(builder, Tag.img),
  noembed: (builder, tag) => insertTextElement(builder, tag),
  a(builder, tag) {
    const entryIndex = findFormattingEntry(builder, tag);
    if (entryIndex >= 0) closeActiveLink(builder, entryIndex);
    insertFormatting(builder, tag);
  },
  body(builder, tag) {
    const { stack } = builder;
    if (stack.top < 1 || stack.getTag(1) !== Tag.body || stack.contains(Tag.template)) return;
    builder.isFramesetAllowed = false;
    mergeAttributes(builder, tag);
  },
  frameset(builder, tag) {
    const { stack } = builder;
    if (stack.top < 1 || stack.getTag(1) !== Tag.body || !builder.isFramesetAllowed) return;
    builder.store.detach(stack.getNode(1));
    stack.popThrough(1);
    builder.insertElement(tag);
    builder.mode = Mode.inFrameset;
  },
  [HEADINGS](builder, tag) {
    builder.closeParagraph();
    if (builder.stack.categories & Category.heading) builder.stack.pop();
    builder.insertElement(tag);
  },
  'pre listing'(builder, tag) {
    insertBlock(builder, tag);
    while (startsWithIgnoreCase(builder.bytes, builder.offset, '</>')) builder.offset += 3;
    builder.offset = skipNewline(builder.bytes, builder.offset);
    builder.isFramesetAllowed = false;
  },
  form(builder) {
    const isInTemplate = builder.stack.contains(Tag.template);
    if (builder.form !== 0 && !isInTemplate) return;
    builder.closeParagraph();
    const form = insertForm(builder);
    if (!isInTemplate) builder.form = form;
  },
  'li dd dt'(builder, tag) {
    const { stack } = builder;
    builder.isFramesetAllowed = false;
    if (tag === Tag.li) stack.popThrough(stack.findTag(tag, Category.listItemBoundary));
    else stack.popThrough(stack.findCategory(Category.definition, Category.listItemBoundary));
    insertBlock(builder, tag);
  },
  plaintext(builder, tag) {
    insertBlock(builder, tag);
    if (builder.offset < builder.bytes.length) reconstructFormatting(builder);
    builder.insertText(builder.offset, builder.bytes.length, Kind.rawText);
    builder.offset = builder.bytes.length;
  },
  button(builder, tag) {
    closeInScope(builder, tag);
    recordFormOwner(builder);
    insertInline(builder, tag);
    builder.isFramesetAllowed = false;
  },
  nobr(builder, tag) {
    reconstructFormatting(builder);
    if (findInScope(builder, tag) >= 0) runAdoptionAgency(builder, tag);
    insertFormatting(builder, tag);
  },
  [OBJECTS](builder, tag) {
    insertInline(builder, tag);
    builder.formatting.push(undefined);
    builder.isFramesetAllowed = false;
  },
  table(builder, tag) {
    if (builder.stack.contains(Tag.p) && !isQuirksMode(builder)) builder.closeParagraph();
    builder.insertElement(tag);
    builder.isFramesetAllowed = false;
    builder.mode = Mode.inTable;
  },
  input(builder, tag) {
    if (builder.contextTag === Tag.select) return;
    closeInScope(builder, Tag.select);
    recordFormOwner(builder);
    reconstructFormatting(builder);
    builder.insertVoidElement(tag);
    builder.isFramesetAllowed &&= isHiddenInput(builder);
  },
  hr(builder, tag) {
    builder.closeParagraph();
    if (findInScope(builder, Tag.select) >= 0) builder.stack.popImplied();
    builder.insertVoidElement(tag);
    builder.isFramesetAllowed = false;
  },
  textarea(builder, tag) {
    recordFormOwner(builder);
    builder.offset = skipNewline(builder.bytes, builder.offset);
    insertTextElement(builder, tag, Kind.escapableText);
    builder.isFramesetAllowed = false;
  },
  'xmp iframe'(builder, tag) {
    if (tag !== Tag.iframe) {
      builder.closeParagraph();
      reconstructFormatting(builder);
    }
    insertTextElement(builder, tag);
    builder.isFramesetAllowed = false;
  },
  select(builder, tag) {
    if (builder.contextTag === tag || closeInScope(builder, tag)) return;
    recordFormOwner(builder);
    insertInline(builder, tag);
    builder.isFramesetAllowed = false;
  },
  'optgroup option'(builder, tag) {
    const { stack } = builder;
    if (findInScope(builder, Tag.select) >= 0) stack.popImplied(tag === Tag.option ? Tag.optgroup : 0);
    else if (stack.tag === Tag.option) stack.pop();
    insertInline(builder, tag);
  },
  selectedcontent(builder, tag) {
    insertInline(builder, tag);
    builder.selectedContents.push(builder.stack.node);
  },
  'rb rtc': (builder, tag) => insertRubyPart(builder, tag, 0),
  'rp rt': (builder, tag) => insertRubyPart(builder, tag, Tag.rtc),
  'math svg'(builder, tag) {
    reconstructFormatting(builder);
    insertForeignElement(builder, tag, tag === Tag.svg ? Kind.svgElement : Kind.mathElement);
  },
};

function insertRubyPart(builder: TreeBuilder, tag: number, keptTag: number): void {
  if (findInScope(builder, Tag.ruby) >= 0) builder.stack.popImplied(keptTag);
  builder.insertElement(tag);
}

const closeInline: TagRule = ({ stack }, tag) => stack.popThrough(stack.findTag(tag, Category.special));

const END_RULES: Record<string, TagRule> = {
  template: closeTemplate,
  [`${BLOCKS} button dd dt listing pre select`]: closeInScope,
  [`${FORMATTING} a nobr`]: runAdoptionAgency,
  [HEADINGS]: ({ stack }) => stack.popThrough(stack.findCategory(Category.heading, Category.scope)),
  li: ({ stack }, tag) => stack.popThrough(stack.findTag(tag, Category.listScope)),
  'body html'(builder, tag) {
    if (findInScope(builder, Tag.body) >= 0)
      builder.mode = tag === Tag.body || builder.contextTag !== 0 ? Mode.afterBody : Mode.afterAfterBody;
  },
  form(builder, tag) {
    const { stack, form } = builder;
    if (stack.contains(Tag.template)) return void closeInScope(builder, tag);
    builder.form = 0;
    const index = stack.findNode(form, tag);
    if (index < 0 || stack.findCategory(Category.scope, 0) > index) return;
    stack.popImplied();
    stack.removeAt(index);
  },
  p(builder, tag) {
    if (!builder.stack.popThrough(builder.stack.findTag(tag, Category.buttonScope))) builder.insertVoidElement(tag, 0);
  },
  [OBJECTS](builder, tag) {
    if (closeInScope(builder, tag)) builder.clearFormatting();
  },
  br(builder, tag) {
    builder.attributeStart = 0;
    insertVoidInline(builder, tag);
  },
};

/** Returns the rule for each known tag. The keys of `rules` are lists of names. */
function indexRules(rules: Record<string, TagRule>, defaultRule: TagRule): TagRule[] {
  const rulesByTag = Array.from({ length: KNOWN_NAME_COUNT }, () => defaultRule);
  for (const [names, rule] of Object.entries(rules)) for (const tag of getKnownIds(names)) rulesByTag[tag] = rule;
  return rulesByTag;
}

const startRules = indexRules(START_RULES, insertInline);
const endRules = indexRules(END_RULES, closeInline);

export const inBody: ModeRules = {
  onStartTag: (builder, tag) => (startRules[tag < KNOWN_NAME_COUNT ? tag : 0] as TagRule)(builder, tag),
  onEndTag: (builder, tag) => (endRules[tag < KNOWN_NAME_COUNT ? tag : 0] as TagRule)(builder, tag),
  onText(builder, start, end) {
    const { bytes } = builder;
    let offset = start;
    while (offset < end && bytes[offset] === 0) offset++;
    if (offset === end) return;
    reconstructFormatting(builder);
    builder.insertText(offset, end);
    if (builder.isFramesetAllowed) builder.isFramesetAllowed = isBlank(bytes, offset, end);
  },
};
