import { redactUrl } from '@spinneret/req';
import { formatCount } from '../../platform/text.js';
import type { Expectations, FieldHealth, FieldType, Health, HealthIssue } from './health.js';
import type { FieldProfile, ItemProfile } from './item-profile.js';

const MAX_INVALID_SHARE = 0.1;
/** A collapse counts only if half of the items are less likely than this to lack the field by chance. */
const MAX_CHANCE = 0.01;
/** A smaller number or share of items that are discarded for their key is a warning. */
const MIN_KEY_CONFLICTS = 3;
const MAX_KEY_CONFLICT_SHARE = 0.25;
const MAX_LISTED_FIELDS = 20;
/** A nested key with a number in it, such as a date or an id, is data and may be absent from the next pass. */
const DATA_KEY = /\.(?:\d|.*\d\d)/;

/** What is known of a pass that has ended. */
export interface PassSummary {
  profile: ItemProfile;
  /**
   * The items that the pass found. In the mode `'changes'` it counts each key once. In an incremental pass it
   * exceeds the profile's count, which is of the new ones.
   */
  itemCount: number;
  invalidItemCount: number;
  duplicateKeyCount?: number;
  /** The items that are discarded because an unrelated item has their key. `example` is such a key. */
  keyConflicts?: { count: number; example?: unknown };
  pageCount: number;
  failedCount: number;
  /** Whether the pass has covered the whole site, so that its item count compares with another's. */
  isComplete: boolean;
  /** Whether the crawl has outputs, and no item from this pass or an earlier one. */
  isOutputEmpty: boolean;
}

export interface HealthContext {
  expect?: Expectations;
  /** The field that must identify the items. */
  itemKey?: string;
  /** The last healthy pass. `keyCount` is its number of distinct keys, in the mode `'changes'`. */
  baseline?: Pick<PassSummary, 'profile' | 'isComplete'> & { keyCount?: number; hasKeyConflicts?: boolean };
  /** The selectors of the fields that rules read, by field name. */
  selectors: ReadonlyMap<string, string>;
  /** The hooks, such as `onHTML .price`, whose selector has matched nothing. */
  unmatchedHooks: readonly string[];
}

/** Rounds down, so that a rate that is just short of a limit is not shown as equal to it. */
const formatRate = (rate: number) => `${Math.floor(rate * 1000 + 1e-9) / 10}%`;

const countFilled = ({ counts }: FieldProfile) => Object.values(counts).reduce((sum, count) => sum + count, 0);

function describeField(field: FieldProfile | undefined, itemCount: number): FieldHealth {
  const [type] = Object.entries(field?.counts ?? {}).sort(([, a], [, b]) => b - a)[0] ?? [];
  return { fillRate: field ? countFilled(field) / itemCount : 0, type: type as FieldType | undefined };
}

/** Returns the fill rate and type of each field of `profile` and of `previous`. */
export function describeFields(profile: ItemProfile, previous?: ItemProfile): Record<string, FieldHealth> {
  const fields = new Map(profile.fields.map(([name, field]) => [name, describeField(field, profile.itemCount)]));
  for (const [name, field] of previous?.fields ?? []) {
    const previousFillRate = describeField(field, previous?.itemCount ?? 1).fillRate;
    fields.set(name, { fillRate: 0, ...fields.get(name), previousFillRate });
  }
  return Object.fromEntries(fields);
}

/** `location` is where the item that was kept is, such as `the same page`. */
export const createDuplicateKeyWarning = (count: number, location: string): HealthIssue => ({
  code: 'DUPLICATE_KEYS',
  message: `${formatCount(count, 'item')} had the \`itemKey\` of a different item on ${location}, which was kept`,
});

/** Whether so many items are discarded for their key that it cannot be an identifier. */
export function hasKeyConflicts({ keyConflicts, itemCount }: Pick<PassSummary, 'keyConflicts' | 'itemCount'>): boolean {
  const count = keyConflicts?.count ?? 0;
  return count >= MIN_KEY_CONFLICTS && count / (count + itemCount) > MAX_KEY_CONFLICT_SHARE;
}

function formatFieldNames({ fields }: ItemProfile): string {
  const names = fields.slice(0, MAX_LISTED_FIELDS).map(([name]) => name);
  return `the items have ${names.join(', ') || 'no fields'}${fields.length > names.length ? ' and more' : ''}`;
}

function* findKeyProblems(pass: PassSummary, { itemKey, baseline }: HealthContext): Generator<HealthIssue> {
  const { profile, keyConflicts, itemCount } = pass;
  const field = profile.fields.find(([name]) => name === itemKey)?.[1];
  if (itemKey !== undefined && itemCount > 0 && !(field && countFilled(field))) {
    const reason = field ? 'no item has a value for it' : formatFieldNames(profile);
    yield { code: 'FILL_RATE', field: itemKey, message: `${itemKey}: it is the \`itemKey\`, but ${reason}` };
  }
  // Conflicts that the baseline has were accepted.
  if (keyConflicts && hasKeyConflicts(pass) && !baseline?.hasKeyConflicts) {
    const { count, example } = keyConflicts;
    const suffix =
      example === undefined
        ? ''
        : ` (e.g. ${JSON.stringify(typeof example === 'string' ? redactUrl(example) : example).slice(0, 200)})`;
    const message = `\`itemKey\`${itemKey ? ` "${itemKey}"` : ''} is not unique: ${count} of ${count + itemCount} items have the key of a different item${suffix}`;
    yield { code: 'DUPLICATE_KEYS', message };
  }
}

/** Decides whether a pass is healthy. */
export function assessHealth(pass: PassSummary, context: HealthContext): Health {
  const fields = describeFields(pass.profile, context.baseline?.profile);
  const fieldIssues = findFieldIssues(pass.profile, context);
  const warnings = fieldIssues.filter(({ code }) => code === 'NEVER_MATCHED');
  for (const hook of context.unmatchedHooks) warnings.push({ code: 'NEVER_MATCHED', message: `${hook} never matched` });
  if (pass.duplicateKeyCount) warnings.push(createDuplicateKeyWarning(pass.duplicateKeyCount, 'the same page'));
  const fieldProblems = fieldIssues.filter(({ code }) => code !== 'NEVER_MATCHED');
  return {
    problems: [...findKeyProblems(pass, context), ...findCountProblems(pass, context), ...fieldProblems],
    warnings,
    fields,
  };
}

function* findCountProblems(pass: PassSummary, { expect = {}, baseline }: HealthContext): Generator<HealthIssue> {
  const { itemCount, invalidItemCount, pageCount, failedCount } = pass;
  const previousCount = pass.isComplete && baseline?.isComplete ? (baseline.keyCount ?? baseline.profile.itemCount) : 0;
  if (itemCount < (expect.minItems ?? 0)) {
    yield { code: 'MIN_ITEMS', message: `${formatCount(itemCount, 'item')}; expected at least ${expect.minItems}` };
  } else if (pass.isOutputEmpty && expect.minItems !== 0) {
    yield { code: 'NO_ITEMS', message: `no items from ${formatCount(pageCount, 'page')}` };
  }
  // One of two items is no evidence.
  if (2 * itemCount < previousCount || (2 * itemCount === previousCount && itemCount > 2)) {
    yield { code: 'ITEM_COUNT_DROP', message: `${formatCount(previousCount, 'item')} before and ${itemCount} now` };
  }
  const invalidShare = invalidItemCount / (invalidItemCount + itemCount);
  if (invalidShare > MAX_INVALID_SHARE) {
    const message = `${formatRate(invalidShare)} of items (${invalidItemCount}) failed \`itemSchema\``;
    yield { code: 'INVALID_ITEMS', message };
  }
  const failureRate = failedCount / (failedCount + pageCount);
  if (failureRate > (expect.maxFailureRate ?? 1)) {
    const message = `${failedCount} of ${formatCount(failedCount + pageCount, 'page')} failed; expected at most ${formatRate(expect.maxFailureRate ?? 1)}`;
    yield { code: 'FAILURE_RATE', message };
  }
}

function findFieldIssues(profile: ItemProfile, { expect, baseline, selectors }: HealthContext): HealthIssue[] {
  const { itemCount } = profile;
  if (itemCount === 0) return [];
  const [fields, previousFields] = [new Map(profile.fields), new Map(baseline?.profile.fields)];
  const minRates = new Map(Object.entries(expect?.fillRate ?? {}));
  const names = new Set([...fields.keys(), ...previousFields.keys(), ...minRates.keys()]);
  const issues = [...names].flatMap((name): HealthIssue | [] => {
    const field = fields.get(name);
    const now = describeField(field, itemCount);
    const before = describeField(previousFields.get(name), baseline?.profile.itemCount ?? 1);
    const createIssue = (code: HealthIssue['code'], text: string): HealthIssue => {
      const example = field?.emptyExample ?? profile.example;
      const details = [
        selectors.has(name) && `selector "${selectors.get(name)}"`,
        example && `e.g. ${redactUrl(example)}`,
      ];
      const suffix = details.filter(Boolean).join(', ');
      return { code, field: name, message: `${name}: ${text}${suffix && ` (${suffix})`}` };
    };
    const minRate = minRates.get(name) ?? 0;
    if (minRate > 0 && !field && !previousFields.has(name)) {
      const message = `${name}: \`expect.fillRate\` names it, but ${formatFieldNames(profile)}`;
      return { code: 'FILL_RATE', field: name, message };
    }
    const isUnprofiled = profile.isTruncated && !field && name.includes('.');
    if (minRate === 0 && (isUnprofiled || DATA_KEY.test(name))) return [];
    const isSignificant = (1 - before.fillRate) ** (itemCount / 2) < MAX_CHANCE;
    // A rare field, such as a sale price, varies by more than half between healthy passes.
    if (isSignificant && now.fillRate < before.fillRate / (before.fillRate >= 0.5 ? 2 : 10)) {
      const text = `filled in ${formatRate(before.fillRate)} of items before and ${formatRate(now.fillRate)} now`;
      return createIssue('FILL_RATE_DROP', text);
    }
    if (now.fillRate < minRate) {
      return createIssue(
        'FILL_RATE',
        `filled in ${formatRate(now.fillRate)} of items; expected at least ${formatRate(minRate)}`,
      );
    }
    const previous = previousFields.get(name);
    const wasUniform = previous && before.type && (previous.counts[before.type] ?? 0) >= 0.9 * countFilled(previous);
    if (wasUniform && now.type && now.type !== before.type) {
      return createIssue('TYPE_CHANGE', `the type was ${before.type} before and is ${now.type} now`);
    }
    return field && now.fillRate === 0 ? createIssue('NEVER_MATCHED', 'empty in every item') : [];
  });
  // The nested fields of a broken field are broken with it.
  const parentPrefixes = issues.map(({ field }) => `${field}.`);
  return issues.filter(
    ({ field = '' }) => minRates.has(field) || !parentPrefixes.some((prefix) => field.startsWith(prefix)),
  );
}
