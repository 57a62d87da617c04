import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Hit {
  method: string;
  /** The path and query, as sent. */
  url: string;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

/** Returns HTML to send with status 200, or answers through `res` itself. */
type Responder = (hit: Hit, res: ServerResponse) => unknown;

/** A loopback server for the current test. It takes one responder, or pages by path (the rest are 404). */
export async function serve(site: Responder | Record<string, string | Responder>, host = '127.0.0.1') {
  const hits: Hit[] = [];
  const server = createServer(async (req, res) => {
    const body = await buffer(req).catch(() => undefined);
    if (!body) return;
    const hit = { method: req.method ?? '', url: req.url ?? '', headers: req.headers, body };
    hits.push(hit);
    const page = typeof site === 'function' ? site : (site[hit.url] ?? site[hit.url.split('?')[0] ?? '']);
    if (page === undefined) return res.writeHead(404).end('not found');
    const html = typeof page === 'function' ? await page(hit, res) : page;
    if (typeof html !== 'string') return;
    if (!res.hasHeader('content-type')) res.setHeader('content-type', 'text/html; charset=utf-8');
    res.end(html);
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  return {
    server,
    port,
    hits,
    /** The origin, with no slash at the end. */
    url: `http://${host}:${port}`,
    /** The paths asked for, in order, without robots.txt. */
    paths: () => hits.map((hit) => hit.url).filter((url) => url !== '/robots.txt'),
  };
}

/** A directory that is removed after the current test. */
export function createTempDirectory(): string {
  const dir = mkdtempSync(join(tmpdir(), 'spinneret-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}
