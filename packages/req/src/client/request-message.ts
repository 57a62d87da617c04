import { Readable } from 'node:stream';
import { percentEncode } from '../encoding/encoding.js';
import { HeaderMap, type HeadersInput, type HeaderValue } from '../http/headers.js';
import { validateOptions } from '../http/validation.js';
import {
  type BodyWriter,
  createFormWriter,
  createMultipartWriter,
  type MultipartValue,
  type RequestBody,
} from './body.js';
import type { BaseClient } from './client.js';
import { type Fields, type FieldValue, formatFieldValue, toPairs } from './fields.js';
import { applyBaseUrl, editQuery, type QueryEdit } from './query.js';
import { REQUEST_SETTINGS, type RequestSettings } from './request-settings.js';

const NO_SETTINGS = Object.freeze({});

/** The part of `HttpRequest` that builds the message: its URL, headers and body. */
export class RequestMessage {
  /** The method, in upper case. */
  method: string;
  #client: BaseClient;
  #rawUrl: string;
  #edits: QueryEdit[] | undefined;
  /** The URL with its edits: parsed, or text when it is relative or malformed. */
  #resolved: URL | string | undefined;
  #headers = new HeaderMap();
  #body: RequestBody | undefined;
  #writer: BodyWriter | undefined;
  #impliedType: string | undefined;
  #settings: RequestSettings = NO_SETTINGS;
  #deferredError: unknown;

  constructor(method: string, url: string | URL, client: BaseClient) {
    this.method = String(method).toUpperCase();
    this.#client = client;
    this.#rawUrl = applyBaseUrl(String(url), client.options.baseUrl);
  }

  /** The URL with its parameters. A relative or malformed one stays as written. */
  get url(): string {
    const url = this.resolveUrl();
    return typeof url === 'string' ? url : url.href;
  }

  /** The request's own headers. The client's are added when it is sent. */
  get headers(): HeaderMap {
    return this.#headers;
  }

  /** The encoded body. */
  get body(): RequestBody | undefined {
    return this.#body;
  }

  /** The client that `do()` sends it on. */
  get client(): BaseClient {
    return this.#client;
  }

  /** What the control and charset methods have set. */
  get settings(): RequestSettings {
    return this.#settings;
  }

  /** Replaces the URL, parameters included, with `url`. @example request.setUrl('https://example.org/b') */
  setUrl(url: string | URL): this {
    this.#rawUrl = applyBaseUrl(String(url), this.#client.options.baseUrl);
    this.#edits = this.#resolved = undefined;
    return this;
  }

  /** Appends the query parameter `name`, once for each `value`. @example request.addParam('tag', ['a', 'b']) */
  addParam(name: string, value: FieldValue | readonly FieldValue[]): this {
    return this.#editQuery(name, value, false);
  }

  /** Appends each of `params` to the query. @example request.addParams({ q: 'silk', page: 2 }) */
  addParams(params: Fields): this {
    for (const [name, value] of toPairs(params)) this.addParam(name, value);
    return this;
  }

  /** Replaces the query parameter `name`; a nullish `value` removes it. @example request.setParam('page', 3) */
  setParam(name: string, value: FieldValue | readonly FieldValue[]): this {
    return this.#editQuery(name, value, true);
  }

  /** Adds `value` to the header `name`, keeping existing values. @example request.addHeader('accept', 'text/csv') */
  addHeader(name: string, value: HeaderValue): this {
    this.#headers.append(name, value);
    return this;
  }

  /** Adds each of `headers`. @example request.addHeaders({ 'x-api-key': key }) */
  addHeaders(headers: HeadersInput): this {
    for (const [name, value] of toPairs(headers)) this.addHeader(name, value);
    return this;
  }

  /** Replaces the header `name` with `value`. @example request.setHeader('accept-language', 'de') */
  setHeader(name: string, value: HeaderValue): this {
    this.#headers.set(name, value);
    return this;
  }

  /** Removes the header `name`, and suppresses its default. @example request.removeHeader('user-agent') */
  removeHeader(name: string): this {
    this.#headers.delete(name);
    return this.assignSettings({ removedHeaders: [...(this.#settings.removedHeaders ?? []), name.toLowerCase()] });
  }

  /** Sets the User-Agent header to `userAgent`. @example request.setUserAgent('PriceBot/1.0') */
  setUserAgent(userAgent: string): this {
    return this.setHeader('user-agent', userAgent);
  }

  /** Adds a cookie, percent-encoding `;` and non-ASCII characters. @example request.addCookie('lang', 'de') */
  addCookie(name: string, value: FieldValue): this {
    if (value == null) return this;
    return this.addHeader(
      'cookie',
      `${name}=${value}`.replace(/[;\P{ASCII}]+/gu, (text) => percentEncode(text)),
    );
  }

  /** Adds each of `cookies`. @example request.addCookies({ lang: 'de', consent: 1 }) */
  addCookies(cookies: Fields): this {
    for (const [name, value] of toPairs(cookies)) this.addCookie(name, value);
    return this;
  }

  /** Sends `username` and `password` as Basic credentials. @example request.setBasicAuth('ada', password) */
  setBasicAuth(username: string, password = ''): this {
    return this.setHeader('authorization', `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`);
  }

  /** Sends `token` as a bearer token. @example request.setBearerAuth(token) */
  setBearerAuth(token: string): this {
    return this.setHeader('authorization', `Bearer ${token}`);
  }

  /**
   * Sends `body` unchanged: text (as UTF-8), bytes, a Blob or a stream. A nullish value removes it.
   * @example request.setBody(await openAsBlob('a.csv'), 'text/csv');
   */
  setBody(body: RequestBody | ArrayBuffer | null | undefined, contentType?: string): this {
    const content = body instanceof ArrayBuffer ? new Uint8Array(body) : (body ?? undefined);
    // A file that fails to open while the request waits must fail the request, not the process.
    if (content instanceof Readable) content.on('error', () => {});
    this.#writer = undefined;
    this.#assignBody(content, content instanceof Blob ? content.type : undefined);
    return contentType ? this.setHeader('content-type', contentType) : this;
  }

  /** Sends `fields` URL-encoded. @example request.setFormBody({ user: 'ada', password }) */
  setFormBody(fields: Fields | string): this {
    return this.#deferErrors(() => this.#write(createFormWriter(fields)));
  }

  /** Sends `value` as JSON. @example request.setJsonBody({ query: 'silk' }) */
  setJsonBody(value: unknown): this {
    this.#writer = undefined;
    return this.#deferErrors(() => this.#assignBody(JSON.stringify(value), 'application/json'));
  }

  /**
   * Sends `fields` as multipart data. A file is bytes, a Blob, a File or `{ body, filename, contentType }`.
   * @example request.setMultipartBody({ title: 'Cat', photo: await openAsBlob('cat.jpg') });
   */
  setMultipartBody(fields: FormData | Fields<MultipartValue>): this {
    return this.#deferErrors(() => this.#write(createMultipartWriter(fields)));
  }

  /** Sets the `encoding` of all parameters and form fields. @example request.setRequestEncoding('gbk') */
  setRequestEncoding(encoding: string): this {
    this.assignSettings({ requestEncoding: encoding });
    this.#resolved = undefined;
    return this.#deferErrors(() => this.#writer && this.#write(this.#writer));
  }

  /** The first error of a builder method. */
  protected get deferredError(): unknown {
    return this.#deferredError;
  }

  protected copyTo(copy: RequestMessage): void {
    copy.#resolved = this.resolveUrl();
    copy.#rawUrl = this.#rawUrl;
    copy.#edits = this.#edits?.slice();
    if (this.#headers.size) copy.#headers = new HeaderMap(this.#headers);
    copy.#body = this.#body;
    copy.#writer = this.#writer;
    copy.#impliedType = this.#impliedType;
    copy.#settings = this.#settings;
    copy.#deferredError = this.#deferredError;
  }

  #deferErrors(step: () => unknown): this {
    try {
      step();
    } catch (error) {
      this.#deferredError ??= error;
    }
    return this;
  }

  protected assignSettings(settings: RequestSettings): this {
    this.#settings = { ...this.#settings, ...settings };
    return this.#deferErrors(() => validateOptions('Request settings', settings, REQUEST_SETTINGS));
  }

  #editQuery(name: string, value: FieldValue | readonly FieldValue[], replace: boolean): this {
    this.#resolved = undefined;
    return this.#deferErrors(() => {
      const values: string[] = [];
      for (const each of Array.isArray(value) ? value : [value])
        if (each != null) values.push(formatFieldValue(name, each));
      this.#edits ??= [];
      this.#edits.push({ name: String(name), values, replace });
    });
  }

  get #encoding(): string | undefined {
    return this.#settings.requestEncoding ?? this.#client.options.requestEncoding;
  }

  protected resolveUrl(): URL | string {
    if (this.#resolved !== undefined) return this.#resolved;
    let url = this.#rawUrl;
    try {
      if (this.#edits) url = editQuery(url, this.#edits, this.#encoding);
    } catch (error) {
      this.#deferredError ??= error;
    }
    this.#resolved = URL.parse(url) ?? url;
    return this.#resolved;
  }

  #write(writer: BodyWriter): void {
    this.#writer = writer;
    const { body, contentType } = writer(this.#encoding);
    // Only the writer knows a multipart body's boundary.
    if (contentType.startsWith('multipart/')) this.#headers.delete('content-type');
    this.#assignBody(body, contentType);
  }

  /** Sets the body, and its Content-Type unless the user chose one. */
  #assignBody(body: RequestBody | undefined, impliedType: string | undefined): void {
    this.#body = body;
    const current = this.#headers.get('content-type');
    if (current !== null && current !== this.#impliedType) return;
    this.#impliedType = (body !== undefined && impliedType) || undefined;
    this.#headers.set('content-type', this.#impliedType);
  }
}
