import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { createTempDirectory } from '../../../../test/support/serve.ts';

/** Starts any server on loopback for the current test, and keeps count of its sockets. */
export async function listen(server) {
  const sockets = new Set();
  const state = { port: 0, url: '', connections: 0, sockets };
  server.on('connection', (socket) => {
    state.connections++;
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  state.port = server.address().port;
  state.url = `http://127.0.0.1:${state.port}`;
  return state;
}

/** A server that answers each request with these very bytes, and closes. */
export const serveRaw = (bytes) => listen(createTcpServer((socket) => socket.once('data', () => socket.end(bytes))));

/** A server that drops every connection. */
export const serveResets = () => listen(createTcpServer((socket) => socket.resetAndDestroy()));

/** A responder that redirects. */
export const redirect =
  (location, status = 302, headers = {}) =>
  (_, res) =>
    res.writeHead(status, { location, ...headers }).end();

/** The error that a promise rejects with. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('expected a rejection')),
    (error) => error,
  );

/** A resolver that sends every name to 127.0.0.1. */
export const loopbackLookup = () => vi.fn((_name, _options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]));

/** A self-signed certificate for 127.0.0.1 and site.test. */
export function certificate() {
  const dir = createTempDirectory();
  const args =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key -out cert -subj /CN=test';
  execFileSync('openssl', [...args.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1,DNS:site.test'], {
    cwd: dir,
    stdio: 'ignore',
  });
  return { key: readFileSync(join(dir, 'key')), cert: readFileSync(join(dir, 'cert')) };
}

/** An https server that answers "secure". */
export async function serveTls(options) {
  const hits = [];
  const server = await listen(
    createSecureServer(options, (req, res) => {
      hits.push(req.headers);
      res.end('secure');
    }),
  );
  return Object.assign(server, { hits, url: `https://127.0.0.1:${server.port}` });
}

/** An HTTP proxy that dials nothing but 127.0.0.1, and marks its answers with `x-proxy`. */
export async function serveProxy({ name = 'proxy', tunnels = true, tls = undefined } = {}) {
  const seen = [];
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('request', (req, res) => {
    const { 'proxy-authorization': credentials, ...headers } = req.headers;
    seen.push({ url: req.url, credentials });
    const { port, pathname, search } = new URL(req.url);
    const onward = request({
      host: '127.0.0.1',
      port,
      path: pathname + search,
      method: req.method,
      headers: { ...headers, 'x-proxy': name },
    });
    onward.on('response', (answer) => answer.pipe(res.writeHead(answer.statusCode, answer.headers)));
    req.pipe(onward.on('error', () => res.writeHead(502).end()));
  });
  server.on('connect', (req, socket) => {
    seen.push({ url: req.url, credentials: req.headers['proxy-authorization'] });
    if (!tunnels) return socket.destroy();
    const onward = connect(req.url.split(':')[1], '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket
      .on('close', () => onward.destroy())
      .pipe(onward.on('error', () => socket.destroy()))
      .pipe(socket);
  });
  const state = await listen(server);
  return Object.assign(state, { seen, url: `${tls ? 'https' : 'http'}://127.0.0.1:${state.port}` });
}

/** Runs a real server program on a free port for the current test. */
export async function runServer(program, argsFor) {
  const probe = createTcpServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const child = spawn(program, argsFor(port), { stdio: 'ignore' });
  onTestFinished(() => child.kill('SIGKILL'));
  const accepts = async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  };
  await vi.waitFor(accepts, 10_000);
  return port;
}

/** A TCP server that calls `respond(socket, index)` for each request head; `index` counts on each socket from 0. */
export async function serveSockets(respond, createRawServer = createTcpServer) {
  const requestLines = [];
  const server = createRawServer((socket) => {
    let index = 0;
    socket.setNoDelay(true).on('error', () => {});
    socket.on('data', (bytes) => {
      const [line] = /^[A-Z]+ \S+(?= HTTP)/.exec(bytes.toString('latin1')) ?? [];
      if (!line) return;
      requestLines.push(line);
      respond(socket, index++);
    });
  });
  return Object.assign(await listen(server), { requestLines });
}
