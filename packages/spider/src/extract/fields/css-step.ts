import { checkSelector, queryJson } from '@spinneret/req';
import { findImageUrl } from '../image-url.js';
import { FieldElement } from './elements.js';
import { type FieldPage, resolveHref } from './field-page.js';
import type { Scope } from './types.js';

/** One stage of a query. It returns the values found in `input`, and may stop after `limit` of them. */
export type Step = (page: FieldPage, input: Scope, limit: number) => unknown[];

export const URL_ATTRIBUTE = /^(?:href|action|poster|(?:data-)?src)$/;
/** Attributes that an element may lack without the selector being wrong. */
const STANDARD_ATTRIBUTE =
  /^(?:a@href|img@(?:src|alt)|input@value|(?:input|option|button)@(?:checked|selected|disabled))$/;
const ACCESSOR = /(?:@([\w:.-]+)|::attr\(\s*["']?([\w:.-]+)["']?\s*\)|::text)$/;
/** A quoted string, a bracket or a comma. */
const SELECTOR_TOKEN = /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[[(\]),]/g;

interface ParsedCss {
  selector: string;
  attribute?: string;
  /** For `::text`: whether the text nodes of descendants count, as in `p ::text`. */
  textNodes?: 'own' | 'deep';
}

function splitSelectorList(css: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of css.matchAll(SELECTOR_TOKEN)) {
    if (token === '[' || token === '(') depth++;
    else if (token === ']' || token === ')') depth--;
    else if (token === ',' && depth === 0) {
      parts.push(css.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...parts, css.slice(start).trim()];
}

function parseCss(css: string): ParsedCss {
  const accessor = ACCESSOR.exec(css);
  if (!accessor) return { selector: css };
  const [suffix, attribute = accessor[2]] = accessor;
  const parts = splitSelectorList(css).map((part) => (part.endsWith(suffix) ? part.slice(0, -suffix.length) : part));
  if (parts.some((part) => ACCESSOR.test(part))) {
    throw new Error(`the selectors in "${css}" must all end with the same @attribute or ::text`);
  }
  const selector = parts.map((part) => part.trim()).join(', ');
  if (attribute) return attribute === 'text' ? { selector } : { selector, attribute };
  return { selector, textNodes: /(?:^|[ *])::text$/.test(css) ? 'deep' : 'own' };
}

/** Returns the step for `css`. It yields elements unless `css` ends with an accessor. `path` names the field. */
export function createCssStep(css: string, path: string): Step {
  const { selector, attribute, textNodes } = parseCss(css);
  const ancestor = textNodes === 'deep' ? selector.replace(/(?:^| )\*$/, '') : selector;
  const isSelf = ancestor === '' || ancestor === '.';
  if (!isSelf) checkSelector(ancestor);
  const keyPath = `$${(isSelf ? [] : css.split('.')).map((key) => `[${JSON.stringify(key)}]`).join('')}`;
  return (page, input, limit) => {
    // In JSON, `a.b` is a path of keys.
    if (input === undefined ? page.resp.isJson : !(input instanceof FieldElement)) {
      return queryJson(input === undefined ? page.resp.json() : input, keyPath);
    }
    const scope = input instanceof FieldElement ? input : page.root;
    const elements = isSelf ? [scope] : scope.select(ancestor, attribute || textNodes ? Infinity : limit);
    if (!attribute && !textNodes) return elements;
    const values: string[] = [];
    for (const element of elements) {
      if (values.length >= limit) break;
      const value = attribute && readAttribute(page, element, attribute);
      if (value !== undefined) values.push(value);
      for (const text of textNodes ? element.getTextNodes(textNodes === 'deep') : []) {
        if (text.trim()) values.push(text.replace(/\s+/g, ' ').trim());
      }
    }
    const [first] = elements;
    if (attribute && first) {
      const isKnown = values.length > 0 || isStandardAttribute(page, first, attribute);
      page.context.observer?.onAttributeRead(path, attribute, isKnown, first);
    }
    return values;
  };
}

function isStandardAttribute(page: FieldPage, element: FieldElement, name: string): boolean {
  const node = page.findNode(element);
  return node >= 0 && STANDARD_ATTRIBUTE.test(`${page.document.getTagName(node)}@${name}`);
}

function readAttribute(page: FieldPage, element: FieldElement, name: string): string | undefined {
  if (name === 'html') return element.getInnerHtml();
  if (name === 'outerHtml') return element.getOuterHtml();
  const node = name === 'src' ? page.findNode(element) : -1;
  const isImage = node >= 0 && page.document.getTagName(node) === 'img';
  const value = (isImage ? findImageUrl(page.document, node) : undefined) ?? element.getAttribute(name);
  return value !== undefined && URL_ATTRIBUTE.test(name) ? resolveHref(page.resp, value) : value;
}
