import {
  checkJsonPath,
  checks,
  checkXPath,
  getErrorMessage,
  type OptionSchema,
  parseJson,
  queryJson,
  textBetween,
} from '@spinneret/req';
import { validateOptions, withErrorPath } from '../../model/validation.js';
import { OMISSION_OPTIONS } from '../markdown.js';
import { normalizeLocale } from '../values/locale.js';
import { createCssStep, type Step, URL_ATTRIBUTE } from './css-step.js';
import { FieldElement, FlatElement, toTreeElements } from './elements.js';
import { type FieldPage, resolveHref } from './field-page.js';
import { LabelFinder } from './label.js';
import { normalizeLabel } from './label-text.js';
import { createPageFieldStep, listPageFields } from './page-fields.js';
import { FIELD_TYPES, type FieldQuery, type Scope, type StaticField } from './types.js';

const MARKER = checks.anyOf(checks.name, checks.regExp);
export const STATIC_FIELD = checks.anyOf(checks.string, checks.regExp, checks.object);
const QUERY_SCHEMA: OptionSchema<FieldQuery> = {
  css: checks.string,
  xpath: checks.string,
  jsonPath: checks.string,
  between: checks.custom(
    'two markers, [start, end]',
    (value) => checks.listOf(MARKER).test(value) && Object(value).length === 2,
  ),
  regex: checks.anyOf(checks.string, checks.regExp),
  all: checks.boolean,
  label: checks.custom('a non-empty string', (value) => typeof value === 'string' && normalizeLabel(value) !== ''),
  as: checks.oneOf(...FIELD_TYPES),
  locale: checks.custom(
    'a language tag such as "de"',
    (value) => typeof value === 'string' && !!normalizeLocale(value),
  ),
  join: checks.string,
  default: checks.custom('any value', () => true),
  required: checks.boolean,
  each: STATIC_FIELD,
  fields: checks.object,
  ...OMISSION_OPTIONS,
};

/**
 * Validates the keys of `field`, and returns its object form. A string's first characters decide its selector language.
 * @example toFieldQuery('//h1'); // { xpath: '//h1' }
 */
export function toFieldQuery(field: StaticField): FieldQuery {
  if (field instanceof RegExp) return { regex: field };
  if (typeof field === 'string') {
    // No CSS selector starts in either of these ways.
    if (field.startsWith('$')) return { jsonPath: field };
    return /^(\.{0,2}\/|\()/.test(field) ? { xpath: field } : { css: field };
  }
  validateOptions(undefined, field, QUERY_SCHEMA);
  return field;
}

export const hasSelector = ({ label, css, xpath, jsonPath, between, regex }: FieldQuery): boolean =>
  (label ?? css ?? xpath ?? jsonPath ?? between ?? regex) !== undefined;

/**
 * Returns one step that runs all the stages of `query`. `path` names the field in reports. XPath yields elements only
 * with `needsElements`, since its strings need no tree.
 */
export function compileSteps(query: FieldQuery, path: string, needsElements: boolean): Step {
  const { label, css, xpath, jsonPath, between, regex } = query;
  if (css !== undefined && xpath !== undefined) throw new Error('expected only one of css and xpath');
  if (!hasSelector(query)) throw new Error('expected one of css, xpath, jsonPath, label, between and regex');
  const selectsElements = (css ?? xpath) !== undefined;
  const steps: Step[] = [];
  if (label !== undefined) steps.push(createLabelStep(normalizeLabel(label), selectsElements));
  if (css !== undefined) steps.push(createSelectorStep(css.trim(), path));
  if (xpath !== undefined) steps.push(createXPathStep(xpath, needsElements && !(jsonPath ?? between ?? regex)));
  if (jsonPath !== undefined) steps.push(createJsonStep(jsonPath, steps.length > 0, path));
  // Without a selector, `between` and `regex` read the source. After one, they read its text.
  const readText = steps.length > 0 ? readSelectedText : readSource;
  if (between) {
    const [start = '', end = ''] = between;
    steps.push((page, input) => textBetween(readText(page, input), start, end));
  }
  if (regex !== undefined) steps.push(withErrorPath('regex', () => createRegexStep(regex, readText)));
  return steps.reduce(chainSteps);
}

function chainSteps(first: Step, second: Step): Step {
  return (page, input, limit) => {
    const values: unknown[] = [];
    for (const intermediate of first(page, input, Infinity)) {
      if (values.length >= limit) break;
      for (const value of second(page, intermediate, limit)) values.push(value);
    }
    return values;
  };
}

function createSelectorStep(css: string, path: string): Step {
  const pageFieldStep = createPageFieldStep(css);
  try {
    return pageFieldStep ?? createCssStep(css, path);
  } catch (cause) {
    if (!/^:[\w.]+$/.test(css)) throw cause;
    throw new Error(`${getErrorMessage(cause)}; the page fields are ${listPageFields().join(', ')}`, { cause });
  }
}

const createLabelFinder = ({ document }: FieldPage): LabelFinder => new LabelFinder(document);

function createLabelStep(label: string, needsElements: boolean): Step {
  return (page, input, limit) => {
    if (input === undefined && !page.resp.isHtml) return [];
    const scope = page.findNode(getScopeElement(page, input, 'A label'));
    if (scope < 0) return [];
    const { document } = page;
    const finder = page.getCached(createLabelFinder);
    return finder.findValues(label, scope, limit).flatMap((value): unknown[] => {
      const elements = value.nodes.filter((node) => document.getTagName(node));
      const text = needsElements ? '' : finder.getValueText(value);
      const isOnlyElements =
        needsElements ||
        (elements.length === 1 && text === document.getReadableText(elements[0] as number)) ||
        (limit > 1 && elements.length > 0 && elements.every((node) => document.getTagName(node) === 'dd'));
      return isOnlyElements ? elements.map((node) => new FlatElement(document, node)) : [text];
    });
  };
}

function createXPathStep(xpath: string, needsElements: boolean): Step {
  checkXPath(xpath);
  const isUrl = URL_ATTRIBUTE.test(/@([\w-]+)$/.exec(xpath)?.[1] ?? '');
  // Attributes, text nodes and function results are not elements.
  const selectsElements =
    needsElements && !/(?:@[\w:*-]+|(?:text|comment)\(\))\)?(?:\[[^\]]*\])?$|^\(?[\w-]+\(/.test(xpath);
  return (page, input) => {
    const { resp } = page;
    const context = input === undefined ? undefined : getScopeElement(page, input, 'An XPath').toSelection();
    if (selectsElements) return toTreeElements(resp.xpathNodes(xpath, context));
    return resp.xpath(xpath, context).map((value) => (isUrl ? resolveHref(resp, value) : value.trim()));
  };
}

function createJsonStep(jsonPath: string, followsSelector: boolean, path: string): Step {
  checkJsonPath(jsonPath);
  return (page, input) => {
    if (input === undefined) return page.resp.jsonPath(jsonPath);
    // An element, such as a script, or an attribute may hold JSON.
    const text = input instanceof FieldElement ? input.getText() : followsSelector ? input : undefined;
    if (typeof text !== 'string') return queryJson(input, jsonPath);
    let json: unknown;
    try {
      json = parseJson(text);
    } catch (error) {
      if (!followsSelector) throw error;
      page.context.observer?.onConversionFailure(path, 'JSON', text);
      return [];
    }
    return queryJson(json, jsonPath);
  };
}

function createRegexStep(regex: string | RegExp, readText: typeof readSource): Step {
  const pattern = new RegExp(regex, `${typeof regex === 'string' ? '' : regex.flags.replace(/[gy]/g, '')}g`);
  return (page, input, limit) =>
    readText(page, input)
      .matchAll(pattern)
      .take(limit)
      .map(([whole, group]) => group ?? whole)
      .toArray();
}

function readSource(page: FieldPage, input: Scope): string {
  if (input === undefined) return page.resp.text();
  if (input instanceof FieldElement) return input.getOuterHtml();
  return typeof input === 'string' ? input : JSON.stringify(input);
}

const readSelectedText = (page: FieldPage, input: Scope): string =>
  input instanceof FieldElement ? input.getReadableText() : readSource(page, input);

function getScopeElement(page: FieldPage, scope: Scope, subject: string): FieldElement {
  if (scope instanceof FieldElement) return scope;
  if (scope !== undefined) throw new Error(`${subject} field needs rows that are elements, but \`each\` gave values`);
  return page.root;
}
