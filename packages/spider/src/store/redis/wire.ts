import { getBaseQueue } from '../scheduler-constants.js';
import type {
  AddResult,
  CommitResult,
  Lease,
  NewTask,
  QueueName,
  SchedulerConfig,
  StoredTask,
  TaskCommit,
} from '../store.js';

/** A task's handler id is the multiple of `handlerUnit` in its flags. */
export const FLAGS = { revisit: 1, hasHandler: 2, isUncounted: 4, handlerUnit: 8 };

/** Lua has one table type, so an empty list is encoded as `{}`. */
export type WireList<Value> = Value[] | Record<string, never>;
export type WireCommitResult = Omit<CommitResult, 'tasks'> & { tasks: WireList<AddResult> };
export type WireLease = [
  id: number,
  text: string,
  queue: QueueName,
  hostIntervalMs: number,
  lostLeaseCount: number,
  isIsolated: boolean,
];

type Order = SchedulerConfig['order'];

export const decodeList = <Value>(list: WireList<Value>): Value[] => (Array.isArray(list) ? list : []);

/** Three non-negative ranks, a text that the script never parses, and the queue name. */
function encodeTask(task: StoredTask, queue: QueueName, order: Order) {
  const { id, priority, depth, url, referrer, details, isRepeat } = task;
  const priorityRank = priority > 0 ? 1 / (1 + priority) : 1 - priority;
  const text = JSON.stringify([priority, depth, url, referrer, details, ...(isRepeat ? [true] : [])]);
  return [priorityRank, order === 'depth' ? 2 ** 32 - depth : depth, id, text, queue];
}

function encodeNewTask(added: NewTask, order: Order) {
  const { task, queue, key, legacyKey, revisit, hasHandler, handlerId = 0, isUncounted } = added;
  const flags =
    (revisit ? FLAGS.revisit : 0) +
    (hasHandler ? FLAGS.hasHandler : 0) +
    (isUncounted ? FLAGS.isUncounted : 0) +
    handlerId * FLAGS.handlerUnit;
  return [...encodeTask(task, queue, order), flags, key ?? false, ...(legacyKey ? [legacyKey] : [])];
}

export function encodeChanges({ tasks, requeue, ...rest }: Partial<TaskCommit>, order: Order) {
  return {
    ...rest,
    tasks: tasks?.map((task) => encodeNewTask(task, order)),
    requeue: requeue && encodeTask(requeue.task, requeue.queue, order),
    delayMs: requeue?.delayMs,
  };
}

export const decodeCommitResult = (result: WireCommitResult): CommitResult => ({
  ...result,
  tasks: decodeList(result.tasks),
});

export function decodeLease(
  [id, text, queue, hostIntervalMs, lostLeaseCount, isIsolated]: WireLease,
  token: string,
): Lease {
  const [priority, depth, url, referrer, details, isRepeat] = JSON.parse(text);
  const task: StoredTask = { id, priority, depth, url, referrer: referrer ?? undefined, details: details ?? undefined };
  if (isRepeat) task.isRepeat = true;
  return { token, task, queue: getBaseQueue(queue), hostIntervalMs, lostLeaseCount, isIsolated };
}

/** JSON that Lua can parse: it rejects a lone surrogate, which UTF-8 would replace anyway. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (sequence) => (sequence === '\\\\' ? sequence : '\ufffd'));
}
