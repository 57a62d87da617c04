import type { HttpResponse } from '@spinneret/req';
import { loadArticleReader } from './lazy.cjs';
import { getNonHtmlText } from './response-kind.js';

/**
 * The main content of a page. A field that the page does not state is undefined.
 * @example const { title, text }: Article = extractArticle(resp);
 */
export interface Article {
  /** The headline, without the name of the site. */
  title: string | undefined;
  /** The names of the authors, separated by commas. */
  author: string | undefined;
  /** An ISO 8601 date, with the time and the UTC offset if the page states them. */
  publishedAt: string | undefined;
  /** The BCP 47 tag that the page declares, such as `en-GB`. */
  language: string | undefined;
  /** The body as plain text, without the headline. A blank line separates paragraphs. */
  text: string;
  /** The result of `toMarkdown(resp)`. */
  markdown: string;
}

/**
 * Returns the main content of an article, a manual page, a forum thread, a product page or a listing.
 * @example spider.onResp((ctx) => ctx.addItem({ url: ctx.resp.url, ...extractArticle(ctx.resp) }));
 */
export function extractArticle(resp: HttpResponse): Article {
  const text = getNonHtmlText(resp);
  if (text === undefined) return loadArticleReader().readArticle(resp);
  return { title: undefined, author: undefined, publishedAt: undefined, language: undefined, text, markdown: text };
}
