/** The source of time for every scheduling decision. Tests replace it with a virtual clock. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Calls `callback` after `delayMs`. Returns a function that cancels the timer. */
  setTimer(callback: () => void, delayMs: number): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  setTimer(callback, delayMs) {
    // Node fires a timer of more than 2^31 - 1 ms immediately.
    const timer = setTimeout(callback, Math.min(Math.max(Math.ceil(delayMs), 0), 2 ** 31 - 1));
    return () => clearTimeout(timer);
  },
};

/** Resolves with true after `delayMs`, or with false as soon as `signal` aborts. */
export function sleep(clock: Clock, delayMs: number, signal?: AbortSignal): Promise<boolean> {
  if (signal?.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    const finish = () => {
      cancelTimer();
      signal?.removeEventListener('abort', finish);
      resolve(!signal?.aborted);
    };
    const cancelTimer = clock.setTimer(finish, delayMs);
    signal?.addEventListener('abort', finish);
  });
}
