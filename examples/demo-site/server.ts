import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { account } from './account.ts';
import { api } from './api.ts';
import { app } from './app.ts';
import { news } from './news.ts';
import type { Reply, Section } from './page.ts';
import { shop } from './shop.ts';

const sections: Section[] = [shop, news, account, api, app];

/** Serves the demo site on loopback and gives its origin. It does not keep the process alive. */
export async function startDemoSite(port = 0): Promise<string> {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
    const visit = { url, form: new URLSearchParams(await text(request)), cookie: request.headers.cookie ?? '' };
    let reply: Reply | undefined;
    for (const section of sections) reply ??= section(visit);
    const { status = 200, headers, body } = reply ?? { status: 404, body: 'Not found' };
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
