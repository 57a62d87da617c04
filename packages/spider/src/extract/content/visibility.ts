import type { FlatDocument } from '@spinneret/req';
import { createWordSet } from './tags.js';

const UNRENDERED_TAGS = createWordSet(`head title meta link script style template iframe noembed noframes svg canvas
  object audio video select datalist textarea input source rp annotation annotation-xml`);
const PANEL_NAME = /accordion|collaps|faq|answer|tab-?(?:pane|content)|spoiler|toggle-?content|read-?more/i;
/** A shorter `noscript` only asks for JavaScript. A longer one is the page's content, as in some forums. */
const MIN_NOSCRIPT_LENGTH = 300;
/** The number of nodes before a hidden element in which its toggle is looked for. */
const TOGGLE_DISTANCE = 12;

/** Returns whether `node` is a `script` that holds TeX for MathJax. */
export const isTexScript = (page: FlatDocument, node: number): boolean =>
  page.getAttribute(node, 'type')?.startsWith('math/tex') ?? false;

/** Returns whether the hidden element `node` is a panel that a click expands, such as the answer of an FAQ. */
export function isCollapsedPanel(page: FlatDocument, node: number, tag: string): boolean {
  if (tag === 'dd') return true;
  if (tag !== 'div' && tag !== 'section' && tag !== 'p') return false;
  const role = page.getAttribute(node, 'role');
  if (role !== undefined) return role === 'region' || role === 'tabpanel';
  const id = page.getAttribute(node, 'id');
  if (PANEL_NAME.test(`${page.getAttribute(node, 'class')} ${id}`)) return true;
  let isNearestText = true;
  const parent = page.getParent(node);
  for (let previous = node - 1; previous > parent && previous >= node - TOGGLE_DISTANCE; previous--) {
    if (page.isText(previous)) {
      const text = page.getText(previous).trimEnd();
      if (isNearestText && /[?？؟]$/.test(text)) return true;
      isNearestText &&= text.length < 2;
    } else if (page.getAttribute(previous, 'aria-haspopup') !== undefined) return false;
    else if (page.getAttribute(previous, 'aria-expanded') === 'false') return true;
    else if (id !== undefined && page.getAttribute(previous, 'aria-controls') === id) return true;
  }
  return false;
}

/** Returns whether a reader can see the element `node`, at once or after expanding it. */
export function isVisible(page: FlatDocument, node: number, tag: string): boolean {
  if (UNRENDERED_TAGS.has(tag)) return tag === 'script' && isTexScript(page, node);
  if (tag === 'noscript') return page.getReadableText(node).length >= MIN_NOSCRIPT_LENGTH;
  if (!page.isHidden(node)) return true;
  // Scroll animations keep a block invisible, with its space reserved, until it is reached.
  if (tag !== 'span' && /^(?!.*display).*visibility/s.test(page.getAttribute(node, 'style') ?? '')) return true;
  // A page that hides its whole body shows it from a script.
  if (tag === 'body' || tag === 'html' || page.getAttribute(node, 'id')?.startsWith('S:')) return true;
  return isCollapsedPanel(page, node, tag);
}
