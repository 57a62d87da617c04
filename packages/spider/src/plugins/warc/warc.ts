import { existsSync } from 'node:fs';
import type { Handler, Middleware } from '@spinneret/req';
import { checks } from '@spinneret/req';
import type { Plugin, Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { validateOptions } from '../../model/validation.js';
import type { Recorder } from './recorder.js';

/** A plugin for a spider, and a middleware for a client. */
export interface WarcExtension extends Middleware, Plugin {
  readonly name: string;
}

/**
 * Adds every request and response to a WARC 1.1 file, gzipped record by record, without credentials.
 * @example spider.use(withWarc('crawl.warc.gz'));
 */
export function withWarc(path: string): WarcExtension {
  validateOptions('withWarc', { path }, { path: checks.required(checks.name) });
  let opening: Promise<Recorder> | undefined;
  const openArchive = () => {
    opening ??= import('./recorder.js').then(({ Recorder }) => Recorder.open(path));
    return opening;
  };

  const middleware: Middleware = (next) => async (request) => (await openArchive()).recordExchange(request, next);

  function setup(spider: Spider): void {
    // A file that cannot be written stops the crawl before it fetches anything.
    spider.use(middleware).onStart(async () => {
      (await openArchive()).isOwnedBySpider = true;
    });
    spider.onFinish(async () => {
      const recorder = opening?.catch(() => undefined);
      opening = undefined;
      await (await recorder)?.close();
    });
  }

  const warc: Middleware = (next) => middleware(next);
  return Object.assign(warc, { setup });
}

/**
 * A transport that responds from a file that `withWarc` wrote, and never from the network.
 * @example const spider = createSpider({ transport: replayWarc('crawl.warc.gz') });
 */
export function replayWarc(path: string): Handler {
  if (!existsSync(path)) throw createUsageError(`Cannot replay ${path}: there is no such file`);
  let opening: Promise<Handler> | undefined;
  return async (request) => {
    opening ??= import('./replay.js').then(({ openReplay }) => openReplay(path));
    return (await opening)(request);
  };
}
