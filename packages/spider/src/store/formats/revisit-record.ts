import type { HubKind } from '../../model/revisit-policy.js';
import { type NewTask, REVISITS, type RecordWrite } from '../store.js';

/** The record namespace of the last two passes, after the first, in which each page was fetched again. */
export const VISITS = 'visits';

/** A record in `REVISITS`. `hub` is set if the crawler chose the page, rather than the task's `revisit` option. */
export interface RevisitRecord extends NewTask {
  hub?: HubKind;
}

/** Writes `record` for the task with `key` and `handlerId`, or with null deletes it. */
export const createRevisitWrite = (
  key: string,
  handlerId: number | undefined,
  record: RevisitRecord | null,
): RecordWrite => ({
  namespace: REVISITS,
  name: handlerId === undefined ? key : `${key} ${handlerId}`,
  value: record && JSON.stringify(record),
});
