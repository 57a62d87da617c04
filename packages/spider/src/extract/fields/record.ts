import { checkSelector, checks, type HttpResponse } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import { validateOptions, withErrorPath } from '../../model/validation.js';
import { type OmissionOptions, toMarkdown } from '../markdown.js';
import { CONVERTERS, toText } from './convert.js';
import { FieldElement } from './elements.js';
import { FieldPage } from './field-page.js';
import { isResponseField } from './page-fields.js';
import { compileSteps, hasSelector, STATIC_FIELD, toFieldQuery } from './query.js';
import { type FieldQuery, isBlank, type Scope, type StaticField } from './types.js';

/** The properties of a field that apply after its value has been read. */
export interface FieldPolicy {
  name: string;
  /** The dotted path from the outermost record. */
  path: string;
  defaultValue?: unknown;
  isRequired?: boolean;
  /** Whether its value is the same in every row, so that it does not show that a row has content. */
  isConstant?: boolean;
}

export interface CompiledField extends FieldPolicy {
  read(page: FieldPage, scope: Scope): unknown;
}

export type FieldRecord = Record<string, unknown>;

/** Validates `field`, and returns its reader. `path` is its dotted path, which ends with `name`. */
export function compileStaticField(field: StaticField, name: string, path = name): CompiledField {
  const query = toFieldQuery(field);
  const { css, required, each, fields } = query;
  const isConstant = (css !== undefined && isResponseField(css.trim())) || !(hasSelector(query) || fields);
  const read = (each ?? fields) ? compileNested(query, path) : compileScalar(query, path);
  return { name, path, read, defaultValue: query.default, isRequired: required, isConstant };
}

/** Validates `each`, and returns a function that finds rows: elements where possible, otherwise values. */
export function compileRowFinder(each: StaticField, path: string): (page: FieldPage, scope: Scope) => Scope[] {
  const query = toFieldQuery(each);
  const invalidKey = (['as', 'join', 'default', 'required', 'each', 'fields'] as const).find((key) => key in query);
  if (invalidKey) throw new Error(`"${invalidKey}" applies to a field, not to \`each\``);
  const findValues = compileSteps(query, path, true);
  return (page, scope) => {
    const rows = findValues(page, scope, Infinity);
    // `$.items` is equivalent to `$.items[*]`.
    return rows.length === 1 ? rows.flat() : rows;
  };
}

/** Validates `exclude`, `links` and `images` of `query`, and returns them if it has any. */
function readOmissions(query: FieldQuery): OmissionOptions | undefined {
  const { exclude, links, images, as: type, css, regex, between, jsonPath } = query;
  if ((exclude ?? links ?? images) === undefined) return undefined;
  const isPageMarkdown = css?.trim() === ':markdown' && (regex ?? between ?? jsonPath ?? type) === undefined;
  if (!isPageMarkdown && type !== 'markdown' && type !== 'text') {
    throw new Error('`exclude`, `links` and `images` need `as: markdown`, `as: text` or the field `:markdown`');
  }
  withErrorPath('exclude', () => [exclude ?? []].flat().forEach(checkSelector));
  return { exclude, links, images };
}

function compileScalar(query: FieldQuery, path: string): CompiledField['read'] {
  const { as: type, locale, join, all } = query;
  if (!hasSelector(query) && query.default !== undefined) return () => null;
  const omissions = readOmissions(query);
  const findValues =
    omissions && query.css?.trim() === ':markdown'
      ? ({ resp }: FieldPage) => [toMarkdown(resp, omissions)]
      : compileSteps(query, path, type === 'markdown' || type === 'text');
  // An attribute such as `data-price="12.500"` is written for scripts, whatever the page's locale.
  const attribute = /(?:@|::attr\()([\w-]+)\)?$/.exec(query.css ?? query.xpath ?? '')?.[1];
  const isDataAttribute = /^(?:content$|data-)/.test(attribute ?? '');
  const isMachineSource = isDataAttribute || query.jsonPath !== undefined;
  function convertValue(page: FieldPage, value: unknown): unknown {
    if (!type || value == null) return value instanceof FieldElement ? value.getReadableText() : (value ?? null);
    // An HTML boolean attribute is empty or repeats its name.
    if (type === 'boolean' && attribute && (value === '' || value === attribute)) return true;
    const isMachineNumber =
      isMachineSource && !locale && (type === 'number' || type === 'price') && /^-?\d+\.\d+$/.test(String(value));
    const converted = CONVERTERS[type](isMachineNumber ? Number(value) : value, page, locale, omissions);
    if (converted !== undefined) return converted;
    page.conversionFailureCount++;
    page.context.observer?.onConversionFailure(path, type, toText(value));
    return null;
  }
  if (!all && join === undefined) return (page, scope) => convertValue(page, findValues(page, scope, 1)[0]);
  return (page, scope) => {
    const matches = findValues(page, scope, Infinity);
    const isOneList = matches.length === 1 && (type || join !== undefined);
    const values = (isOneList ? matches.flat() : matches).map((value) => convertValue(page, value));
    if (join === undefined) return values;
    const parts = values.filter((value) => !isBlank(value));
    return parts.length > 0 ? parts.map(toText).join(join) : null;
  };
}

function compileNested(query: FieldQuery, path: string): CompiledField['read'] {
  const { each, fields, all } = query;
  if (!fields) throw new Error('`each` needs `fields`; for a list of values, use `all: true`');
  if ((query.as ?? query.join) !== undefined) throw new Error('`as` and `join` do not apply to nested `fields`');
  const members = compileStaticFields(fields, `${path}.`);
  const findScopes = hasSelector(query) ? compileSteps(query, path, true) : (_: FieldPage, scope: Scope) => [scope];
  const findRows = each === undefined ? undefined : withErrorPath('each', () => compileRowFinder(each, path));
  const isList = findRows !== undefined || all;
  return (page, scope) => {
    const scopes = findScopes(page, scope, isList ? Infinity : 1);
    const rows = findRows ? scopes.flatMap((outer) => findRows(page, outer)) : scopes.slice(0, isList ? Infinity : 1);
    const records = rows.flatMap((row) => {
      const failureCount = page.conversionFailureCount;
      const values = members.map(({ read }) => read(page, row));
      const isEmpty = page.conversionFailureCount === failureCount && isEmptyRow(members, values);
      return (isEmpty ? undefined : createRecord(members, values, page)) ?? [];
    });
    return isList ? records : (records[0] ?? null);
  };
}

function compileStaticFields(fields: Record<string, StaticField>, prefix: string): CompiledField[] {
  const schema = Object.fromEntries(Object.keys(Object(fields)).map((name) => [name, checks.required(STATIC_FIELD)]));
  validateOptions('fields', fields, schema);
  return Object.entries(fields).map(([name, field]) =>
    withErrorPath(`fields.${name}`, () => compileStaticField(field, name, prefix + name)),
  );
}

/** Returns whether `fields` read the row and none has a value, as in a table's header row. */
export const isEmptyRow = (fields: readonly FieldPolicy[], values: readonly unknown[]): boolean =>
  fields.every(({ isConstant }, index) => isConstant || isBlank(values[index])) &&
  fields.some(({ isConstant }) => !isConstant);

/** Returns the record of `values`, with defaults applied, or undefined if a required field is empty. */
export function createRecord(
  fields: readonly FieldPolicy[],
  values: readonly unknown[],
  page: FieldPage,
): FieldRecord | undefined {
  const record: FieldRecord = {};
  for (const [index, { name, path, defaultValue, isRequired }] of fields.entries()) {
    const usesDefault = defaultValue !== undefined && isBlank(values[index]);
    const value = usesDefault ? structuredClone(defaultValue) : (values[index] ?? null);
    if (isRequired && isBlank(value)) return void page.context.observer?.onMissingRequired(path);
    record[name] = value;
  }
  return record;
}

/** Options of `extractFields`. */
export interface ExtractFieldsOptions {
  /** Called for each value that does not convert, with the field's dotted path. */
  onConversionFailure?(field: string, type: string, text: string): void;
}

/**
 * Reads one record from `resp`. A field without a match is null. Throws if a `required` field is empty.
 * @example extractFields(resp, { name: 'h1', price: { css: '.price', as: 'price' }, isbn: { label: 'ISBN' } });
 */
export function extractFields<Name extends string>(
  resp: HttpResponse,
  fields: Record<Name, StaticField>,
  { onConversionFailure = () => {} }: ExtractFieldsOptions = {},
): Record<Name, unknown> {
  const compiled = compileStaticFields(fields, '');
  let missingField = '';
  const onMissingRequired = (field: string) => {
    missingField = field;
  };
  const page = new FieldPage(resp, { observer: { onConversionFailure, onMissingRequired, onAttributeRead() {} } });
  const values = compiled.map(({ read }) => read(page, undefined));
  const record = createRecord(compiled, values, page);
  if (!record) throw createUsageError(`The required field "${missingField}" has no value`);
  return record as Record<Name, unknown>;
}

/**
 * Validates `query`, and returns a function that finds all its values in a response.
 * @example compileFieldQuery({ css: 'a@href' })(resp);
 */
export function compileFieldQuery(query: FieldQuery): (resp: HttpResponse) => unknown[] {
  const { read } = compileStaticField({ ...query, all: true }, '');
  return (resp) => [read(new FieldPage(resp), undefined) ?? []].flat();
}
