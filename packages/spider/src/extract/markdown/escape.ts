const SPECIAL_CHARACTER = /[\\`*[\]<~_&]/;
/** An underscore between letters or digits cannot delimit emphasis, and a bare `&` starts no character reference. */
const INLINE_SYNTAX = /[\\`*[\]<~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w{1,32};)/gu;
/** Each alternative stops at its next opening delimiter, so that the search is linear. */
const TEX_SPAN =
  /(\\\((?:(?!\\\().)+?\\\)|\\\[(?:(?!\\\[).)+?\\\]|\$\$(?:(?!\$\$).)+?\$\$|\$(?=[^$]*[\\_^])[^\s$](?:[^$]*[^\s$\\])?\$(?!\d))/;
const BLOCK_START = /^(?:#{1,6}(?= |\\?$)|[>|]|[-+](?= |\\?$)|[-=:](?=[-=:| ]*\\?$))/gm;
const ORDERED_ITEM_START = /^(\d{1,9})(?=[.)](?: |\\?$))/gm;

/** Escapes the characters of `text` that have a meaning inside a line of Markdown. */
export const escapeText = (text: string): string =>
  SPECIAL_CHARACTER.test(text) ? text.replace(INLINE_SYNTAX, '\\$&') : text;

/** Breaks up HTML tags, links and character references in `tex` with spaces, which TeX ignores. */
export const neutralizeTex = (tex: string): string =>
  tex.replace(/<(?=\S)|\](?=[([:])|&(?=#?\w{1,32};)/g, '$& ').replaceAll('`', '‘');

/** Like `escapeText`, but keeps TeX between `\(` and `\)`, `\[` and `\]`, or dollar signs. */
export function escapeTextAroundTex(text: string): string {
  if (!text.includes('\\') && !text.includes('$')) return escapeText(text);
  const parts = text.split(TEX_SPAN);
  return parts.map((part, index) => (index % 2 === 1 ? neutralizeTex(part) : escapeText(part))).join('');
}

/** Escapes what would start a heading, list, quote, rule or table at the start of a line of `paragraph`. */
export const escapeLineStarts = (paragraph: string): string =>
  /^[-#>|+=:\d]/m.test(paragraph)
    ? paragraph.replace(BLOCK_START, '\\$&').replace(ORDERED_ITEM_START, '$1\\')
    : paragraph;

/** Returns `url` as the destination of a link or an image. */
export const formatDestination = (url: string): string =>
  /[\s<>`()\\&]/.test(url)
    ? url.replace(/[\s<>`\\]/g, encodeURIComponent).replace(/[()]|&(?=#?\w{1,32};)/g, '\\$&')
    : url;

/** Returns a run of at least `minLength` backticks that is longer than every run in `code`. */
export function createFence(code: string, minLength: number): string {
  let length = minLength;
  for (const run of code.match(/`+/g) ?? []) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

export function formatInlineCode(code: string): string {
  const fence = createFence(code, 1);
  const padding = code.startsWith('`') || code.endsWith('`') ? ' ' : '';
  return fence + padding + code + padding + fence;
}

/** Removes the control characters that a terminal would act on, and soft hyphens. Tabs and line feeds are kept. */
export const removeControlCharacters = (text: string): string => text.replace(/[^\P{Cc}\t\n]|\u00ad/gu, '');
