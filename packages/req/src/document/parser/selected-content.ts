import { seekAttribute } from './attributes.js';
import { Tag } from './tags.js';
import type { TreeBuilder } from './tree-builder.js';

const hasAttribute = ({ bytes, store }: TreeBuilder, node: number, name: string): boolean =>
  seekAttribute(bytes, store.getStart(node), name);

function findSelectedOption(builder: TreeBuilder, select: number): number | undefined {
  const { store } = builder;
  const options: number[] = [];
  const pending = store.getChildren(select).reverse();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const tag = store.getNameId(node);
    if (tag === Tag.option) options.push(node);
    else if (tag !== Tag.select && tag !== Tag.template && tag !== Tag.selectedcontent) {
      for (const child of store.getChildren(node).reverse()) pending.push(child);
    }
  }
  return (
    options.findLast((option) => hasAttribute(builder, option, 'selected')) ??
    options.find((option) => !hasAttribute(builder, option, 'disabled'))
  );
}

/** Returns the `select` whose option the `selectedcontent` element `node` displays, or -1. */
function findOwner({ store, stack }: TreeBuilder, node: number): number {
  let select = -1;
  for (let parent = store.getParent(node); parent > 0; parent = store.getParent(parent)) {
    const tag = store.getNameId(parent);
    if (tag === Tag.option || tag === Tag.selectedcontent || (tag === Tag.select && select >= 0)) return -1;
    if (tag === Tag.select) select = parent;
    stack.countSteps(1);
  }
  return select;
}

/** Copies the content of each `select` element's selected option into its first `selectedcontent`. */
export function fillSelectedContent(builder: TreeBuilder): void {
  const { store } = builder;
  const filledSelects = new Set([-1]);
  for (const node of builder.selectedContents) {
    const select = findOwner(builder, node);
    if (filledSelects.has(select) || hasAttribute(builder, select, 'multiple')) continue;
    filledSelects.add(select);
    const option = findSelectedOption(builder, select);
    if (option === undefined) continue;
    for (const child of store.getChildren(node).reverse()) store.detach(child);
    const pairs: [source: number, target: number][] = [[option, node]];
    for (const [source, target] of pairs) {
      for (const child of store.getChildren(source)) {
        const copy = store.clone(child);
        store.insert(target, copy, 0);
        pairs.push([child, copy]);
      }
    }
  }
}
