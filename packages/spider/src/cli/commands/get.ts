import { checkSelector, createChallengeError, getErrorMessage, type HttpResponse, withRefresh } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import { getCapturedResponses } from '../../plugins/browser/browser.js';
import type { RequestFlags } from '../flags/definitions.js';
import { parseUrlArgument, readBytes } from '../flags/input.js';
import { getMarkdownOptions, type MarkdownFlags } from '../flags/markdown.js';
import { createCliClient, createHeaders } from '../flags/requests.js';
import { EXIT, printError } from '../process/exit.js';
import { printOutput } from '../process/print.js';

interface GetFlags extends MarkdownFlags, RequestFlags {
  css?: string;
  xpath?: string;
  jsonPath?: string;
  table?: string | true;
  include?: boolean;
  request?: string;
  data?: string[];
}

export async function runGetCommand(target: string | undefined, flags: GetFlags): Promise<void> {
  // In `get --table URL`, the flag has taken the URL for its selector.
  if (target === undefined && typeof flags.table === 'string')
    return runGetCommand(flags.table, { ...flags, table: true });
  if (target === undefined) throw createUsageError('get needs a URL');
  const search = await createSearch(flags);
  const plainClient = createCliClient(flags);
  // A refresh is followed only to extract from the page; a plain `get` prints what the server sent.
  const client = search ? plainClient.extend({}, [withRefresh(), ...plainClient.middlewares]) : plainClient;
  const request = client.request(flags.request ?? (flags.data ? 'POST' : 'GET'), parseUrlArgument(target));
  if (flags.data) {
    const type = createHeaders(flags).get('content-type') ?? 'application/x-www-form-urlencoded';
    request.setBody(await createBody(flags.data), type);
  }
  const resp = await request.do().finally(() => client.close());

  if (flags.include) {
    const headers = Array.from(resp.headers, ([name, value]) => `${name}: ${value}\n`);
    await printOutput(`HTTP ${resp.status}\n${headers.join('')}\n`);
  }
  if (flags.capture && (!search || flags.jsonPath)) {
    return printValues(getCapturedResponses(resp.ensureOk()).flatMap(search ?? ((captured) => [captured.json()])));
  }
  if (search) return printValues(search(ensureContent(resp)));
  // The body of an error often says what was wrong.
  await printBody(resp);
  ensureContent(resp);
}

/** Returns `resp`, unless it is a challenge page or its status is not 2xx. */
function ensureContent(resp: HttpResponse): HttpResponse {
  const error = createChallengeError(resp);
  if (error) throw error;
  return resp.ensureOk();
}

async function printValues(values: unknown[]): Promise<void> {
  for (const value of values) await printOutput(`${typeof value === 'string' ? value : JSON.stringify(value)}\n`);
  if (values.length > 0) return;
  printError('Nothing in the page matches');
  process.exitCode = EXIT.incomplete;
}

/** Validates the selector before anything is sent. */
async function createSearch({
  css,
  xpath,
  jsonPath,
  table,
  ...markdownFlags
}: GetFlags): Promise<((resp: HttpResponse) => unknown[]) | undefined> {
  const markdownOptions = getMarkdownOptions(markdownFlags);
  if (markdownOptions) {
    const { toMarkdown } = await import('../../extract/markdown.js');
    return (resp) => [toMarkdown(resp, markdownOptions).trimEnd()].filter(Boolean);
  }
  if ((css ?? xpath ?? jsonPath ?? table) === undefined) return undefined;
  const { compileFieldQuery } = await import('../../extract/fields/record.js');
  try {
    if (table === undefined) return compileFieldQuery({ css, xpath, jsonPath });
    const selector = table === true ? 'table' : table;
    checkSelector(selector);
    return (resp) => (resp.html()(selector).length > 0 ? resp.table(selector) : []);
  } catch (error) {
    throw createUsageError(getErrorMessage(error));
  }
}

/** As in curl, the parts are joined by `&`, and a file's line breaks are left out. */
async function createBody(parts: string[]): Promise<Buffer> {
  const readPart = async (part: string) => {
    if (!part.startsWith('@')) return Buffer.from(part).toString('latin1');
    const bytes = part === '@-' ? Buffer.concat(await process.stdin.toArray()) : readBytes(part.slice(1));
    return bytes.toString('latin1').replace(/[\r\n]/g, '');
  };
  return Buffer.from((await Promise.all(parts.map(readPart))).join('&'), 'latin1');
}

async function printBody(resp: HttpResponse): Promise<void> {
  if (resp.body.length === 0) return;
  const isLabelledText = /^text\/|javascript/i.test(resp.headers.get('content-type') ?? '');
  if (isLabelledText || resp.isHtml || resp.isXml || resp.isJson) return printOutput(resp.text());
  if (process.stdout.isTTY && resp.body.includes(0))
    throw createUsageError('The body is not text. Save it with > FILE');
  return printOutput(resp.body);
}
