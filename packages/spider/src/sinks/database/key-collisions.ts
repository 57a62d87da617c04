import { crc32 } from 'node:zlib';
import type { HealthIssue } from '../../model/health/health.js';
import { formatCount } from '../../platform/text.js';
import { getCell, type Row } from '../table/column-types.js';

/** Bounds the memory. Rows with later keys are not compared. */
const MAX_TRACKED_KEYS = 100_000;
/** Fewer collisions may be updates of a few rows. */
const MIN_PROBLEM_COUNT = 4;
const MAX_EXAMPLE_LENGTH = 80;

/** Counts the rows of one run that replace a different row of that run with the same unique key. */
export class KeyCollisions {
  readonly #uniqueKeys: readonly string[];
  /** By key value, a checksum of each other field of the last row. */
  readonly #checksumsByKey = new Map<string, number[]>();
  #rowCount = 0;
  #replacedCount = 0;
  /** The replaced rows that differ in most fields, and so are not another version of the same record. */
  #unrelatedCount = 0;
  #exampleKey = '';

  constructor(uniqueKeys: readonly string[]) {
    this.#uniqueKeys = uniqueKeys;
  }

  addRow(row: Row): void {
    const keyValues = this.#uniqueKeys.map((name) => getCell(row, name));
    if (keyValues.includes(null)) return;
    const key = JSON.stringify(keyValues).slice(1, -1);
    const previous = this.#checksumsByKey.get(key);
    if (!previous && this.#checksumsByKey.size >= MAX_TRACKED_KEYS) return;
    const checksums = Object.entries(row)
      .filter(([name, value]) => value !== null && !this.#uniqueKeys.includes(name))
      .map((entry) => crc32(JSON.stringify(entry)));
    this.#checksumsByKey.set(key, checksums);
    this.#rowCount++;
    const lostCount = previous?.filter((checksum) => !checksums.includes(checksum)).length;
    if (!previous || !lostCount) return;
    this.#replacedCount++;
    if (2 * lostCount > previous.length) this.#unrelatedCount++;
    this.#exampleKey ||= key.slice(0, MAX_EXAMPLE_LENGTH);
  }

  /** Describes the collisions in `table`, if any. They are a problem if they lost at least half of the rows. */
  findIssue(table: string): { issue: HealthIssue; isProblem: boolean } | undefined {
    if (this.#replacedCount === 0) return undefined;
    const summary = `${this.#replacedCount} of ${formatCount(this.#rowCount, 'item')} replaced a different item of this run`;
    const cause = `with the same ${this.#uniqueKeys.join(', ')}, such as ${this.#exampleKey}`;
    const message = `Table ${table}: ${summary} ${cause}. To keep every item, use a \`key\` (--key) that is unique, or none`;
    return {
      issue: { code: 'DUPLICATE_KEYS', message },
      isProblem: this.#unrelatedCount >= Math.max(MIN_PROBLEM_COUNT, this.#rowCount / 2),
    };
  }
}
