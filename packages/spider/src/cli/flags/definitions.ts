import { type Command, InvalidArgumentError, Option } from 'commander';
import { MODES } from '../../model/settings.js';
import { addHealthFlags } from './health.js';

export interface RequestFlags {
  header?: string[];
  userAgent?: string;
  proxy?: string[];
  cacert?: string;
  insecure?: boolean;
  legacyRenegotiation?: boolean;
  cookies?: string;
  timeout?: number;
  cache?: string;
  browser?: boolean;
  waitFor?: string;
  scroll?: boolean;
  maxScrolls?: number;
  capture?: boolean;
  captureUrl?: string[];
  debug?: boolean;
}

export interface OutputFlags {
  output?: string[];
  overwrite?: string | true;
  append?: string | true;
  table?: string;
  key?: string[];
}

export interface StoreFlags {
  store?: string;
  name?: string;
}

/** What `crawl` and `run` share. */
export interface SpiderFlags extends RequestFlags, OutputFlags, StoreFlags {
  urls?: string;
  sitemap?: boolean;
  allow?: string[];
  deny?: string[];
  depth?: number;
  limit?: number;
  maxItems?: number;
  maxDuration?: number;
  delay?: number;
  concurrency?: number;
  hostConcurrency?: number;
  retries?: number;
  outageBudget?: number;
  followRefresh?: boolean;
  detectChallenges?: boolean;
  ignoreRobots?: boolean;
  ignoreNofollow?: boolean;
  obeyMetaRobots?: boolean;
  followLogout?: boolean;
  allowPrivateNetwork?: boolean;
  ignoreParams?: string[];
  allowTraps?: string[];
  mode?: (typeof MODES)[number];
  itemKey?: string;
  acceptChanges?: boolean;
  revalidate: boolean;
  minItems?: number;
  fillRate?: Record<string, number>;
  maxFailureRate?: number;
  webhook?: string;
  webhookWhen?: 'always' | 'problem' | 'change';
  revisitHubs?: boolean;
  retryFailed?: boolean;
  workers?: number;
  daemon?: boolean;
  waitForSeeds?: boolean;
  submit?: boolean;
  log?: string;
  quiet?: boolean;
  profile?: boolean;
  report?: string;
  dashboard?: number | true;
  color: boolean;
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export const collectValues = (value: string, earlier: string[] = []) => [...earlier, value];

export const createIntegerParser =
  (min: number, max = Infinity) =>
  (value: string) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Expected an integer from ${min}${max < Infinity ? ` to ${max}` : ' up'}.`);
  };

/** A fraction needs its unit, since `0.5` is surely not meant as milliseconds. */
export function parseDuration(value: string): number {
  const [, amount, unit = ''] = /^(\d*\.?\d+)(ms|s|m|h)$/.exec(/^\d+$/.test(value) ? `${value}ms` : value) ?? [];
  const unitMs = UNIT_MS[unit];
  if (unitMs) return Math.round(Number(amount) * unitMs);
  throw new InvalidArgumentError('Expected a duration such as 500ms, 1.5s, 10m or 2h.');
}

export function addRequestFlags(command: Command): Command {
  return command
    .optionsGroup('Requests:')
    .option('-H, --header <line>', "a header, as 'Name: value' (repeatable)", collectValues)
    .option('-A, --user-agent <text>', 'the User-Agent')
    .option('-x, --proxy <url>', 'an http, https or socks5 proxy (repeatable)', collectValues)
    .option('--cacert <file>', 'trust the CA certificates in this file, instead of the usual ones')
    .option('-k, --insecure', 'do not verify certificates, and allow legacy renegotiation')
    .option('--legacy-renegotiation', 'allow servers without secure TLS renegotiation')
    .option('--cookies <file>', 'send the cookies in a cookies.txt or JSON file')
    .option('--timeout <time>', 'for each request (default: 30s)', parseDuration)
    .option('--cache <dir>', 'record responses there, and replay them next time')
    .option('--browser', "run the page's scripts in Chromium first")
    .addOption(new Option('--wait-for <selector>', 'in the browser, wait for this element').implies({ browser: true }))
    .addOption(new Option('--scroll', 'in the browser, scroll until the page stops growing').implies({ browser: true }))
    .addOption(
      new Option('--max-scrolls <n>', 'scroll at most this many times (default: 100)')
        .argParser(createIntegerParser(1))
        .implies({ browser: true }),
    )
    .addOption(
      new Option('--capture', 'in the browser, also read the JSON that the page fetches').implies({ browser: true }),
    )
    .addOption(
      new Option('--capture-url <pattern>', 'capture only the URLs that match (repeatable)')
        .argParser(collectValues)
        .implies({ browser: true, capture: true }),
    )
    .option('--debug', 'log each request, and show the stack of an error');
}

export function addOutputFlags(
  command: Command,
  args: string[],
  heading = 'Output (default: JSONL on standard output):',
): Command {
  // Beside -o these take no file, and so must not swallow the next argument.
  const file = args.some((word) => /^(-o|--output)/.test(word)) ? '' : ' [file]';
  return command
    .optionsGroup(heading)
    .option(
      '-o, --output <file>',
      'a new .jsonl, .csv, .xlsx, .parquet or .sqlite file, DIR/ for Markdown, or a postgres, mysql or s3 URL (repeatable)',
      collectValues,
    )
    .addOption(new Option(`-O, --overwrite${file}`, 'replace the file if it has content').conflicts('append'))
    .option(`--append${file}`, 'add to the file if it has content')
    .option('--table <name>', 'the table of a database output (default: items)')
    .option('--key <field>', "update the table's row that has the same value (repeatable)", collectValues);
}

export function addStoreFlags(command: Command): Command {
  return command
    .optionsGroup('Store:')
    .option('--store <location>', 'the directory or redis:// URL that keeps the crawl')
    .option('--name <name>', "the crawl's name in the store");
}

/** The scope and pace of a crawl. */
export function addScopeFlags(command: Command, outageBudget = '5m'): Command {
  return command
    .optionsGroup('Scope:')
    .option('--urls <file>', 'more seeds, from a list or a spreadsheet; - is standard input')
    .option('--sitemap', "also take the pages in the seed hosts' sitemaps")
    .option('--allow <pattern>', 'follow only links that match, such as /docs/ (repeatable)', collectValues)
    .option('--deny <pattern>', 'never fetch URLs that match (repeatable)', collectValues)
    .option('--depth <n>', 'follow links this far; 0 fetches only the seeds', createIntegerParser(0))
    .option('--limit <n>', 'fetch at most this many pages', createIntegerParser(0))
    .option('--max-items <n>', 'write at most this many items', createIntegerParser(0))
    .option('--max-duration <time>', 'stop after this long', parseDuration)
    .option('--ignore-robots', 'do not obey robots.txt')
    .option('--no-follow-refresh', 'do not treat a meta refresh as a redirect')
    .option('--no-detect-challenges', 'handle bot challenge pages like any other')
    .option('--ignore-nofollow', 'also follow links marked rel="nofollow"')
    .option('--obey-meta-robots', 'follow no link of a page that says nofollow')
    .option('--allow-traps <pattern>', 'never skip these URLs as a crawler trap (repeatable)', collectValues)
    .option('--follow-logout', 'follow logout links while logged in')
    .option('--allow-private-network', "fetch private addresses on hosts other than the seeds'")
    .option('--ignore-params <names>', 'parameters that do not change a page, such as sort,ref', collectValues)
    .optionsGroup('Pace:')
    .option('--delay <time>', 'between requests to one host, such as 500ms or 2s', parseDuration)
    .option('--concurrency <n>', 'pages at once in each process (default: 16)', createIntegerParser(1))
    .option('--host-concurrency <n>', 'requests at once to one host (default: 8)', createIntegerParser(1))
    .option('--retries <n>', 'further attempts at a page (default: 3)', createIntegerParser(0))
    .option(
      '--outage-budget <time>',
      `wait this long for a host that is down (default: ${outageBudget})`,
      parseDuration,
    );
}

/** `--dashboard example.org` must not read the seed as its port. */
const isDashboardWithoutPort = (args: string[]) =>
  args.some((word, index) => word === '--dashboard' && !/^(?:\d*$|-)/.test(args[index + 1] ?? ''));

export function addSpiderFlags(command: Command, args: string[]): Command {
  const mode = new Option('--mode <mode>', 'what to do with a stored crawl');
  const portSyntax = isDashboardWithoutPort(args) ? '' : ' [port]';
  const dashboard = new Option(`--dashboard${portSyntax}`, 'serve a live report on 127.0.0.1 (default: a free port)');
  const submit = new Option('--submit', 'only put the seeds in the store, for waiting workers');
  addScopeFlags(command).option('--workers <n>', 'processes that share the crawl', createIntegerParser(1, 256));
  addStoreFlags(addOutputFlags(command, args))
    .addOption(mode.choices(MODES))
    .option('--item-key <field>', 'the field that identifies an item across passes')
    .option('--no-revalidate', 'with --mode changes, download every page again')
    .option('--no-revisit-hubs', 'in an incremental pass, do not fetch list pages again')
    .option('--retry-failed', "queue the store's failed pages again")
    .option('--daemon', 'run in the background, with a log file')
    .option('--wait-for-seeds', 'keep running when the queue is empty')
    .addOption(submit.conflicts(['daemon', 'workers', 'waitForSeeds', 'mode', 'retryFailed']));
  return addRequestFlags(addHealthFlags(command))
    .optionsGroup('Reporting:')
    .option('--report <file>', 'save a report of the crawl as an .html page')
    .addOption(dashboard.optional ? dashboard.argParser(createIntegerParser(0, 65_535)) : dashboard)
    .option('--log <file>', 'log there instead (default with --daemon: spinneret.log)')
    .option('-q, --quiet', 'show only warnings and errors')
    .option('--profile', 'show the time by phase and handler, and peak memory')
    .option('--no-color', 'no colours in the live report');
}
