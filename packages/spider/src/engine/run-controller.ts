import { setMaxListeners } from 'node:events';
import type { FinishReason } from '../model/stats.js';
import { toError } from '../platform/errors.js';
import { WakeSignal } from '../platform/wake-signal.js';

/** The lifecycle state of one run. */
export class RunController {
  readonly wakeSignal = new WakeSignal();
  readonly #stop = new AbortController();
  readonly #halt = new AbortController();
  /** Aborts when no more tasks are to start. */
  readonly stopSignal: AbortSignal = this.#stop.signal;
  /** Aborts when requests in flight are to be cancelled as well. */
  readonly haltSignal: AbortSignal = this.#halt.signal;
  /** Whether start-up has finished: the mode is applied, the sinks are open and `onStart` has run. */
  isStarted = false;
  isPaused = false;
  reason: FinishReason | undefined;
  error: Error | undefined;

  constructor() {
    setMaxListeners(0, this.stopSignal, this.haltSignal);
  }

  get canStartTasks(): boolean {
    return this.isStarted && !this.isPaused && this.reason === undefined;
  }

  stop(reason: FinishReason): void {
    this.reason ??= reason;
    this.#stop.abort();
    this.wakeSignal.notify();
  }

  halt(reason: FinishReason): void {
    this.stop(reason);
    this.#halt.abort();
  }

  /** Ends the run with an error. `wait()` rejects with the first. */
  readonly fail = (error: unknown): void => {
    this.error ??= toError(error);
    this.reason = 'error';
    this.halt('error');
  };
}
