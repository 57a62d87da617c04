import { checks } from '@spinneret/req';
import { FieldElement, isSelection, TreeElement, toTreeElements } from '../extract/fields/elements.js';
import type { FieldPage } from '../extract/fields/field-page.js';
import { compileRowFinder, compileStaticField, type FieldPolicy } from '../extract/fields/record.js';
import type { Scope } from '../extract/fields/types.js';
import type { Context } from '../model/context.js';
import type { Field } from './types.js';

export type Reader<Value = unknown> = (page: FieldPage, scope: Scope, ctx: Context) => Value | Promise<Value>;

/** A rule's field, which unlike a static one may be an async function. */
export interface RuleField extends FieldPolicy {
  read: Reader;
}

export const FIELD = checks.anyOf(checks.string, checks.regExp, checks.object, checks.function);

/** Validates `field`, and returns its reader. */
export function compileField(field: Field, name: string): RuleField {
  if (typeof field !== 'function') return compileStaticField(field, name);
  const read: Reader = (page, scope, ctx) => {
    // A function without an element parameter must not cause the tree to be built.
    if (field.length === 1 && scope === undefined) return Reflect.apply(field, undefined, [ctx]);
    const row = scope === undefined ? (page.resp.isJson ? page.resp.json() : page.root) : scope;
    return Reflect.apply(field, undefined, [ctx, row instanceof FieldElement ? row.toSelection() : row]);
  };
  return { name, path: name, read };
}

/** Validates `each`, and returns a function that finds a page's rows. */
export function compileEach(each: Field): Reader<Scope[]> {
  if (typeof each !== 'function') return compileRowFinder(each, 'each');
  const { read } = compileField(each, 'each');
  return async (page, scope, ctx) => {
    const result = await read(page, scope, ctx);
    if (isSelection(result)) return toTreeElements(result);
    const rows = [result ?? []].flat();
    return (rows.length === 1 ? rows.flat() : rows).map((row) => (isSelection(row) ? new TreeElement(row) : row));
  };
}
