import { checks, type HttpResponse } from '@spinneret/req';
import { validateOptions } from '../model/validation.js';
import { loadPageContent } from './lazy.cjs';
import { getNonHtmlText } from './response-kind.js';

/**
 * Options of `toMarkdown`.
 * @example toMarkdown(resp, { exclude: '.promo', links: false });
 */
export interface MarkdownOptions {
  /** Convert all of the elements that this CSS selector matches, instead of finding the main content. */
  selector?: string;
  /** Leave out the elements that these CSS selectors match. */
  exclude?: string | readonly string[];
  /** `false` keeps the text of each link and drops its URL. */
  links?: boolean;
  /** `false` leaves out images. */
  images?: boolean;
}

/** The options that say what to leave out. Fields have them too. */
export type OmissionOptions = Omit<MarkdownOptions, 'selector'>;

export const OMISSION_OPTIONS = {
  exclude: checks.anyOf(checks.name, checks.listOf(checks.name)),
  links: checks.boolean,
  images: checks.boolean,
};

export interface NodeConversionOptions extends OmissionOptions {
  /** `text` has no markup; a blank line separates its paragraphs. */
  format: 'markdown' | 'text';
}

/** Returns `node` of `resp.document()` as Markdown or text, with no final line break and no boilerplate removal. */
export function convertNode(resp: HttpResponse, node: number, options: NodeConversionOptions): string {
  return loadPageContent().convertElement(resp, node, options);
}

/**
 * A page's main content as GitHub-flavoured Markdown, with absolute links. Other text comes back as it is, and a
 * binary body gives an empty string.
 * @example spider.onResp((ctx) => ctx.addItem({ url: ctx.resp.url, markdown: toMarkdown(ctx.resp) }));
 */
export function toMarkdown(resp: HttpResponse, options: MarkdownOptions = {}): string {
  validateOptions('toMarkdown', options, { selector: checks.name, ...OMISSION_OPTIONS });
  const text = getNonHtmlText(resp);
  if (text !== undefined) return text;
  const markdown = loadPageContent().convertPage(resp, options);
  return markdown && `${markdown}\n`;
}
