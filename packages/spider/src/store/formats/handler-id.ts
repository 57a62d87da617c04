import { crc32 } from 'node:zlib';
import type { HandlerRef } from '../../model/task.js';
import type { QueuedTask } from './stored-task.js';

/** A seen mark has 20 bits for the id. */
const MAX_HANDLER_ID = 2 ** 20 - 1;

/** The links of a page mostly have one and the same handler. */
let latest: { handler: HandlerRef | undefined; id: number } | undefined;

/**
 * Identifies a list of handlers that `toRouteName` has returned. A function is identified by its source text,
 * because a closure is a new function on every page.
 */
export function getHandlerId(handlers: readonly HandlerRef[]): number {
  const handler = handlers.length === 1 ? handlers[0] : undefined;
  if (handler !== undefined && latest?.handler === handler) return latest.id;
  latest = { handler, id: 1 + (crc32(handlers.join('\n')) % MAX_HANDLER_ID) };
  return latest.id;
}

/** The handler id with which `task` was queued. A task with its own dedupe key has none. */
export const getStoredHandlerId = ({ details }: QueuedTask): number | undefined =>
  details?.handlers && details.key === undefined ? getHandlerId(details.handlers) : undefined;
