import type { CrawlStatus } from '../../api/stored-crawl.js';
import type { UrlExplanation } from '../../api/url-history.js';
import { escapeControls } from '../../platform/text.js';
import type { StoreFlags } from '../flags/definitions.js';
import { parseUrlArgument } from '../flags/input.js';
import { EXIT, printError } from '../process/exit.js';
import { printOutput } from '../process/print.js';
import { createCrawlCommand } from './stored-crawl.js';

function describeState({ state, status, finalUrl, error, reason, rule }: UrlExplanation): string {
  if (state === 'queued') return 'Queued, but not fetched yet';
  if (state === 'skipped') return `Skipped (${reason}): ${rule}`;
  if (state === 'failed') return `Failed: ${error}`;
  return `Fetched${status ? `: HTTP status ${status}` : ''}${finalUrl ? `, after a redirect to ${finalUrl}` : ''}`;
}

function describeMissingRecord({ pages, failed, skipped, pending }: CrawlStatus): string {
  if (pages + failed + skipped + pending === 0) return 'nothing has been crawled into it. Check --store and --name';
  if (pages === 0)
    return `no page has been handled (${failed} failed, ${skipped} skipped, ${pending} pending). Ask about a seed`;
  const remainder = pending > 0 ? ` yet (${pending} pending)` : '';
  return `no handled page has added it${remainder}, or it is past the history limits`;
}

export function runWhyCommand(url: string, flags: StoreFlags & { json?: boolean }): Promise<void> {
  return createCrawlCommand(async (crawl) => {
    const explanation = await crawl.explainUrl(String(parseUrlArgument(url)));
    if (!explanation) {
      printError(`The store has no record of this URL: ${describeMissingRecord(await crawl.status())}`);
      process.exitCode = EXIT.incomplete;
      return;
    }
    if (flags.json) return printOutput(`${JSON.stringify(explanation)}\n`);
    const steps = explanation.path.map((page, index) => (index === 0 ? `  ${page}` : `  → ${page}`));
    await printOutput(`${[describeState(explanation), ...steps].map(escapeControls).join('\n')}\n`);
  })(undefined, flags);
}
