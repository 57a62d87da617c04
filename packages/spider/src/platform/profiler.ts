/** Accumulates wall time by name, if enabled. */
export class Profiler {
  /** Undefined while profiling is off. */
  timings: Map<string, { calls: number; ms: number }> | undefined;

  /** Calls `work`, and adds the time until its result settles to the entry `name`. */
  measure<Result>(name: string, work: () => Result): Result {
    if (!this.timings) return work();
    const entry = this.timings.getOrInsert(name, { calls: 0, ms: 0 });
    entry.calls++;
    const startedAt = performance.now();
    const stop = () => {
      entry.ms += performance.now() - startedAt;
    };
    const result = work();
    if (result instanceof Promise) result.then(stop, stop);
    else stop();
    return result;
  }
}
