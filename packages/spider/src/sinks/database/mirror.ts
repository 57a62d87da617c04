import type { Change } from '../../model/change.js';
import type { ColumnType, Row } from '../table/column-types.js';

/** An upsert does not update this column. */
export const FIRST_SEEN_AT = 'first_seen_at';

export const MIRROR_COLUMNS: [string, ColumnType][] = [
  [FIRST_SEEN_AT, 'timestamp'],
  ['changed_at', 'timestamp'],
  ['removed_at', 'timestamp'],
];

/** Returns the row that `change` gives a table that mirrors the site, at the time `timestamp`. */
export function toMirrorRow({ change, item }: Change, timestamp: string): Row {
  const fields = item instanceof Object && !Array.isArray(item) ? item : { value: item };
  return {
    ...fields,
    [FIRST_SEEN_AT]: timestamp,
    changed_at: timestamp,
    removed_at: change === 'removed' ? timestamp : null,
  };
}
