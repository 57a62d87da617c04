import type { IndexedDocument } from '../document/indexed-document.js';
import { flattenString } from '../document/text.js';
import { encodeText, percentEncode, resolveOutputEncoding } from '../encoding/encoding.js';
import { resolveEncoding } from '../encoding/labels.js';
import { ReqError } from '../http/errors.js';
import { stripFragment } from '../http/url.js';
import type { MultipartValue } from './body.js';
import type { SendOptions } from './call.js';
import { formatFieldValue } from './fields.js';
import {
  buildEntries,
  type Control,
  type Entry,
  findControls,
  getControlType,
  isDisabled,
  isSubmitButton,
} from './form-entries.js';
import { refererFor } from './redirects.js';
import type { HttpRequest } from './request.js';
import type { HttpResponse } from './response.js';

/** What a user does to a form before sending it. */
export interface FormOptions {
  /** Values to set or add. A list repeats its name, `null` removes a field, and a boolean ticks or clears a checkbox. */
  fields?: Readonly<Record<string, MultipartValue | readonly MultipartValue[]>>;
  /** The button to click, by name, value, text or CSS selector; `false` for none. By default, the first. */
  submit?: string | boolean;
  /** Replaces the form's method. */
  method?: string;
  /** Replaces the form's action. */
  action?: string | URL;
}

const getLabel = ({ document, node }: Control): string => document.getReadableText(node);

function findSubmitter(controls: Control[], { submit = true, fields = {} }: FormOptions) {
  const buttons = controls.filter((control) => isSubmitButton(control) && !isDisabled(control));
  if (submit === false) return undefined;
  if (submit === true) {
    // A button that `fields` names is the one that the user means to click.
    const named = buttons.filter(({ attribs: { name } }) => name && Object.hasOwn(fields, name));
    return named.find(({ attribs: { name = '', value } }) => fields[name] === value) ?? named[0] ?? buttons[0];
  }
  const matchesAsSelector = (button: Control): boolean => {
    try {
      return button.document.matches(button.node, submit);
    } catch {
      return false;
    }
  };
  const found =
    buttons.find(({ attribs }) => attribs.name === submit) ??
    buttons.find((button) => button.attribs.value === submit || getLabel(button) === submit) ??
    buttons.find(matchesAsSelector);
  if (found) return found;
  const known = buttons.slice(0, 10).map((b) => b.attribs.name ?? b.attribs.value ?? getLabel(b));
  throw new ReqError(
    'PARSE',
    `the form has no submit button ${JSON.stringify(submit)}; it has ${JSON.stringify(known)}`,
  );
}

/** Puts the user's values where the form has them, and new names at the end. */
function applyFields(entries: Entry[], controls: Control[], fields: FormOptions['fields'] = {}): Entry[] {
  const overrides = new Map<string, Entry[]>();
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    const box =
      typeof value === 'boolean' && controls.find((c) => c.attribs.name === name && getControlType(c) === 'checkbox');
    const values = box ? [value ? (box.attribs.value ?? 'on') : null] : [value].flat();
    overrides.set(
      name,
      values.filter((one) => one != null).map((one) => [name, one]),
    );
  }
  const filled = entries.flatMap((entry) => overrides.get(entry[0])?.splice(0) ?? [entry]);
  return [...filled, ...[...overrides.values()].flat()];
}

const normalizeToCrlf = (text: string): string => flattenString(text.replace(/\r\n?|\n/g, '\r\n'));

/** Outside a multipart body, a browser sends only a file's name. */
function toTextEntry([name, value]: Entry): [string, string] {
  if (typeof value !== 'object' || value instanceof Date) return [name, formatFieldValue(name, value)];
  if (value instanceof File) return [name, value.name];
  return [name, 'filename' in value ? (value.filename ?? '') : formatFieldValue(name, value)];
}

/** Referer and Origin, by the default referrer policy. Many sites refuse a form without them. */
function addRefererAndOrigin(request: HttpRequest, pageUrl: string): HttpRequest {
  const page = new URL(pageUrl);
  const target = new URL(request.url);
  const isDowngrade = page.protocol === 'https:' && target.protocol !== 'https:';
  if (request.method !== 'GET') request.setHeader('origin', isDowngrade ? 'null' : page.origin);
  return request.setHeader('referer', refererFor(pageUrl, request.url));
}

/** A crawler's form stays in its page's session, and takes no headers to an origin that the page alone has named. */
function getInheritedOptions({ call, parsedUrl }: HttpRequest, action: string): SendOptions | undefined {
  const { jar, session, foreign, crossedOrigin } = call;
  if (foreign === undefined) return undefined;
  return { jar, session, foreign: foreign || crossedOrigin || URL.parse(action)?.origin !== parsedUrl.origin };
}

/** The request that a browser sends for a form. */
export function createFormRequest(
  response: HttpResponse,
  document: IndexedDocument,
  form: number,
  options: FormOptions,
): HttpRequest {
  const controls = findControls(document, form);
  const submitter = findSubmitter(controls, options);
  const getFormAttribute = (name: string): string =>
    submitter?.attribs[`form${name}`] ?? document.getAttribute(form, name) ?? '';

  const method = options.method?.toUpperCase() ?? (/^post$/i.test(getFormAttribute('method')) ? 'POST' : 'GET');
  const action = String(options.action ?? getFormAttribute('action'));
  const url = stripFragment(action ? response.resolveUrl(action) : response.url);
  if (!/^https?:/i.test(url)) {
    throw new ReqError('PARSE', `the form's action ${JSON.stringify(url.slice(0, 100))} is not an http(s) URL`);
  }
  const accepted = document
    .getAttribute(form, 'accept-charset')
    ?.split(/[\s,]+/)
    .find(resolveEncoding);
  const encoding = resolveOutputEncoding(accepted ?? response.encoding);
  const entries = applyFields(buildEntries(controls, submitter, encoding), controls, options.fields).map(
    ([name, value]): Entry => [normalizeToCrlf(name), typeof value === 'string' ? normalizeToCrlf(value) : value],
  );

  const request = response.request.client.request(method, url).setRequestEncoding(encoding);
  request.call.inherited = getInheritedOptions(response.request, url);
  const enctype = getFormAttribute('enctype').toLowerCase();
  if (method === 'GET') {
    const pairs = entries.map((entry) => toTextEntry(entry).map((text) => percentEncode(text, encoding, 'form')));
    request.setUrl(`${url.split('?', 1)[0]}?${pairs.map((pair) => pair.join('=')).join('&')}`);
  } else if (enctype === 'multipart/form-data') {
    request.setMultipartBody(entries);
  } else if (enctype === 'text/plain') {
    request.setBody(
      encodeText(entries.map((entry) => `${toTextEntry(entry).join('=')}\r\n`).join(''), encoding),
      enctype,
    );
  } else {
    request.setFormBody(entries.map(toTextEntry));
  }
  return addRefererAndOrigin(request, response.url);
}
