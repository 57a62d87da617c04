import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** The event loop must be idle for this many iterations before virtual time advances. */
const IDLE_ITERATIONS = 12;

/** A clock that only moves when `advance` is called. */
export function createManualClock(start = 1_800_000_000_000) {
  const timers = new Set<{ dueAt: number; callback: () => void }>();
  let now = start;
  const findNextTimer = () => [...timers].sort((a, b) => a.dueAt - b.dueAt)[0];
  const clock = {
    /** Counts the calls of `now` and `setTimer`, which shows whether the code under test is active. */
    callCount: 0,
    start,
    now() {
      clock.callCount++;
      return now;
    },
    setTimer(callback: () => void, delayMs: number) {
      clock.callCount++;
      const timer = { dueAt: now + Math.max(0, Math.ceil(delayMs)), callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** Fires the timers within `ms`; by default, advances to the next timer. */
    advance(ms = (findNextTimer()?.dueAt ?? now) - now) {
      const end = now + ms;
      for (let timer = findNextTimer(); timer && timer.dueAt <= end; timer = findNextTimer()) {
        timers.delete(timer);
        now = timer.dueAt;
        timer.callback();
      }
      now = end;
    },
  };
  return clock;
}

/** A clock that jumps to its next timer whenever the process is idle. Use it with an in-process transport. */
export function createVirtualClock() {
  const clock = createManualClock();
  let isRunning = true;
  onTestFinished(() => {
    isRunning = false;
  });
  void (async () => {
    for (let idleCount = 0; isRunning;) {
      const { callCount } = clock;
      await setImmediate();
      idleCount = clock.callCount === callCount ? idleCount + 1 : 0;
      if (idleCount < IDLE_ITERATIONS) continue;
      clock.advance();
      idleCount = 0;
    }
  })();
  return clock;
}
