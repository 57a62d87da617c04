import { BlockList, isIP } from 'node:net';
import type { ClientOptions } from '../client/options.js';
import { ReqError } from '../http/errors.js';

const PRIVATE_V4 =
  '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3';
const PRIVATE_V6 = '::/96 64:ff9b:1::/48 fc00::/7 fe80::/10 fec0::/10 ff00::/8';

let ranges: BlockList | undefined;

function createPrivateRanges(): BlockList {
  const list = new BlockList();
  for (const range of `${PRIVATE_V4} ${PRIVATE_V6}`.split(' ')) {
    const [network = '', bits] = range.split('/');
    const isV4 = isIP(network) === 4;
    list.addSubnet(network, Number(bits), isV4 ? 'ipv4' : 'ipv6');
    // The same addresses as a NAT64 gateway reaches them. BlockList already matches the ::ffff: form.
    if (isV4) list.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), 'ipv6');
  }
  return list;
}

/** Whether `hostname` is loopback, private or link-local, without a DNS lookup. @example isPrivateHost('10.0.0.1') */
export function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  const family = isIP(host);
  if (family === 0) return host === 'localhost' || host.endsWith('.localhost');
  ranges ??= createPrivateRanges();
  return ranges.check(host, family === 4 ? 'ipv4' : 'ipv6');
}

/** Whether this hostname must not lead to a private address. */
export function isGuarded(hostname: string, { allowPrivateNetwork: allow = true }: ClientOptions): boolean {
  return !(typeof allow === 'function' ? allow(hostname) : allow);
}

/** Creates the error for a private address. */
export const createPrivateAddressError = (host: string): ReqError =>
  new ReqError('REJECTED', `${host} is a private address; set allowPrivateNetwork to reach it`);
