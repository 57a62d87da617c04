import type { Selector } from 'css-what';

export type PositionFilter = (nodes: number[]) => number[];

/** Compiles a jQuery position filter, such as `:eq(1)` or `:not(:first)`. Returns undefined for any other token. */
export function compilePositionFilter(token: Selector | undefined): PositionFilter | undefined {
  if (token?.type !== 'pseudo') return undefined;
  const { name, data } = token;
  if (Array.isArray(data)) {
    const [argument, ...others] = data.flat();
    const findExcluded = name === 'not' && others.length === 0 ? compilePositionFilter(argument) : undefined;
    return findExcluded && ((nodes) => [...new Set(nodes).difference(new Set(findExcluded(nodes)))]);
  }
  if (name === 'first') return (nodes) => nodes.slice(0, 1);
  if (name === 'last') return (nodes) => nodes.slice(-1);
  if (name === 'even' || name === 'odd')
    return (nodes) => nodes.filter((_, index) => index % 2 === Number(name === 'odd'));
  if (!/^\d+$/.test(data ?? '')) return undefined;
  const index = Number(data);
  if (name === 'eq' || name === 'nth') return (nodes) => nodes.slice(index, index + 1);
  if (name === 'lt') return (nodes) => nodes.slice(0, index);
  return name === 'gt' ? (nodes) => nodes.slice(index + 1) : undefined;
}
