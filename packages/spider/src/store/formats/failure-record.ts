import type { Failure } from '../../model/task.js';
import { readAllRecords } from '../readers.js';
import type { RecordStore, RecordWrite } from '../store.js';
import { type QueuedTask, stripHistory } from './stored-task.js';

export const FAILED = 'failed';

/** The record of a failed task, with what is needed to queue it again. */
export interface FailureRecord {
  failure: Failure;
  task: QueuedTask;
  key: string;
}

/** A task that was never queued has no id, and needs a unique `name`. */
export function createFailureWrite(
  failure: Failure,
  queued: QueuedTask,
  key: string,
  name = String(queued.id),
): RecordWrite {
  const record: FailureRecord = { failure, task: { ...stripHistory(queued), isRepeat: queued.isRepeat }, key };
  return { namespace: FAILED, name, value: JSON.stringify(record) };
}

export async function* readFailures(store: RecordStore, limit = Infinity): AsyncGenerator<Failure> {
  let count = 0;
  for await (const { value } of readAllRecords(store, FAILED)) {
    if (++count > limit) return;
    yield (JSON.parse(value) as FailureRecord).failure;
  }
}
