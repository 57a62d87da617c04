export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof value === 'object' && value !== null && 'then' in value && typeof value.then === 'function';

/**
 * Calls `step` for each of `values` in order, awaiting each promise that it returns, until `chain.ended` is set.
 * Most hooks are synchronous and run for every link, so no promise is created until a step returns one.
 */
export function runSequentially<Value>(
  values: readonly Value[],
  chain: { readonly ended: boolean },
  step: (value: Value) => unknown,
): Promise<void> | undefined {
  for (let index = 0; index < values.length && !chain.ended; index++) {
    const result = step(values[index] as Value);
    if (!isThenable(result)) continue;
    return (async (remaining) => {
      await result;
      for (const value of remaining) if (!chain.ended) await step(value);
    })(values.slice(index + 1));
  }
  return undefined;
}
