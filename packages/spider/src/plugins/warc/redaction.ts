import { hash } from 'node:crypto';
import { type HttpRequest, isSecretName, redactUrl, stripFragment } from '@spinneret/req';

/** Any other request header may be a site's own way to send a key. */
export const PUBLIC_REQUEST_HEADER = /^(?:accept(?:-.*)?|user-agent|referer|origin|content-type|range|if-.*)$/i;
/** A password can be guessed from its digest, so it is not part of a key. */
const isPassword = (name: string) => /passw|pwd|(?:^|[-_.])pass$/i.test(name);
/** `user[pass]`, as a form sends it, becomes `user.pass`. */
const toDottedName = (name: string) => name.replace(/%5B|\[/gi, '.').replace(/%5D|\]/gi, '');
const PARAMETER = /(?<=^|[?&;#])([^=?&;#]+)=[^&;#]*/g;
const JSON_MEMBER = /"([\w.-]{1,100})"\s*:\s*(?:"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+)/g;
/** A key with its colon, a string, a bracket, or a number or literal. */
const JSON_TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"\s*:\s*|"[^"\\]*(?:\\.[^"\\]*)*"?|[{}[\]]|[^\s"{}[\],:]+/gs;
const TEXT_BODY = /^(?:application\/(?:x-www-form-urlencoded|(?:.+\+)?json)|text\/plain)\b/i;

/** Whether a response header holds a credential. A cursor to the next page is none, though it is called a token. */
export const isSecretHeader = (name: string): boolean =>
  isSecretName(name) && !/^access-control-|next|page|continuation/i.test(name);

/** The URL that goes on the wire: no user, password or fragment. */
const toWireUrl = (url: string): string => stripFragment(url).replace(/^([^/?#]*\/\/)[^/?#]*@/, '$1');

/** The URL as an archive shows it. */
export const toArchivedUrl = (url: string): string => redactUrl(toWireUrl(url));

const maskParameters = (text: string, isHidden: (name: string) => boolean): string =>
  text.replace(PARAMETER, (pair, name) => (isHidden(name) ? `${name}=***` : pair));

/** A form, JSON or plain text body, as Latin-1. Undefined for a body that cannot be checked. */
function readTextBody({ body, headers }: HttpRequest): string | undefined {
  if (typeof body !== 'string' && !(body instanceof Uint8Array)) return undefined;
  return TEXT_BODY.test(headers.get('content-type') ?? 'text/plain') ? Buffer.from(body).toString('latin1') : undefined;
}

const isJsonText = (text: string) => /^(?:\xef\xbb\xbf)?\s*[{[]/.test(text);

/** Replaces each value in `text` whose key is a secret's name, be it a scalar, a list or an object. */
function maskJson(text: string): string {
  let result = '';
  let copiedLength = 0;
  /** Set inside a secret value: where it starts, and how many of its brackets are open. */
  let secret: { start: number; depth: number } | undefined;
  for (const { 0: token, 1: key, index } of text.matchAll(JSON_TOKEN)) {
    const end = index + token.length;
    if (secret) {
      if (token === '{' || token === '[') secret.depth++;
      else if (token === '}' || token === ']') secret.depth--;
      if (secret.depth > 0) continue;
      result += `${text.slice(copiedLength, secret.start)}"***"`;
      copiedLength = end;
      secret = undefined;
    } else if (key !== undefined) {
      if (isSecretName(key)) secret = { start: end, depth: 0 };
    } else if (token.startsWith('"') && hasNestedSecret(token)) {
      result += `${text.slice(copiedLength, index)}"***"`;
      copiedLength = end;
    }
  }
  return result + text.slice(copiedLength, secret?.start);
}

/** Whether a JSON string holds a URL or JSON text with a secret. */
const hasNestedSecret = (token: string): boolean =>
  token.matchAll(/(?<=[?&"])([\w.-]{1,100})(?:=|\\+"\s*:)/g).some(([, name = '']) => isSecretName(name));

/** The request's body as an archive shows it, as Latin-1. */
export function toArchivedBody(request: HttpRequest): string | undefined {
  const text = readTextBody(request);
  if (text === undefined) return undefined;
  return isJsonText(text) ? maskJson(text) : redactUrl(`?${text}`).slice(1);
}

/** Existing archives hold digests of this exact form. */
function maskPasswords(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (!/^\s*[{[]/.test(text)) return maskParameters(text, (name) => isPassword(toDottedName(name)));
  return text.replace(JSON_MEMBER, (member, name) => (isPassword(name) ? `"${name}":"***"` : member));
}

/** Equal for requests that a replay treats as the same. */
export function createReplayKey(request: HttpRequest): string {
  const { method, url, headers, call } = request;
  const body = maskPasswords(readTextBody(request)) ?? request.bodyKey();
  // In a query, `pass` and `pwd` may well tell two pages apart.
  const target = maskParameters(toWireUrl(url), (name) => /passw/i.test(name));
  const parts = [method, target, body, headers.get('range'), call.session];
  return hash('sha256', JSON.stringify(parts), 'base64url');
}

function findSecretParams({ parsedUrl }: HttpRequest): Map<string, string> {
  const pairs = Array.from(parsedUrl.search.matchAll(PARAMETER), ([pair, name = '']) => [name, pair] as const);
  return new Map(pairs.filter(([name]) => isSecretName(name)));
}

/** Masks the request's secret parameters where a response header, such as Location, repeats them. */
export function maskEchoes(value: string, request: HttpRequest): string {
  if (request.parsedUrl.search === '') return value;
  let masked = value;
  for (const [name, pair] of findSecretParams(request)) {
    masked = masked.replaceAll(pair, () => `${name}=***`);
    // A redirect to a login page carries the request's URL as a parameter.
    masked = masked.replaceAll(encodeURIComponent(pair), () => `${name}%3D***`);
  }
  return masked;
}

/** Undoes `maskEchoes` for the same request. */
export function restoreEchoes(value: string, request: HttpRequest): string {
  let restored = value;
  for (const [name, pair] of findSecretParams(request)) {
    restored = restored.replaceAll(`${name}=***`, () => pair);
    restored = restored.replaceAll(`${name}%3D***`, () => encodeURIComponent(pair));
  }
  return restored;
}
