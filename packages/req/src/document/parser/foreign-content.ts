// The rules for SVG and MathML.
import lazy from '../lazy.cjs';
import { Kind } from '../node-arrays.js';
import { findAttribute, seekAttribute } from './attributes.js';
import { Category, FOREIGN_BOUNDARY } from './categories.js';
import { FOREIGN_TAG } from './open-elements.js';
import { isBlank } from './source-text.js';
import { createTagSet, KNOWN_NAME_COUNT, Tag } from './tags.js';
import type { TreeBuilder } from './tree-builder.js';

const INTEGRATION_POINTS = Category.htmlIntegrationPoint | Category.mathTextIntegrationPoint;
const isSvgIntegrationPoint = createTagSet('desc foreignobject title');
const isMathTextElement = createTagSet('mi mn mo ms mtext');
const endsForeignContent = createTagSet(
  `b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta nobr ol
  p pre ruby s small span strike strong sub sup table tt u ul var`,
);

/** Returns the categories of a foreign element of `kind`, whose `encoding` attribute is given. */
export function getForeignCategories(kind: number, tag: number, encoding: string | undefined): number {
  const boundary = Category.foreign | FOREIGN_BOUNDARY;
  if (kind === Kind.svgElement) {
    return isSvgIntegrationPoint(tag) ? boundary | Category.htmlIntegrationPoint : Category.foreign;
  }
  if (isMathTextElement(tag)) return boundary | Category.mathTextIntegrationPoint;
  if (tag !== Tag.annotationXml) return Category.foreign;
  return /^(?:text\/html|application\/xhtml\+xml)$/i.test(encoding ?? '')
    ? boundary | Category.htmlIntegrationPoint
    : boundary;
}

export function insertForeignElement(builder: TreeBuilder, tag: number, kind: number): void {
  const { names, attributeStart } = builder;
  let nameId = tag;
  if (kind === Kind.svgElement && (tag >= KNOWN_NAME_COUNT || tag === Tag.foreignObject)) {
    const adjusted = lazy.parse5().foreignContent.SVG_TAG_NAMES_ADJUSTMENT_MAP.get(names.getName(tag));
    if (adjusted) nameId = names.intern(adjusted);
  }
  const node = builder.store.create(kind, nameId, attributeStart, 0);
  builder.insertNode(node);
  if (builder.isSelfClosing) return;
  const encoding = tag === Tag.annotationXml ? findAttribute(builder.bytes, attributeStart, 'encoding') : undefined;
  builder.stack.push(node, tag + FOREIGN_TAG, getForeignCategories(kind, tag, encoding));
}

/** Returns whether the current node is foreign and does not contain HTML. */
export const allowsCdata = ({ stack }: TreeBuilder): boolean =>
  (stack.categories & (Category.foreign | INTEGRATION_POINTS)) === Category.foreign;

function closeForeignElements({ stack }: TreeBuilder): void {
  while (stack.top > 0 && stack.categories & Category.foreign && !(stack.categories & INTEGRATION_POINTS)) stack.pop();
}

// The current node is foreign in each of the following functions. Each returns false if the HTML rules apply instead.

export function processForeignStartTag(builder: TreeBuilder, tag: number): boolean {
  const { stack, bytes, attributeStart } = builder;
  const kind = builder.store.getKind(stack.node);
  if (stack.categories & Category.htmlIntegrationPoint) return false;
  if (stack.categories & Category.mathTextIntegrationPoint && tag !== Tag.mglyph && tag !== Tag.malignmark)
    return false;
  if (tag === Tag.svg && kind === Kind.mathElement && stack.categories & Category.special) return false;
  const isHtmlFont =
    tag === Tag.font && ['color', 'face', 'size'].some((name) => seekAttribute(bytes, attributeStart, name));
  if (isHtmlFont || endsForeignContent(tag)) {
    closeForeignElements(builder);
    return false;
  }
  insertForeignElement(builder, tag, kind);
  return true;
}

export function processForeignEndTag(builder: TreeBuilder, tag: number): boolean {
  const { stack } = builder;
  if (tag === Tag.p || tag === Tag.br) {
    closeForeignElements(builder);
    return false;
  }
  for (let index = stack.top; index > 0; index--) {
    if (!(stack.getCategories(index) & Category.foreign)) return false;
    if (stack.getTag(index) === tag + FOREIGN_TAG) return stack.popThrough(index);
    stack.countSteps(1);
  }
  return stack.top === 0;
}

export function processForeignText(builder: TreeBuilder, start: number, end: number): boolean {
  if (builder.stack.categories & INTEGRATION_POINTS) return false;
  builder.insertText(start, end, Kind.escapableText);
  builder.isFramesetAllowed &&= isBlank(builder.bytes, start, end);
  return true;
}
