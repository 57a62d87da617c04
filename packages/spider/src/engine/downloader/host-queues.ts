import { compilePatterns } from '@spinneret/req';
import type { LimiterPolicy } from '../../model/settings.js';
import { createDigest } from '../../platform/digest.js';
import { getOriginAndHost } from '../../platform/url-origin.js';
import type { LimiterRule, QueueName } from '../../store/store.js';
import { PER_HOST_PREFIX } from '../../store/store.js';

/** Converts limiter policies into the store's rules, and assigns each URL to a host queue. */
export class HostQueues {
  readonly rules: Record<string, LimiterRule> = {};
  readonly #matchers = new Map<string, (url: URL) => boolean>();

  constructor(policies: readonly LimiterPolicy[]) {
    for (const { match, eachHost, intervalMs, jitterMs, max } of policies) {
      // The id depends only on the policy, so stored state is never attributed to a different limiter.
      const digest = createDigest(JSON.stringify([[match].flat().map(String), intervalMs, jitterMs, max]));
      const id = (eachHost ? PER_HOST_PREFIX : 's') + digest.slice(0, 6);
      this.rules[id] = { intervalMs, jitterMs, max };
      this.#matchers.set(id, match === undefined ? () => true : compilePatterns(match));
    }
  }

  get hasRules(): boolean {
    return this.#matchers.size > 0;
  }

  readonly getQueueName = (url: URL): QueueName => {
    let queue = getOriginAndHost(url).host;
    for (const [id, matches] of this.#matchers) if (matches(url)) queue += ` ${id}`;
    return queue;
  };

  /** Returns the longest interval among the rules of `queue`. */
  getRuleIntervalMs(queue: QueueName): number {
    return Math.max(
      0,
      ...queue
        .split(' ')
        .slice(1)
        .map((id) => this.rules[id]?.intervalMs ?? 0),
    );
  }
}
