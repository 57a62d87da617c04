import { listChildElements } from '../child-elements.js';
import { normalizeLabel } from '../fields/label-text.js';
import type { FieldQuery } from '../fields/types.js';
import { createValuePattern, type ExampleValue, type Location } from './example-value.js';
import { type PageIndex, toValueKey } from './page-index.js';
import { listSelectors, quoteCss } from './selectors.js';

/** A query that may read a field. A lower `cost` means that it is more readable and more robust. */
export interface Candidate {
  query: FieldQuery;
  cost: number;
}

const MAX_LABEL_LENGTH = 40;
const REGEX_COST = 2.5;

const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const generalizeLiteral = (text: string): string => escapeRegex(text).replace(/\d+/g, '\\d+');

/** Returns queries that read `value` at `location` within `scope`. `hint` is the value key of the field's name. */
export function listCandidates(
  index: PageIndex,
  scope: number,
  location: Location,
  value: ExampleValue,
  hint: string,
): Candidate[] {
  const { element, attribute, isPartial, isTextNode } = location;
  const selectors = listSelectors(index, element, scope, hint);
  const withSuffix = (suffix: string, extraCost: number, query: FieldQuery = {}): Candidate[] =>
    selectors.map(({ css, cost }) => ({
      query: { css: (css === '.' && suffix ? '' : css) + suffix, ...query },
      cost: cost + extraCost,
    }));
  const labels = listLabels(index, scope, location, hint);
  const tag = index.getTag(element);
  if (attribute) {
    const suffix = `@${attribute}`;
    const labelled = labels.map(({ label, cost }) => ({ query: { label, css: tag + suffix }, cost: cost + 1.5 }));
    return [...withSuffix(suffix, /^(?:href|src)$/.test(attribute) ? 0 : 1), ...labelled];
  }
  const candidates: Candidate[] = [];
  const text = index.document.getReadableText(element);
  const regexes = isPartial || text !== value.text ? listRegexes(text, value.text) : [];
  for (const { label, cost } of labels) {
    candidates.push(
      { query: { label }, cost },
      { query: { label, css: isPartial ? '::text' : tag }, cost: cost + 0.6 },
    );
    for (const regex of regexes) candidates.push({ query: { label, regex }, cost: cost + REGEX_COST });
    if (isPartial) candidates.push({ query: { label, regex: '^(.+?)\\s*(?:[|(]|$)' }, cost: cost + REGEX_COST });
    candidates.push(...listContainsCandidates(index, scope, location, label, cost));
  }
  if (!isPartial || value.type) candidates.push(...withSuffix('', 0));
  if (isTextNode) candidates.push(...withSuffix('::text', isPartial ? 0.5 : 1.5));
  if (isPartial) {
    for (const [rank, regex] of regexes.entries())
      candidates.push(...withSuffix('', REGEX_COST + rank * 0.2, { regex }));
    candidates.push(...listLineCandidates(index, scope, location));
  }
  // An ancestor with the same text may have a better name.
  for (const wrapper of isPartial ? [] : index.listAncestors(element, scope, 3)) {
    if (index.getTextLength(wrapper) !== index.getTextLength(element)) break;
    for (const { css, cost } of listSelectors(index, wrapper, scope, hint))
      candidates.push({ query: { css }, cost: cost + 0.45 });
  }
  return candidates;
}

/** Returns the texts that may label the value at `location`. */
function listLabels(index: PageIndex, scope: number, { element, firstText, isPartial }: Location, hint: string) {
  const { document } = index;
  const labels: { label: string; cost: number }[] = [];
  const addLabel = (text: string, cost: number) => {
    const label = text
      .replace(/\p{Cf}/gu, '')
      .replace(/\s+/g, ' ')
      .replace(/^[\s|·•]+|[\s:：*]+$/g, '');
    if (label.length > MAX_LABEL_LENGTH || !/\p{L}/u.test(label) || !normalizeLabel(label)) return;
    labels.push({
      label,
      cost: cost + (hint && toValueKey(label).includes(hint) ? -0.5 : 0) + (/\d/.test(label) ? 0.3 : 0),
    });
  };
  const start = firstText ?? element;
  const inlineLabel = /^([^:：]{1,60})[:：]/.exec(document.isText(start) ? document.getText(start).trim() : '')?.[1];
  if (inlineLabel) addLabel(inlineLabel, 1.2);
  for (const [distance, node] of index.listPrecedingTexts(start, isPartial ? 1 : 2).entries()) {
    if (node < scope) continue;
    const text = document.getText(node);
    const parent = document.getParent(node);
    const names = `${index.getTag(parent)} ${index.getTag(document.getParent(parent))} ${index.getClasses(parent).join(' ')}`;
    const isMarked =
      /[:：]\s*$/.test(text) ||
      /\b(?:th|dt)\b|label/i.test(names) ||
      (document.isText(node + 1) && /^\s*:/.test(document.getText(node + 1)));
    // Any other text may be another value. Only further examples can show that it is constant.
    addLabel(text, (isMarked ? 1.2 : 3) + distance);
  }
  const cell = [element, ...index.listAncestors(element, scope, 4)].find((node) => /^t[dh]$/.test(index.getTag(node)));
  const header = cell === undefined ? undefined : findColumnHeader(index, cell);
  if (header) addLabel(header, 1.6);
  return labels;
}

/** Returns the text of the header cell above `cell`, if the first row of its table is a header row. */
export function findColumnHeader(index: PageIndex, cell: number): string | undefined {
  const { document } = index;
  const row = document.getParent(cell);
  let headerRow = document.getParent(document.getParent(row));
  while (headerRow < row && index.getTag(headerRow) !== 'tr') headerRow++;
  const headers = headerRow < row ? listChildElements(document, headerRow) : [];
  const cells = listChildElements(document, row);
  const isHeaderRow =
    index.getTag(document.getParent(headerRow)) === 'thead' || headers.every((node) => index.getTag(node) === 'th');
  const header = isHeaderRow && headers.length === cells.length ? headers[cells.indexOf(cell)] : undefined;
  return header === undefined ? undefined : document.getReadableText(header);
}

/** Returns selectors that identify the value's element, or one near it, by the text `label`. */
function listContainsCandidates(
  index: PageIndex,
  scope: number,
  location: Location,
  label: string,
  labelCost: number,
): Candidate[] {
  const { element, isPartial } = location;
  const suffix = isPartial ? '::text' : '';
  const candidates: Candidate[] = [];
  const labelKey = toValueKey(label);
  const describeNode = (node: number) =>
    index.getTag(node) +
    index
      .getClasses(node)
      .slice(0, 1)
      .map((name) => `.${name}`)
      .join('');
  const container = [element, ...index.listAncestors(element, scope, 3)].find(
    (node) => index.getTextLength(node) < 1000 && index.getKey(node).includes(labelKey),
  );
  if (container === undefined || container === scope) return [];
  const tag = index.getTag(container);
  const contains = `:contains(${quoteCss(label)})`;
  const tail = container === element ? '' : ` ${describeNode(element)}`;
  candidates.push({ query: { css: describeNode(container) + contains + tail + suffix }, cost: labelCost + 1.2 });
  candidates.push({ query: { css: `${tag}${contains}:not(:has(${tag}))${tail}${suffix}` }, cost: labelCost + 1.6 });
  return candidates;
}

/** Returns regular expressions that find `value` in `text` by its neighbouring tokens or by its shape. */
function listRegexes(text: string, value: string): string[] {
  const exactIndex = text.toLowerCase().indexOf(value.toLowerCase());
  const match = createValuePattern(value).exec(text);
  if (!match) return [];
  const isExact = exactIndex >= 0 && exactIndex <= match.index && match.index < exactIndex + value.length;
  const [start, length] = isExact ? [exactIndex, value.length] : [match.index, match[0].length];
  const [before, after] = [text.slice(0, start), text.slice(start + length)];
  if (!before && !after) return [];
  const previousToken = /(?:[\p{L}\d]+ ?)?[^\p{L}\d]*$/u.exec(before.slice(-40))?.[0].trim() ?? '';
  const nextToken = /^[^\p{L}\d]*[\p{L}\d]*/u.exec(after.slice(0, 40))?.[0].trim() ?? '';
  const toPatterns = (token: string, punctuation: string | undefined, edge: string) =>
    token ? [...new Set([punctuation, token])].flatMap((part) => (part ? [generalizeLiteral(part)] : [])) : [edge];
  const prefixes = toPatterns(previousToken, /[^\p{L}\d\s]$/u.exec(previousToken)?.[0], '^');
  const suffixes = toPatterns(nextToken, /^[^\p{L}\d\s]/u.exec(nextToken)?.[0], '$');
  const regexes = prefixes.flatMap((prefix) =>
    suffixes.map(
      (suffix) => `${prefix}${prefix === '^' ? '' : '\\s*'}(.+?)${suffix === '$' ? '$' : `\\s*(?:${suffix}|$)`}`,
    ),
  );
  const found = text.slice(start, start + length);
  if (/\d/.test(found) && found.length < 30) {
    regexes.unshift(escapeRegex(found).replace(/\d+(?:(?:,|\\\.)\d+)*/g, '\\d+(?:[.,]\\d+)*'));
  }
  // The value may include a constant start, as in `Phone: 555 0100`.
  const ownLabel = /^[^:]{2,30}:/.exec(found)?.[0];
  if (ownLabel) for (const suffix of suffixes) regexes.push(`(${escapeRegex(ownLabel)}.+?)\\s*(?:${suffix}|$)`);
  return regexes;
}

/** Returns XPath for a text node that is one of several lines of its element, by its position. */
function listLineCandidates(
  index: PageIndex,
  scope: number,
  { element, firstText, isTextNode }: Location,
): Candidate[] {
  const { document } = index;
  if (!isTextNode || firstText === undefined) return [];
  let position = 1;
  for (let node = element + 1; node < firstText; node = document.getEnd(node)) {
    if (document.isText(node) && /[^ \t\r\n]/.test(document.getText(node))) position++;
  }
  let path = `text()[normalize-space()][${position}]`;
  const candidates: Candidate[] = [];
  for (const [depth, node] of [element, ...index.listAncestors(element, scope, 5)].entries()) {
    if (node === scope) return [{ query: { xpath: `./${path}` }, cost: 5 }];
    const tag = index.getTag(node);
    if (!/^\w+$/.test(tag)) break;
    for (const name of ['id', 'class']) {
      const value = document.getAttribute(node, name);
      if (!value || /["\n]/.test(value)) continue;
      candidates.push({ query: { xpath: `.//${tag}[@${name}="${value}"]/${path}` }, cost: 5 + depth * 0.5 });
    }
    path = `${tag}/${path}`;
  }
  return candidates;
}
