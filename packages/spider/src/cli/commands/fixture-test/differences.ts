import { isDeepStrictEqual } from 'node:util';
import type { PageOutput } from './fixtures.js';

/** A value that differs between two items. `field` is a dotted path, and is empty for the whole item. */
export interface FieldDifference {
  field: string;
  expected: unknown;
  actual: unknown;
}

const MAX_VALUE_LENGTH = 120;
const MAX_EXAMPLES = 3;

const isRecord = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);

/** Compares two items field by field. */
export function compareFields(expected: unknown, actual: unknown, field = ''): FieldDifference[] {
  if (!isRecord(expected) || !isRecord(actual))
    return isDeepStrictEqual(expected, actual) ? [] : [{ field, expected, actual }];
  const keys = new Set([...Object.keys(expected), ...Object.keys(actual)]);
  return [...keys].flatMap((key) => compareFields(expected[key], actual[key], field ? `${field}.${key}` : key));
}

/** Formats `value` as JSON. A long one is cut to the part at `offset`. */
function formatValue(value: unknown, offset = 0): string {
  const text = JSON.stringify(value) ?? 'nothing';
  if (text.length <= MAX_VALUE_LENGTH) return text;
  const start = Math.max(0, offset - MAX_VALUE_LENGTH / 4);
  const end = start + MAX_VALUE_LENGTH;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

function formatChange({ expected, actual }: FieldDifference): string {
  const [before = '', after = ''] = [JSON.stringify(expected), JSON.stringify(actual)];
  let offset = 0;
  while (offset < before.length && before[offset] === after[offset]) offset++;
  return `expected ${formatValue(expected, offset)}, got ${formatValue(actual, offset)}`;
}

function listExamples(lines: string[], label: string): string[] {
  const omittedCount = lines.length - MAX_EXAMPLES;
  const examples = lines.slice(0, MAX_EXAMPLES).map((line) => `${label}: ${line}`);
  return omittedCount > 0 ? [...examples, `${label}: and ${omittedCount} more`] : examples;
}

/** Returns the values of `values` that `others` lacks, counting duplicates. */
function subtractMultiset<Value>(values: Value[], others: Value[], getKey: (value: Value) => string): Value[] {
  const groups = Map.groupBy(others, getKey);
  return values.filter((value) => !groups.get(getKey(value))?.splice(-1).length);
}

function describeItemDifferences(expected: unknown[], actual: unknown[], ignoredFields: string[]): string[] {
  const isCompared = ({ field }: FieldDifference) => !ignoredFields.some((name) => `${field}.`.startsWith(`${name}.`));
  if (expected.length !== actual.length) {
    // Compared by index, one missing item would make every later one differ.
    const getKey = (item: unknown) => JSON.stringify(compareFields({}, item).filter(isCompared));
    const format = (items: unknown[]) => items.map((item) => formatValue(item));
    return [
      `item count: expected ${expected.length}, got ${actual.length}`,
      ...listExamples(format(subtractMultiset(expected, actual, getKey)), 'missing item'),
      ...listExamples(format(subtractMultiset(actual, expected, getKey)), 'new item'),
    ];
  }
  const differences = expected.flatMap((item, index) =>
    compareFields(item, actual[index])
      .filter(isCompared)
      .map((difference) => ({ field: difference.field, line: `${formatChange(difference)} (item ${index + 1})` })),
  );
  return [...Map.groupBy(differences, ({ field }) => field)].flatMap(([field, group]) =>
    listExamples(
      group.map(({ line }) => line),
      field || 'item',
    ),
  );
}

/** Describes, one line each, how `actual` differs from `expected`. */
export function describeDifferences(expected: PageOutput, actual: PageOutput, ignoredFields: string[]): string[] {
  return [
    ...describeItemDifferences(expected.items, actual.items, ignoredFields),
    ...listExamples(subtractMultiset(expected.tasks, actual.tasks, String), 'missing task'),
    ...listExamples(subtractMultiset(actual.tasks, expected.tasks, String), 'new task'),
  ];
}
