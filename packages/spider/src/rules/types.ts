import type { Pattern, Selection } from '@spinneret/req';
import type { FieldQuery } from '../extract/fields/types.js';
import type { Context, RequestContext } from '../model/context.js';

/** A record that rules make: field names and their values. */
export type Row = Record<string, unknown>;

/**
 * How to read a value: CSS with an optional `@attribute` (or XPath starting with `/` or `./`, or JSONPath starting
 * with `$`), a query, or a function of the row's element, which for a JSON row is its value.
 */
export type Field = string | RegExp | FieldQuery | { read(ctx: Context, el: Selection): unknown }['read'];

/** Gets the next page by sending this page's request, or its form, with one parameter changed. */
export interface NextRequest {
  /** In the query, the form body or the JSON body, wherever the request has it. */
  param?: string;
  /** Reads its next value from the page. Without this it counts up, until a page has no new rows. */
  value?: Field;
  /** Its value on a page whose request lacks it. Default 1. */
  start?: number;
  /** Default 1. */
  step?: number;
  /** Its last value. */
  max?: number;
  /** A CSS selector for a form to send instead. */
  form?: string;
  /** A CSS selector for the form's button to click. There is no next page without it. */
  submit?: string;
}

/** A glob `[scheme://]host[:port][/path]`, or a regular expression on the whole URL. */
export type RulePattern = Pattern | { regex: string };

/** Which pages to take, and the rows to read from them. */
export interface Rule {
  /** For `from`, and for use as a `handler`. */
  name: string;
  /** Takes the seeds, and the in-scope links on any page, that match. */
  url?: RulePattern | readonly RulePattern[];
  /** Reads rows only from the pages that match. The links and `next` of the others are still followed. */
  only?: RulePattern | readonly RulePattern[];
  /** `false` follows no links that match `url`, so that only seeds and `next` lead to its pages. */
  followLinks?: boolean;
  /** Takes the URLs in these fields, each written `rule.field`, and adds to their rows. */
  from?: string | readonly string[];
  /** Selects the rows of a page. Without it, the page is one row. */
  each?: Field;
  /** Adds the fields `url` and those of `extractArticle` or `extractProduct`. */
  extract?: 'article' | 'product';
  fields?: Record<string, Field>;
  /** Omits a row in which no selector matches. Default: true with `each` or `extract`. */
  omitEmpty?: boolean;
  /** The next page: `'auto'`, a field that gives its URL or request, or a parameter to change. */
  next?: Field | NextRequest;
  /** Fetch its pages again in each incremental pass. */
  revisit?: boolean;
  /** Before each attempt at one of its pages. */
  onRequest?(ctx: RequestContext): unknown;
  /** Before a page's rows are read. */
  onResp?(ctx: Context): unknown;
  /** Sees each row, merged with the one it came from. Return a replacement, or `null` to drop it. */
  onRecord?(ctx: Context, record: Row): unknown;
}
