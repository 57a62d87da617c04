import { isUtf8 } from 'node:buffer';
import { escapeBytes } from '../../encoding/encoding.js';
import { getErrorMessage, ReqError } from '../../http/errors.js';
import { DEFAULT_USER_AGENT } from '../../transport/outgoing-request.js';
import { createPartsWriter } from '../body.js';
import type { HttpRequest } from '../request.js';
import { parseFormPart } from './form-part.js';
import { fromByteString, splitCommand, unescapeC } from './shell-words.js';

const LONG_NAMES: Record<string, string> = {
  A: 'user-agent',
  b: 'cookie',
  d: 'data',
  e: 'referer',
  F: 'form',
  G: 'get',
  g: 'globoff',
  H: 'header',
  I: 'head',
  m: 'max-time',
  o: 'output',
  r: 'range',
  u: 'user',
  w: 'write-out',
  X: 'request',
  x: 'proxy',
};
/** Flags that change curl's behaviour but not the request. */
const IGNORED_FLAGS =
  /^(?:[fikLNOsSv#]|compressed|fail|http[\d.]+|include|insecure|location|no-buffer|path-as-is|progress-bar|remote-name|show-error|silent|verbose)$/;
const FLAGS = /^(?:get|globoff|head)$/;
const OPTIONS_WITH_VALUE =
  /^(?:connect-timeout|cookie|data(?:-ascii|-binary|-raw|-urlencode)?|form(?:-string)?|header|json|max-redirs|max-time|oauth2-bearer|output|proxy|range|referer|request|retry|url|user|user-agent|write-out)$/;
/** Headers that describe the browser's connection, which ours replace. */
const CONNECTION_HEADERS =
  /^(?::.*|accept-encoding|connection|content-length|expect|keep-alive|te|transfer-encoding|upgrade)$/i;

type Option = [name: string, value: string];

/** The options under their long names. A bare word is a `url`. */
function readOptions(words: string[]): Option[] {
  const options: Option[] = [];
  const rest = words.toReversed();
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    if (word === '|') throw new Error('it is piped into another command');
    if (!word.startsWith('-')) {
      options.push(['url', word]);
      continue;
    }
    const isLong = word.startsWith('--');
    const name = isLong ? word.slice(2) : (LONG_NAMES[word.charAt(1)] ?? word.charAt(1));
    const attached = isLong ? '' : word.slice(2);
    if (OPTIONS_WITH_VALUE.test(name)) {
      const value = attached || rest.pop();
      if (value === undefined) throw new Error(`${word} has no value`);
      options.push([name, value]);
    } else if (FLAGS.test(name) || IGNORED_FLAGS.test(name)) {
      options.push([name, '']);
      if (attached) rest.push(`-${attached}`);
    } else throw new Error(`the option ${isLong ? word.split('=', 1)[0] : word.slice(0, 2)} is not supported`);
  }
  return options;
}

function splitOnce(text: string, separator: string): [before: string, after: string | undefined] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + 1)];
}

const addDefaultScheme = (url: string) => url.replace(/^(?![a-z][a-z\d+.-]*:\/\/)/i, 'http://');

const createFileReadError = (name: string) =>
  new Error(`--${name} reads a file; put its content in the command instead`);

function parseData([name, value]: Option, stdin: string | undefined): string {
  if (name === 'data-raw') return value;
  if (name === 'data-binary' && value === '@-' && stdin !== undefined) return stdin;
  if ((name === 'data-urlencode' ? /^[^=]*@/ : /^@/).test(value)) throw createFileReadError(name);
  if (name !== 'data-urlencode') return value;
  const [field, content] = value.includes('=') ? splitOnce(value, '=') : ['', value];
  return `${field && `${field}=`}${escapeBytes(content ?? '', 'form')}`;
}

function applyHeader(request: HttpRequest, line: string): void {
  const [name, value] = splitOnce(line, ':');
  if (!name || CONNECTION_HEADERS.test(name)) return;
  // Not `trim`, to which the byte A0 is a space.
  const trimmed = value?.replace(/^[ \t]+/, '');
  if (trimmed) request.addHeader(name, trimmed);
  else if (value !== undefined) request.removeHeader(name);
  else if (name.endsWith(';')) request.addHeader(name.slice(0, -1), '');
  else throw new Error('a header has no colon');
}

/** The headers that options other than -H set, in order of precedence. An empty value removes the header. */
function listOptionHeaders(options: Option[]): [name: string, value: string | undefined][] {
  const lastValues = new Map(options);
  const formatOption = (name: string, toValue: (value: string) => string) => {
    const value = lastValues.get(name);
    return value === undefined ? undefined : toValue(value);
  };
  const cookies = options.flatMap(([name, value]) => (name === 'cookie' && value ? [value] : []));
  if (cookies.some((cookie) => !cookie.includes('='))) throw createFileReadError('cookie');
  return [
    ['user-agent', lastValues.get('user-agent') === DEFAULT_USER_AGENT ? undefined : lastValues.get('user-agent')],
    ['referer', lastValues.get('referer')?.replace(/;auto$/, '') || undefined],
    ['cookie', cookies.join('; ') || undefined],
    ['range', formatOption('range', (range) => `bytes=${range.includes('-') ? range : `${range}-`}`)],
    ['authorization', formatOption('oauth2-bearer', (token) => `Bearer ${token}`)],
    ['authorization', formatOption('user', (user) => `Basic ${btoa(user.includes(':') ? user : `${user}:`)}`)],
  ];
}

function applySetting(request: HttpRequest, [name, value]: Option): void {
  if (name === 'proxy') request.setProxy(value ? addDefaultScheme(fromByteString(value)) : false);
  else if (name === 'max-time') request.setTimeout(Math.round(Number(value) * 1000));
}

function buildRequest(command: string, createRequest: (method: string, url: string) => HttpRequest): HttpRequest {
  const words = splitCommand(command);
  const stdin = words[0] === 'printf' && words[2] === '|' ? unescapeC(words.splice(0, 3)[1] ?? '') : undefined;
  if (!/^curl(?:\.exe)?$/i.test(words.shift() ?? '')) throw new Error('it does not start with "curl"');
  const options = readOptions(words);
  const filterOptions = (names: RegExp) => options.filter(([name]) => names.test(name));
  const getLastValue = (optionName: string) => options.findLast(([name]) => name === optionName)?.[1];
  const hasOption = (optionName: string) => getLastValue(optionName) !== undefined;

  if (filterOptions(/^url$/).length !== 1)
    throw new Error(`it must have one URL, and has ${filterOptions(/^url$/).length}`);
  let url = addDefaultScheme(fromByteString(getLastValue('url') ?? ''));
  if (!hasOption('globoff')) url = url.replace(/\\([[\]{}])/g, '$1');
  // curl joins --json to what precedes it without a separator.
  const data = filterOptions(/^data|^json$/).map(
    (option, index) => (index && option[0] !== 'json' ? '&' : '') + parseData(option, stdin),
  );
  const parts = filterOptions(/^form/).map(([name, value]) => parseFormPart(value, name === 'form-string'));
  if (data.length && parts.length) throw new Error('--data and --form cannot be combined');
  if (hasOption('get') && data.length)
    url = url.replace(
      /^[^#]*/,
      (head) => `${head}${head.includes('?') ? '&' : '?'}${fromByteString(data.splice(0).join(''))}`,
    );

  const request = createRequest(
    getLastValue('request') ?? (hasOption('head') ? 'HEAD' : data.length + parts.length ? 'POST' : 'GET'),
    url,
  );
  for (const [, line] of filterOptions(/^header$/)) applyHeader(request, line);
  for (const option of options) applySetting(request, option);
  const setDefaultHeader = (name: string, value: string) => {
    if (request.headers.has(name) || request.settings.removedHeaders?.includes(name)) return;
    if (value) request.setHeader(name, value);
    else request.removeHeader(name);
  };
  for (const [name, value] of listOptionHeaders(options)) if (value !== undefined) setDefaultHeader(name, value);
  if (parts.length) {
    const { body, contentType } = createPartsWriter(parts)(undefined);
    const mediaType = request.headers.get('content-type')?.replace(/;\s*boundary=[^;]*/i, '');
    request.setBody(body, mediaType ? contentType.replace(/^[^;]*/, () => mediaType) : contentType);
  }
  if (data.length) {
    const body = Buffer.from(data.join(''), 'latin1');
    request.setBody(isUtf8(body) ? body.toString() : body);
    setDefaultHeader('content-type', hasOption('json') ? 'application/json' : 'application/x-www-form-urlencoded');
    if (hasOption('json')) setDefaultHeader('accept', 'application/json');
  }
  return request;
}

/** Returns the request from `createRequest`, set up as `command` would send it. It reads no file and runs nothing. */
export function fromCurl(command: string, createRequest: (method: string, url: string) => HttpRequest): HttpRequest {
  try {
    return buildRequest(command, createRequest);
  } catch (cause) {
    throw new ReqError('INVALID_REQUEST', `cannot read the curl command: ${getErrorMessage(cause)}`, { cause });
  }
}
