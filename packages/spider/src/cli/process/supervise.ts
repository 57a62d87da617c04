import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { withProgress } from '../../plugins/progress/progress.js';
import type { SpiderFlags } from '../flags/definitions.js';
import { createDaemonStorePath, reportStart } from './daemon.js';
import { EXIT, printError } from './exit.js';
import { formatProfile, measureUsage } from './profile.js';
import { role } from './roles.js';
import { startAsLeader, startAsWorker } from './workers.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** npx passes on the Ctrl-C that the terminal has already sent, so two this close together are one. */
const DUPLICATE_SIGNAL_MS = 100;

/** The first signal stops the crawl cleanly, and the second exits at once. */
function stopOnSignals(spider: Spider, onFirstSignal: () => void): void {
  let firstSignalTime: number | undefined;
  const stop = (signal: (typeof SIGNALS)[number]) => {
    process.exitCode = 128 + constants.signals[signal];
    if (firstSignalTime === undefined) onFirstSignal();
    firstSignalTime ??= performance.now();
    if (performance.now() - firstSignalTime > DUPLICATE_SIGNAL_MS) process.exit();
    spider.stop();
  };
  spider.onFinish(() => {
    for (const signal of SIGNALS) process.off(signal, stop);
  });
  for (const signal of SIGNALS) process.on(signal, stop);
}

/** Workers and daemons need a store. Creates and returns one if the spider has none. */
function ensureStore(spider: Spider, { daemon, workers = 1 }: SpiderFlags): string | undefined {
  if (spider.options.store !== undefined || (!daemon && workers === 1)) return undefined;
  if (spider.options.mode === 'changes')
    throw createUsageError('--mode changes needs a --store, which keeps the last pass');
  const store = daemon ? createDaemonStorePath() : mkdtempSync(join(tmpdir(), 'spinneret-'));
  spider.configure({ store, syncStore: daemon === true }).onFinish(({ reason, total }) => {
    const isDisposable = daemon ? reason === 'error' && total.pages + total.failed === 0 : reason !== 'stopped';
    if (isDisposable) process.on('exit', () => rmSync(store, { recursive: true, force: true }));
  });
  return store;
}

function getResumeHint({ options }: Spider, createdStore: string | undefined): string {
  if (options.store === undefined) return 'This crawl had no store. With --store DIR, a stopped crawl can resume';
  const changes = [createdStore && `--store ${createdStore}`, options.mode === 'fresh' && '--mode resume'].filter(
    Boolean,
  );
  return `To resume, run the same command${changes.length > 0 ? ` with ${changes.join(' ')}` : ' again'}`;
}

/** Supervises a spider's next run: its workers, signals, reports and exit code. */
export function superviseSpider(spider: Spider, flags: SpiderFlags): void {
  if (role?.kind === 'worker') {
    startAsWorker(spider);
    stopOnSignals(spider, () => {});
    return;
  }
  if (flags.retryFailed && spider.options.store === undefined) {
    throw createUsageError('--retry-failed needs the --store that holds the failed pages');
  }
  const createdStore = ensureStore(spider, flags);
  const { workers = 1 } = flags;
  if (!flags.quiet) spider.use(withProgress({ color: flags.color ? undefined : false }));
  const collectUsage = workers > 1 ? startAsLeader(spider, workers) : measureUsage;
  if (role?.kind === 'daemon') reportStart(spider);

  let isInterrupted = false;
  spider.onFinish(async (ownStats) => {
    const usage = await collectUsage(ownStats);
    const { reason, total, skipped, health } = usage.stats;
    if (flags.profile) process.stderr.write(formatProfile(usage));
    if (reason === 'stopped' && !isInterrupted && spider.options.store) printError(getResumeHint(spider, createdStore));
    if (reason === 'finished' && total.pages + total.failed + skipped === 0) {
      spider.log.warn('There was nothing to crawl. Give a URL, or add seeds to the spider');
    }
    if (health.problems.length > 0 && reason !== 'error') process.exitCode ??= EXIT.unhealthy;
    if (total.failed > 0) process.exitCode ??= EXIT.incomplete;
  });
  stopOnSignals(spider, () => {
    isInterrupted = true;
    printError('Stopping after the pages in progress. Ctrl-C again exits at once');
    process.on('exit', () => printError(getResumeHint(spider, createdStore)));
  });
}

/** Runs a spider of the command's own, or with --submit only stores its seeds. */
export async function launchSpider(spider: Spider, flags: SpiderFlags): Promise<void> {
  if (!flags.submit) {
    superviseSpider(spider, flags);
    await spider.wait();
  } else if (spider.options.store === undefined)
    throw createUsageError('--submit needs the --store that the workers use');
  else await spider.submit();
}
