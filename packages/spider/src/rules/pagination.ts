import { checks, HttpRequest, type OptionSchema } from '@spinneret/req';
import { FieldElement } from '../extract/fields/elements.js';
import type { FieldPage } from '../extract/fields/field-page.js';
import { compileRowFinder } from '../extract/fields/record.js';
import { findNextPage } from '../extract/pagination/next-page.js';
import type { Context } from '../model/context.js';
import { validateOptions, withErrorPath } from '../model/validation.js';
import type { Reader } from './readers.js';
import { compileField, FIELD } from './readers.js';
import type { Field, NextRequest } from './types.js';

export interface Pager {
  /** Returns the next page's URL or request, a list of them, or nothing. */
  read: Reader;
  /** Whether it has no link or cursor, so that only an empty, repeated or missing page marks the end. */
  isCounter: boolean;
  /** The options of a counter that runs to the end of its list, which one with `max` does not. */
  counter?: Pick<NextRequest, 'start' | 'step'>;
  /** The parameter that it changes, whether that is in a form, and the reader of its next value. */
  param?: string;
  hasForm?: boolean;
  readValue?: Reader;
  /** Names the selector that finds the link or the value, for messages. Absent for a counter and a function. */
  source?: string;
}

const NEXT_REQUEST_SCHEMA: OptionSchema<NextRequest> = {
  param: checks.string,
  value: FIELD,
  start: checks.number(-Infinity),
  step: checks.number(-Infinity),
  max: checks.number(-Infinity),
  form: checks.string,
  submit: checks.string,
};

const isNextRequest = (next: Field | NextRequest): next is NextRequest =>
  checks.object.test(next) && Object.keys(next).some((key) => key in NEXT_REQUEST_SCHEMA);

/** Validates and compiles a rule's `next`. */
export function compileNext(next: Field | NextRequest): Pager {
  if (!isNextRequest(next)) {
    const read = typeof next === 'string' ? compileNextLink(next) : compileField(next, 'next').read;
    return { read, isCounter: false, source: describeSource('next', next) };
  }
  validateOptions(undefined, next, NEXT_REQUEST_SCHEMA);
  const { param, value, start = 1, step = 1, max = Infinity, form, submit } = next;
  if (!param && (!form || value)) throw new Error('expected the `param` to change, or only a `form` to send');
  if (submit && !form) throw new Error('`submit` needs a `form`');
  const readValue = value === undefined ? undefined : withErrorPath('value', () => compileField(value, 'next').read);
  for (const [key, css] of Object.entries({ form, submit }))
    if (css) withErrorPath(key, () => compileField({ css }, key));

  const incrementParam = ({ req }: Context, name: string) => {
    const current = getParam(req, name) ?? start;
    if (Number.isNaN(Number(current))) throw new Error(`next: the parameter ${name} is "${current}", not a number`);
    return typeof current === 'number' ? current + step : String(Number(current) + step);
  };

  async function read(page: FieldPage, _scope: unknown, ctx: Context): Promise<HttpRequest | undefined> {
    const { resp } = ctx;
    if (form && resp.select(form).length === 0) return undefined;
    if (submit && resp.html()(submit).not(':disabled').length === 0) return undefined;
    if (!param) return resp.form(form, { submit });
    const nextValue = readValue ? await readValue(page, undefined, ctx) : incrementParam(ctx, param);
    if (nextValue == null || nextValue === '' || nextValue === false || Number(nextValue) > max) return undefined;
    if (!form) return setParam(ctx.original.request, param, nextValue);
    return resp.form(form, { fields: { [param]: String(nextValue) }, submit: submit ?? false });
  }

  const source = value
    ? describeSource('next.value', value)
    : form && describeSource('next.form', [form, submit].join(' ').trim());
  const isCounter = !value && !submit;
  const counter = isCounter && param && max === Infinity ? next : undefined;
  return { read, isCounter, counter, param, hasForm: Boolean(form), readValue, source };
}

function describeSource(path: string, field: Field): string | undefined {
  if (typeof field === 'function') return undefined;
  return `${path} ${field instanceof RegExp ? field : JSON.stringify(field)}`;
}

/** A selector without an attribute reads the `href` of its match, or of the link inside it. */
function compileNextLink(selector: string): Reader {
  if (selector === 'auto') return ({ resp }) => findNextPage(resp);
  const findMatches = compileRowFinder(selector, 'next');
  return (page) => {
    const matches = findMatches(page, undefined);
    const [match] = matches;
    if (!(match instanceof FieldElement)) return /^\$/.test(selector) ? matches : match;
    const href = (match.select('[href]', 1)[0] ?? match).getAttribute('href');
    // A disabled control, such as `<span class="next">Next</span>`, has text that is not a URL.
    const text = match.getReadableText();
    return href ?? (/^\S*[/?.]\w\S*$/.test(text) ? text : undefined);
  };
}

/** A request's form or JSON body as text, and which it is. */
function parseBody({ body, headers }: HttpRequest): { form?: string; json?: Record<string, unknown> } {
  if (body === undefined) return {};
  const type = headers.get('content-type') ?? '';
  const text = body instanceof Uint8Array ? Buffer.from(body).toString() : String(body);
  if (type.includes('json')) return { json: JSON.parse(text) };
  if (type.includes('urlencoded')) return { form: text };
  throw new Error('next: a parameter can be changed in a form or JSON body only; use a function for this request');
}

export function getParam(request: HttpRequest, name: string): unknown {
  const queryValue = request.parsedUrl.searchParams.get(name);
  if (queryValue !== null) return queryValue;
  const { form, json } = parseBody(request);
  return json ? json[name] : new URLSearchParams(form).get(name);
}

function setParam(request: HttpRequest, name: string, value: unknown): HttpRequest {
  const { form, json } = request.parsedUrl.searchParams.has(name) ? {} : parseBody(request);
  if (json) return request.setJsonBody({ ...json, [name]: value });
  if (form === undefined) return request.setParam(name, String(value));
  // Edited as a query, so that the other fields keep their bytes, whatever their charset.
  const edited = new HttpRequest('GET', `?${form}`).setRequestEncoding(request.settings.requestEncoding ?? 'utf-8');
  return request.setFormBody(edited.setParam(name, String(value)).url.slice(1));
}
