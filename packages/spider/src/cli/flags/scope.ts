import { compilePatterns, getErrorMessage, type Pattern, withFilterLimiter } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { parsePatterns } from '../../rules/compile.js';
import type { SpiderFlags } from './definitions.js';

/** As in a rules file, but a bare word is looked for anywhere, and a plain path includes what is below it. */
export function readPatterns(texts: string[]): Pattern[] {
  try {
    return parsePatterns(texts).flatMap((pattern): Pattern[] => {
      if (pattern instanceof RegExp) return [pattern];
      if (/^(?!localhost$)[\w-]+$/.test(pattern)) return [new RegExp(pattern)];
      const isPlainPath = /^(?:\w+:\/\/)?[^/]*\/(?!\/)[^*?{[]*$/.test(pattern);
      return isPlainPath ? [pattern, `${pattern.replace(/\/$/, '')}/**`] : [pattern];
    });
  } catch (error) {
    throw createUsageError(getErrorMessage(error));
  }
}

/** The patterns of --allow that name a host. Only these lead away from the seeds' hosts. */
export function getAllowedHosts({ allow = [] }: SpiderFlags): Pattern[] {
  return readPatterns(allow).filter((pattern) => typeof pattern === 'string' && !/^\**(\/|$)/.test(pattern));
}

export function applyScope(spider: Spider, { allow, deny, allowTraps }: SpiderFlags): void {
  if (allowTraps) spider.configure({ allowTraps: readPatterns(allowTraps) });
  if (deny) spider.use(withFilterLimiter({ deny: readPatterns(deny) }));
  if (!allow) return;
  // A filter would refuse the seeds too, and the page to start from seldom matches --allow.
  const isAllowed = compilePatterns(readPatterns(allow));
  const dropReason = `it matches no --allow pattern: ${allow.join(', ')}`;
  spider.onTask((_, task) => {
    const parsed = URL.parse(task.url);
    if (task.isSeed || task.auxiliary || !parsed || isAllowed(parsed)) return undefined;
    task.dropReason = dropReason;
    return null;
  });
}
