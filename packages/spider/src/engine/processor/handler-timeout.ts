import { SpiderError } from '../../model/errors.js';
import type { Settings } from '../../model/settings.js';
import type { HookState } from './hook-context.js';

/** Rejects if `work` takes longer than `handlerTimeoutMs`, unless a sub-request of `state` is in progress. */
export function runWithHandlerTimeout<Result>(
  work: PromiseLike<Result>,
  { clock, handlerTimeoutMs }: Pick<Settings, 'clock' | 'handlerTimeoutMs'>,
  state?: Pick<HookState, 'subRequestCount'>,
): Promise<Result> {
  const { promise, resolve, reject } = Promise.withResolvers<Result>();
  const onTimeout = () => {
    if (state?.subRequestCount) cancelTimer = clock.setTimer(onTimeout, handlerTimeoutMs);
    else
      reject(
        new SpiderError('HANDLER_TIMEOUT', `a hook was still running after ${handlerTimeoutMs} ms (handlerTimeoutMs)`),
      );
  };
  let cancelTimer = clock.setTimer(onTimeout, handlerTimeoutMs);
  work.then(resolve, reject).then(() => cancelTimer());
  return promise;
}
