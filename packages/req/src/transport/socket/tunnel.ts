import { once } from 'node:events';
import type { Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { getErrorMessage } from '../../http/errors.js';
import { getBareHostname, getBasicCredentials, getPort } from '../../http/url.js';
import { http, socks } from '../../platform/lazy.cjs';
import { formatProxy, TunnelRefusedError } from '../proxy-config.js';

/** Statuses that refuse the client whatever the target: its credentials, its quota, or CONNECT itself. */
const PROXY_FAILURE_STATUSES = [401, 402, 405, 407, 429, 501];

const createRefusal = (target: URL, proxy: URL, reason: string) =>
  new TunnelRefusedError('NETWORK', `the proxy ${formatProxy(proxy)} did not connect to ${target.host}: ${reason}`);

/** Asks an http(s) proxy to tunnel `socket` to `target`. */
export async function openConnectTunnel(socket: Socket, target: URL, proxy: URL): Promise<void> {
  const host = `${target.hostname}:${getPort(target)}`;
  const credentials = getBasicCredentials(proxy);
  const headers = { host, connection: 'keep-alive', ...(credentials && { 'proxy-authorization': credentials }) };
  const request = http().request({
    method: 'CONNECT',
    path: host,
    headers,
    createConnection: () => socket,
    // Only the status is used, so a malformed head cannot be mistaken for another response.
    insecureHTTPParser: true,
  });
  const [{ statusCode }] = await once(request.end(), 'connect');
  if (statusCode >= 200 && statusCode <= 299) return;
  const reason = `it responded to CONNECT with status ${statusCode}`;
  throw PROXY_FAILURE_STATUSES.includes(statusCode) ? new Error(reason) : createRefusal(target, proxy, reason);
}

/** Asks a SOCKS5 proxy to tunnel `socket` to `target`, whose name the proxy resolves. */
export async function openSocksTunnel(socket: Socket, target: URL, proxy: URL): Promise<void> {
  const credentials = { userId: percentDecode(proxy.username), password: percentDecode(proxy.password) };
  try {
    await socks().SocksClient.createConnection({
      command: 'connect',
      existing_socket: socket,
      proxy: { type: 5, host: getBareHostname(proxy), port: getPort(proxy), ...credentials },
      destination: { host: getBareHostname(target), port: getPort(target) },
    });
  } catch (error) {
    // Only the message is kept, because the library's error carries the password.
    const reason = getErrorMessage(error);
    // The library's own timeout of 30 s includes the proxy's attempt to reach the target.
    throw /rejected connection|timed out/.test(reason) ? createRefusal(target, proxy, reason) : new Error(reason);
  }
}
