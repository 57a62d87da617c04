import { resolveHref } from '../fields/field-page.js';
import type { FieldQuery } from '../fields/types.js';
import { findImageUrl } from '../image-url.js';
import { findColumnHeader } from './candidates.js';
import { type Column, listColumns, listFirstCells, readOwnKey } from './columns.js';
import { inferType } from './infer-type.js';
import { learnField, type Sample } from './learn-field.js';
import { isLayoutClass } from './markup-names.js';
import type { PageIndex } from './page-index.js';
import { sampleEvenly } from './rows.js';

const MAX_SAMPLED_ROWS = 20;
const MAX_FIELDS = 24;
const MIN_FILL_RATE = 0.25;
/** Field names, by the class names and attributes that imply them. */
const CONVENTIONAL_NAMES = Object.entries({
  old_price: /(?:old|was|regular|compare)[_-]?price|price[_-]*(?:old|was|regular|compare)/i,
  price: /price|amount/i,
  date: /(?<![a-z])date|published|posted/i,
  author: /author|byline/i,
  categories: /categor|cat-links/i,
  tags: /(?:^|[\s_-])(?:post_)?tags?(?:$|[\s_-])/i,
  rating: /rating|stars/i,
  name: /(?:^|[\s_-])name/i,
  title: /title|headline/i,
  summary: /excerpt|summary|description|entry-content|teaser/i,
});

/** Returns a field for each column of `rows`, and for their main link and image. */
export function learnListFields(index: PageIndex, allRows: number[]): Record<string, FieldQuery> {
  const rows = sampleEvenly(allRows, MAX_SAMPLED_ROWS);
  const columns = listColumns(index, rows).filter(
    ({ cells }) => cells.size >= Math.max(2, MIN_FILL_RATE * rows.length),
  );
  const textColumns = selectTextColumns(index, rows, columns);
  const fields = new Map<string, FieldQuery>();
  const addField = (baseName: string, column: Column | undefined) => {
    const query = column && learnColumn(index, rows, baseName, column);
    let name = baseName;
    for (let number = 2; fields.has(name); number++) name = `${baseName}_${number}`;
    if (query) fields.set(name, query);
  };
  for (const column of textColumns)
    addField(nameColumn(index, rows, column, fields.has('title') || fields.has('name')), column);
  addField('url', findMainLink(index, columns));
  addField(
    'image',
    columns.find((column) => column.kind === 'image' && countDistinct(index, column) > 1),
  );
  return Object.fromEntries(fields);
}

/** Returns the field that reads the main link of `rows`, or undefined if they have none. */
export function learnLinkField(index: PageIndex, allRows: number[]): FieldQuery | undefined {
  const rows = sampleEvenly(allRows, MAX_SAMPLED_ROWS);
  const column = findMainLink(index, listColumns(index, rows));
  return column && learnColumn(index, rows, 'url', column);
}

function readCell({ document, page }: PageIndex, { kind }: Column, node: number): string {
  if (kind === 'text') return document.getReadableText(node);
  return resolveHref(
    page.resp,
    (kind === 'link' ? document.getAttribute(node, 'href') : findImageUrl(document, node)) ?? '',
  );
}

const countDistinct = (index: PageIndex, column: Column): number =>
  new Set(listFirstCells(column).map((node) => readCell(index, column, node))).size;

/** The main link has its own target and text in each row, unlike a button. A heading's link precedes the others. */
function findMainLink(index: PageIndex, columns: Column[]): Column | undefined {
  const scoreLink = (column: Column) => {
    const links = listFirstCells(column);
    const [link = 0] = links;
    const names = [link, ...index.listAncestors(link, 0, 2)].flatMap((node) => [
      index.getTag(node),
      ...index.getClasses(node),
    ]);
    const isHeading = names.some((name) => /^h[1-6]$|title|name/i.test(name) && !/user|author/i.test(name));
    const textCount = new Set(links.map((node) => index.getKey(node))).size;
    const isAction =
      /cart|basket|wishlist|delete|remove|logout/i.test(index.document.getAttribute(link, 'href') ?? '') &&
      textCount === 1;
    return (countDistinct(index, column) + textCount) * (isHeading ? 2 : 1) * (isAction ? 0 : 1);
  };
  return columns
    .filter(({ kind }) => kind === 'link')
    .filter((column) => scoreLink(column) > 0)
    .sort((a, b) => scoreLink(b) - scoreLink(a))[0];
}

/** Leaves out labels, repeated values, and the inline markup of another column. */
function selectTextColumns(index: PageIndex, rows: number[], columns: Column[]): Column[] {
  const selected: Column[] = [];
  for (const column of columns.filter(({ kind }) => kind === 'text')) {
    const cells = listFirstCells(column);
    const [first = 0] = cells;
    const isConstant = new Set(cells.map((node) => readOwnKey(index, node))).size === 1;
    const isLeafValue =
      index.getTextLength(first) === readOwnKey(index, first).length && !/:\s*$/.test(index.document.getText(first));
    const isNamedValue =
      /^t[dh]$/.test(index.getTag(first)) ||
      (index.getTag(first) === 'a'
        ? /^(?:author|categories)$/.test(findConventionalName(index, rows, column) ?? '')
        : /price|author|stock|availab/i.test(index.getClasses(first).join()));
    if (isConstant && !(isLeafValue && isNamedValue)) continue;
    const isRedundant = selected.some((other) =>
      column.cells
        .entries()
        .every(([rowIndex, [node = 0]]) =>
          other.cells
            .get(rowIndex)
            ?.some((outer) =>
              index.contains(outer, node)
                ? index.getClasses(node).length === 0
                : !/^t[dh]$/.test(index.getTag(node)) && index.getKey(outer) === index.getKey(node),
            ),
        ),
    );
    if (!isRedundant) selected.push(column);
  }
  return selected.slice(0, MAX_FIELDS);
}

/** Returns the first element of `column`, and its ancestors in its row. */
function listNamedElements(index: PageIndex, rows: number[], column: Column): number[] {
  const [rowIndex = 0, [node = 0] = []] = column.cells.entries().next().value ?? [];
  return node === rows[rowIndex] ? [] : [node, ...index.listAncestors(node, rows[rowIndex] as number, 2)];
}

function findConventionalName(index: PageIndex, rows: number[], column: Column): string | undefined {
  for (const node of listNamedElements(index, rows, column)) {
    const names = [index.document.getAttribute(node, 'itemprop'), ...index.getClasses(node)].join(' ');
    const name = CONVENTIONAL_NAMES.find(([, pattern]) => pattern.test(names))?.[0];
    if (name) return name;
  }
  return undefined;
}

const toFieldName = (text = ''): string =>
  (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{M}\d]+/gu) ?? []
  )
    .slice(0, 4)
    .join('_');

function nameColumn(index: PageIndex, rows: number[], column: Column, hasTitle: boolean): string {
  const elements = listNamedElements(index, rows, column);
  const cell = elements.find((node) => /^t[dh]$/.test(index.getTag(node)));
  const header = cell === undefined ? '' : toFieldName(findColumnHeader(index, cell));
  const texts = listFirstCells(column).map((node) => readCell(index, column, node));
  const type = inferType('', texts, index.page.locale);
  const tags = elements.map((node) => index.getTag(node));
  const className = elements
    .slice(0, 2)
    .flatMap((node) => index.getClasses(node))
    .find((name) => !isLayoutClass(name));
  const conventionalName = findConventionalName(index, rows, column);
  if (header || conventionalName) return header || (conventionalName as string);
  if (type === 'price' || type === 'date') return type;
  if (!hasTitle && !type && tags.some((tag) => /^(?:h[1-6]|a)$/.test(tag))) return 'title';
  return toFieldName(className?.split('__').at(-1)) || (type ?? 'text');
}

function learnColumn(index: PageIndex, rows: number[], name: string, column: Column): FieldQuery | undefined {
  const attribute = { text: undefined, link: 'href', image: 'src' }[column.kind];
  const isList =
    !attribute && (/^(?:categories|tags)$/.test(name) || column.cells.values().some((nodes) => nodes.length > 1));
  const samples = rows.map((scope, rowIndex): Sample => {
    const nodes = (column.cells.get(rowIndex) ?? []).slice(0, isList ? undefined : 1);
    const locations = nodes.slice(0, 1).map((element) => ({ element, attribute, isPartial: false }));
    // A row without the column may show the value in other markup, so its value is unknown.
    const isUnknown = nodes.length === 0 && column.cells.size > 0.7 * rows.length && attribute !== undefined;
    return {
      index,
      scope,
      locations,
      values: isUnknown ? undefined : nodes.map((node) => ({ text: readCell(index, column, node) })),
    };
  });
  return learnField(name, samples, isList);
}
