import { isTexScript } from '../content/visibility.js';
import { TEXT, type VisibleTree } from '../content/visible-tree.js';

/** For each MathML layout element, its TeX, in which `#n` stands for the nth child and `#0` for all of them. */
const TEX_TEMPLATES = new Map([
  ...['msup', 'mover'].map((tag) => [tag, '{#1}^{#2}'] as const),
  ...['msub', 'munder'].map((tag) => [tag, '{#1}_{#2}'] as const),
  ...['msubsup', 'munderover'].map((tag) => [tag, '{#1}_{#2}^{#3}'] as const),
  ['mfrac', '\\frac{#1}{#2}'],
  ['msqrt', '\\sqrt{#0}'],
  ['mroot', '\\sqrt[#2]{#1}'],
  ['mtable', '\\begin{matrix}#0\\end{matrix}'],
  ['mtr', '#0\\\\ '],
]);

function convertMathMl(tree: VisibleTree, node: number): string {
  const tag = tree.getTag(node);
  if (tag === TEXT) return tree.getText(node).trim();
  const operands: string[] = [];
  for (let child = node + 1; child < tree.getEnd(node); child = tree.getEnd(child)) {
    const operand = convertMathMl(tree, child);
    if (operand !== '' || tree.getTag(child) !== TEXT) operands.push(operand);
  }
  const getOperand = (_: string, index: string) =>
    index === '0' ? operands.join(tag === 'mtr' ? ' & ' : '') : (operands[Number(index) - 1] ?? '');
  return (TEX_TEMPLATES.get(tag) ?? '#0').replace(/#(\d)/g, getOperand);
}

/** Returns the TeX source of a `math` or `script` element between dollar signs, unless it is empty. */
export function findTex(tree: VisibleTree, node: number): string | undefined {
  const { page } = tree;
  const source = tree.getSource(node);
  let tex = isTexScript(page, source) ? page.getText(source) : page.getAttribute(source, 'alttext');
  for (let child = source + 1; tex === undefined && child < page.getEnd(source); child++) {
    if (page.getAttribute(child, 'encoding') === 'application/x-tex') tex = page.getText(child);
  }
  tex ??= convertMathMl(tree, node);
  const isDisplay =
    tree.getAttribute(node, 'display') === 'block' || tree.getAttribute(node, 'type')?.includes('display');
  const delimiter = isDisplay ? '$$' : '$';
  return tex.trim() ? delimiter + tex.trim() + delimiter : undefined;
}
