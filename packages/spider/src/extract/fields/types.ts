import type { OmissionOptions } from '../markdown.js';

/** The types that `as` converts to. */
export const FIELD_TYPES = ['number', 'price', 'date', 'boolean', 'markdown', 'text'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/**
 * Selects with `label`, then `css` or `xpath`, then `jsonPath`; narrows with `between`, then `regex`; converts with `as`.
 * @example const price: FieldQuery = { label: 'Price', as: 'price', required: true };
 */
export interface FieldQuery extends OmissionOptions {
  /** The value beside this label, or in the table column with this header. */
  label?: string;
  /** A CSS selector with an optional `@attribute`, `::attr(name)` or `::text`, or a page field such as `:url`. */
  css?: string;
  xpath?: string;
  /** JSONPath in the row, or in the JSON that another selector found. */
  jsonPath?: string;
  /** The text between two markers. Without a selector, in the source of the row or page. */
  between?: readonly (string | RegExp)[];
  /** The first group, or else the whole match. Without a selector, in the source of the row or page. */
  regex?: string | RegExp;
  /** A list of every match instead of the first. */
  all?: boolean;
  /** Every match as one string, with this separator. */
  join?: string;
  /** The type to convert to. A value that does not convert is null. */
  as?: FieldType;
  /** The locale for `as`. Default: the page's. */
  locale?: string;
  /** Replaces a value that is null or empty. */
  default?: unknown;
  /** Rejects the record if the value is null or empty. */
  required?: boolean;
  /** Selects the rows of a nested list of `fields`. */
  each?: StaticField;
  /** The fields of a nested record. */
  fields?: Record<string, StaticField>;
}

/** A field that needs no user code. */
export type StaticField = string | RegExp | FieldQuery;

/** What a field is read from: a `FieldElement`, a JSON value, or undefined for the whole page. */
export type Scope = unknown;

/** Receives what reading a field found wrong. `field` is its dotted path. */
export interface FieldObserver {
  /** `text` is not a valid `type`. */
  onConversionFailure(field: string, type: string, text: string): void;
  /** A selector matched `element`. `isKnown` is whether a match had the attribute `name`, or its tag defines it. */
  onAttributeRead(field: string, name: string, isKnown: boolean, element: { getAttributeNames(): string[] }): void;
  /** A record was rejected because its required `field` is empty. */
  onMissingRequired(field: string): void;
}

/** Returns whether `value` is null, undefined, an empty string or an empty list. */
export const isBlank = (value: unknown): boolean =>
  value == null || value === '' || (Array.isArray(value) && value.length === 0);
