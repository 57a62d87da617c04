import { posix } from 'node:path';
import { parseHttpUrl } from '@spinneret/req';
import { stringify } from 'yaml';

const FENCED_BLOCK = /^[ \t>]*(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\k<fence>|$(?![\s\S]))/;
const CODE_SPAN = /(?<ticks>`+)(?:[^`\n]|(?!\k<ticks>)`){0,2000}\k<ticks>/;
const DESTINATION = /\]\((?<destination><https?:[^<>\n]+>|https?:(?:\\.|[^\s()\\]|\([^\s()]*\))+)/;
const AUTOLINK = /<(?<autolink>https?:[^\s<>]+)>/;
/** Code and backslash escapes are matched so that they are skipped: they hold no link. */
const TOKEN = new RegExp(
  [FENCED_BLOCK, /\\./, CODE_SPAN, DESTINATION, AUTOLINK].map(({ source }) => source).join('|'),
  'gm',
);

/** Returns the URL of `item`, and its file's text: the other members as YAML front matter, then its Markdown. */
export function formatPage(item: unknown): { url: URL; text: string } {
  const { markdown, ...fields } = Object(item);
  const url = typeof fields.url === 'string' ? parseHttpUrl(fields.url) : undefined;
  if (!url || (typeof markdown !== 'string' && markdown !== null)) {
    const problem = url ? 'no `markdown` text' : 'no http(s) `url`';
    throw new Error(
      `an item has ${problem}. A corpus takes items such as { url: resp.url, markdown: toMarkdown(resp) }, or in a rule the fields { url: ':url', markdown: ':markdown' }`,
    );
  }
  const frontMatter = stringify(fields, {
    lineWidth: 0,
    blockQuote: false,
    compat: 'yaml-1.1',
    doubleQuotedAsJSON: true,
  });
  return { url, text: `---\n${frontMatter}---\n\n${(markdown ?? '').trimEnd()}\n` };
}

/** Returns the index of the line that closes the front matter of a file's `text`. */
export const getMarkdownStart = (text: string): number => text.indexOf('\n---\n') + 1;

/** Servers redirect between the URLs that this maps to one text. */
const toLooseUrl = (href: string) =>
  href.replace(/^https?:\/\/(?:www\.)?/, '').replace(/\/(?:index\.(?:html?|php))?(?=\?|$)/, '');

/**
 * Returns a function that points the links in the file at `path` to the files of `pathsByUrl`.
 * @param redirects The final URL of each URL that redirected.
 */
export function createLinkRewriter(
  pathsByUrl: Map<string, string>,
  redirects = new Map<string, string>(),
): (text: string, path: string) => string {
  const pathsByLooseUrl = new Map(pathsByUrl.entries().map(([url, path]) => [toLooseUrl(url), path]));
  const findRelativeLink = (href: string, fromPath: string) => {
    const url = URL.parse(href);
    if (!url) return undefined;
    const pageUrl = url.href.replace(/#.*/, '');
    const routePath = url.hash ? pathsByUrl.get(url.href) : undefined;
    const finalUrl = redirects.get(pageUrl) ?? pageUrl;
    const path =
      routePath ?? pathsByUrl.get(pageUrl) ?? pathsByUrl.get(finalUrl) ?? pathsByLooseUrl.get(toLooseUrl(finalUrl));
    const fragment = routePath ? '' : url.hash.replace(/[()\\]/g, '\\$&');
    return path && posix.relative(posix.dirname(fromPath), path) + fragment;
  };
  return (text, path) => {
    const bodyStart = getMarkdownStart(text);
    const body = text.slice(bodyStart).replace(TOKEN, (token, _fence, _ticks, destination, autolink) => {
      const href = autolink ?? destination?.replace(/^<|>$/g, '').replace(/\\(\W)/g, '$1');
      const link = href && findRelativeLink(href, path);
      if (!link) return token;
      return autolink ? `[${autolink.replace(/[\\[\]*_`&]/g, '\\$&')}](${link})` : `](${link}`;
    });
    return text.slice(0, bodyStart) + body;
  };
}
