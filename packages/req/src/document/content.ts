import type { Cheerio, CheerioAPI } from 'cheerio';
import type { AnyNode } from 'domhandler';
import { decode, detectEncoding } from '../encoding/detection.js';
import { resolveEncoding } from '../encoding/labels.js';
import { ReqError } from '../http/errors.js';
import type { HeaderMap } from '../http/headers.js';
import type { XPathRun } from './dom/local-xpath.js';
import type { Selection } from './flat-document.js';
import { IndexedDocument } from './indexed-document.js';
import { parseJson } from './json.js';
import { type Kind, kindOf, readsAsXml, SNIFFED_BYTES } from './kind.js';
import lazy from './lazy.cjs';
import { collectLinks, isNofollowPage, readBaseHref, readTitle } from './outline.js';
import { parseHtml } from './parser/parse-html.js';
import { Resolver } from './resolver.js';
import { parseXml, wellFormedXml } from './xml.js';

/** Which links `links()` gives. */
export interface LinkOptions {
  /** Only the links that this CSS selector matches, or that are inside its matches. */
  selector?: string;
  /**
   * `false` leaves out `rel=nofollow` links, and all links of a page that tells robots not to follow them.
   * `'only'` gives just the links that it would leave out.
   */
  nofollow?: boolean | 'only';
  /** `false` makes `nofollow` ignore `rel=nofollow`. */
  relNofollow?: boolean;
  /** `false` makes `nofollow` ignore the robots meta tag and the X-Robots-Tag header. */
  metaRobots?: boolean;
  /** Keeps the fragments that start with `#/` or `#!`, which a client-side router reads. */
  hashRoutes?: boolean;
}

/** Where an XPath expression starts: a selection, or nodes from one. */
export type XPathContext = Cheerio<AnyNode> | AnyNode | readonly AnyNode[];

/** Throws a ReqError that says what is wrong, unless this is a valid XPath 1.0 expression. */
export function checkXPath(expression: string): void {
  lazy.xpath().compileXPath(expression);
}

/** Throws a ReqError that says what is wrong, unless this is a valid CSS selector. */
export function checkSelector(css: string): void {
  lazy.css().validateSelector(css);
}

/** A node, and the document that it is in. */
export type LocatedNode = [document: IndexedDocument, node: number];

const LESS_THAN = 0x3c;
const HTML_TYPE = /^text\/html(?:;|$)/;

/** The part of a response that the readers use. */
interface DocumentSource {
  body: Buffer;
  url: string;
  headers: HeaderMap;
}

/** What a response's readers share. Each part is made on first use, once. */
export class Content {
  readonly #response: DocumentSource;
  readonly #encodingLabel: string | undefined;
  #encoding: string | undefined;
  #text: string | undefined;
  #kind: Kind | undefined;
  #json: unknown;
  #xml: Map<string, unknown> | undefined;
  #xpathDocument: IndexedDocument | undefined;
  #servedDocument: IndexedDocument | undefined;
  #resolver: Resolver | undefined;
  #links: Map<string, boolean> | undefined;

  constructor(response: DocumentSource, encodingLabel: string | undefined) {
    this.#encodingLabel = encodingLabel;
    this.#response = response;
  }

  get encoding(): string {
    if (this.#encoding) return this.#encoding;
    const label = this.#encodingLabel;
    const encoding =
      label === undefined
        ? detectEncoding(this.#response.body, this.#contentType, this.#response.url)
        : resolveEncoding(label);
    if (!encoding) throw new ReqError('INVALID_REQUEST', `unknown encoding ${JSON.stringify(label)}`);
    this.#encoding = encoding;
    return encoding;
  }

  get text(): string {
    this.#text ??= decode(this.#response.body, this.encoding);
    return this.#text;
  }

  get kind(): Kind {
    if (this.#kind) return this.#kind;
    // Most pages need no decoding to tell.
    const isPlainHtml = this.#response.body[0] === LESS_THAN && HTML_TYPE.test(this.#contentType);
    this.#kind = isPlainHtml
      ? 'html'
      : kindOf(
          this.#contentType,
          () => this.#decodeStart(),
          () => {
            try {
              return this.json !== undefined;
            } catch {
              return false;
            }
          },
        );
    return this.#kind;
  }

  get json(): unknown {
    if (this.#json === undefined) this.#json = parseJson(this.text);
    return this.#json;
  }

  /** The HTML document with the edits made so far. */
  get document(): IndexedDocument {
    return this.#served.getCurrentVersion();
  }

  get html(): CheerioAPI {
    return lazy.cheerio().getApi(this.#served.mapping.tree);
  }

  get title(): string {
    return readTitle(this.#served);
  }

  get resolver(): Resolver {
    if (!this.#resolver) {
      const isData = this.kind === 'json' || this.kind === 'xml';
      const mayHaveBase = !isData && (this.#servedDocument !== undefined || /<base[\s/]/i.test(this.text));
      this.#resolver = new Resolver(
        this.#response.url,
        mayHaveBase ? readBaseHref(this.#served) : undefined,
        this.encoding,
      );
    }
    return this.#resolver;
  }

  xml(arrays: readonly string[] = []): unknown {
    const key = arrays.join(' ');
    this.#xml ??= new Map();
    if (!this.#xml.has(key)) this.#xml.set(key, parseXml(this.text, arrays));
    return this.#xml.get(key);
  }

  links({ selector, nofollow = true, relNofollow = true, metaRobots = true, hashRoutes }: LinkOptions): string[] {
    // A selector sees edits to the tree, so only the whole page's links are cached.
    const isCacheable = selector === undefined && !hashRoutes;
    let urls = isCacheable ? this.#links : undefined;
    if (!urls) {
      const roots = selector === undefined ? undefined : this.document.select(selector);
      urls = collectLinks(roots ? this.document : this.#served, this.resolver, roots, hashRoutes);
      if (isCacheable) this.#links = urls;
    }
    if (nofollow === true) return [...urls.keys()];
    const isBarred = metaRobots && isNofollowPage(this.#served, this.#response.headers.get('x-robots-tag'));
    const chosen: string[] = [];
    urls.forEach((follow, url) => {
      if (((follow || !relNofollow) && !isBarred) !== (nofollow === 'only')) chosen.push(url);
    });
    return chosen;
  }

  select(css: string): Selection[] {
    const { document } = this;
    const nodes = document.select(css);
    if (nodes.length === 0) return [];
    return lazy.cheerio().createSingleSelections(document.mapping, nodes);
  }

  /** Returns the first `form` or `table` that is a match of the selector, or is inside one. */
  findFirst(name: 'form' | 'table', selector: string | Selection = name): LocatedNode {
    const matches =
      typeof selector === 'string'
        ? this.document.select(selector).map((node): LocatedNode => [this.document, node])
        : Array.from(selector, (element) => lazy.liveTree().locateNode(this.document, element));
    for (const [document, node] of matches) {
      const found = document.getTagName(node) === name ? node : document.select(name, node)[0];
      if (found !== undefined) return [document, found];
    }
    const given = typeof selector === 'string' ? JSON.stringify(selector) : 'the selection';
    throw new ReqError('PARSE', selector === name ? `the page has no ${name}` : `no ${name} matches ${given}`);
  }

  xpath(expression: string, context?: XPathContext): string[] {
    return this.#groupContext(expression, context)
      .map(([document, nodes, evaluator]) => lazy.xpath().selectStrings(document, expression, nodes, evaluator))
      .reduce((all, texts) => all.concat(texts));
  }

  xpathNodes(expression: string, context?: XPathContext): Selection {
    return this.#groupContext(expression, context)
      .map(([document, nodes, evaluator]) =>
        document.toSelection(lazy.xpath().selectNodes(document, expression, nodes, evaluator)),
      )
      .reduce((all, selection) => all.add(selection));
  }

  /** Returns the context nodes of each document that has some. Detached nodes are not in the page's. */
  #groupContext(expression: string, context: XPathContext | undefined): XPathRun[] {
    this.#xpathDocument ??= readsAsXml(this.kind, this.#decodeStart())
      ? lazy.cheerio().parseXmlDocument(wellFormedXml(this.text))
      : this.#served;
    if (context == null) return [[this.#xpathDocument.getCurrentVersion(), [0]]];
    const nodes = 'length' in context ? Array.from(context) : [context];
    const { tree } = this.#xpathDocument.mapping;
    const localRun =
      !tree.current && nodes.length === 1 && lazy.localXPath().prepareLocalRun(tree, expression, nodes[0] as AnyNode);
    if (localRun) return [localRun];
    const page = tree.getDocument();
    const groups = new Map<IndexedDocument, number[]>([[page, []]]);
    for (const node of nodes) {
      const [document, index] = lazy.liveTree().locateNode(page, node);
      groups.getOrInsert(document, []).push(index);
    }
    return [...groups];
  }

  /** The HTML document as it was served. */
  get #served(): IndexedDocument {
    this.#servedDocument ??= new IndexedDocument(parseHtml(this.#encodeAsUtf8()));
    return this.#servedDocument;
  }

  #encodeAsUtf8(): Buffer {
    const { body } = this.#response;
    if (this.encoding !== 'utf-8') return Buffer.from(this.#text ?? decode(body, this.encoding));
    return body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf ? body.subarray(3) : body;
  }

  #decodeStart(): string {
    return decode(this.#response.body.subarray(0, SNIFFED_BYTES), this.encoding);
  }

  get #contentType(): string {
    return this.#response.headers.get('content-type') ?? '';
  }
}
