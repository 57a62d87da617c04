/** What a page shows, without the markup and tokens that change on every request. */
export interface PageContent {
  /** The text, scripts and displayed attributes. A `|` stands for each tag. */
  text: string;
  /** The `src` values, as written. */
  sources: string[];
  /** The `href` values of the anchors, as written. */
  hrefs: string[];
}

// Every alternative consumes its input even when it is unclosed, so matching takes linear time.
const MARKUP = /<!--.*?(?:-->|$)|<style\b.*?(?:<\/style>|$)|<[a-z/!][^<>]*>/gis;
const ATTRIBUTE = /\s(href|src|srcset|value|alt|data-[\w-]{1,40})\s?=\s?(?:"([^"]*)|'([^']*)|([^\s>]*))/gi;
const TOKEN_TAG = /^<(?:input|meta)\b.*(?:hidden|csrf|token)|^<!--|^<style/is;
/** Clock times, render durations and Unix timestamps. */
const VOLATILE = /\d\d?:\d\d:\d\d(?:\.\d+)?|(?<!\d)\d{1,3}(?:\.\d{3,}|(?:\.\d+)? ?ms\b)|(?<!\d)1\d{9}(?:\d{3})?(?!\d)/g;

export function readPageContent(html: string): PageContent {
  const sources: string[] = [];
  const hrefs: string[] = [];
  const text = html.replace(MARKUP, (tag) => {
    if (!tag.includes('=') || TOKEN_TAG.test(tag)) return '|';
    let displayed = '|';
    for (const [, name = '', doubleQuoted, singleQuoted, value = doubleQuoted ?? singleQuoted ?? ''] of tag.matchAll(
      ATTRIBUTE,
    )) {
      if (/src/i.test(name)) sources.push(value);
      else if (!/^href$/i.test(name)) displayed += `${value}|`;
      else if (/^<a\s/i.test(tag)) hrefs.push(value);
    }
    return displayed;
  });
  return { text, sources, hrefs };
}

export const removeVolatileText = (text: string): string => text.replace(VOLATILE, ' ');

/** Removes from `text` each occurrence of `urlPart`, whether plain, HTML-escaped or percent-encoded. */
export function removeEcho(text: string, urlPart: string): string {
  if (urlPart.length < 2) return text;
  const spellings = [urlPart, urlPart.replaceAll('&', '&amp;'), encodeURIComponent(urlPart)];
  return spellings.reduce((remaining, spelling) => remaining.replaceAll(spelling, ' '), text);
}

export const splitWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
