import { isDeepStrictEqual } from 'node:util';
import type { HttpResponse } from '@spinneret/req';

/** What the outputs receive in the mode `'changes'`. */
export interface Change<Item = unknown> {
  change: 'added' | 'changed' | 'removed';
  /** The item's `itemKey`, or without one a digest of its content. */
  key: unknown;
  /** For a removed item, its last version. */
  item: Item;
  previous?: Item;
  /** The keys whose values differ from those of `previous`. */
  changedFields?: string[];
}

/** The number of items of each kind in a published pass. */
export type ChangeCounts = Record<Change['change'] | 'unchanged', number>;

/** Returns the change from `previous` to `item`, or undefined if they are equal in any order of their keys. */
export function compareItems(key: unknown, previous: unknown, item: unknown): Change | undefined {
  if (isDeepStrictEqual(previous, item)) return undefined;
  const toMap = (value: unknown) => new Map(Object.entries(value instanceof Object ? value : { value }));
  const [before, after] = [toMap(previous), toMap(item)];
  const names = new Set([...after.keys(), ...before.keys()]);
  const changedFields = [...names].filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)));
  return { change: 'changed', key, item, previous, changedFields };
}

/** What one page has produced. */
export interface PageOutput {
  url: string;
  /** Its accepted response, whose URL is the referrer of its links. */
  response?: HttpResponse;
  referrer?: string;
  items: readonly string[];
  invalidItemCount: number;
  hasDroppedItems: boolean;
  /** Whether it queued a task. */
  isHub: boolean;
  /** Whether it queued a task, or linked to one that was queued already. */
  hasLinks: boolean;
  /** Whether its task accepts a 404, as that of a guessed page number does. Such a page may be past the end of its list. */
  mayBeAbsent: boolean;
  /** Whether it was requested, but redirected to a URL outside the scope. */
  isRedirectSkipped: boolean;
}
