import type { PageOutput } from '../../model/change.js';
import type { Lease, RecordWrite } from '../../store/store.js';
import type { TaskOutput } from './task-output.js';
import type { TaskResult } from './task-result.js';

export interface ItemStage {
  stageOutput(page: PageOutput, isVisited: boolean): RecordWrite[];
}

/** Moves the items of `output` from the item log to `stage`. The output of `onStart` has no `result`. */
export function stageOutput(
  stage: ItemStage,
  output: TaskOutput,
  task: Pick<Lease['task'], 'url' | 'referrer'>,
  result?: TaskResult,
): void {
  const { batch, items, droppedItems } = output;
  const invalidItemCount = droppedItems.filter((reason) => reason === 'invalid').length;
  const { url, referrer } = task;
  const isSkipped = result?.kind === 'skipped';
  const acceptStatus = batch.parent?.acceptStatus;
  const isHub = batch.tasks.length > 0;
  const page: PageOutput = {
    url,
    response: batch.response,
    referrer,
    items,
    invalidItemCount,
    hasDroppedItems: droppedItems.length > 0,
    isHub,
    hasLinks: isHub || (!isSkipped && batch.skipReasons.includes('duplicate')),
    mayBeAbsent: Array.isArray(acceptStatus) && acceptStatus.includes(404),
    isRedirectSkipped: isSkipped && result.wasFetched && result.reason === 'scope',
  };
  for (const record of stage.stageOutput(page, result?.kind !== 'failed')) batch.records.push(record);
  output.isStaged = true;
}

/** Stages the items of a finished task. A skipped page counts as visited, since it is gone or no longer handled. */
export function stageResult(stage: ItemStage, { task }: Lease, result: TaskResult): TaskResult {
  if ('output' in result) stageOutput(stage, result.output, task, result);
  return result;
}
