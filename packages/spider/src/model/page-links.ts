import type { HttpResponse } from '@spinneret/req';
import type { LinkOptions } from './context.js';
import type { CrawlOptions } from './settings.js';

/** Splits the links of `resp` into those to follow and those that a nofollow directive excludes. */
export function partitionLinks(
  resp: HttpResponse,
  settings: Pick<CrawlOptions, 'obeyNofollow' | 'obeyMetaRobots' | 'hashRoutes'>,
  { selector, nofollow }: Pick<LinkOptions, 'selector' | 'nofollow'> = {},
): { followed: string[]; excluded: string[] } {
  const options = {
    selector,
    relNofollow: !(nofollow ?? settings.obeyNofollow === false),
    metaRobots: !nofollow && settings.obeyMetaRobots === true,
    hashRoutes: Boolean(settings.hashRoutes),
  };
  return {
    followed: resp.links({ ...options, nofollow: false }),
    excluded: resp.links({ ...options, nofollow: 'only' }),
  };
}
