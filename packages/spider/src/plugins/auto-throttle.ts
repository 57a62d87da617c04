import { checks, ReqError } from '@spinneret/req';
import type { Plugin } from '../api/spider.js';
import { validateOptions } from '../model/validation.js';

export interface AutoThrottleOptions {
  /** How many requests a host should have in progress, on average. Default 1. */
  targetConcurrency?: number;
  /** Default 0. */
  minDelayMs?: number;
  /** Default 60,000. */
  maxDelayMs?: number;
}

/**
 * Slows down for a host that answers slowly, and speeds up again when it recovers.
 * @example spider.use(withAutoThrottle({ targetConcurrency: 2 }));
 */
export function withAutoThrottle(options: AutoThrottleOptions = {}): Plugin {
  const { targetConcurrency = 1, minDelayMs = 0, maxDelayMs = 60_000 } = options;
  validateOptions(
    'withAutoThrottle',
    { ...options, maxDelayMs },
    {
      targetConcurrency: checks.number(0.001),
      minDelayMs: checks.number(),
      maxDelayMs: checks.number(minDelayMs),
    },
  );
  return {
    name: 'autoThrottle',
    setup(spider) {
      const delays = new Map<string, number>();

      function updateDelay(url: string, latencyMs: number, ok: boolean) {
        const { host } = new URL(url);
        const previousMs = delays.get(host) ?? 0;
        // One request every latency / N keeps N in progress. Slowing down is immediate; each speed-up halves the difference.
        const targetMs = latencyMs / targetConcurrency;
        const smoothedMs = Math.floor(Math.max(targetMs, (previousMs + targetMs) / 2));
        // An error page is usually fast, so it must not lower the delay.
        const delayMs = Math.min(maxDelayMs, Math.max(minDelayMs, smoothedMs, ok ? 0 : previousMs));
        if (delayMs === previousMs) return;
        delays.set(host, delayMs);
        spider.setHostDelay(host, delayMs);
      }

      spider.use((next) => async (request) => {
        const startedAt = performance.now();
        try {
          const resp = await next(request);
          if (!resp.fromCache)
            updateDelay(request.url, resp.timings.firstByteMs || performance.now() - startedAt, resp.ok);
          return resp;
        } catch (error) {
          if (error instanceof ReqError && error.code === 'TIMEOUT') {
            updateDelay(request.url, performance.now() - startedAt, false);
          }
          throw error;
        }
      });
    },
  };
}
