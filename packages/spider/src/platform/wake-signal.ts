import type { Clock } from './clock.js';

/** Lets one loop sleep until it is notified. */
export class WakeSignal {
  #isNotified = false;
  #wake: (() => void) | undefined;

  /** Wakes the loop after the current I/O phase, so that one iteration serves all the events in that phase. */
  readonly notify = (): void => {
    if (this.#isNotified) return;
    this.#isNotified = true;
    if (this.#wake) setImmediate(this.#wake);
  };

  /** Resolves once `notify` has been called since the previous wait, or after `timeoutMs`. */
  wait(clock: Clock, timeoutMs = Infinity): Promise<void> {
    return new Promise((resolve) => {
      const cancelTimer =
        this.#isNotified || timeoutMs === Infinity ? undefined : clock.setTimer(this.notify, timeoutMs);
      this.#wake = () => {
        cancelTimer?.();
        this.#isNotified = false;
        this.#wake = undefined;
        resolve();
      };
      if (this.#isNotified) setImmediate(this.#wake);
    });
  }
}
