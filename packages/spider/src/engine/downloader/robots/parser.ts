import type { RobotsTxt } from '../../../model/context.js';
import { createMatcher, type PathRule } from './matcher.js';

/** RFC 9309 requires a limit of at least 500 KiB. Lines past this are not read. */
export const MAX_ROBOTS_BYTES = 1024 * 1024;
const BROWSER_PRODUCT = /^(mozilla|applewebkit|gecko|chrome|safari|firefox|version|mobile|edg|opr)$/;

/** Reads the groups that name this User-Agent's product token, or else those for `*`. */
export function parseRobotsTxt(body: Uint8Array, userAgent: string): RobotsTxt {
  const token = getProductToken(userAgent);
  const groups = new Map<string, { rules: PathRule[]; delayMs: number }>();
  const sitemaps = new Set<string>();
  // Crawl-delay does not end a group's list of agents, yet it is meant only for those just above it.
  const ruleAgents = new Set<string>();
  const delayAgents = new Set<string>();
  let afterRule = false;
  let afterAgent = false;

  for (const [key, value] of readLines(body)) {
    if (key === 'user-agent') {
      if (afterRule) ruleAgents.clear();
      if (!afterAgent) delayAgents.clear();
      afterRule = false;
      afterAgent = true;
      const agent = /^(?:\*(?!\S)|[\w-]+)/.exec(value)?.[0].toLowerCase();
      if (agent !== '*' && agent !== token) continue;
      if (!groups.has(agent)) groups.set(agent, { rules: [], delayMs: 0 });
      ruleAgents.add(agent);
      delayAgents.add(agent);
    } else if (key === 'allow' || key === 'disallow') {
      afterRule = true;
      afterAgent = false;
      if (value)
        for (const agent of ruleAgents) groups.get(agent)?.rules.push({ pattern: value, allow: key === 'allow' });
    } else if (key === 'crawl-delay') {
      afterAgent = false;
      const delayMs = Math.round(Number.parseFloat(value) * 1000);
      for (const [agent, group] of groups) {
        if (delayAgents.has(agent) && Number.isFinite(delayMs)) group.delayMs = Math.max(group.delayMs, delayMs);
      }
    } else if (key === 'sitemap' && value) {
      sitemaps.add(Buffer.from(value, 'latin1').toString());
    }
  }

  const group = groups.get(token) ?? groups.get('*');
  const findDisallowRule = createMatcher(group?.rules ?? []);
  return {
    allows: (url) => findDisallowRule(url) === undefined,
    findDisallowRule,
    crawlDelayMs: group?.delayMs ?? 0,
    sitemaps: [...sitemaps],
  };
}

/** The name that a site would use for the sender of this User-Agent header. */
function getProductToken(userAgent: string): string {
  const header = userAgent.toLowerCase();
  const products = header
    .replace(/\([^()]*\)/g, ' ')
    .split(' ')
    .flatMap((product) => /^[\w-]+/.exec(product) ?? []);
  const ownProduct = products.find((product) => !BROWSER_PRODUCT.test(product));
  if (ownProduct && ownProduct === products[0]) return ownProduct;
  return /compatible; *([\w-]+)/.exec(header)?.[1] ?? ownProduct ?? products[0] ?? '';
}

/** Each line's key and value, one character per byte. The colon may be missing, as it often is. */
function* readLines(body: Uint8Array): Generator<[key: string, value: string]> {
  const text = Buffer.from(body.buffer, body.byteOffset, body.length).toString('latin1', 0, MAX_ROBOTS_BYTES);
  const lines = text.replace(/^\xef(\xbb\xbf?)?/, '').split(/[\r\n]/);
  if (body.length > MAX_ROBOTS_BYTES) lines.pop();
  for (const line of lines) {
    const [, key, rest = ''] = /^[ \t]*([a-z-]+)(?:[ \t]*:|[ \t])[ \t]*([^#]*)/i.exec(line) ?? [];
    // Not trimEnd: it would take the byte A0 off the end of a UTF-8 character.
    let end = rest.length;
    while (rest.charCodeAt(end - 1) <= 32) end--;
    if (key) yield [key.toLowerCase(), rest.slice(0, end)];
  }
}
