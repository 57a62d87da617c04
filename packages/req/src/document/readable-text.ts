import type { AnyNode } from 'domhandler';
import type { FlatDocument } from './flat-document.js';
import type { IndexedDocument } from './indexed-document.js';
import lazy from './lazy.cjs';
import { isElementKind, isTextKind } from './node-arrays.js';
import { createTagSet, Tag } from './parser/tags.js';
import { flattenString } from './text.js';

const isUnrendered = createTagSet('script style template iframe noembed noframes');
const isBlock = createTagSet(
  `address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol optgroup option p pre search
  section summary table td th title tr ul xmp`,
);

/** Whitespace other than a single space. Typographic and ideographic spaces are content. */
const COLLAPSIBLE = /[^\S\u2000-\u200a\u3000]{2,}|[^\S \u2000-\u200a\u3000]/g;

/** Returns the value that the inline `style` gives to `property`, in lower case. */
function getStyleValue(style: string, property: RegExp): string | undefined {
  const declarations = [...style.matchAll(property)];
  return (declarations.findLast((found) => found[2]) ?? declarations.at(-1))?.[1]?.toLowerCase();
}

const DISPLAY = /(?:^|;)\s*display\s*:\s*([\w-]+)\s*(!\s*important)?/gi;
const VISIBILITY = /(?:^|;)\s*visibility\s*:\s*([\w-]+)\s*(!\s*important)?/gi;

/** Returns how the attributes of `node` hide it: from the layout, or only from sight. */
export function getHiddenState(document: FlatDocument, node: number): 'removed' | 'invisible' | undefined {
  const style = document.getAttribute(node, 'style');
  const hidden = document.getAttribute(node, 'hidden');
  const isHidden = hidden !== undefined && hidden.toLowerCase() !== 'until-found';
  if (style === undefined || !(isHidden || /none|hidden/i.test(style))) return isHidden ? 'removed' : undefined;
  const display = getStyleValue(style, DISPLAY);
  if (display === undefined ? isHidden : display === 'none') return 'removed';
  return getStyleValue(style, VISIBILITY) === 'hidden' ? 'invisible' : undefined;
}

function collectVisibleText(document: IndexedDocument, root: number): string {
  const { kinds, nameIds } = document;
  const end = document.getEnd(root);
  const blockEnds: number[] = [];
  let blockEnd = end;
  let text = '';
  for (let node = root; node < end; node++) {
    while (node >= blockEnd) {
      text += ' ';
      blockEnd = blockEnds.pop() as number;
    }
    const kind = kinds[node] as number;
    if (isTextKind(kind)) text += document.getData(node);
    const nameId = nameIds[node] as number;
    if (node === root || !isElementKind(kind)) continue;
    // A page that hides its whole body shows it from a script.
    const isPage = nameId === Tag.body || nameId === Tag.html;
    const hiddenState = isUnrendered(nameId) ? 'removed' : !isPage && getHiddenState(document, node);
    if (hiddenState !== 'removed' && isBlock(nameId)) {
      text += ' ';
      blockEnds.push(blockEnd);
      blockEnd = document.getEnd(node);
    }
    if (hiddenState) node = document.getEnd(node) - 1;
  }
  return text;
}

const collapseWhitespace = (text: string): string => flattenString(text.replace(COLLAPSIBLE, ' ').trim());

export const readVisibleText = (document: IndexedDocument, node: number): string =>
  collapseWhitespace(collectVisibleText(document, node));

/**
 * Returns a selection's text as a reader sees it: without scripts, styles and hidden elements, with a space between
 * blocks, and with whitespace collapsed. A selected element is always read, so selecting a `script` gives its source.
 * @example readableText(resp.html()('article'));
 */
export function readableText(selection: ArrayLike<AnyNode>): string {
  const texts = Array.from(selection, (node) => collectVisibleText(...lazy.liveTree().locateSubtree(node)));
  return collapseWhitespace(texts.join(' '));
}
