import type { HeaderMap } from '../../http/headers.js';
import { buildOutgoingHeaders, checkSendable } from '../../transport/outgoing-request.js';
import { toBuffer } from '../body.js';
import { isSafelisted } from '../redirects.js';
import type { HttpRequest } from '../request.js';
import { getBufferedBody } from '../request-json.js';
import { createPrintfCommand, isPrintable, quoteShellWord, toByteString } from './shell-words.js';

/** The headers to pass with -H: the request's own, with the jar's cookies. */
function listHeaders(request: HttpRequest, outgoing: HeaderMap): [name: string, value: string][] {
  return [...outgoing].filter(
    ([name, value]) =>
      request.headers.has(name) || name === 'cookie' || (name === 'accept-encoding' && value === 'identity'),
  );
}

/**
 * Whether `--location` behaves as req does. To another origin curl sends every header but Authorization and Cookie,
 * and it keeps the method of -X even after a 303.
 */
function canFollowRedirects({ settings, headers }: HttpRequest, hasCustomMethod: boolean): boolean {
  if (settings.followRedirects === false || settings.checkRedirect || hasCustomMethod) return false;
  return [...headers.keys()].every((name) => isSafelisted(name) || name === 'authorization' || name === 'cookie');
}

function listSettingWords({ settings, client }: HttpRequest): string[] {
  const words: string[] = [];
  const timeoutMs = settings.timeoutMs ?? client.options.timeoutMs;
  if (settings.proxy !== undefined) words.push('--proxy', quoteShellWord(toByteString(settings.proxy || '')));
  if (timeoutMs && timeoutMs < Infinity) words.push('--max-time', String(timeoutMs / 1000));
  if (client.options.tls?.rejectUnauthorized === false) words.push('--insecure');
  return words;
}

/** A shell command that sends the same request with curl. */
export function toCurl(request: HttpRequest): string {
  checkSendable(request.validate());
  const { method, url, headers } = request;
  const outgoing = buildOutgoingHeaders(request);
  const buffered = getBufferedBody(request, 'written as a curl command');
  const body = buffered === undefined ? undefined : toBuffer(buffered).toString('latin1');
  const hasCustomMethod = method !== 'HEAD' && method !== (body === undefined ? 'GET' : 'POST');
  const words = ['curl', quoteShellWord(url)];
  if (/[[\]{}]/.test(url)) words.push('--globoff');
  if (method === 'HEAD') words.push('--head');
  if (hasCustomMethod) words.push('-X', /^[A-Z]+$/.test(method) ? method : quoteShellWord(method));
  // To curl, "name;" is an empty header, and "name:" is none.
  for (const [name, value] of listHeaders(request, outgoing))
    words.push('-H', quoteShellWord(value ? `${name}: ${value}` : `${name};`));
  if (body === undefined && /^(?:POST|PUT|PATCH)$/.test(method)) words.push('-H', quoteShellWord('content-length: 0'));
  if (body !== undefined && !headers.has('content-type')) words.push('-H', quoteShellWord('content-type:'));
  for (const name of ['accept', 'accept-encoding'])
    if (!outgoing.has(name)) words.push('-H', quoteShellWord(`${name}:`));
  if (!headers.has('user-agent')) words.push('-A', quoteShellWord(outgoing.get('user-agent') ?? ''));
  words.push(...listSettingWords(request), '--compressed');
  // An empty --cookie makes curl keep cookies along a redirect chain.
  if (canFollowRedirects(request, hasCustomMethod)) words.push('--location', '--cookie', quoteShellWord(''));
  if (body === undefined) return words.join(' ');
  if (isPrintable(body)) return [...words, '--data-raw', quoteShellWord(body)].join(' ');
  return [createPrintfCommand(body), '|', ...words, '--data-binary', '@-'].join(' ');
}
