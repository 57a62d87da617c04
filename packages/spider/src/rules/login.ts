import { checkSelector, checks, compilePatterns, type HttpResponse, type OptionSchema, req } from '@spinneret/req';
import type { Plugin } from '../api/spider.js';
import { createUsageError } from '../model/errors.js';
import { PASSWORD_INPUT } from '../model/login-page.js';
import { validateOptions, withErrorPath } from '../model/validation.js';
import { withLogin } from '../plugins/login/login.js';
import { parsePatterns } from './compile.js';
import { LogoutDetector } from './logout-detector.js';
import { expandVariables } from './variables.js';

/** A page is logged out if any one of these holds. */
interface LoggedOutTests {
  /** Part of its URL, a glob or a regular expression. */
  url?: string;
  css?: string;
  text?: string;
  status?: number;
}

/** The `login` of a rules file. `${NAME}` in `url` and `fields` is that environment variable. */
export interface LoginRule {
  url: string;
  /** Selects the form. Default: the first with a password field. `false` posts `fields` to `url`. */
  form?: string | false;
  fields: Record<string, string | number | boolean>;
  /** Default: a 401, a redirect to a login URL, or a page with the login form. */
  loggedOut?: string | number | LoggedOutTests;
}

const EMPTY_TEXT_INPUT =
  'input:is(:not([type]), [type=text i], [type=email i], [type=tel i], [type=password i]):is(:not([value]), [value=""])';

const LOGIN_SCHEMA: OptionSchema<LoginRule> = {
  url: checks.required(checks.name),
  form: checks.anyOf(checks.name, checks.oneOf(false)),
  fields: checks.required(checks.object),
  loggedOut: checks.anyOf(checks.name, checks.integer(100), checks.object),
};

const TESTS_SCHEMA: OptionSchema<LoggedOutTests> = {
  url: checks.name,
  css: checks.name,
  text: checks.name,
  status: checks.integer(100),
};

/** Reads the short form of `loggedOut`: a status, a URL, a selector, or else text. */
function parseShortTest(value: string | number): LoggedOutTests {
  if (typeof value === 'number') return { status: value };
  if (/^(?:[/*^]|https?:)|^[\w-]+\.(?:php|aspx?|jsp|html?)$/.test(value)) return { url: value };
  if (/^[\w-]+$/.test(value) && value !== 'form') return { url: value };
  return value === 'form' || /[#.][\w-]|\[/.test(value) ? { css: value } : { text: value };
}

function compileUrlTest(pattern: string): (url: string) => boolean {
  const [parsed = pattern] = parsePatterns(pattern);
  if (typeof parsed === 'string' && !parsed.includes('*')) return (url) => url.includes(parsed);
  const matches = compilePatterns(typeof parsed === 'string' && parsed.startsWith('/') ? `*${parsed}` : parsed);
  return (url) => matches(new URL(url));
}

function compileLoggedOut(loggedOut: NonNullable<LoginRule['loggedOut']>): (resp: HttpResponse) => boolean {
  const tests = typeof loggedOut === 'object' ? loggedOut : parseShortTest(loggedOut);
  validateOptions(undefined, tests, TESTS_SCHEMA);
  const { url, css, text, status } = tests;
  if (css) checkSelector(css);
  const matchesUrl = url ? compileUrlTest(url) : () => false;
  return (resp) =>
    resp.status === status ||
    matchesUrl(resp.url) ||
    (!!text && resp.text().includes(text)) ||
    (!!css && resp.isHtml && resp.select(css).length > 0);
}

/** Describes the entries of `fieldNames` that the form `formCss` of `page` lacks, if it also has a field left empty. */
function describeUnknownFields(page: HttpResponse, formCss: string, fieldNames: string[]): string | undefined {
  const document = page.document();
  const [form] = document.select(formCss);
  const listNames = (css: string) =>
    document.select(css, form).flatMap((node) => document.getAttribute(node, 'name') ?? []);
  const inputNames = [...new Set(listNames('input, select, textarea, button'))];
  const unknownNames = fieldNames.filter((name) => !inputNames.includes(name));
  const hasEmptyField = listNames(EMPTY_TEXT_INPUT).some((name) => !fieldNames.includes(name));
  if (unknownNames.length === 0 || !hasEmptyField) return undefined;
  const quotedNames = unknownNames.map((name) => JSON.stringify(name)).join(', ');
  return `login.fields has ${quotedNames}, but the form's inputs are ${inputNames.join(', ')}`;
}

/** Converts the `login` of a rules file into `withLogin`. */
export function compileLogin(rule: LoginRule): Plugin {
  validateOptions(undefined, rule, LOGIN_SCHEMA);
  const { form = `form:has(${PASSWORD_INPUT})`, loggedOut } = rule;
  const url = URL.parse(withErrorPath('url', () => expandVariables(rule.url)));
  if (!url) throw createUsageError('url must be an absolute URL');
  if (form) withErrorPath('form', () => checkSelector(form));
  const fields = Object.fromEntries(
    Object.entries(rule.fields).map(([name, value]) => [
      name,
      withErrorPath(`fields.${name}`, () => expandVariables(value)),
    ]),
  );
  const fieldNames = Object.keys(fields);
  const detector = new LogoutDetector(url, fieldNames);
  let hasLoggedIn = false;
  return withLogin({
    isLoggedOut:
      loggedOut === undefined
        ? (resp) => detector.isLoggedOut(resp)
        : withErrorPath('loggedOut', () => compileLoggedOut(loggedOut)),
    async login({ fetch, log }) {
      const page = form ? await fetch(url) : undefined;
      if (form && page?.select(form).length === 0) {
        // A site may send its login page with status 401 or 403, so the status matters only without the form.
        page.ensureOk();
        // A site may hide the form from a session that is still valid.
        if (hasLoggedIn) return detector.recordLogin(undefined, page);
      }
      const request = form && page ? page.form(form, { fields }) : req.post(url).setFormBody(fields);
      const unknownFields = form && page ? describeUnknownFields(page, form, fieldNames) : undefined;
      const response = await fetch(request);
      const isLoginPage = response.request.parsedUrl.pathname === url.pathname;
      const hasFormAgain = form && isLoginPage && response.isHtml && response.select(PASSWORD_INPUT).length > 0;
      if (unknownFields && !hasFormAgain) log.warn(unknownFields);
      if (hasFormAgain)
        throw new Error(
          `the site answered with its login form again; ${unknownFields ?? 'check the values of login.fields'}`,
        );
      if (response.redirects.length === 0) response.ensureOk();
      hasLoggedIn = true;
      detector.recordLogin(page, response);
    },
  });
}
