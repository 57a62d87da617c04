import { type Attributes, Kind, type NodeColumns } from '../node-arrays.js';
import { readAttributes } from './attributes.js';
import { getCategories } from './categories.js';
import { getForeignCategories } from './foreign-content.js';
import { closeTemplate } from './head-elements.js';
import { advanceMode, MODE_RULES } from './mode-rules.js';
import { FOREIGN_TAG } from './open-elements.js';
import { fillSelectedContent } from './selected-content.js';
import { createTagSet, type NameTable, Tag } from './tags.js';
import { tokenize } from './tokenizer.js';
import { Mode, TreeBuilder } from './tree-builder.js';

/** A tree, and the source that its offsets refer to. */
export interface ParsedTree {
  bytes: Buffer;
  columns: NodeColumns;
  names: NameTable;
  strings: string[];
  /** The attributes of the elements that have them as an object instead of a source offset. */
  attributes: Map<number, Attributes> | undefined;
  /** See `TreeBuilder.formOwners`. */
  formOwners?: Map<number, number> | undefined;
}

/** The element whose content a fragment is parsed as. */
export interface FragmentContext {
  name: string;
  kind: number;
  encoding?: string | undefined;
  isInForm?: boolean;
}

const hasRawText = createTagSet('iframe noembed noframes plaintext script style xmp');
const hasEscapableText = createTagSet('textarea title');

function finishTree(builder: TreeBuilder): ParsedTree {
  const { bytes, names, store, stack, formOwners } = builder;
  while (stack.contains(Tag.template)) closeTemplate(builder);
  while (builder.mode < Mode.inBody) advanceMode(builder);
  if (builder.selectedContents.length > 0) fillSelectedContent(builder);
  if (builder.contextTag !== 0) {
    store.detach(stack.getNode(0));
    store.moveChildren(stack.getNode(0), 0);
  }
  const columns = store.toColumns(names.size);
  let attributes: ParsedTree['attributes'];
  const html = builder.repeatedTags.length > 0 ? columns.nameIds.indexOf(Tag.html) : -1;
  let body = html < 0 ? -1 : columns.nameIds.indexOf(Tag.body);
  if (columns.parents[body] !== html) body = -1;
  for (const [tag, attributeStart] of builder.repeatedTags) {
    const node = tag === Tag.html ? html : body;
    if (node < 0 || builder.contextTag !== 0) continue;
    attributes ??= new Map();
    const existing = attributes.getOrInsertComputed(node, () => readAttributes(bytes, columns.starts[node] as number));
    readAttributes(bytes, attributeStart, existing);
  }
  return { bytes, columns, names, strings: store.strings, attributes, formOwners };
}

/** Parses the UTF-8 `bytes`, which have no byte order mark, as a browser with scripting disabled does. */
export function parseHtml(bytes: Buffer): ParsedTree {
  const builder = new TreeBuilder(bytes, MODE_RULES);
  tokenize(builder);
  return finishTree(builder);
}

/** Parses `bytes` as the content of the element `context`. The nodes are the children of node 0. */
export function parseFragment(bytes: Buffer, { name, kind, encoding, isInForm }: FragmentContext): ParsedTree {
  const builder = new TreeBuilder(bytes, MODE_RULES);
  const tag = builder.names.intern(name.toLowerCase());
  const isHtml = kind === Kind.htmlElement;
  // The root takes a foreign context's namespace and categories, since it is the adjusted current node.
  const root = builder.store.create(kind, Tag.html, 0, 0);
  builder.insertNode(root);
  builder.stack.push(
    root,
    Tag.html,
    getCategories(Tag.html) | (isHtml ? 0 : getForeignCategories(kind, tag, encoding)),
  );
  builder.contextTag = isHtml ? tag : tag + FOREIGN_TAG;
  if (isInForm) builder.form = root;
  if (builder.contextTag === Tag.template) builder.templateModes.push(Mode.inTemplate);
  builder.resetMode();
  if (hasRawText(builder.contextTag)) builder.insertText(0, bytes.length, Kind.rawText);
  else if (hasEscapableText(builder.contextTag)) builder.insertText(0, bytes.length, Kind.escapableText);
  else tokenize(builder);
  return finishTree(builder);
}
