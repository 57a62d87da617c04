import { type Client, type HttpResponse, redactUrl } from '@spinneret/req';
import { stringify } from 'yaml';
import { extractFields } from '../../extract/fields/record.js';
import { type LearnedRule, type LearnOptions, learnRule } from '../../extract/learn-rule.js';
import { createUsageError } from '../../model/errors.js';
import type { Row } from '../../rules/types.js';
import type { RequestFlags } from '../flags/definitions.js';
import { parseUrlArgument } from '../flags/input.js';
import { createCliClient } from '../flags/requests.js';
import { EXIT, printError } from '../process/exit.js';
import { printOutput } from '../process/print.js';

type ExampleItem = Record<string, string | string[]>;

interface LearnedRules {
  first: LearnedRule;
  /** The rule for the page that each row links to, and what it reads for the example. */
  detail?: { fields: LearnedRule['fields']; row: Row };
  missingItem: ExampleItem;
}

const LINK_FIELD = 'url';
const MAX_PREVIEW_ROWS = 5;
const MAX_PREVIEW_LENGTH = 60;

/** Prints a rules file for the page at `target`, and a preview of its rows on standard error. */
export async function runLearnCommand(target: string, examples: string[], flags: RequestFlags): Promise<void> {
  const item = parseExamples(examples);
  const url = parseUrlArgument(target);
  const client = createCliClient(flags);
  try {
    const response = (await client.get(url).do()).ensureOk();
    const { first, detail, missingItem } = await learnRules(client, response, item);
    if (hasKeys(missingItem)) return reportMissingValues(response, missingItem);

    const name = first.each ? 'list' : 'page';
    const rules = [
      { name, url: '*', followLinks: false, ...first },
      ...(detail ? [{ name: 'detail', from: `${name}.${LINK_FIELD}`, fields: detail.fields }] : []),
    ];
    const seed = Object.assign(new URL(url), { username: '', password: '' }).href;
    await printOutput(stringify({ seeds: [seed], rules }, { lineWidth: 0 }));
    printPreview(readRows(response, first));
    if (detail) process.stderr.write(`From the page that each row links to:\n${formatRow(detail.row)}\n`);
    if (flags.cookies || flags.header || flags.browser || flags.proxy || seed !== new URL(url).href) {
      printError('The file holds no credentials or request flags; pass them to "spinneret run" too');
    }
  } finally {
    await client.close();
  }
}

const hasKeys = (record: object): boolean => Object.keys(record).length > 0;

/** Parses `name=value` arguments. A repeated name, or `name[]`, gives a list. */
function parseExamples(examples: string[]): ExampleItem {
  const values = new Map<string, string | string[]>();
  for (const example of examples) {
    const [, name, listMark, value] = /^([^=[]+?)(\[\])?\s*=\s*(\S.*)$/s.exec(example.trim()) ?? [];
    if (!name || !value) throw createUsageError(`An example is written 'name=value', in quotes, not "${example}"`);
    values.set(name, listMark || values.has(name) ? [values.get(name) ?? [], value].flat() : value);
  }
  return Object.fromEntries(values);
}

/** Learns `item` on `response`. `missingItem` has the values that the rule does not read. */
function learnPageRule(response: HttpResponse, item: ExampleItem, options: LearnOptions = {}) {
  const missingItem: ExampleItem = {};
  const onMissingValue = (name: string, value: unknown) => Object.assign(missingItem, { [name]: value });
  return { first: learnRule([{ response, item }], { inferTypes: true, onMissingValue, ...options }), missingItem };
}

/** Learns a list; or a list and the pages that its rows link to; or else the page as one record. */
async function learnRules(client: Client, response: HttpResponse, item: ExampleItem): Promise<LearnedRules> {
  const list = learnPageRule(response, item);
  if (!list.first.each || !hasKeys(list.missingItem)) return list;
  const { first } = learnPageRule(response, item, { linkField: LINK_FIELD });
  const detailResponse = await fetchLinkedPage(client, response, readRows(response, first), item);
  const detail = detailResponse && learnPageRule(detailResponse, list.missingItem, { list: false });
  if (detail && !hasKeys(detail.missingItem)) {
    const { fields } = detail.first;
    return { first, detail: { fields, row: extractFields(detailResponse, fields) }, missingItem: {} };
  }
  const page = learnPageRule(response, item, { list: false });
  return hasKeys(page.missingItem) ? (detail ?? list) : page;
}

/** Fetches the page that is linked from the one of `rows` that is most like `item`. */
async function fetchLinkedPage(client: Client, response: HttpResponse, rows: Row[], item: ExampleItem) {
  const toKey = (value: unknown) =>
    String(value)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  const countMatches = (row: Row) => Object.keys(item).filter((name) => toKey(row[name]) === toKey(item[name])).length;
  const [exampleRow] = rows.toSorted((a, b) => countMatches(b) - countMatches(a));
  const url = URL.parse(String(exampleRow?.[LINK_FIELD]));
  // The client's headers may hold credentials.
  if (url?.origin !== new URL(response.url).origin) return undefined;
  const linked = await client.get(url.href).do();
  return linked.ok ? linked : undefined;
}

function reportMissingValues(response: HttpResponse, missingItem: ExampleItem): void {
  const values = Object.entries(missingItem).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const advice =
    response.redirects.length > 0 ? ', to which the URL redirects' : '; add --browser if scripts build the page';
  printError(`Could not find ${values.join(', ')} on ${redactUrl(response.url)}${advice}`);
  process.exitCode = EXIT.incomplete;
}

function readRows(response: HttpResponse, { each, fields }: LearnedRule): Row[] {
  return each ? (extractFields(response, { rows: { each, fields } }).rows as Row[]) : [extractFields(response, fields)];
}

/** JSON escapes the C0 control characters. The others are replaced, so that no text controls the terminal. */
function formatRow(row: Row): string {
  const truncateValue = (_key: string, value: unknown) =>
    typeof value === 'string' && value.length > MAX_PREVIEW_LENGTH ? `${value.slice(0, MAX_PREVIEW_LENGTH)}…` : value;
  return `  ${JSON.stringify(row, truncateValue).replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')}`;
}

function printPreview(rows: Row[]): void {
  const heading = `${rows.length} ${rows.length === 1 ? 'row' : 'rows'} on this page:`;
  const remainder = rows.length > MAX_PREVIEW_ROWS ? [`  and ${rows.length - MAX_PREVIEW_ROWS} more`] : [];
  process.stderr.write(`${[heading, ...rows.slice(0, MAX_PREVIEW_ROWS).map(formatRow), ...remainder].join('\n')}\n`);
}
