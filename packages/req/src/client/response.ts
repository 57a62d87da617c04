import type { Readable } from 'node:stream';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { CheerioAPI } from 'cheerio';
import { Content, type LinkOptions, type XPathContext } from '../document/content.js';
import type { FlatDocument, Selection } from '../document/flat-document.js';
import { queryJson } from '../document/json.js';
import { checkSchema } from '../document/schema.js';
import { readTable, type TableOptions } from '../document/table.js';
import { collapseSpaces, flattenString, formatExcerpt, type Marker, textBetween } from '../document/text.js';
import { ReqError } from '../http/errors.js';
import { HeaderMap } from '../http/headers.js';
import { stripFragment } from '../http/url.js';
import { findRefresh } from '../interstitials/refresh.js';
import { toBuffer } from './body.js';
import { createFormRequest, type FormOptions } from './form-request.js';
import type { HttpRequest } from './request.js';
import type { Redirect, ResponseInit, Timings } from './response-init.js';

/** How `xml()` shapes and checks its result. */
export interface XmlOptions {
  /** The names, or dotted paths from the root, of elements that are a list even when there is only one. */
  arrays?: readonly string[];
  /** Any Standard Schema. */
  schema?: StandardSchemaV1;
}

/** A CSS selector or a selection; undefined for the first element of the kind. */
type Target = string | Selection | undefined;

const isTarget = (value: Target | object): value is Target => typeof value !== 'object' || 'length' in value;

const NO_BODY = Buffer.alloc(0);
const NO_REDIRECTS: readonly Redirect[] = Object.freeze([]);
const NO_TIME: Timings = Object.freeze(completeTimings({}));

function completeTimings({
  dnsMs = 0,
  tlsMs = 0,
  connectMs = 0,
  firstByteMs = 0,
  totalMs = 0,
}: Partial<Timings>): Timings {
  return { dnsMs, tlsMs, connectMs, firstByteMs, totalMs };
}

function toResponseBody(body: Uint8Array | string): Buffer {
  if (typeof body === 'string' || ArrayBuffer.isView(body)) return toBuffer(body);
  const actual = Object.prototype.toString.call(body).slice('[object '.length, -1);
  const reason = `The \`body\` of an HttpResponse must be a string or a Uint8Array; got ${actual}`;
  throw new ReqError('INVALID_REQUEST', `${reason}. For JSON, pass JSON.stringify(value)`);
}

/** A response with a buffered body, so that every reader is synchronous. */
export class HttpResponse {
  /** The request of the last hop. */
  readonly request: HttpRequest;
  /** The HTTP status code. */
  readonly status: number;
  /** The reason phrase of an HTTP/1 status line. */
  readonly statusText: string | undefined;
  /** The response's headers. */
  readonly headers: HeaderMap;
  /** The decompressed bytes. Empty for a response from `stream()`. */
  readonly body: Buffer;
  /** The URL and status of each response that redirected, in order, starting with the requested URL. */
  readonly redirectChain: readonly Redirect[];
  /** The timings of the last hop. */
  readonly timings: Timings;
  /** Whether `withCache` supplied the body. */
  readonly fromCache: boolean;
  /** The proxy that was used, without its credentials. */
  readonly proxy: string | undefined;
  /** The decompressed body of a response from `stream()`. Read it to its end or destroy it. */
  readonly stream: Readable | undefined;
  readonly #url: string | undefined;
  #content: Content | undefined;

  constructor(init: ResponseInit) {
    this.request = init.request;
    this.status = init.status;
    this.statusText = init.statusText;
    this.headers = init.headers instanceof HeaderMap ? init.headers : new HeaderMap(init.headers);
    this.body = toResponseBody(init.body ?? NO_BODY);
    this.redirectChain = init.redirects?.map((url) => ({ url, status: 302 })) ?? init.redirectChain ?? NO_REDIRECTS;
    this.timings = init.timings ? completeTimings(init.timings) : NO_TIME;
    this.fromCache = init.fromCache ?? false;
    this.proxy = init.proxy;
    this.stream = init.stream;
    this.#url = init.url;
  }

  /** The final URL. */
  get url(): string {
    return this.#url ?? this.request.url;
  }

  /** The URLs of `redirectChain`. */
  get redirects(): readonly string[] {
    return this.redirectChain.map(({ url }) => url);
  }

  /** Whether the status is 2xx. */
  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  /** Returns this response if it is 2xx, else throws `HTTP_STATUS`. @example resp.ensureOk().json() */
  ensureOk(): this {
    if (this.ok) return this;
    this.stream?.destroy();
    throw new ReqError('HTTP_STATUS', `HTTP status ${this.status}`, { response: this });
  }

  /** Returns a copy with `changes` applied. @example resp.with({ status: 200 }) */
  with(changes: Partial<ResponseInit>): HttpResponse {
    const { request, status, statusText, headers, body, redirectChain, timings, fromCache, proxy, stream } = this;
    const fields = { request, status, statusText, headers, body, redirectChain, timings, fromCache, proxy, stream };
    return new HttpResponse({ ...fields, url: this.#url, ...changes });
  }

  /** The lower-case WHATWG name of the encoding that `text()` decodes with, such as `utf-8` or `gbk`. */
  get encoding(): string {
    return this.#read((content) => content.encoding);
  }

  /** Whether the body is HTML or XHTML: by its Content-Type, or by its start when that is missing. */
  get isHtml(): boolean {
    return this.#read((content) => content.kind === 'html');
  }

  /** Whether the body is XML other than XHTML. */
  get isXml(): boolean {
    return this.#read((content) => content.kind === 'xml');
  }

  /** Whether the body is JSON, even if it is labelled `text/html` or `text/plain`. */
  get isJson(): boolean {
    return this.#read((content) => content.kind === 'json');
  }

  /** Returns the body, decoded as a browser would. @example resp.text().includes('Sold out') */
  text(): string {
    return this.#read((content) => content.text);
  }

  /**
   * A cheerio `$` over the tree that a browser with scripting off builds.
   * @example resp.html()('h1').text();
   */
  html(): CheerioAPI {
    return this.#read((content) => content.html);
  }

  /**
   * Returns the tree of `html()`, with the edits made so far, as a read-only document whose nodes are integers.
   * @example resp.document().select('a[href]').length;
   */
  document(): FlatDocument {
    return this.#read((content) => content.document);
  }

  /**
   * Returns each match of a CSS selector as a selection of its own.
   * @example resp.select('img[src]').map((img) => img.attr('src'));
   */
  select(css: string): Selection[] {
    return this.#read((content) => content.select(css));
  }

  /** Returns the title with whitespace collapsed, or an empty string. @example resp.title() */
  title(): string {
    return this.#read(({ title }) => flattenString(collapseSpaces(title)));
  }

  /**
   * Returns the absolute http(s) URLs of links and frames in document order, then a refresh's, without fragments or
   * duplicates.
   * @param options A CSS selector that limits the search, or `LinkOptions`.
   * @example resp.links('nav');
   */
  links(options: LinkOptions | string = {}): string[] {
    const linkOptions = typeof options === 'string' ? { selector: options } : options;
    const urls = this.#read((content) => content.links(linkOptions));
    const refresh = linkOptions.selector === undefined && linkOptions.nofollow !== 'only' && findRefresh(this);
    return refresh ? [...new Set([...urls, stripFragment(refresh.url)])] : urls;
  }

  /**
   * Resolves `href` against `<base>` or the page's URL, in the page's charset. Throws `PARSE` if it is malformed.
   * @example resp.resolveUrl('../cart');
   */
  resolveUrl(href: string): string {
    const url = this.tryResolveUrl(href);
    if (url !== undefined) return url;
    throw new ReqError('PARSE', `${formatExcerpt(String(href))} is not a valid URL`, { response: this });
  }

  /** Like `resolveUrl`, but undefined for a malformed or missing `href`. @example resp.tryResolveUrl(href) */
  tryResolveUrl(href: string | null | undefined): string | undefined {
    // `trimEnd` flattens the concatenated URL, which would otherwise retain any string that `href` is a slice of.
    return href == null ? undefined : this.#read(({ resolver }) => resolver.resolve(String(href))?.trimEnd());
  }

  /**
   * The body as JSON, checked and typed by a Standard Schema if given. An integer past 2^53 becomes a string.
   * @example resp.json(z.object({ id: z.number() })).id;
   */
  json<Value = unknown>(): Value;
  json<Schema extends StandardSchemaV1>(schema: Schema): StandardSchemaV1.InferOutput<Schema>;
  json(schema?: StandardSchemaV1): unknown {
    return this.#read(({ json }) => (schema ? checkSchema(schema, json) : json));
  }

  /**
   * The values that a JSONPath query matches.
   * @example resp.jsonPath('$.items[?@.price < 10].name');
   */
  jsonPath<Value = unknown>(query: string): Value[] {
    return this.#read(({ json }) => queryJson(json, query) as Value[]);
  }

  /**
   * The body as a plain object: text stays text, attributes are `@_name`, and `arrays` names what is always a list.
   * @example resp.xml({ arrays: ['item'], schema: Feed }).rss.channel.item;
   */
  xml<Schema extends StandardSchemaV1>(options: XmlOptions & { schema: Schema }): StandardSchemaV1.InferOutput<Schema>;
  xml<Value = unknown>(options?: XmlOptions): Value;
  xml({ arrays, schema }: XmlOptions = {}): unknown {
    return this.#read((content) => (schema ? checkSchema(schema, content.xml(arrays)) : content.xml(arrays)));
  }

  /**
   * The text of each node that an XPath 1.0 expression selects, or the one value that it computes.
   * @example resp.xpath('//h2/a/@href');
   */
  xpath(expression: string, context?: XPathContext): string[] {
    return this.#read((content) => content.xpath(expression, context));
  }

  /** Returns the nodes that the XPath `expression` selects. @example resp.xpathNodes('//tr[td]').length */
  xpathNodes(expression: string, context?: XPathContext): Selection {
    return this.#read((content) => content.xpathNodes(expression, context));
  }

  /**
   * The request that a browser would send for a form, by default the first, on this response's client.
   * @example await resp.form('#login', { fields: { user: 'ada', password } }).do();
   */
  form(options?: FormOptions): HttpRequest;
  form(selector: Target, options?: FormOptions): HttpRequest;
  form(first?: Target | FormOptions, second?: FormOptions): HttpRequest {
    const [selector, options] = isTarget(first) ? [first, second] : [undefined, first];
    return this.#read((content) => createFormRequest(this, ...content.findFirst('form', selector), options ?? {}));
  }

  /**
   * The rows of a table, by default the first, as records keyed by its header, with spans filled.
   * @example resp.table('#prices', { attrs: ['href'] });
   */
  table(options: TableOptions & { header: false }): string[][];
  table(options?: TableOptions): Record<string, string>[];
  table(selector: Target, options: TableOptions & { header: false }): string[][];
  table(selector: Target, options?: TableOptions): Record<string, string>[];
  table(first?: Target | TableOptions, second?: TableOptions): string[][] | Record<string, string>[] {
    const [selector, options] = isTarget(first) ? [first, second] : [undefined, first];
    return this.#read((content) => readTable(...content.findFirst('table', selector), options ?? {}));
  }

  /** Returns the text between the first `start` and the next `end`. @example resp.between('token="', '"') */
  between(start: Marker, end: Marker): string | undefined {
    return textBetween(this.text(), start, end, 1)[0];
  }

  /** Returns the text between each `start` and the next `end`. @example resp.betweenAll('<li>', '</li>') */
  betweenAll(start: Marker, end: Marker): string[] {
    return textBetween(this.text(), start, end);
  }

  /** Runs a reader, and names this response in its errors. */
  #read<Result>(reader: (content: Content) => Result): Result {
    const { settings, client } = this.request;
    this.#content ??= new Content(this, settings.responseEncoding ?? client.options.responseEncoding);
    try {
      return reader(this.#content);
    } catch (error) {
      if (!(error instanceof ReqError) || error.request) throw error;
      throw new ReqError(error.code, error.reason, { response: this, cause: error.cause });
    }
  }
}
