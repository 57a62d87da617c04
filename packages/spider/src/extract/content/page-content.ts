import type { HttpResponse } from '@spinneret/req';
import { convertNodes } from '../markdown/converter.js';
import type { ConversionOptions } from '../markdown/inline-converter.js';
import type { MarkdownOptions, NodeConversionOptions } from '../markdown.js';
import { findMainContent, type MainContent } from './main-content.js';
import { VisibleTree } from './visible-tree.js';

const createOptions = (resp: HttpResponse, options: NodeConversionOptions): ConversionOptions => ({
  ...options,
  resolveUrl: (href) => resp.tryResolveUrl(href),
});

/** Returns `node` of `resp.document()` as Markdown or text, without the descendants that are in `excluded`. */
function convertSubtree(
  resp: HttpResponse,
  node: number,
  options: NodeConversionOptions,
  excluded?: ReadonlySet<number>,
): string {
  return convertNodes(new VisibleTree(resp.document(), node, excluded), [0], createOptions(resp, options));
}

const selectExcluded = (resp: HttpResponse, { exclude = [] }: MarkdownOptions, scope = 0): Set<number> =>
  new Set([exclude].flat().flatMap((css) => resp.document().select(css, scope)));

/** Returns the result of `convertNode`. */
export const convertElement = (resp: HttpResponse, node: number, options: NodeConversionOptions): string =>
  convertSubtree(resp, node, options, selectExcluded(resp, options, node));

/** The main content of an HTML response. */
export class PageContent {
  readonly tree: VisibleTree;
  readonly content: MainContent;
  readonly #resp: HttpResponse;

  constructor(resp: HttpResponse, excluded?: ReadonlySet<number>) {
    this.#resp = resp;
    this.tree = new VisibleTree(resp.document(), 0, excluded);
    this.content = findMainContent(this.tree, resp.url);
  }

  /** Returns the content as Markdown, with its heading and lead. */
  toMarkdown({ links, images }: MarkdownOptions = {}): string {
    const { root, heading, removed, leads } = this.content;
    const roots = heading >= 0 && heading < root ? [heading, ...leads, root] : [root];
    return convertNodes(this.tree, roots, createOptions(this.#resp, { format: 'markdown', links, images }), removed);
  }

  /** Returns the content as text, without its heading. */
  toText(): string {
    const { root, heading } = this.content;
    const removed = this.content.removed.slice();
    for (const node of [heading, ...this.content.captions]) if (node >= 0) removed[node] = 1;
    return convertNodes(this.tree, [root], createOptions(this.#resp, { format: 'text' }), removed);
  }

  /** Returns the text of the content's heading. */
  getHeadingText(): string | undefined {
    const { heading, removed } = this.content;
    if (heading < 0) return undefined;
    return convertNodes(this.tree, [heading], createOptions(this.#resp, { format: 'text' }), removed) || undefined;
  }
}

/** Returns the Markdown of an HTML response, without a final line break. */
export function convertPage(resp: HttpResponse, options: MarkdownOptions): string {
  const { selector, links, images } = options;
  const page = resp.document();
  const excluded = selectExcluded(resp, options);
  if (selector === undefined) return new PageContent(resp, excluded).toMarkdown(options);
  const parts: string[] = [];
  let end = 0;
  for (const node of [...new Set([...page.select(selector), ...excluded])].sort((a, b) => a - b)) {
    if (node < end) continue;
    end = page.getEnd(node);
    if (!excluded.has(node)) parts.push(convertSubtree(resp, node, { format: 'markdown', links, images }, excluded));
  }
  return parts.filter(Boolean).join('\n\n');
}
