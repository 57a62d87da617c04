import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openCrawl, type StoredCrawl, type WorkerStatus } from '../../api/stored-crawl.js';
import { createUsageError } from '../../model/errors.js';
import { escapeControls, formatCount, formatDuration } from '../../platform/text.js';
import type { OutputFlags, StoreFlags } from '../flags/definitions.js';
import { createOutputOption } from '../flags/outputs.js';
import { DAEMON_STORES } from '../process/daemon.js';
import { EXIT, printError } from '../process/exit.js';
import { printOutput } from '../process/print.js';

function findLatestDaemonStore(): string {
  const latest = existsSync(DAEMON_STORES) && readdirSync(DAEMON_STORES).sort().at(-1);
  if (!latest) throw createUsageError('Missing --store: expected a directory or a redis:// URL');
  return join(DAEMON_STORES, latest);
}

/** A command that works on the crawl that its argument or its flags name. */
export const createCrawlCommand =
  <Flags>(work: (crawl: StoredCrawl, flags: Flags) => Promise<void>) =>
  async (store: string | undefined, flags: Flags & StoreFlags): Promise<void> => {
    const crawl = await openCrawl({ store: store ?? flags.store ?? findLatestDaemonStore(), name: flags.name });
    await work(crawl, flags).finally(() => crawl.close());
  };

function formatWorker({ pid, host, state, stats }: WorkerStatus): string {
  const work = stats ? `, ${formatCount(stats.pages, 'page')} in ${formatDuration(stats.durationMs)}` : '';
  return `pid ${pid} on ${host}${work}${state === 'frozen' ? ', not responding' : ''}`;
}

export const runStatusCommand = createCrawlCommand<{ json?: boolean }>(async (crawl, { json }) => {
  const found = await crawl.status();
  if (json) return printOutput(`${JSON.stringify(found)}\n`);
  const { workers, ...totals } = found;
  const rows = [...Object.entries(totals), ...workers.map((worker) => ['worker', formatWorker(worker)] as const)];
  await printOutput(rows.map(([name, value]) => `${name.padEnd(8)} ${value}\n`).join(''));
});

export const runStopCommand = createCrawlCommand<{ timeout?: number; force?: boolean }>(
  async (crawl, { timeout, force }) => {
    const { workers } = await crawl.status();
    if (workers.length === 0) return printOutput('No worker is running this crawl\n');
    const remaining = await crawl.stop({ timeoutMs: timeout, force });
    if (remaining.length > 0) {
      const advice = force ? '' : '. --force kills those on this machine';
      printError(`Asked to stop, but still running: ${remaining.map(formatWorker).join('; ')}${advice}`);
      process.exitCode = EXIT.failed;
      return;
    }
    const { pages, pending } = await crawl.status();
    await printOutput(`Stopped, with ${formatCount(pages, 'page')} done and ${pending} pending\n`);
  },
);

export const runFailuresCommand = createCrawlCommand<{ json?: boolean }>(async (crawl, { json }) => {
  for await (const failure of crawl.failures()) {
    const { url, status, code, message, reason = message, referrer = '' } = failure;
    const cells = [url, code === 'HTTP_STATUS' ? String(status) : code, reason, referrer];
    await printOutput(`${json ? JSON.stringify(failure) : cells.map(escapeControls).join('\t')}\n`);
  }
});

export const runExportCommand = createCrawlCommand<OutputFlags>(async (crawl, flags) => {
  const count = await crawl.export(createOutputOption(flags, '-'));
  if (flags.output ?? flags.overwrite ?? flags.append) printError(`Exported ${formatCount(count, 'item')}`);
});
