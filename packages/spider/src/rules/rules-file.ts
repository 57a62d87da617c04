import { readFileSync } from 'node:fs';
import { checks, HttpRequest, type OptionSchema } from '@spinneret/req';
import { createSpider } from '../api/create-spider.js';
import type { SpiderOptions } from '../api/options.js';
import type { Spider } from '../api/spider.js';
import type { Meta } from '../model/task.js';
import { validateOptions, withErrorPath } from '../model/validation.js';
import { compileRule, linkRules } from './compile.js';
import { addExtensions, EXTENSIONS, type ExtensionKeys } from './extensions.js';
import { loadYaml } from './lazy.cjs';
import type { Rule } from './types.js';
import { expandVariables } from './variables.js';

interface Seed {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  form?: Record<string, string>;
  json?: unknown;
  /** The charset of `form`. */
  encoding?: string;
  handler?: string;
  meta?: Meta;
}

/** A whole crawl. The spider's options may be at the top level as well as under `options`. */
interface CrawlFile extends SpiderOptions, ExtensionKeys {
  rules: Rule[];
  seeds?: string | (string | Seed)[];
  options?: SpiderOptions;
}

const CRAWL_SCHEMA = { seeds: checks.anyOf(checks.string, checks.list), options: checks.object };

/** The keys in whose values `${NAME}` is an environment variable. `login` expands its own. */
const SECRET_KEYS = ['output', 'store', 'headers', 'webhook'];

const SEED_SCHEMA: OptionSchema<Seed> = {
  url: checks.required(checks.name),
  method: checks.string,
  headers: checks.object,
  form: checks.object,
  json: checks.anyOf(checks.object, checks.list),
  encoding: checks.string,
  handler: checks.string,
  meta: checks.object,
};

/**
 * Reads and validates the rules of a YAML or JSON file: a list, or the `rules` of a whole crawl.
 * @example spider.rules(loadRules('news.yaml'));
 */
export function loadRules(path: string | URL): Rule[] {
  return withErrorPath(String(path), () => readCrawlFile(path).rules);
}

/** Options of `loadSpider`. */
export interface LoadSpiderOptions {
  /** Keys of the file to leave out, such as `login` or `webhook`. Their environment variables need not be set. */
  omit?: readonly string[];
}

/**
 * A spider with the rules, seeds and options of a YAML or JSON file. `overrides` take precedence over the file's options.
 * @example await loadSpider('news.yaml', { output: 'news.csv' }).wait();
 */
export function loadSpider(
  path: string | URL,
  overrides: SpiderOptions = {},
  { omit = [] }: LoadSpiderOptions = {},
): Spider {
  const definedOverrides = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  return withErrorPath(String(path), () => {
    const { rules, seeds = [], options, ...topLevel } = readCrawlFile(path);
    validateOptions(undefined, { seeds, options }, CRAWL_SCHEMA);
    const spiderOptions: Record<string, unknown> = {};
    const extensionKeys: Record<string, unknown> = {};
    for (const [key, value] of Object.entries({ ...topLevel, ...options })) {
      if (omit.includes(key) || Object.hasOwn(definedOverrides, key)) continue;
      const expanded = SECRET_KEYS.includes(key) ? withErrorPath(key, () => expandVariables(value)) : value;
      (Object.hasOwn(EXTENSIONS, key) ? extensionKeys : spiderOptions)[key] = expanded;
    }
    const spider = createSpider({ ...spiderOptions, ...definedOverrides });
    if (!omit.includes('rules')) spider.rules(rules);
    addExtensions(spider, extensionKeys);
    for (const [index, seed] of omit.includes('seeds') ? [] : [seeds].flat().entries()) {
      withErrorPath(`Seed ${index + 1}`, () => addSeed(spider, typeof seed === 'string' ? { url: seed } : seed, rules));
    }
    return spider;
  });
}

function readCrawlFile(path: string | URL): CrawlFile {
  const parsed = parseYaml(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  const crawl = (Array.isArray(parsed) ? { rules: parsed } : parsed) as CrawlFile | null;
  if (crawl?.rules === undefined) throw new Error('expected a list of rules, or `seeds` and `rules`');
  validateOptions(undefined, { rules: crawl.rules }, { rules: checks.list });
  linkRules(crawl.rules.map(compileRule));
  return crawl;
}

/** Artifacts of copying from editors and web pages, for which the parser's message is unhelpful. */
const SYNTAX_HINTS: [RegExp, string][] = [
  [/^```/m, 'remove the lines of ```'],
  [/^[ \t]*\/[/*]/m, 'start a comment with #'],
  [/(?:^ *|[:-])\u00a0/m, 'replace the no-break spaces with plain ones'],
];

function findSyntaxHint(text: string): string | undefined {
  if (/^ *\t/m.test(text) && !/^\s*[[{/`]/.test(text)) return 'indent with spaces, not tabs';
  return SYNTAX_HINTS.find(([pattern]) => pattern.test(text))?.[1];
}

/** JSON is YAML too, and this parser says on which line a mistake is. */
function parseYaml(text: string): unknown {
  const { parseDocument, visit } = loadYaml();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true });
  const [error] = document.errors;
  if (error) {
    const hint = findSyntaxHint(text);
    // The rest of its message quotes the file.
    throw new Error(error.message.split(':\n', 1)[0] + (hint ? `; ${hint}` : ''));
  }
  visit(document, {
    Scalar(_, { type, source, value, comment }) {
      // YAML would read the selector `div #main` as `div`.
      if (type !== 'PLAIN' || typeof value !== 'string' || !/^[\w-]/.test(comment ?? '')) return;
      throw new Error(`"${source} #${comment}" needs quotes, or a space after the # if that starts a comment`);
    },
  });
  return document.toJS();
}

function addSeed(spider: Spider, seed: Seed, rules: Rule[]): void {
  validateOptions(undefined, seed, SEED_SCHEMA);
  const { url, form, json, encoding, headers = {}, method = form || json ? 'POST' : 'GET', handler, meta } = seed;
  if (handler && !rules.some(({ name }) => name === handler)) throw new Error(`handler: no rule is named "${handler}"`);
  const request = new HttpRequest(method, url).addHeaders(headers);
  if (encoding) request.setRequestEncoding(encoding);
  if (form) request.setFormBody(form);
  if (json) request.setJsonBody(json);
  spider.seedTask(request, { handler, meta });
}
