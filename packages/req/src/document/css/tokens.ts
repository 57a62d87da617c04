// Questions about css-what's tokens.
import { isTraversal, type Selector } from 'css-what';

export const isScopeToken = (token: Selector | undefined): boolean =>
  token?.type === 'pseudo' && token.name === 'scope';

/** Whether `token` is `:scope`, or has it in an argument. */
export const hasScopeToken = (token: Selector): boolean =>
  isScopeToken(token) ||
  (token.type === 'pseudo' && Array.isArray(token.data) && token.data.flat().some(hasScopeToken));

export const isSiblingCombinator = (token: Selector | undefined): boolean =>
  token?.type === 'adjacent' || token?.type === 'sibling';

const startsWithSibling = (tokens: Selector[]) => isSiblingCombinator(tokens[isScopeToken(tokens[0]) ? 1 : 0]);

/** How many of the elements that follow the scope can be, or contain, a match of the relative `selectors`. */
export function getSiblingReach(selectors: Selector[][]): number {
  if (!selectors.some(startsWithSibling)) return 0;
  const reaches = selectors.map((tokens) => {
    const isAnchored = startsWithSibling(tokens) || isScopeToken(tokens[0]) || !tokens.some(hasScopeToken);
    const combinators = tokens.filter(isTraversal);
    if (!isAnchored || combinators.some(({ type }) => type === 'sibling')) return Infinity;
    return combinators.filter(isSiblingCombinator).length;
  });
  return Math.max(...reaches);
}
