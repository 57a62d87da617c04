import { getErrorMessage, ReqError } from '../http/errors.js';
import type { HttpRequest } from './request.js';

/** A timer with a longer delay fires immediately. */
const MAX_TIMER_MS = 2 ** 31 - 1;

// One listener for each signal, because Node warns of a leak from the eleventh on.
const listenersBySignal = new WeakMap<AbortSignal, Set<() => void>>();

function createAbortError(request: HttpRequest): ReqError {
  const cause = request.settings.signal?.reason;
  return new ReqError('ABORTED', `aborted: ${getErrorMessage(cause)}`, { request, cause });
}

/** Throws `ABORTED` if the request's signal has fired. */
export function throwIfAborted(request: HttpRequest): void {
  if (request.settings.signal?.aborted) throw createAbortError(request);
}

/** Calls `fail` when the request's signal fires, until the function that it returns is called. */
export function onAbort(request: HttpRequest, fail: (error: ReqError) => void): (() => void) | undefined {
  const { signal } = request.settings;
  if (!signal) return undefined;
  const listeners = listenersBySignal.get(signal) ?? new Set();
  if (!listenersBySignal.has(signal)) subscribeListeners(signal, listeners);
  const listener = () => fail(createAbortError(request));
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// Separate from `onAbort`, so that a long-lived signal's listener does not retain the first request.
function subscribeListeners(signal: AbortSignal, listeners: Set<() => void>): void {
  listenersBySignal.set(signal, listeners);
  signal.addEventListener('abort', () => {
    for (const listener of listeners) listener();
  });
}

/** Calls `fail` with `TIMEOUT` after `ms`, unless that is 0. */
export function onTimeout(
  request: HttpRequest,
  ms: number,
  fail: (error: ReqError) => void,
): NodeJS.Timeout | undefined {
  if (ms === 0 || ms > MAX_TIMER_MS) return undefined;
  return setTimeout(() => fail(new ReqError('TIMEOUT', `timed out after ${ms} ms`, { request })), ms);
}

/** Waits for `work`, but no longer than the request's signal and `timeoutMs` allow. */
export function raceWithAbort<T>(request: HttpRequest, work: Promise<T>, timeoutMs = 0): Promise<T> {
  if (!request.settings.signal && timeoutMs === 0) return work;
  let timer: NodeJS.Timeout | undefined;
  let unsubscribe: (() => void) | undefined;
  return new Promise<T>((resolve, reject) => {
    work.then(resolve, reject);
    throwIfAborted(request);
    timer = onTimeout(request, timeoutMs, reject);
    unsubscribe = onAbort(request, reject);
  }).finally(() => {
    clearTimeout(timer);
    unsubscribe?.();
  });
}

/** Waits for `ms`, or rejects when the request's signal fires. */
export function sleep(request: HttpRequest, ms: number): Promise<void> {
  let timer: NodeJS.Timeout;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, Math.min(ms, MAX_TIMER_MS));
  });
  return raceWithAbort(request, elapsed).finally(() => clearTimeout(timer));
}
