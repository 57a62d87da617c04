import { getErrorMessage } from '@spinneret/req';
import { toFieldQuery } from '../../extract/fields/query.js';
import type { FieldQuery } from '../../extract/fields/types.js';
import { createUsageError } from '../../model/errors.js';

/** `name`, then in any order `[]` for a list and `:type`, then `!` if required, then `=selector`. */
const FIELD_FLAG = /^([^=[]+?)(\[\])?(?::(\w+))?(\[\])?(!)?=(.+)$/s;
/** Prefixes of metadata names such as `og:title`, in which the colon introduces no type. */
const NAMESPACE = /^(?:og|dc|dcterms|twitter|fb)$/;

/** Parses the values of `--field`, by field name. */
export async function parseFieldFlags(values: string[]): Promise<Map<string, FieldQuery>> {
  const fields = new Map<string, FieldQuery>();
  for (const value of values) {
    const [, prefix, listBefore, suffix, listAfter, requiredMark, selector] = FIELD_FLAG.exec(value) ?? [];
    if (!prefix || !selector) throw createUsageError(`A field is written --field name=selector, not "${value}"`);
    const [name, type] = suffix && NAMESPACE.test(prefix) ? [`${prefix}:${suffix}`] : [prefix, suffix];
    if (fields.has(name)) throw createUsageError(`The field "${name}" is given twice`);
    fields.set(name, {
      ...(selector.startsWith('{') ? await parseQuery(name, selector) : toFieldQuery(selector)),
      ...(type && { as: type as FieldQuery['as'] }),
      ...((listBefore ?? listAfter) && { all: true }),
      ...(requiredMark && { required: true }),
    });
  }
  return fields;
}

async function parseQuery(name: string, text: string): Promise<FieldQuery> {
  const { parse } = await import('yaml');
  try {
    return parse(text);
  } catch (error) {
    throw createUsageError(getErrorMessage(error).split(':\n', 1)[0] ?? '', { path: [`--field ${name}`] });
  }
}
