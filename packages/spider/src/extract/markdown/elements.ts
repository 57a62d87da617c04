// Recognizes the conventions of documentation generators, highlighters and math renderers.
import { TEXT, type VisibleTree } from '../content/visible-tree.js';

const ADMONITION_CLASS =
  /(?:^|\s)(?:admonition|theme-admonition|markdown-alert|callout|notecard|custom-block|note|warning|caution|tip|important|danger)(?:\s|$)/;
const ADMONITION_TITLE_CLASS = /(?:admonition|alert|callout|custom-block)[-_]?(?:title|heading)/i;
const LINE_NUMBER_CLASS = /(?:^|\s)(?:linenos?|linenodiv|line-numbers-rows|gutter|lnt?)(?:\s|$)/;
/** Renderers show a formula in these elements, beside a `math` or `script` element that has its source. */
const RENDERED_MATH_CLASS = /(?:^|\s)(?:katex-html|MathJax(?:_Preview|_Display)?)(?:\s|$)/;
const LANGUAGE_CLASS = /(?:^|\s)(?:(?:language|lang|highlight(?:-source)?)-|brush: ?)(?!none|default)([\w+#-]+)/;
const ICON_URL =
  /(?:^|\/)(?:up|down|left|right|top|next|prev|bullet|spacer|blank|pixel|arrow[\w-]{0,12})\.(?:gif|png|svg)$/i;
const MAX_ICON_NODES = 8;

export const isAdmonition = (tree: VisibleTree, node: number): boolean =>
  (tree.getTag(node) === 'div' || tree.getTag(node) === 'aside') && ADMONITION_CLASS.test(tree.getClass(node));

export const isAdmonitionTitle = (className: string): boolean => ADMONITION_TITLE_CLASS.test(className);

/** Returns whether `node` is the signature of a function or class in Sphinx. */
export const isSignature = (tree: VisibleTree, node: number): boolean =>
  tree.getTag(node) === 'dt' && /(?:^|\s)sig(?:\s|$)/.test(tree.getClass(node));

/** Returns whether the `button` element `node` expands a section, and so is that section's heading. */
export function isDisclosureButton(tree: VisibleTree, node: number): boolean {
  const text = tree.getText(node).trim();
  if (/[?？؟]\W{0,3}$/.test(text)) return true;
  const isToggle = tree.getAttribute(node, 'aria-expanded') ?? tree.getAttribute(node, 'aria-controls');
  if (isToggle === undefined) return /accordion|faq/i.test(tree.getClass(node));
  return tree.getAttribute(node, 'aria-haspopup') === undefined && !/\b(?:more|less|all|menu|toggle)\b/i.test(text);
}

/** Returns whether the element `node` is a permalink, a line number or a duplicate of a formula. */
export function isDecoration(tree: VisibleTree, node: number): boolean {
  const className = tree.getClass(node);
  if (className !== '' && (LINE_NUMBER_CLASS.test(className) || RENDERED_MATH_CLASS.test(className))) return true;
  if (tree.getTag(node) !== 'a' || tree.getEnd(node) - node > MAX_ICON_NODES) return false;
  if (/headerlink/.test(className) || (tree.getEnd(node) > node + 1 && tree.getClass(node + 1) === 'viewcode-link'))
    return true;
  if (!tree.getAttribute(node, 'href')?.startsWith('#')) return false;
  // A lightbox links a picture to a fragment.
  if (tree.findChildren(node, 'img').some((image) => !ICON_URL.test(tree.getAttribute(image, 'src') ?? '')))
    return false;
  // A link within the page that has a symbol or no text is a permalink, or an arrow back to the top.
  return /^[\s\u200b¶§#🔗↑↩⚓]*$/u.test(tree.getText(node));
}

/** Returns whether the image `node` at `url` is a tracking pixel, or an arrow or bullet with no description. */
export function isIcon(tree: VisibleTree, node: number, url: string): boolean {
  const isLazy = url !== tree.getAttribute(node, 'src');
  if (!isLazy && tree.getAttribute(node, 'width') === '1') return true;
  return ICON_URL.test(url) && !/\p{L}{5}/u.test(tree.getAttribute(node, 'alt') ?? '');
}

/** Returns the text of `node` as written, with the line breaks that highlighters write as `br` or `div` elements. */
export function getCodeText(tree: VisibleTree, node: number): string {
  const tag = tree.getTag(node);
  if (tag === TEXT) return tree.getText(node);
  if (tag === 'br') return '\n';
  if (tag === 'button' || isDecoration(tree, node)) return '';
  let text = '';
  let last = '';
  for (let child = node + 1; child < tree.getEnd(node); child = tree.getEnd(child)) {
    const childText = getCodeText(tree, child);
    text += childText;
    last = childText || last;
  }
  return tag === 'div' && !last.endsWith('\n') ? `${text}\n` : text;
}

/** Highlighters name the language in a class of the `code`, the `pre`, or one of two wrappers. */
export function findCodeLanguage(tree: VisibleTree, pre: number): string {
  const parent = tree.getParent(pre);
  const holders = [tree.findChildren(pre, 'code')[0] ?? -1, pre, parent, parent < 0 ? -1 : tree.getParent(parent)];
  return LANGUAGE_CLASS.exec(holders.map((node) => (node < 0 ? '' : tree.getClass(node))).join(' '))?.[1] ?? '';
}
