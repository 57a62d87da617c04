import { once } from 'node:events';
import type { Server } from 'node:http';
import { checks, getErrorMessage } from '@spinneret/req';
import type { Plugin, Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { validateOptions } from '../../model/validation.js';
import { loadTextFormat } from './lazy.cjs';
import type { MetricsText } from './text-format.js';

/** Options of `withMetrics`. */
export interface MetricsOptions {
  /** Serve `/metrics` on this port of 127.0.0.1 while the crawl runs; 0 takes a free one. Default: open no port. */
  port?: number;
}

/** The plugin, which several spiders may share. */
export interface Metrics extends Plugin {
  /** The stats as they are now, in Prometheus's text format. */
  text(): string;
  /** Where they are being served, if they are. */
  readonly url: string | undefined;
}

async function startMetricsServer(port: number, text: () => string): Promise<Server> {
  const { createServer } = await import('node:http');
  const server = createServer((request, response) => {
    if (!/^\/(?:metrics)?(?:\?|$)/.test(request.url ?? '')) response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' }).end(text());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    throw createUsageError(`withMetrics cannot use port ${port}: ${getErrorMessage(cause)}`, { cause });
  });
  return server;
}

/**
 * Exposes the crawl's stats in Prometheus's format.
 * @example spider.use(withMetrics({ port: 9464 }));
 */
export function withMetrics(options: MetricsOptions = {}): Metrics {
  validateOptions('withMetrics', options, { port: checks.integer(0, 65_535) });
  const { port } = options;
  const spiders = new Set<Spider>();
  const running = new Set<Spider>();
  let writer: MetricsText | undefined;
  let listening: Promise<Server> | undefined;
  let url: string | undefined;

  function text(): string {
    writer ??= new (loadTextFormat().MetricsText)();
    return writer.write(spiders);
  }

  function setup(spider: Spider): void {
    spiders.add(spider);
    if (port === undefined) return;
    spider.onStart(async () => {
      running.add(spider);
      listening ??= startMetricsServer(port, text);
      const address = (await listening).address();
      if (address instanceof Object) url = `http://127.0.0.1:${address.port}/metrics`;
      spider.log.info(`Metrics are at ${url}`);
    });
    spider.onFinish(async () => {
      running.delete(spider);
      if (running.size > 0) return;
      const ending = listening;
      listening = url = undefined;
      (await ending?.catch(() => undefined))?.close().closeAllConnections();
    });
  }

  return {
    name: 'metrics',
    setup,
    text,
    get url() {
      return url;
    },
  };
}
