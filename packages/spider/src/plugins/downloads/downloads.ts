import { checks, parseHttpUrl, ReqError, stripFragment } from '@spinneret/req';
import type { Plugin } from '../../api/spider.js';
import type { BaseContext, ParentContext } from '../../model/context.js';
import { SpiderError } from '../../model/errors.js';
import { validateOptions } from '../../model/validation.js';
import type { DownloadDirectory } from './directory.js';

export interface DownloadsOptions {
  /** The directory for the files. It is created if it is missing. */
  dir: string;
  /** The item's fields that hold a URL, or a list of them. Relative ones are resolved against the page. */
  fields: string | readonly string[];
  /** The field that gets a `Download` for each URL. Default `'downloads'`. */
  into?: string;
  /** A longer file is a failed download. Default 512 MiB. */
  maxBytes?: number;
  /** A file whose body takes longer to arrive is a failed download. Default 30 minutes. */
  maxDurationMs?: number;
}

/** The result of one download. */
export type Download = { url: string; path: string } | { url: string; error: string };

type DownloadContext = BaseContext & Partial<Pick<ParentContext, 'resp'>>;

const LIMIT = checks.custom('a positive number', (value) => typeof value === 'number' && value > 0);

/**
 * Saves the files that items name. A file that is already there is not fetched again.
 * @example spider.use(withDownloads({ dir: 'images', fields: ['image'] }));
 */
export function withDownloads(options: DownloadsOptions): Plugin {
  validateOptions('withDownloads', options, {
    dir: checks.required(checks.name),
    fields: checks.required(checks.anyOf(checks.name, checks.listOf(checks.name))),
    into: checks.name,
    maxBytes: LIMIT,
    maxDurationMs: LIMIT,
  });
  const { dir, fields, into = 'downloads', maxBytes = 512 * 2 ** 20, maxDurationMs = 30 * 60_000 } = options;
  const retryRoute = `downloads:${into}:${fields}`;
  return {
    name: 'downloads',
    setup(spider) {
      const activeDownloads = new Map<string, Promise<unknown>>();
      let opening: Promise<DownloadDirectory> | undefined;
      spider.onFinish(() => {
        opening = undefined;
      });

      /** Resolves to the path of the file for `url`. */
      async function saveFile(ctx: DownloadContext, url: string): Promise<string> {
        opening ??= import('./directory.js').then(
          (module) => new module.DownloadDirectory(dir, { maxBytes, maxDurationMs }),
        );
        const directory = await opening;
        while (activeDownloads.has(url)) await activeDownloads.get(url);
        const existingPath = directory.findFile(url);
        if (existingPath) {
          spider.count('downloads.existing');
          return existingPath;
        }
        const download = directory.saveFile(ctx, url);
        const release = () => activeDownloads.delete(url);
        activeDownloads.set(url, download.then(release, release));
        const path = await download;
        spider.count('downloads.saved');
        return path;
      }

      async function downloadLink(ctx: DownloadContext, href: string): Promise<Download> {
        const parsed = parseHttpUrl(ctx.resp?.tryResolveUrl(href) ?? href);
        if (!parsed) return reportFailure(ctx, href, 'not an http(s) URL');
        const url = stripFragment(parsed.href);
        try {
          return { url, path: await saveFile(ctx, url) };
        } catch (error) {
          // When the crawl halts, the page goes back to the queue and tries again.
          if (!(error instanceof ReqError) || error.code === 'ABORTED') throw error;
          // A full disk is not the failure of one file.
          if (error.code === 'INVALID_REQUEST' && error.cause instanceof Error && 'syscall' in error.cause) {
            throw new SpiderError('OUTPUT', `Cannot write to ${dir}: ${error.cause.message}`, { cause: error.cause });
          }
          // A file that robots.txt or a filter excludes is left out on purpose, as a page would be.
          if (error.code !== 'REJECTED') {
            ctx.addFailure(url, error, { handler: retryRoute, auxiliary: true, dedupe: `${retryRoute} ${url}` });
          }
          return reportFailure(ctx, url, error.message);
        }
      }

      // The task of a failed download streams its file from `onRequest`, so its route never runs.
      spider.route(retryRoute, () => undefined);
      spider.onRequest((ctx) => {
        if (!ctx.routes.includes(retryRoute)) return undefined;
        ctx.abort();
        return downloadLink(ctx, ctx.req.url);
      });

      function reportFailure(ctx: DownloadContext, url: string, error: string): Download {
        spider.count('downloads.failed');
        ctx.log.warn(`A file was not saved: ${error}`);
        return { url, error };
      }

      spider.onItem(async (ctx, item) => {
        const keys = [fields].flat();
        if (!(item instanceof Object) || !keys.some((key) => key in item)) return item;
        const hrefs = keys.flatMap((key): unknown => Reflect.get(item, key)).filter(Boolean);
        const downloads: Download[] = [];
        for (const href of new Set(hrefs)) downloads.push(await downloadLink(ctx, String(href)));
        return Object.assign(item, { [into]: downloads });
      });
    },
  };
}
