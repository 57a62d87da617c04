import { extractArticle } from '../article.js';
import { toMarkdown } from '../markdown.js';
import { findLanguage } from '../page-language.js';
import { extractProduct } from '../product.js';
import { extractScriptData } from '../script-data.js';
import { structuredData } from '../structured-data.js';
import type { Step } from './css-step.js';
import type { FieldPage } from './field-page.js';

/** The keys of what each extractor returns. */
export const EXTRACTOR_KEYS = {
  article: ['title', 'author', 'publishedAt', 'language', 'text', 'markdown'],
  product: ['name', 'price', 'currency', 'sku', 'brand', 'availability', 'image'],
};

/** Page fields that pages of every kind have. */
const RESPONSE_FIELDS: Record<string, (page: FieldPage) => unknown> = {
  url: ({ resp }) => resp.url,
  status: ({ resp }) => resp.status,
  referrer: ({ resp, context }) => context.referrer ?? resp.request.headers.get('referer'),
  depth: ({ context }) => context.depth,
  headers: ({ resp }) => Object.fromEntries(resp.headers),
  title: ({ resp }) => (resp.isHtml ? resp.title() : undefined),
  language: (page) => findLanguage(page.resp),
};

const PAGE_FIELDS: Record<string, (page: FieldPage) => unknown> = {
  ...RESPONSE_FIELDS,
  markdown: ({ resp }) => toMarkdown(resp),
  article: ({ resp }) => (resp.isHtml ? extractArticle(resp) : undefined),
  product: ({ resp }) => (resp.isHtml ? extractProduct(resp) : undefined),
  structuredData: ({ resp }) => JSON.parse(JSON.stringify(structuredData(resp))),
  scriptData: ({ resp }) => extractScriptData(resp),
};

const parsePageField = (css: string): string[] => /^:(\w+(?:\.[^\s.]+)*)$/.exec(css)?.[1]?.split('.') ?? [];

/** Returns whether `css` is a page field that pages of every kind have, such as `:url`. */
export const isResponseField = (css: string): boolean => Object.hasOwn(RESPONSE_FIELDS, parsePageField(css)[0] ?? '');

/** Returns the step for a page field such as `:url` or `:article.title`, or undefined if `css` is not one. */
export function createPageFieldStep(css: string): Step | undefined {
  const [name = '', ...path] = parsePageField(css);
  const compute = Object.hasOwn(PAGE_FIELDS, name) ? PAGE_FIELDS[name] : undefined;
  if (!compute) return undefined;
  const validKeys = name === 'article' || name === 'product' ? EXTRACTOR_KEYS[name] : undefined;
  if (path[0] && validKeys && !validKeys.includes(path[0])) {
    throw new Error(`":${name}" has no key "${path[0]}"; the keys are ${validKeys.join(', ')}`);
  }
  const keys = name === 'headers' ? path.map((key) => key.toLowerCase()) : path;
  return (page) => {
    let value = page.getCached(compute);
    for (const key of keys) value = Object.hasOwn(Object(value), key) ? Reflect.get(Object(value), key) : undefined;
    return value == null ? [] : [value];
  };
}

export const listPageFields = (): string[] => Object.keys(PAGE_FIELDS).map((name) => `:${name}`);
