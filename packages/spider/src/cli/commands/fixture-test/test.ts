import { getErrorMessage, redactUrl } from '@spinneret/req';
import type { Spider } from '../../../api/spider.js';
import { createUsageError } from '../../../model/errors.js';
import { escapeControls, formatCount } from '../../../platform/text.js';
import { configureSpider } from '../../flags/configure-spider.js';
import type { SpiderFlags } from '../../flags/definitions.js';
import { describeError, EXIT, printError } from '../../process/exit.js';
import { printOutput } from '../../process/print.js';
import { describeDifferences } from './differences.js';
import { type Fixture, readFixtures, removeFixtures, writeFixture } from './fixtures.js';
import { loadIdleSpider } from './load-spider.js';
import { recordFixtures } from './record.js';
import { reviewRecording } from './recording-review.js';
import { replayFixture } from './replay.js';

interface TestFlags extends SpiderFlags {
  record?: boolean;
  update?: boolean;
  fixtures?: string;
  ignore?: string[];
  pages?: number;
}

const printLines = (lines: string[]) => printOutput(`${lines.map(escapeControls).join('\n')}\n`);

/** Replaces the log, which would warn that a sample of a site skips most of its links. */
function reportOnlyFailures(spider: Spider): void {
  spider.configure({ log: 'silent' });
  spider.on('taskFailed', ({ url, reason, message }) => printError(`${url} failed: ${reason ?? message}`));
  spider.on('taskSkipped', ({ task, reason }) => {
    const isExpected = reason === 'dropped' || reason === 'aborted' || reason === 'duplicate';
    if (task.isSeed && !isExpected) printError(`Skipped the seed ${redactUrl(task.url)}: ${reason}`);
  });
}

/** Unreadable fixtures are no reason to refuse the recording that replaces them. */
function readPreviousFixtures(directory: string): Fixture[] {
  try {
    return [...readFixtures(directory).values()];
  } catch {
    return [];
  }
}

async function runRecording(file: string, urls: string[], directory: string, flags: TestFlags): Promise<number> {
  const spider = await loadIdleSpider(file, true);
  configureSpider(spider, urls, { ...flags, limit: flags.limit ?? 200 });
  if (!flags.debug) reportOnlyFailures(spider);
  spider.configure({ store: undefined, mode: undefined, retryFailed: false, waitForSeeds: false, output: [] });
  const { fixtures, failedCount, loggedOutSeeds } = await recordFixtures(
    spider,
    () => loadIdleSpider(file),
    flags.pages ?? 3,
  );
  if (fixtures.size === 0) {
    printError(`No page was recorded, so ${directory} is unchanged. Check the spider's seeds, or give a URL`);
    return EXIT.failed;
  }
  const { problems, warnings } = reviewRecording(
    [...fixtures.values()],
    readPreviousFixtures(directory),
    spider.options.expect,
  );
  problems.unshift(...loggedOutSeeds.map((url) => `The seed ${url} answered with a login page`));
  for (const message of [...problems, ...warnings]) printError(message);
  if (problems.length > 0 && !flags.acceptChanges) {
    printError(`${directory} is unchanged. Check the site and the spider; --accept-changes saves such a recording`);
    return EXIT.unhealthy;
  }
  removeFixtures(directory);
  const lines = [];
  for (const [name, fixture] of fixtures) {
    const ignoredFields = [...new Set([...fixture.ignoredFields, ...(flags.ignore ?? [])])];
    writeFixture(directory, name, { ...fixture, ignoredFields });
    const counts = `${formatCount(fixture.items.length, 'item')}, ${formatCount(fixture.tasks.length, 'task')}`;
    const ignored = ignoredFields.length > 0 ? `; ignoring ${ignoredFields.join(', ')}` : '';
    lines.push(`${name}  ${fixture.request.url}  ${counts}${ignored}`);
  }
  await printLines([...lines, `Recorded ${formatCount(fixtures.size, 'page')} in ${directory}`]);
  return failedCount > 0 ? EXIT.incomplete : 0;
}

async function runReplay(file: string, directory: string, flags: TestFlags): Promise<number> {
  const spider = await loadIdleSpider(file);
  const fixtures = readFixtures(directory);
  if (fixtures.size === 0)
    throw createUsageError(`${directory} has no recorded pages. Run "spinneret test ${file} --record" first`);
  const counts = { passed: 0, updated: 0, failed: 0 };
  for (const [name, fixture] of fixtures) {
    const ignoredFields = [...new Set([...fixture.ignoredFields, ...(flags.ignore ?? [])])];
    let result: keyof typeof counts = 'failed';
    let lines: string[];
    try {
      const { items, tasks } = await replayFixture(spider, fixture);
      lines = describeDifferences(fixture, { items, tasks }, ignoredFields);
      if (flags.update) writeFixture(directory, name, { ...fixture, ignoredFields, items, tasks });
      if (lines.length === 0 || flags.update) result = lines.length === 0 ? 'passed' : 'updated';
    } catch (error) {
      lines = [`error: ${describeError(error).message ?? getErrorMessage(error)}`];
    }
    counts[result]++;
    await printLines([`${result.padEnd(7)} ${name}  ${fixture.request.url}`, ...lines.map((line) => `  ${line}`)]);
  }
  const summary = Object.entries(counts).flatMap(([result, count]) => (count > 0 ? `${count} ${result}` : []));
  await printLines([summary.join(', ')]);
  return counts.failed > 0 ? EXIT.failed : 0;
}

export async function runTestCommand(file: string, urls: string[], flags: TestFlags): Promise<void> {
  if (urls.length > 0 && !flags.record) throw createUsageError('test takes URLs only with --record');
  const directory = flags.fixtures ?? `${file}.fixtures`;
  const exitCode = flags.record
    ? await runRecording(file, urls, directory, flags)
    : await runReplay(file, directory, flags);
  // A suspended script may hold a timer or a connection.
  process.exit(exitCode);
}
