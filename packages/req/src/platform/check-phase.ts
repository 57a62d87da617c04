import * as timers from 'node:timers';

/** Read once, so that an application's fake timers cannot hold back a response. */
const { setImmediate } = timers;

let callbacks: (() => void)[] = [];

function runCallbacks(): void {
  const due = callbacks;
  callbacks = [];
  for (const callback of due) callback();
}

/**
 * Calls `callback`, which must not throw, after the event loop's current poll phase. Unlike with `setImmediate`, no
 * microtask runs between two callbacks. The promises that they resolve then advance in step, each function running
 * for all of them while its code is in the processor's caches, which saves a tenth of a crawl's CPU time.
 */
export function runInCheckPhase(callback: () => void): void {
  if (callbacks.push(callback) === 1) setImmediate(runCallbacks);
}
