import { checks, HttpResponse } from '@spinneret/req';
import { createUsageError } from '../model/errors.js';
import { validateOptions } from '../model/validation.js';
import type { StaticField } from './fields/types.js';
import { loadLearner } from './learn/lazy.cjs';

/** A page, and the values of one record on it. */
export interface LearnExample {
  response: HttpResponse;
  /** A list is learned as a list, and a number with its conversion. Without any item, the page's main list is learned. */
  item?: Record<string, unknown>;
}

/** The parts of a `Rule` that read a page. */
export interface LearnedRule {
  each?: string;
  fields: Record<string, StaticField>;
  next?: 'auto';
}

/** Options of `learnRule`. */
export interface LearnOptions {
  /** Adds `as` to fields whose values are all prices, dates or numbers. Default: only without example values. */
  inferTypes?: boolean;
  /** `false` reads one record from the page, even if the examples are rows of a list. */
  list?: boolean;
  /** Adds a field with this name for the main link of each row. */
  linkField?: string;
  /** Called for each field whose value is on none of the pages. Without it, such a field is an error. */
  onMissingValue?(name: string, value: unknown): void;
}

const EXAMPLE_SCHEMA = {
  response: checks.required(checks.custom('an HttpResponse', (value) => value instanceof HttpResponse)),
  item: checks.object,
};
const OPTIONS_SCHEMA = {
  inferTypes: checks.boolean,
  list: checks.boolean,
  linkField: checks.name,
  onMissingValue: checks.function,
};

/**
 * Learns the selectors that read each example's `item` from its `response`. Throws if a value is on none of the pages.
 * @example spider.rule({ name: 'list', url: '/list', ...learnRule([{ response, item: { name: 'Silk', price: 3.25 } }]) });
 */
export function learnRule(examples: readonly LearnExample[], options: LearnOptions = {}): LearnedRule {
  if (!Array.isArray(examples) || examples.length === 0)
    throw createUsageError('learnRule needs a non-empty list of { response, item }');
  for (const example of examples) validateOptions('learnRule', example, EXAMPLE_SCHEMA);
  validateOptions('learnRule', options, OPTIONS_SCHEMA);
  return loadLearner().learnFromExamples(examples, options);
}
