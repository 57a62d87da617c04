import { checks, ReqError, redactUrl } from '@spinneret/req';
import type { Plugin } from '../../api/spider.js';
import type { BaseContext, Context, LinkOptions } from '../../model/context.js';
import type { TaskOptions } from '../../model/task.js';
import { validateOptions } from '../../model/validation.js';
import { readSitemap, type SitemapEntry } from './reader.js';

/** With the options of `followLinks`, which apply to the pages found. */
export type SitemapsOptions = Pick<LinkOptions, 'allow' | 'deny' | 'binaries'> &
  TaskOptions & {
    /** The sitemaps to read, instead of looking for them. A path is tried on each seed's origin. */
    urls?: string | readonly string[];
    /** Whether to take a page, or a sitemap that an index names. */
    filter?: (entry: SitemapEntry) => boolean;
  };

const DISCOVERY_ROUTE = 'sitemaps:find';
const SITEMAP_ROUTE = 'sitemaps:read';
const NO_SITEMAP_STATUSES = [400, 401, 403, 404, 410];

/**
 * Adds the pages in the seed hosts' sitemaps: those that robots.txt names, or else /sitemap.xml.
 * @example spider.use(withSitemaps({ allow: '/products/**', handler: 'product' }));
 */
export function withSitemaps({ urls = [], filter, ...pageOptions }: SitemapsOptions = {}): Plugin {
  const urlsCheck = checks.anyOf(checks.string, checks.listOf(checks.string));
  validateOptions('withSitemaps', { urls, filter }, { urls: urlsCheck, filter: checks.function });
  const sitemapUrls = [urls].flat();
  const origins = new Set<string>();
  /** Each seeded host with `www.` added or dropped. A sitemap may use that name before a seed has redirected to it. */
  const aliasHosts = new Set<string>();

  async function handleSitemap(ctx: Context): Promise<void> {
    const { resp } = ctx;
    let entryCount = 0;
    for await (const entries of resp.ok ? readSitemap(resp) : []) {
      entryCount += entries.length;
      const linksByAliasHost = new Map<string | undefined, string[]>();
      for (const { url: location, isSitemap } of filter ? entries.filter(filter) : entries) {
        // `followLinks` would encode a query in the charset that the response is labelled with.
        const url = /\P{ASCII}/u.test(location) ? (URL.parse(location, resp.url)?.href ?? location) : location;
        const host = url.split('/', 3)[2] ?? '';
        const aliasHost = aliasHosts.has(host) && !pageOptions.allow ? host : undefined;
        if (isSitemap) addSitemap(ctx, URL.parse(url, resp.url)?.href ?? url);
        else if (!linksByAliasHost.get(aliasHost)?.push(url)) linksByAliasHost.set(aliasHost, [url]);
      }
      for (const [aliasHost, links] of linksByAliasHost)
        ctx.followLinks({ ...pageOptions, links, ...(aliasHost && { allow: aliasHost }) });
    }
    if (entryCount > 0) return;
    // Many sites respond to the default path with a page, as they do to any other.
    if (!isDefaultSitemap(ctx) && HTML_START.test(resp.body.toString('latin1', 0, 1024))) {
      throw new ReqError('PARSE', 'expected a sitemap, got an HTML page', { response: resp });
    }
    ctx.log.warn(`Found no pages in the sitemap ${redactUrl(ctx.req.url)} (status ${resp.status})`);
  }

  return {
    name: 'sitemaps',
    setup(spider) {
      spider.route(SITEMAP_ROUTE, handleSitemap);
      // Its work is done before the request: the crawl has fetched this robots.txt already.
      spider.route(DISCOVERY_ROUTE, () => {});
      spider.onRequest(async (ctx) => {
        if (!ctx.routes.includes(DISCOVERY_ROUTE)) return;
        const { sitemaps } = await ctx.robots().catch((error: unknown) => {
          if (error instanceof ReqError) return { sitemaps: [] };
          throw error;
        });
        for (const href of sitemaps) addSitemap(ctx, URL.parse(href, ctx.req.url)?.href ?? href);
        if (sitemaps.length === 0)
          addSitemap(ctx, new URL('/sitemap.xml', ctx.req.url).href, { acceptStatus: NO_SITEMAP_STATUSES });
        ctx.abort();
      });

      spider.onStart((ctx) => {
        origins.clear();
        for (const url of sitemapUrls) if (URL.canParse(url)) addSitemap(ctx, url);
      });
      spider.onTask((ctx, { isSeed, auxiliary, url, session }) => {
        if (!isSeed || auxiliary) return;
        const { origin, host } = new URL(url);
        if (origins.has(origin)) return;
        origins.add(origin);
        aliasHosts.add(host.startsWith('www.') ? host.slice(4) : `www.${host}`);
        for (const path of sitemapUrls)
          if (!URL.canParse(path)) addSitemap(ctx, new URL(path, origin).href, { session });
        if (sitemapUrls.length > 0) return;
        ctx.addTask(`${origin}/robots.txt`, {
          handler: DISCOVERY_ROUTE,
          auxiliary: true,
          dedupe: `${DISCOVERY_ROUTE} ${origin}`,
          session,
        });
      });
    },
  };
}

/** It has a key of its own, so that a plain link to a sitemap cannot shadow it. */
function addSitemap(ctx: BaseContext, url: string, options?: TaskOptions): void {
  ctx.addTask(url, {
    handler: SITEMAP_ROUTE,
    auxiliary: true,
    revisit: true,
    dedupe: `${SITEMAP_ROUTE} ${url}`,
    ...options,
  });
}
const HTML_START = /<(?:!doctype html|html|head|body)[\s>]/i;

/** Returns whether the task of `ctx` is for `/sitemap.xml` because robots.txt names no sitemap. */
const isDefaultSitemap = (ctx: Context) => ctx.original.acceptStatus !== undefined;
