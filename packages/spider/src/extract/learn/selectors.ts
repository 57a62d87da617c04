import { listChildElements } from '../child-elements.js';
import { isLayoutClass, isStableName } from './markup-names.js';
import { type PageIndex, toValueKey } from './page-index.js';

/** A CSS selector. A lower `cost` means that it is more readable and more likely to hold on other pages. */
export interface Selector {
  css: string;
  cost: number;
}

const MAX_ANCHOR_DEPTH = 8;
const MAX_PATH_DEPTH = 24;
const POSITION_COST = 2.5;
const SEMANTIC_ATTRIBUTES = [
  'itemprop',
  'property',
  'data-testid',
  'data-test',
  'data-qa',
  'data-field',
  'data-label',
  'name',
  'rel',
];
const TAG_COSTS: Record<string, number> = {
  h1: 0.6,
  main: 1,
  time: 1.2,
  article: 1.2,
  address: 1.2,
  h2: 1.6,
  h3: 1.8,
  title: 2,
};

export const quoteCss = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

const getTagSelector = (index: PageIndex, node: number): string => index.getTag(node).replace(/[^\w-]/g, '\\$&');

/** Returns the selectors that describe `node` alone. Names that contain `hint`, a field's name, cost less. */
function listSimpleSelectors(index: PageIndex, node: number, hint: string): Selector[] {
  const { document } = index;
  const tag = getTagSelector(index, node);
  const ownKey = index.getTextLength(node) < 40 ? index.getKey(node) : '';
  const getNameCost = (name: string) => {
    const key = toValueKey(name);
    // A name such as `category-wool` repeats the value.
    if (ownKey.length > 2 && key.includes(ownKey)) return 3;
    // `updated` contains `date`, and often marks the same element as `published`.
    if (/updated|modified/.test(key) && !/updated|modified/.test(hint)) return 0.5;
    return (hint && key.includes(hint) ? -0.5 : 0) + (/\d/.test(name) ? 0.5 : 0) + name.length / 200;
  };
  const selectors: Selector[] = [{ css: tag, cost: Object.hasOwn(TAG_COSTS, tag) ? (TAG_COSTS[tag] as number) : 2.6 }];
  for (const name of SEMANTIC_ATTRIBUTES) {
    const value = document.getAttribute(node, name);
    if (!value || !/^[\p{L}_][\p{L}_ :.-]{0,40}$/u.test(value) || /nofollow|noopener|noreferrer/.test(value)) continue;
    selectors.push({
      css: `[${name}=${isStableName(value) ? value : quoteCss(value)}]`,
      cost: 0.9 + getNameCost(value),
    });
  }
  const id = document.getAttribute(node, 'id') ?? '';
  // Server frameworks prefix an id with the numbered path of its containers.
  const idSuffix = /\d\d.*(_[a-zA-Z]{4,})$/.exec(id.slice(-200))?.[1];
  if (idSuffix) selectors.push({ css: `[id$=${idSuffix}]`, cost: 1.1 + getNameCost(idSuffix) });
  if (isStableName(id)) selectors.push({ css: `#${id}`, cost: 1 + getNameCost(id) });
  const classes = index.getClasses(node).slice(0, 5);
  for (const name of classes) {
    const cost = (isLayoutClass(name) ? 2.2 : 1) + getNameCost(name);
    selectors.push({ css: `.${name}`, cost }, { css: `${tag}.${name}`, cost: cost + 0.1 });
  }
  if (classes.length > 1) selectors.push({ css: `.${classes.slice(0, 3).join('.')}`, cost: 2.3 });
  // CSS modules append a hash to the author's class name.
  const modulePrefix = /(?:^|\s)([a-zA-Z]+_[a-zA-Z]+__)[\w-]{5}(?:\s|$)/.exec(
    document.getAttribute(node, 'class') ?? '',
  )?.[1];
  if (modulePrefix) selectors.push({ css: `[class*=${modulePrefix}]`, cost: 0.95 + getNameCost(modulePrefix) });
  const hrefPart = findHrefPart(document.getAttribute(node, 'href'), ownKey);
  if (hrefPart) selectors.push({ css: `${tag}[href*=${quoteCss(hrefPart)}]`, cost: 2 + getNameCost(hrefPart) });
  const style = document.getAttribute(node, 'style');
  if (style && /^[ -~]{1,80}$/.test(style)) selectors.push({ css: `${tag}[style=${quoteCss(style)}]`, cost: 3.2 });
  return selectors.sort((a, b) => a.cost - b.cost);
}

/** Returns the part of `href` that says what kind of page it links to, such as `/author/`. */
function findHrefPart(href: string | undefined, ownKey: string): string | undefined {
  if (!href || href.length > 500) return undefined;
  const parts = href.replace(/^(?:https?:)?\/\/[^/]+/, '').matchAll(/^(?:mailto|tel):|\/[a-z_-]{3,20}(?=\/)/g);
  const part = parts
    .map(([text]) => text)
    .toArray()
    .findLast((text) => toValueKey(text) !== ownKey);
  return part?.startsWith('/') ? `${part}/` : part;
}

/** Returns `node` as a step among its siblings: its tag and a class, with its position only if that is ambiguous. */
function createPathStep(index: PageIndex, node: number): Selector {
  const tag = getTagSelector(index, node);
  const siblings = listChildElements(index.document, index.document.getParent(node));
  const sameTag = siblings.filter((sibling) => index.getTag(sibling) === index.getTag(node));
  if (sameTag.length === 1) return { css: tag, cost: 0.3 };
  const name = index
    .getClasses(node)
    .find((own) => sameTag.every((other) => other === node || !index.getClasses(other).includes(own)));
  if (name) return { css: `${tag}.${name}`, cost: 0.3 };
  const position = sameTag.indexOf(node) + 1;
  return {
    css: `${tag}:nth-of-type(${position})`,
    cost: position === 1 ? POSITION_COST / 2 : POSITION_COST + position / 20,
  };
}

/** Returns selectors for `node` relative to `scope`, which is 0 for the page. Some also match other elements. */
export function listSelectors(index: PageIndex, node: number, scope: number, hint = ''): Selector[] {
  if (node === scope) return [{ css: '.', cost: 2 }];
  if (!index.contains(scope, node)) return listSiblingSelectors(index, node, scope, hint);
  const own = listSimpleSelectors(index, node, hint);
  const tag = getTagSelector(index, node);
  // Within a row, the only link or image needs no qualifier.
  const selectors = scope > 0 && (tag === 'a' || tag === 'img') ? [...own, { css: tag, cost: 1.9 }] : [...own];
  // After an anchor, a bare tag is as good as a name.
  const tails = [
    ...own.filter(({ css }) => css !== tag && !css.startsWith(`${tag}.`)).slice(0, 2),
    { css: tag, cost: 1.2 },
  ];
  let path = createPathStep(index, node);
  let tagPath = tag;
  for (const [depth, ancestor] of index.listAncestors(node, scope, MAX_PATH_DEPTH).entries()) {
    const anchors = listSimpleSelectors(index, ancestor, hint).filter(
      ({ css, cost }) => !/^\w+\./.test(css) && (cost < 2.5 || depth < 2),
    );
    const isRoot = index.getTag(ancestor) === 'body';
    for (const anchor of isRoot ? [{ css: 'body', cost: 3 }] : anchors.slice(0, depth < 3 ? 3 : 1)) {
      const cost = anchor.cost + depth * 0.1;
      selectors.push({ css: `${anchor.css} > ${path.css}`, cost: cost + path.cost + 1 });
      if (depth > MAX_ANCHOR_DEPTH || isRoot) continue;
      for (const tail of tails) selectors.push({ css: `${anchor.css} ${tail.css}`, cost: cost + tail.cost * 0.6 });
      if (depth < 4) selectors.push({ css: `${anchor.css} > ${tagPath}`, cost: cost + 0.9 + depth * 0.2 });
    }
    if (isRoot) break;
    const step = createPathStep(index, ancestor);
    path = { css: `${step.css} > ${path.css}`, cost: step.cost + path.cost };
    tagPath = `${getTagSelector(index, ancestor)} > ${tagPath}`;
  }
  if (scope > 0) selectors.push({ css: `> ${path.css}`, cost: path.cost + 2.5 });
  return selectors;
}

/** Returns the first `count` element siblings after `node`. */
export function listFollowingElements({ document }: PageIndex, node: number, count: number): number[] {
  const siblings: number[] = [];
  for (
    let next = document.getNextSibling(node);
    next >= 0 && siblings.length < count;
    next = document.getNextSibling(next)
  ) {
    if (document.getTagName(next)) siblings.push(next);
  }
  return siblings;
}

/** A record may continue in the sibling of its row, as `dd` continues `dt`. */
function listSiblingSelectors(index: PageIndex, node: number, scope: number, hint: string): Selector[] {
  const [sibling] = listFollowingElements(index, scope, 1);
  if (sibling === undefined || !index.contains(sibling, node)) return [];
  const prefix = `+ ${getTagSelector(index, sibling)}`;
  return listSelectors(index, node, sibling, hint).map(({ css, cost }) => ({
    css: css === '.' ? prefix : `${prefix} ${css}`,
    cost: cost + 1,
  }));
}
