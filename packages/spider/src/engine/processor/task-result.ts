import type { Failure, SkipReason } from '../../model/task.js';
import type { TaskHistory } from '../../store/formats/stored-task.js';
import { asQueuedTask } from '../../store/formats/stored-task.js';
import type { Changes, Lease, QueueName, TaskCommit } from '../../store/store.js';
import type { TaskOutput } from './task-output.js';

/** The result of one attempt at a task. */
export type TaskResult =
  | { kind: 'completed'; output: TaskOutput; isPage: boolean }
  | { kind: 'skipped'; output: TaskOutput; reason: SkipReason; rule: string; wasFetched: boolean }
  /** Requeued without using a retry, in `queue` if that is set. */
  | { kind: 'deferred'; delayMs: number; queue?: QueueName }
  | { kind: 'retry'; delayMs: number; history: TaskHistory }
  | { kind: 'failed'; output: TaskOutput; failure: Failure };

/** Spreading `changes` into a new object would cost a microsecond for each page. */
function addToken(changes: Changes & Partial<TaskCommit>, token: string, refund = false): TaskCommit {
  changes.token = token;
  changes.refund = refund;
  return changes as TaskCommit;
}

export function toTaskCommit({ token, task, queue }: Lease, result: TaskResult, pass: number): TaskCommit {
  switch (result.kind) {
    case 'completed':
      return addToken(result.output.toChanges(pass, { pages: result.isPage ? 1 : 0 }), token);
    case 'skipped':
      return addToken(result.output.toChanges(pass, { skipped: 1 }), token, !result.wasFetched);
    case 'failed':
      return addToken(result.output.toChanges(pass, { failed: 1 }), token);
    case 'deferred':
      return { token, requeue: { task, queue: result.queue ?? queue, delayMs: result.delayMs }, refund: true };
    case 'retry': {
      const { id, priority, depth, url, referrer, details, isRepeat } = asQueuedTask(task);
      const retried = { id, priority, depth, url, referrer, details: { ...details, history: result.history } };
      return {
        token,
        requeue: { task: isRepeat ? { ...retried, isRepeat } : retried, queue, delayMs: result.delayMs },
      };
    }
  }
}
