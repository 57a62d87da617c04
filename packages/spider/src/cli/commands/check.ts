import { createSpider } from '../../api/create-spider.js';
import { createUsageError } from '../../model/errors.js';
import { escapeControls, formatCount } from '../../platform/text.js';
import { withLinkCheck } from '../../plugins/link-check/link-check.js';
import type { LinkResult } from '../../plugins/link-check/targets.js';
import { configureSpider } from '../flags/configure-spider.js';
import type { SpiderFlags } from '../flags/definitions.js';
import { createOutputOption } from '../flags/outputs.js';
import { EXIT, printError } from '../process/exit.js';
import { printOutput } from '../process/print.js';
import { launchSpider } from '../process/supervise.js';

const MAX_TIMER_MS = 2 ** 31 - 1;
const MAX_LISTED_REFERRERS = 10;

async function runAudit(urls: string[], flags: SpiderFlags): Promise<LinkResult[]> {
  const linkCheck = withLinkCheck();
  const spider = createSpider({ output: [], log: 'error', logSummary: false }).use(linkCheck);
  const { output, overwrite, append, table, key, ...crawlFlags } = flags;
  configureSpider(spider, urls, { ...crawlFlags, quiet: false });
  await launchSpider(spider, { ...crawlFlags, quiet: flags.quiet || !process.stderr.isTTY }).catch((error) => {
    // A crawl rejects if all its seeds fail, which here is a result.
    if (spider.stats.pages > 0 || spider.stats.failed === 0) throw error;
  });
  return linkCheck.listResults();
}

/** Runs the audit inside the writing spider's `onStart`, so that an unusable output is refused before any request. */
async function exportAudit(urls: string[], flags: SpiderFlags): Promise<LinkResult[]> {
  let results: LinkResult[] = [];
  const output = createOutputOption(flags, '-');
  await createSpider({ output, log: 'error', logSummary: false, handlerTimeoutMs: MAX_TIMER_MS })
    .onStart(async (ctx) => {
      results = await runAudit(urls, flags);
      for (const result of results) ctx.addItem(result);
    })
    .wait();
  return results;
}

function formatResult({ url, error, redirectChain, referrers }: LinkResult): string {
  const omittedCount = referrers.length - MAX_LISTED_REFERRERS;
  // The error of a redirect loop has the count already.
  const showsRedirects = redirectChain.length > 0 && !/\d redirects/.test(error ?? '');
  const lines = [
    url,
    `  ${error}${showsRedirects ? `, after ${formatCount(redirectChain.length, 'redirect')}` : ''}`,
    ...referrers.slice(0, MAX_LISTED_REFERRERS).map((referrer) => `  on ${referrer}`),
    ...(omittedCount > 0 ? [`  and ${omittedCount} more (--json lists all)`] : []),
  ];
  return `${lines.map(escapeControls).join('\n')}\n\n`;
}

export async function runCheckCommand(urls: string[], flags: SpiderFlags & { json?: boolean }): Promise<void> {
  if (urls.length === 0 && flags.urls === undefined) throw createUsageError('check needs a URL, or a list with --urls');
  const isExport = Boolean(flags.json ?? flags.output ?? flags.overwrite ?? flags.append ?? flags.table ?? flags.key);
  const results = await (isExport ? exportAudit : runAudit)(urls, flags);
  const broken = results.filter(({ ok }) => ok === false);
  const unchecked = results.filter(({ ok }) => ok === null);
  if (!isExport && broken.length > 0) await printOutput(broken.map(formatResult).join(''));
  for (const [error, group] of Map.groupBy(unchecked, ({ error }) => error)) {
    printError(`${formatCount(group.length, 'target')} ${error}, such as ${group[0]?.url}`);
  }
  const okCount = results.length - broken.length - unchecked.length;
  if (!flags.quiet) {
    const counts = `${okCount} ok, ${broken.length} broken, ${unchecked.length} not checked`;
    printError(`${formatCount(results.length, 'target')}: ${counts}`);
  }
  const hasFailed = okCount === 0 || unchecked.some(({ error }) => error?.includes('redirects to a login page'));
  const isInterrupted = Number(process.exitCode) > 128;
  if (!isInterrupted) process.exitCode = broken.length > 0 ? EXIT.incomplete : hasFailed ? EXIT.failed : 0;
}
