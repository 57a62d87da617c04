import { redactUrl } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import { CONVERTERS } from '../fields/convert.js';
import { FlatElement } from '../fields/elements.js';
import { compileStaticField } from '../fields/record.js';
import { type FieldQuery, isBlank } from '../fields/types.js';
import type { LearnExample, LearnedRule, LearnOptions } from '../learn-rule.js';
import { findNextPage } from '../pagination/next-page.js';
import { findExampleRow, findMainListRow } from './example-rows.js';
import { createExampleValue, type ExampleValue, findLocations } from './example-value.js';
import { inferType } from './infer-type.js';
import { learnField, type Sample, simplifyQuery } from './learn-field.js';
import { learnJsonRule } from './learn-json.js';
import { learnLinkField, learnListFields } from './list-fields.js';
import { findMainList } from './main-list.js';
import { PageIndex, toValueKey } from './page-index.js';
import { chooseRowSelector, sampleEvenly } from './rows.js';

interface IndexedExample {
  index: PageIndex;
  /** By field name. A field that the item does not mention is absent. */
  values: Map<string, ExampleValue[]>;
}

/** A rule, with the pages or rows that it reads. */
interface Draft {
  each?: string;
  fields: Record<string, FieldQuery>;
  samples: Sample[];
}

const MAX_UNLABELLED_ROWS = 12;

export function learnFromExamples(examples: readonly LearnExample[], options: LearnOptions): LearnedRule {
  const [{ response, item = {} }] = examples as [LearnExample];
  const rule = response.isJson ? learnJsonRule(response.json(), item) : learnHtmlRule(examples, options);
  const missingValues = new Map(
    examples
      .flatMap((example) => Object.entries(example.item ?? {}))
      .filter(([name, value]) => !isBlank(value) && !Object.hasOwn(rule.fields, name))
      .reverse(),
  );
  const url = redactUrl(response.url);
  if (options.onMissingValue) for (const [name, value] of missingValues) options.onMissingValue(name, value);
  else if (missingValues.size > 0) {
    const list = Array.from(missingValues, ([name, value]) => `${name}=${JSON.stringify(value)}`).reverse();
    throw createUsageError(`Could not find ${list.join(', ')} on ${url}`);
  }
  if (Object.keys(rule.fields).length + missingValues.size === 0)
    throw createUsageError(`Found no list on ${url}; give example values`);
  const hasNextPage = rule.each !== undefined && examples.some((example) => findNextPage(example.response));
  return { ...(rule.each && { each: rule.each }), fields: rule.fields, ...(hasNextPage && { next: 'auto' }) };
}

function learnHtmlRule(
  examples: readonly LearnExample[],
  { inferTypes, list, linkField, onMissingValue }: LearnOptions,
): Omit<LearnedRule, 'next'> {
  const indexes = new Map<LearnExample['response'], PageIndex>();
  const indexed = examples.map(({ response, item = {} }) => {
    const index = indexes.getOrInsertComputed(response, () => new PageIndex(response));
    const entries = Object.entries(item).map(
      ([name, value]) => [name, toExampleValues(index, name, value, inferTypes)] as const,
    );
    return { index, values: new Map(entries) };
  });
  const listNames = new Set(
    examples.flatMap(({ item = {} }) => Object.keys(item).filter((name) => Array.isArray(item[name]))),
  );
  const isUnaided = indexed.every(({ values }) => values.size === 0);
  const draft = isUnaided
    ? learnMainList(indexed[0]?.index as PageIndex)
    : ((list === false ? undefined : learnList(indexed, listNames, onMissingValue !== undefined)) ??
      learnPage(indexed, listNames));
  const { each, fields, samples } = draft;
  const index = samples[0]?.index;
  const link = linkField && each && index && !fields[linkField] && learnLinkField(index, index.document.select(each));
  if (link) fields[linkField] = link;
  const typedFields = Object.entries(fields).map(([name, query]) => [
    name,
    simplifyQuery((inferTypes ?? isUnaided) ? addType(name, query, samples) : query),
  ]);
  return { each, fields: Object.fromEntries(typedFields) };
}

function toExampleValues(index: PageIndex, name: string, value: unknown, inferTypes = false): ExampleValue[] {
  return [value]
    .flat()
    .filter((member) => !isBlank(member))
    .map((member) => {
      const example = createExampleValue(member, name);
      if (/^\/[^\s/]\S*$/.test(example.text))
        return { text: index.page.resp.tryResolveUrl(example.text) ?? example.text };
      const type = inferTypes && !example.type ? inferType(name, [example.text], index.page.locale) : undefined;
      // The page may write a price or a date differently from the example.
      return type === 'price' || type === 'date'
        ? { ...example, type, typedValue: CONVERTERS[type](example.text, index.page, undefined) }
        : example;
    });
}

function readSamples(query: FieldQuery, samples: Sample[]): unknown[] {
  const { read } = compileStaticField(query, '');
  return samples.map(({ index, scope }) =>
    read(index.page, scope > 0 ? new FlatElement(index.document, scope) : undefined),
  );
}

function addType(name: string, query: FieldQuery, samples: Sample[]): FieldQuery {
  const texts = query.as
    ? []
    : readSamples(query, samples)
        .flat()
        .filter((value) => typeof value === 'string');
  const type = inferType(name, texts, samples[0]?.index.page.locale);
  return type ? { ...query, as: type } : query;
}

function learnMainList(index: PageIndex): Draft {
  const rows = findMainList(index);
  if (!rows) return { fields: {}, samples: [] };
  return {
    each: chooseRowSelector(index, rows),
    fields: learnListFields(index, rows),
    samples: rows.map((scope) => ({ index, scope })),
  };
}

/** Learns each field of `examples`, which are in `scopes`. `otherRows` have no examples. */
function learnFields(
  examples: IndexedExample[],
  scopes: number[],
  otherRows: Sample[],
  listNames: Set<string>,
): Record<string, FieldQuery> {
  const names = new Set(examples.flatMap(({ values }) => [...values.keys()]));
  const entries = names.values().flatMap((name) => {
    const labelled = examples.flatMap(({ index, values }, position) =>
      values.has(name) ? [{ index, scope: scopes[position] ?? 0, values: values.get(name) }] : [],
    );
    const query = learnField(name, [...labelled, ...otherRows], listNames.has(name));
    return query ? [[name, query] as const] : [];
  });
  return Object.fromEntries(entries);
}

const learnPage = (examples: IndexedExample[], listNames: Set<string>): Draft => ({
  fields: learnFields(examples, [], [], listNames),
  samples: examples.map(({ index }) => ({ index, scope: 0 })),
});

/** Returns undefined unless every example is a row of a list. With `allowsPartialRow`, a row may lack some values. */
function learnList(examples: IndexedExample[], listNames: Set<string>, allowsPartialRow: boolean): Draft | undefined {
  const scopes: number[] = [];
  let rows: number[] | undefined;
  for (const { index, values } of examples) {
    const locations = [...values.values()].flatMap((list) =>
      list.slice(0, 2).map((value) => findLocations(index, value)),
    );
    const foundLocations = locations.filter(({ length }) => length > 0);
    const found =
      findExampleRow(index, foundLocations) ??
      (examples.length === 1 ? findMainListRow(index, foundLocations, allowsPartialRow) : undefined);
    if (!found) return undefined;
    scopes.push(found.row);
    rows ??= found.rows;
  }
  const [{ index }] = examples as [IndexedExample];
  if (!rows) return undefined;
  const samples = rows.map((scope) => ({ index, scope }));
  const otherRows = sampleEvenly(
    samples.filter(({ scope }) => !scopes.includes(scope)),
    MAX_UNLABELLED_ROWS,
  );
  const draft = {
    each: chooseRowSelector(index, rows),
    fields: learnFields(examples, scopes, otherRows, listNames),
    samples,
  };
  for (const [name, [value]] of examples[0]?.values ?? []) {
    // XPath reaches outside a row, to a heading such as the list's category.
    const [heading] = name in draft.fields ? [] : index.document.select('h1');
    if (heading && value && index.getKey(heading) === toValueKey(value.text)) draft.fields[name] = { xpath: '//h1' };
  }
  const sharesPage = new Set(examples.map((example) => example.index)).size < examples.length;
  return sharesPage || !describesPage(examples, draft) ? draft : undefined;
}

/** Returns whether the examples are the subjects of their pages, which a list of related records merely repeats. */
function describesPage(examples: IndexedExample[], { fields, samples }: Draft): boolean {
  return Object.entries(fields).some(([name, query]) => {
    const isSubject = examples.every(({ index, values }) => {
      const key = toValueKey(values.get(name)?.[0]?.text ?? '');
      const headings = index.document.select('h1');
      const isInTitle = examples.length > 1 && toValueKey(index.page.resp.title()).includes(key);
      const isHeading = headings.length < 3 && headings.some((heading) => index.getKey(heading) === key);
      return key.length > 3 && (isInTitle || isHeading);
    });
    // A heading that most rows repeat is their category.
    return isSubject && new Set(readSamples(query, samples).map(String)).size > samples.length / 2;
  });
}
