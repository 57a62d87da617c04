import type { AddResult, NewTask } from '../store.js';
import type { Backend, Marks, Table } from './backend.js';

/** A mark's handler id is its multiple of this. */
const HANDLER_UNIT = 2 ** 26;

/** The seen set, and which task has claimed each key that it reached by a redirect. */
export class SeenSet {
  /** Twice the pass in which a key was seen, plus one and the id if its task had a handler. */
  readonly #marks: Marks;
  readonly #claims: Table<number>;

  constructor(backend: Backend) {
    this.#marks = backend.marks('seen');
    this.#claims = backend.table('claims');
  }

  /**
   * If the item `key` was present in `sincePass` or later, marks it as present in `pass` and returns true.
   * An item's mark holds the pass after the last one in which it was present.
   */
  refreshItemKey(key: string, sincePass: number, pass: number): boolean {
    const mark = this.#marks.get(key);
    if (mark === undefined || mark >> 1 <= sincePass) return false;
    this.#marks.set(key, (pass + 1) * 2);
    return true;
  }

  addKey(
    { key, legacyKey, revisit, hasHandler, handlerId = 0 }: Omit<NewTask, 'task' | 'queue'>,
    pass: number,
  ): AddResult {
    if (key === undefined) return 'added';
    const mark = this.#marks.get(key) ?? (legacyKey === undefined ? undefined : this.#marks.get(legacyKey));
    const handlerMark = hasHandler ? 1 + handlerId * HANDLER_UNIT : 0;
    if (mark === undefined || (revisit && mark % HANDLER_UNIT < pass * 2)) {
      this.#marks.set(key, pass * 2 + handlerMark);
      return 'added';
    }
    if (!hasHandler) return 'duplicate';
    if (mark % 2 === 0) {
      this.#marks.set(key, mark + handlerMark);
      return 'shadowed';
    }
    const firstHandlerId = Math.floor(mark / HANDLER_UNIT);
    if (handlerId === 0 || firstHandlerId === 0 || handlerId === firstHandlerId) return 'duplicate';
    return this.addKey({ key: `${key} ${handlerId}`, revisit }, pass) === 'added' ? 'shadowed' : 'duplicate';
  }

  /** True if the key was new, or is this task's already. */
  claimKey(key: string, taskId: number, revisit: boolean, pass: number): boolean {
    if (this.addKey({ key, revisit }, pass) !== 'added') return this.#claims.get(key) === taskId;
    this.#claims.set(key, taskId);
    return true;
  }
}
