import { BlockList, isIP } from 'node:net';
import type { HttpRequest } from '../client/request.js';
import { ReqError } from '../http/errors.js';
import { getBareHostname, getPort } from '../http/url.js';
import { runInCheckPhase } from '../platform/check-phase.js';

/** A failure to connect through a proxy. Nothing was sent to the origin. */
export class ProxyError extends ReqError {}

/** A working proxy's report that it did not connect to the origin. Either of the two may be at fault. */
export class TunnelRefusedError extends ProxyError {}

/** A proxy's URL without its credentials. */
export const formatProxy = (proxy: URL): string => `${proxy.protocol}//${proxy.host}`;

/** Parses a proxy's address. Without a scheme it is an http proxy. */
export function parseProxy(proxy: string): URL {
  const url = URL.parse(proxy.includes('://') ? proxy : `http://${proxy}`);
  if (url?.hostname && /^(?:https?|socks5h?):$/.test(url.protocol)) return url;
  // A password with a raw "/" or "#" is a common cause, and no URL parser would find it to hide it.
  const shown = proxy.replace(
    /^(\w+:\/\/)?(?:.*@|([^:]*:\d+:).*)/s,
    (_, scheme = '', head) => `${scheme}${head ? `${head}***` : '***@'}`,
  );
  throw new ReqError('INVALID_REQUEST', `the proxy "${shown}" is not an http, https or socks5 URL`);
}

function isInSubnet(address: string, subnet: string): boolean {
  const [network = '', bits] = subnet.split('/');
  const family = isIP(address);
  const widest = family === 4 ? 32 : 128;
  const prefix = Number(bits ?? widest);
  if (isIP(network) !== family || !Number.isInteger(prefix) || prefix < 0 || prefix > widest) return false;
  const type = family === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, prefix, type);
  return list.check(address, type);
}

/** Whether a NO_PROXY list names this URL's host: itself, a parent domain or a subnet, with or without a port. */
function isExempt(url: URL, list: string): boolean {
  const host = getBareHostname(url).replace(/\.$/, '');
  return (list.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    const [, entryHost = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
    if (port && Number(port) !== getPort(url)) return false;
    const name = entryHost.replace(/^\*?\.|\.$|[[\]]/g, '');
    return name === '*' || (isIP(host) ? isInSubnet(host, name) : host === name || host.endsWith(`.${name}`));
  });
}

/** Reading `process.env` costs 4% of a small request, so the requests of one event loop iteration share the values. */
const variables = new Map<string, string>();

function readVariable(name: 'http_proxy' | 'https_proxy' | 'all_proxy' | 'no_proxy'): string {
  if (variables.size === 0) runInCheckPhase(() => variables.clear());
  return variables.get(name) ?? variables.getOrInsert(name, process.env[name] || process.env[name.toUpperCase()] || '');
}

function getEnvironmentProxy(url: URL): string | undefined {
  const proxy = readVariable(url.href.startsWith('https:') ? 'https_proxy' : 'http_proxy') || readVariable('all_proxy');
  return proxy && !isExempt(url, readVariable('no_proxy')) ? proxy : undefined;
}

/** Returns the proxy of `request`: its own, or else the environment's. @example proxyFor(request)?.host */
export function proxyFor(request: HttpRequest): URL | undefined {
  const proxy = request.settings.proxy ?? getEnvironmentProxy(request.parsedUrl);
  return proxy === false || proxy === undefined ? undefined : parseProxy(proxy);
}
