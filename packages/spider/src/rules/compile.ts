import { checks, compilePatterns, type OptionSchema, type Pattern } from '@spinneret/req';
import { EXTRACTOR_KEYS } from '../extract/fields/page-fields.js';
import type { Scope } from '../extract/fields/types.js';
import { validateOptions, withErrorPath } from '../model/validation.js';
import { compileNext, type Pager } from './pagination.js';
import type { Reader, RuleField } from './readers.js';
import { compileEach, compileField, FIELD } from './readers.js';
import type { Rule, RulePattern } from './types.js';

/** A validated rule, with its parts compiled. */
export interface CompiledRule {
  name: string;
  rule: Rule;
  matches: ((url: URL) => boolean) | undefined;
  /** Whether rows are read from a page. */
  readsPage: ((url: URL) => boolean) | undefined;
  /** Its `from` values, as written. */
  from: string[];
  each: Reader<Scope[]> | undefined;
  fields: RuleField[];
  pager: Pager | undefined;
  /** The rules that take the URLs in its fields. */
  consumers: Consumer[];
}

interface Consumer {
  field: string;
  rule: CompiledRule;
  /** Whether it is the same rule or an earlier one in a loop. Rows are not forwarded around a cycle. */
  isCyclic: boolean;
}

const PATTERN = checks.anyOf(checks.string, checks.regExp, checks.object);
const RULE_SCHEMA: OptionSchema<Rule> = {
  name: checks.required(checks.name),
  url: checks.anyOf(PATTERN, checks.list),
  only: checks.anyOf(PATTERN, checks.list),
  followLinks: checks.boolean,
  from: checks.anyOf(checks.string, checks.listOf(checks.string)),
  each: FIELD,
  extract: checks.oneOf(...Object.keys(EXTRACTOR_KEYS)),
  fields: checks.object,
  omitEmpty: checks.boolean,
  next: FIELD,
  revisit: checks.boolean,
  onRequest: checks.function,
  onResp: checks.function,
  onRecord: checks.function,
};
/** Syntax that no glob has: a backslash, an anchor, `.+` or `/.*`. */
const REGEX_SYNTAX = /\\|^\/?\^|\$\/?$|\.\+|\/\.\*/;

/** Validates and compiles `rule`. Errors identify a rule without a name by `index`. */
export function compileRule(rule: Rule, index: number): CompiledRule {
  return withErrorPath(`Rule ${typeof rule?.name === 'string' ? `"${rule.name}"` : index + 1}`, () => {
    validateOptions(undefined, rule, RULE_SCHEMA);
    const { name, url, only, each, extract, next } = rule;
    if (extract && each) throw new Error('`extract` reads the whole page, so it cannot be combined with `each`');
    const fields = { ...(extract && createExtractorFields(extract)), ...rule.fields };
    const from = [rule.from ?? []].flat();
    const fieldSchema = Object.fromEntries(Object.keys(fields).map((key) => [key, checks.required(FIELD)]));
    validateOptions('fields', fields, fieldSchema);
    return {
      name,
      rule,
      from,
      matches: url === undefined ? undefined : withErrorPath('url', () => compilePatterns(parsePatterns(url))),
      readsPage: only === undefined ? undefined : withErrorPath('only', () => compilePatterns(parsePatterns(only))),
      each: each === undefined ? undefined : withErrorPath('each', () => compileEach(each)),
      fields: Object.entries(fields).map(([key, field]) =>
        withErrorPath(`fields.${key}`, () => compileField(field, key)),
      ),
      pager: next === undefined ? undefined : withErrorPath('next', () => compileNext(next)),
      consumers: [],
    };
  });
}

function createExtractorFields(extractor: keyof typeof EXTRACTOR_KEYS): Record<string, string> {
  return { url: ':url', ...Object.fromEntries(EXTRACTOR_KEYS[extractor].map((key) => [key, `:${extractor}.${key}`])) };
}

/**
 * Converts `patterns` as written in a file, where a regular expression is `{ regex }` or a string that is no glob.
 * @example withFilterLimiter({ deny: parsePatterns(['/private/**', { regex: 'logout' }]) });
 */
export function parsePatterns(patterns: RulePattern | readonly RulePattern[]): Pattern[] {
  return [patterns].flat().map((pattern) => {
    if (pattern instanceof RegExp) return pattern;
    if (typeof pattern === 'string') {
      return REGEX_SYNTAX.test(pattern) ? new RegExp(/^\/(.+)\/$/.exec(pattern)?.[1] ?? pattern) : pattern;
    }
    validateOptions(undefined, pattern, { regex: checks.required(checks.name) });
    return new RegExp(pattern.regex);
  });
}

/** Checks each `from`, and fills in the rules' consumers. */
export function linkRules(rules: CompiledRule[]): void {
  const duplicate = rules.find(({ name }, index) => rules.findIndex((other) => other.name === name) < index);
  if (duplicate) withErrorPath(`Rule "${duplicate.name}"`, () => throwError('name: another rule has it'));

  for (const rule of rules) rule.consumers = [];
  for (const rule of rules) {
    for (const from of rule.from) {
      const [source, field] = withErrorPath(`Rule "${rule.name}": from`, () => findSource(rules, from));
      source.consumers.push({ field, rule, isCyclic: false });
    }
  }
  for (const [index, source] of rules.entries()) {
    for (const consumer of source.consumers)
      consumer.isCyclic = rules.indexOf(consumer.rule) <= index && isReachable(consumer.rule, source);
  }
}

function findSource(rules: CompiledRule[], from: string): [CompiledRule, string] {
  // A rule's name may hold a dot too.
  const [source] = rules
    .filter(({ name }) => from.startsWith(`${name}.`))
    .sort((a, b) => b.name.length - a.name.length);
  if (!source)
    throwError(`"${from}" is not rule.field for any of the rules ${rules.map(({ name }) => name).join(', ')}`);
  const field = from.slice(source.name.length + 1);
  const fieldNames = source.fields.map(({ name }) => name);
  if (fieldNames.includes(field) || source.rule.onRecord) return [source, field];
  throwError(`the rule "${source.name}" has no field "${field}", only ${fieldNames.join(', ') || 'none'}`);
}

function isReachable(start: CompiledRule, end: CompiledRule): boolean {
  const reached = new Set([start]);
  for (const { consumers } of reached) for (const { rule } of consumers) reached.add(rule);
  return reached.has(end);
}

function throwError(message: string): never {
  throw new Error(message);
}
