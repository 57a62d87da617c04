import type { Rule } from './types.js';

/** Returns the dotted path and the selector of each field that has one, for messages about the field. */
export function listFieldSelectors(
  { fields = {} }: Pick<Rule, 'fields'>,
  prefix = '',
): [path: string, selector: string][] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const { css, xpath, jsonPath, label, each } = Object(field);
    const selector: unknown = typeof field === 'string' ? field : (css ?? xpath ?? jsonPath ?? label ?? each);
    const nestedSelectors = listFieldSelectors(Object(field), `${prefix}${name}.`);
    return typeof selector === 'string' ? [[prefix + name, selector], ...nestedSelectors] : nestedSelectors;
  });
}
