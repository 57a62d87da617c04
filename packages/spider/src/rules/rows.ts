import { hash } from 'node:crypto';
import { HttpRequest, type HttpResponse } from '@spinneret/req';
import type { Spider } from '../api/spider.js';
import { type FieldPage, resolveHref } from '../extract/fields/field-page.js';
import { createRecord, isEmptyRow } from '../extract/fields/record.js';
import type { Scope } from '../extract/fields/types.js';
import type { Context } from '../model/context.js';
import { isThenable } from '../platform/run-sequentially.js';
import type { CompiledRule } from './compile.js';
import type { Row } from './types.js';

export type Link = string | HttpRequest;

export const hashJson = (value: unknown) => hash('sha1', JSON.stringify(value), 'base64url');
export const isRow = (value: unknown): value is Row => value instanceof Object && value.constructor === Object;

/** Returns the page's rows, and how many more were rejected because a required field is empty. */
export async function readRows({ rule, each, fields }: CompiledRule, page: FieldPage, ctx: Context, spider: Spider) {
  const rows: Row[] = [];
  let rejectedCount = 0;
  const scopes: Scope[] = each ? await each(page, undefined, ctx) : [undefined];
  for (const scope of scopes) {
    const values: unknown[] = [];
    const failureCount = page.conversionFailureCount;
    for (const { read } of fields) {
      const value = read(page, scope, ctx);
      values.push(isThenable(value) ? await value : value);
    }
    const canOmit = rule.omitEmpty ?? Boolean(each || rule.extract);
    // A value that did not convert is null, but its row is not empty.
    if (canOmit && page.conversionFailureCount === failureCount && isEmptyRow(fields, values))
      spider.count('rules.emptyRows');
    else {
      const row = each && fields.length === 0 && isRow(scope) ? scope : createRecord(fields, values, page);
      if (row) rows.push(row);
      else rejectedCount++;
    }
  }
  return { rows, rejectedCount };
}

/** Returns the entries of each row, without fields such as `:url`, which differ between a page and its repetition. */
export function listOwnEntries({ fields }: CompiledRule, rows: Row[]): [string, unknown][][] {
  const constantNames = fields.filter(({ isConstant }) => isConstant).map(({ name }) => name);
  return rows.map((row) => Object.entries(row).filter(([name]) => !constantNames.includes(name)));
}

/** Returns a digest that is equal for a page and its repetition. */
export function hashPageContent(compiled: CompiledRule, rows: Row[], resp: HttpResponse): string {
  const entries = listOwnEntries(compiled, rows);
  return hashJson(entries.some((row) => row.length > 0) ? entries.map(Object.fromEntries) : resp.text());
}

/** The usable links in a field's value. */
export function findLinks({ resp }: Context, value: unknown): Link[] {
  return [value].flat().flatMap((entry): Link[] => {
    if (entry instanceof HttpRequest)
      return [URL.canParse(entry.url) ? entry : entry.clone().setUrl(resp.resolveUrl(entry.url))];
    const url =
      typeof entry === 'string' || typeof entry === 'number' || entry instanceof URL
        ? resolveHref(resp, `${entry}`)
        : '';
    return /^https?:/.test(url) && URL.canParse(url) ? [url] : [];
  });
}

export const toRow = (record: Row): Row =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, toRowValue(value)]));

/** In a row, a request is its URL and a date its ISO text. */
export function toRowValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toRowValue);
  if (value instanceof HttpRequest) return value.url;
  return value instanceof URL || value instanceof Date ? value.toJSON() : value;
}
