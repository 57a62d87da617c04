import { type Client, getErrorMessage, HttpRequest, type RetryHistory, redactUrl } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import type { Hooks } from '../../model/hooks.js';
import { parseLinkScope, serializeLinkScope } from '../../model/link-scope.js';
import { type AcceptStatus, type HandlerRef, Task } from '../../model/task.js';
import type { Trail } from '../../model/trail.js';
import type { StoredTask } from '../store.js';

export interface TaskHistory extends RetryHistory {
  /** Retries that `onError` requested. */
  errorHookRetries?: number;
  /** Retries while the host was down, which do not count towards `retries`. */
  outageRetries?: number;
  /** It answered 404 or 410 in an earlier pass. */
  wasGone?: boolean;
  noCache?: boolean;
}

/** The fields that distinguish a task from a plain link. Only the memory store can hold the members that are not JSON. */
interface TaskDetails {
  /** The request's JSON text, unless it is a plain GET. */
  request?: string | HttpRequest;
  meta?: string;
  handlers?: readonly HandlerRef[];
  session?: string;
  retries?: number;
  acceptStatus?: AcceptStatus;
  /** The dedupe key, unless it is the request's own. */
  key?: string;
  /** A `LinkScope` as JSON text. */
  scope?: string;
  revisit?: true;
  /** It has `dedupe: false`, so its key is for one occurrence. */
  occurrence?: true;
  auxiliary?: true;
  seed?: true;
  trail?: Trail;
  history?: TaskHistory;
}

export type QueuedTask = StoredTask<TaskDetails>;

/** A store returns `details` as the engine wrote them. */
export const asQueuedTask = (task: StoredTask): QueuedTask => task as QueuedTask;

function throwNotStorable(task: Task, problem: string): never {
  throw createUsageError(`The task for ${redactUrl(task.url)} cannot be stored: ${problem}`);
}

/** Throws unless a durable store can hold the task. */
export function checkStorable(task: Task, toRouteName: Hooks['toRouteName']): void {
  if (task.handlers.some((handler) => typeof toRouteName(handler) !== 'string')) {
    throwNotStorable(task, "its handler has no name. Name it with spider.route('name', handler)");
  }
  if (typeof task.acceptStatus === 'function')
    throwNotStorable(task, 'its acceptStatus is a function. Use a list of statuses');
  try {
    if (typeof task.target !== 'string') task.target.toJSON();
  } catch (error) {
    throwNotStorable(task, getErrorMessage(error));
  }
}

function serializeRequest(request: HttpRequest): TaskDetails['request'] {
  try {
    const json = request.toJSON();
    return json.method === 'GET' && Object.keys(json).length === 2 ? undefined : JSON.stringify(json);
  } catch {
    return request;
  }
}

export function toStoredTask(
  task: Task,
  url: string,
  key: string | undefined,
  toRouteName: Hooks['toRouteName'],
): QueuedTask {
  const details: TaskDetails = {};
  const request = typeof task.target === 'string' ? undefined : serializeRequest(task.target);
  const meta = task.metaJson;
  if (request) details.request = request;
  if (meta) details.meta = meta;
  if (task.handlers.length > 0) details.handlers = task.handlers.map(toRouteName);
  if (task.session !== undefined) details.session = task.session;
  if (task.retries !== undefined) details.retries = Math.min(task.retries, Number.MAX_SAFE_INTEGER);
  if (task.acceptStatus) details.acceptStatus = task.acceptStatus;
  if (key !== undefined) details.key = key;
  if (task.scope) details.scope = serializeLinkScope(task.scope);
  if (task.dedupe === false) details.occurrence = true;
  if (task.revisit) details.revisit = true;
  if (task.auxiliary) details.auxiliary = true;
  if (task.isSeed) details.seed = true;
  if (task.trail) details.trail = task.trail;
  return {
    id: 0,
    priority: task.priority,
    depth: task.depth,
    url,
    referrer: task.referrer,
    details: internDetails(details),
  };
}

/** Returns `queued` as JSON data, without the state of its attempts. */
export function stripHistory({ id, priority, depth, url, referrer, details = {} }: QueuedTask): QueuedTask {
  const { history: _, request, ...rest } = details;
  return {
    id,
    priority,
    depth,
    url,
    referrer,
    details: { ...rest, request: typeof request === 'string' ? request : undefined },
  };
}

let lastDetails: TaskDetails = {};

/** Neighbouring tasks mostly have equal details; a million queued links then share one object. */
function internDetails(details: TaskDetails): TaskDetails | undefined {
  const keys = Object.keys(details) as (keyof TaskDetails)[];
  if (keys.length === 0) return undefined;
  if (keys.length !== Object.keys(lastDetails).length || keys.some((key) => details[key] !== lastDetails[key])) {
    lastDetails = details;
  }
  return lastDetails;
}

/** Creates an independent task for one attempt, with a request on `client`. */
export function fromStoredTask(queued: QueuedTask, client?: Client): Task {
  const { url, depth, priority, referrer, details = {} } = queued;
  const { request } = details;
  const rebuilt = typeof request === 'string' ? HttpRequest.fromJSON(request, client) : request?.clone(client);
  const task = new Task(rebuilt ?? new HttpRequest('GET', url, client), details.meta);
  task.depth = depth;
  task.priority = priority;
  task.referrer = referrer;
  task.session = details.session;
  task.dedupe = details.key ?? true;
  task.revisit = details.revisit ?? false;
  task.retries = details.retries;
  task.acceptStatus = details.acceptStatus;
  task.auxiliary = details.auxiliary ?? false;
  task.isSeed = details.seed ?? false;
  task.trail = details.trail;
  task.isRepeat = queued.isRepeat ?? false;
  if (details.handlers) task.handlers = details.handlers;
  if (details.scope) task.scope = parseLinkScope(details.scope);
  return task;
}
