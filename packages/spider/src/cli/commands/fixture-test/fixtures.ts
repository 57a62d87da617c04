import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  checks,
  getErrorMessage,
  type HttpRequest,
  type HttpResponse,
  isSecretName,
  type RequestJSON,
  redactUrl,
} from '@spinneret/req';
import { createUsageError } from '../../../model/errors.js';
import type { Meta } from '../../../model/task.js';
import { validateOptions } from '../../../model/validation.js';
import { readBytes, readText } from '../../flags/input.js';

/** A recorded response. `Body` is its bytes, or on disk the name of their file. */
export interface RecordedResponse<Body = Buffer> {
  finalUrl: string;
  status: number;
  headers: Record<string, string>;
  body: Body;
}

/** What a page is expected to add. A task is its method, URL and routes in one line. */
export interface PageOutput {
  items: unknown[];
  tasks: string[];
}

/** One recorded page. */
export interface Fixture<Body = Buffer> extends PageOutput {
  request: RequestJSON;
  routes: readonly string[];
  meta: Meta;
  depth: number;
  session?: string;
  referrer?: string;
  response: RecordedResponse<Body>;
  /** The answers to `ctx.fetch`, by `createRequestKey`. */
  subResponses: Record<string, RecordedResponse<Body>>;
  /** Fields whose values differ from run to run. */
  ignoredFields: string[];
}

const FORMAT_VERSION = 1;
const SUFFIX = '.page.json';
/** The names of this command's files. Others in the directory are left alone. */
const OWN_FILE = /\.page\.json$|\.body(?:-\d+)?\.(?:html|json|xml|bin)$/;

const FIXTURE_SCHEMA = {
  version: checks.required(checks.oneOf(FORMAT_VERSION)),
  request: checks.required(checks.object),
  routes: checks.required(checks.listOf(checks.name)),
  meta: checks.required(checks.object),
  depth: checks.required(checks.integer()),
  session: checks.name,
  referrer: checks.name,
  response: checks.required(checks.object),
  subResponses: checks.required(checks.object),
  ignoredFields: checks.required(checks.listOf(checks.string)),
  items: checks.required(checks.list),
  tasks: checks.required(checks.listOf(checks.string)),
};

/** Identifies a sub-request without its secrets. */
export function createRequestKey(request: HttpRequest): string {
  const bodyDigest = request.body === undefined ? '' : ` ${hash('sha256', request.bodyKey()).slice(0, 12)}`;
  return `${request.method} ${redactUrl(request.url)}${bodyDigest}`;
}

/** Fixtures are meant for version control, so cookies and other secret headers are left out. */
export function recordResponse({ url, status, headers, body }: HttpResponse): RecordedResponse {
  const entries = [...headers].filter(([name]) => !isSecretName(name) && !/^content-(?:encoding|length)$/.test(name));
  const redacted = entries.map(([name, value]) => [name, name === 'location' ? redactUrl(value) : value]);
  return { finalUrl: redactUrl(url), status, headers: Object.fromEntries(redacted), body };
}

function mapBodies<From, To>(
  fixture: Fixture<From>,
  convert: (response: RecordedResponse<From>, suffix: string) => To,
): Fixture<To> {
  const subResponses = Object.entries(fixture.subResponses).map(([key, response], index) => [
    key,
    { ...response, body: convert(response, `-${index + 1}`) },
  ]);
  const response = { ...fixture.response, body: convert(fixture.response, '') };
  return { ...fixture, response, subResponses: Object.fromEntries(subResponses) };
}

/** Writes `fixture` as `NAME.page.json` in `directory`, with a file for each body. */
export function writeFixture(directory: string, name: string, fixture: Fixture): void {
  mkdirSync(directory, { recursive: true });
  const stored = mapBodies(fixture, ({ headers, body }, suffix) => {
    const extension = /html|json|xml/.exec(headers['content-type'] ?? '')?.[0] ?? 'bin';
    const fileName = `${name}.body${suffix}.${extension}`;
    writeFileSync(join(directory, fileName), body);
    return fileName;
  });
  const json = JSON.stringify({ version: FORMAT_VERSION, ...stored }, null, 2);
  writeFileSync(join(directory, name + SUFFIX), `${json}\n`);
}

const listFiles = (directory: string) => (existsSync(directory) ? readdirSync(directory).sort() : []);

/** Removes the fixtures in `directory`. */
export function removeFixtures(directory: string): void {
  for (const fileName of listFiles(directory)) if (OWN_FILE.test(fileName)) rmSync(join(directory, fileName));
}

function readFixture(directory: string, fileName: string): Fixture {
  const path = join(directory, fileName);
  let stored: Fixture<string>;
  try {
    stored = JSON.parse(readText(path));
  } catch (error) {
    throw createUsageError(`${path} is not valid JSON: ${getErrorMessage(error)}`);
  }
  validateOptions(path, stored, FIXTURE_SCHEMA);
  return mapBodies(stored, ({ body }) => readBytes(join(directory, basename(String(body)))));
}

/** Reads the fixtures in `directory`, by name. */
export function readFixtures(directory: string): Map<string, Fixture> {
  const fileNames = listFiles(directory).filter((fileName) => fileName.endsWith(SUFFIX));
  return new Map(fileNames.map((fileName) => [basename(fileName, SUFFIX), readFixture(directory, fileName)]));
}
