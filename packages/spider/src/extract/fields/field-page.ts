import type { FlatDocument, HttpResponse } from '@spinneret/req';
import { findLocale, findRootNode } from '../page-language.js';
import { type FieldElement, FlatElement, TreeElement } from './elements.js';
import type { FieldObserver } from './types.js';

/** The crawl's context for a page, in addition to its response. */
export interface FieldContext {
  referrer?: string;
  depth?: number;
  observer?: FieldObserver;
}

/** One response, and what its fields share. Each part is computed on first use. */
export class FieldPage {
  readonly resp: HttpResponse;
  readonly context: FieldContext;
  /** How many values have not converted so far. */
  conversionFailureCount = 0;
  #document: FlatDocument | undefined;
  #root: FieldElement | undefined;
  #cache: Map<unknown, unknown> | undefined;

  constructor(resp: HttpResponse, context: FieldContext = {}) {
    this.resp = resp;
    this.context = context;
  }

  get document(): FlatDocument {
    this.#document ??= this.resp.document();
    return this.#document;
  }

  /** The root element. An XML response is parsed as XML, where `<link>` has content. */
  get root(): FieldElement {
    this.#root ??= this.resp.isXml
      ? new TreeElement(this.resp.xpathNodes('/*'))
      : new FlatElement(this.document, findRootNode(this.document));
    return this.#root;
  }

  /** The locale of the page's numbers and dates. */
  get locale(): string | undefined {
    return this.getCached(findPageLocale);
  }

  /** Returns the node of `element` in `document`, or -1 if it has none. */
  findNode(element: FieldElement): number {
    return this.resp.isXml ? -1 : element.findNode(this.document);
  }

  /** Returns the result of `compute`, which is called once for this page. */
  getCached<Value>(compute: (page: FieldPage) => Value): Value {
    this.#cache ??= new Map();
    return this.#cache.getOrInsertComputed(compute, () => compute(this)) as Value;
  }
}

const findPageLocale = (page: FieldPage) => findLocale(page.resp);

/** Resolves `href`. An empty or `#` link has no target, so it must not become the page's own URL. */
export const resolveHref = (resp: HttpResponse, href: string): string =>
  /^\s*(#(?![/!]\/?\w)|$)/.test(href) ? href.trim() : (resp.tryResolveUrl(href) ?? href);
