import { unescape as percentDecode } from 'node:querystring';

/** A URL's hostname in the form that sockets take: an IPv6 address has no brackets. */
export const getBareHostname = ({ hostname }: URL): string => (hostname[0] === '[' ? hostname.slice(1, -1) : hostname);

/** A URL's port, or the default port of its scheme. */
export const getPort = (url: URL): number =>
  Number(url.port) || (url.protocol === 'https:' ? 443 : url.protocol === 'http:' ? 80 : 1080);

/** The Basic credentials in a URL's `user:password@`, if it has any. */
export function getBasicCredentials({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString('base64')}`;
}

/** Parses `text`. Returns undefined unless it is an absolute http(s) URL. @example parseHttpUrl(href)?.host */
export function parseHttpUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** Returns `url` without its fragment. @example stripFragment('https://example.org/a#top') */
export function stripFragment(url: string): string {
  const hash = url.indexOf('#');
  return hash < 0 ? url : url.slice(0, hash);
}
