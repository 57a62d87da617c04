import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getErrorMessage } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { renderPage } from './html.js';
import type { UrlRow } from './report-data.js';
import { getReportSource, type ReportSource } from './report-source.js';

const UPDATE_INTERVAL_MS = 1000;
const CLOSE_TIMEOUT_MS = 2000;
/** A list of failures is sent again after this long for each of its rows, so a long list is sent less often. */
const RESEND_MS_PER_FAILURE = 0.2;
/** Any port is accepted, for SSH tunnels. Any other name could be DNS rebinding. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
const HEADERS = new Map([
  ['cache-control', 'no-store'],
  ['content-security-policy', "frame-ancestors 'none'"],
  ['content-type', 'text/plain; charset=utf-8'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

/** The failures that an event stream has received. */
interface SentFailures {
  rows?: UrlRow[];
  rowCount: number;
  resendAt: number;
}

/** Serves the page at `/`, and its updates as server-sent events at `/events`. */
export class DashboardServer {
  readonly #spider: Spider;
  readonly #source: ReportSource;
  readonly #streams = new Map<ServerResponse, SentFailures>();
  readonly #server = createServer((request, response) => {
    this.#handleRequest(request, response).catch((error) => {
      this.#logError(error);
      response.destroy();
    });
  });
  #timer: NodeJS.Timeout | undefined;
  #sending = Promise.resolve();

  constructor(spider: Spider) {
    this.#spider = spider;
    this.#source = getReportSource(spider);
  }

  /** Returns the page's URL, or undefined in a worker whose leader serves it. */
  async listen(port: number): Promise<string | undefined> {
    if (this.#source.isWorker) return undefined;
    await once(this.#server.listen(port, '127.0.0.1'), 'listening').catch((cause: unknown) => {
      throw createUsageError(`The dashboard cannot use port ${port}: ${getErrorMessage(cause)}`, { cause });
    });
    this.#timer = setInterval(() => this.#queueUpdate(), UPDATE_INTERVAL_MS).unref();
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/`;
  }

  /** Sends the final update to the open pages, and closes the server. */
  async close(): Promise<void> {
    if (!this.#server.listening) return;
    clearInterval(this.#timer);
    await this.#queueUpdate();
    const signal = AbortSignal.timeout(CLOSE_TIMEOUT_MS);
    await Promise.allSettled(Array.from(this.#streams.keys(), (stream) => once(stream.end(), 'finish', { signal })));
    this.#server.close().closeAllConnections();
  }

  async #handleRequest({ method, url = '', headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path] = url.split('?');
    response.setHeaders(HEADERS);
    if (!LOOPBACK_HOST.test(headers.host ?? '')) {
      response.writeHead(403).end('The Host header must be 127.0.0.1 or localhost\n');
    } else if (method !== 'GET' && method !== 'HEAD') {
      response.writeHead(405, { allow: 'GET, HEAD' }).end('The dashboard is read-only\n');
    } else if (path === '/') {
      const html = renderPage(await this.#source.readUpdate(), true);
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(html);
    } else if (path === '/events' && method === 'GET') {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      this.#streams.set(response, { rowCount: 0, resendAt: 0 });
      response.on('close', () => this.#streams.delete(response));
    } else response.writeHead(404).end('Not found\n');
  }

  #queueUpdate(): Promise<void> {
    this.#sending = this.#sending.then(() => this.#sendUpdate()).catch((error) => this.#logError(error));
    return this.#sending;
  }

  async #sendUpdate(): Promise<void> {
    if (this.#streams.size === 0) return;
    const { data, failures } = await this.#source.readUpdate();
    const [isFinal, now] = [data.state !== 'running', performance.now()];
    for (const [stream, sent] of this.#streams) {
      if (stream.writableNeedDrain && !isFinal) continue;
      const isChanged = sent.rows !== failures || sent.rowCount !== failures.length;
      const isDue = isChanged && (isFinal || now >= sent.resendAt);
      const rowCount = failures.length;
      if (isDue)
        this.#streams.set(stream, { rows: failures, rowCount, resendAt: now + rowCount * RESEND_MS_PER_FAILURE });
      stream.write(`data: ${JSON.stringify({ data, failures: isDue ? failures : undefined })}\n\n`);
    }
  }

  #logError(err: unknown): void {
    this.#spider.log.error({ err }, `The dashboard failed: ${getErrorMessage(err)}`);
  }
}
