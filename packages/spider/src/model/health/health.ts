import { checks, type OptionSchema } from '@spinneret/req';
import { validateOptions } from '../validation.js';

/** What a pass must deliver to be healthy. */
export interface Expectations {
  /** The least number of items. `0` also allows a crawl with outputs to emit none. */
  minItems?: number;
  /** By field or dotted path, the least share of the items, from 0 to 1, that have a value for it. */
  fillRate?: Readonly<Record<string, number>>;
  /** The greatest share of the pages, from 0 to 1, that may fail. */
  maxFailureRate?: number;
}

export type HealthCode =
  | 'MIN_ITEMS'
  | 'FILL_RATE'
  | 'FAILURE_RATE'
  | 'INVALID_ITEMS'
  | 'NO_ITEMS'
  | 'FILL_RATE_DROP'
  | 'TYPE_CHANGE'
  | 'ITEM_COUNT_DROP'
  | 'PAGINATION'
  | 'PAGE_UNAVAILABLE'
  | 'EMPTY_PAGE'
  | 'NEVER_MATCHED'
  | 'DUPLICATE_KEYS';

/** A problem or a warning. */
export interface HealthIssue {
  code: HealthCode;
  field?: string;
  message: string;
}

export type FieldType = 'string' | 'number' | 'boolean' | 'list' | 'object';

/** One key of the items, or a dotted path to a nested one. A value is filled unless it is null, an empty string or an empty list. */
export interface FieldHealth {
  fillRate: number;
  /** The most common type of its values. */
  type?: FieldType;
  /** In the last healthy pass. */
  previousFillRate?: number;
}

/** Whether the items of a pass look right. A problem makes `stats.ok` false; a warning does not. */
export interface Health {
  problems: HealthIssue[];
  warnings: HealthIssue[];
  fields: Record<string, FieldHealth>;
}

const RATE = checks.custom('a rate from 0 to 1', (value) => checks.number(0, 1).test(value));

const EXPECTATIONS: OptionSchema<Expectations> = {
  minItems: checks.integer(),
  fillRate: checks.custom('an object of field names and rates from 0 to 1', checks.object.test),
  maxFailureRate: RATE,
};

/** Throws `INVALID_USE` for an invalid entry of the option `expect`. */
export function validateExpectations(expectations: Expectations): void {
  validateOptions('expect', expectations, EXPECTATIONS);
  const { fillRate = {} } = expectations;
  const schema = Object.fromEntries(Object.keys(fillRate).map((name) => [name, checks.required(RATE)]));
  validateOptions('expect.fillRate', fillRate, schema);
}
