// The rules for elements that belong in `head`, which most insertion modes share.
import { Kind } from '../node-arrays.js';
import { insertTextElement } from './raw-text.js';
import { createTagSet, Tag } from './tags.js';
import { Mode, type TreeBuilder } from './tree-builder.js';

export const HEAD_ELEMENT_NAMES = 'base basefont bgsound link meta noframes script style template title';
export const isHeadElement = createTagSet(HEAD_ELEMENT_NAMES);

/** Processes the start tag of one of `HEAD_ELEMENT_NAMES`. */
export function insertHeadElement(builder: TreeBuilder, tag: number): void {
  if (tag === Tag.script || tag === Tag.style || tag === Tag.noframes) insertTextElement(builder, tag);
  else if (tag === Tag.title) insertTextElement(builder, tag, Kind.escapableText);
  else if (tag !== Tag.template) builder.insertVoidElement(tag);
  else {
    builder.store.insert(builder.insertElement(tag), builder.store.create(Kind.root, 0, 0, 0), 0);
    builder.formatting.push(undefined);
    builder.isFramesetAllowed = false;
    builder.mode = Mode.inTemplate;
    builder.templateModes.push(Mode.inTemplate);
  }
}

export function closeTemplate(builder: TreeBuilder): void {
  if (!builder.stack.popThrough(builder.stack.findTag(Tag.template, 0))) return;
  builder.clearFormatting();
  builder.templateModes.pop();
  builder.resetMode();
}

/** Processes a repeated `html` or `body` start tag, whose attributes are added to the existing element. */
export function mergeAttributes(builder: TreeBuilder, tag: number): void {
  if (builder.attributeStart === 0 || builder.stack.contains(Tag.template)) return;
  builder.repeatedTags.push([tag, builder.attributeStart]);
}
