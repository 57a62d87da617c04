import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createSpider, withProgress } from '@spinneret/spider';
import { describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createTempDirectory, serve } from '../../../test/support/serve.js';
import { ProgressReport } from '../dist/plugins/progress/report.js';
import { BIN, serveTreeSite, waitUntil } from './command.js';

test('the report has the rate, its history, the time left and the busiest hosts', () => {
  const at = (seconds, pages) => ({
    durationMs: seconds * 1000,
    pending: 1500,
    total: { pages, items: 7, failed: 0 },
    byHost: { a: 1, b: 40, c: 2, d: 3 },
  });
  const report = new ProgressReport(at(0, 0), {});
  for (const [seconds, pages] of [0, 0, 10, 30].entries()) report.update(at(seconds, pages));
  expect(report.formatFrame(false).split('\n')).toEqual([
    'pages 30   queue 1,500   items 7   errors 0',
    '10 pages/s  ▁▅█  3s so far, about 2m 30s left',
    '     40  b',
    '      3  d',
    '      2  c',
  ]);
});

test('without a terminal, withProgress logs lines', async () => {
  const site = await serveTreeSite(4, 1);
  const lines = [];
  const log = { debug() {}, info: (line) => lines.push(line), warn() {}, error() {} };
  const running = createSpider({ log })
    .use(withProgress({ intervalMs: 20 }))
    .onResp((ctx) => ctx.followLinks())
    .seedTask(site.seed)
    .wait();
  await waitUntil(() => expect(lines.at(-1)).toMatch(/^Crawling: pages 1, queue 3, items 0, errors 0/));
  site.release();
  await running;
  expect(lines.at(-1)).toMatch(/^Finished/);
});

describe.runIf(needs('tmux', 'terminal tests'))('on a terminal', () => {
  function terminal(command) {
    const dir = createTempDirectory();
    const tmux = (...words) =>
      String(execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(dir, 'tmux'), ...words]));
    tmux('new', '-d', '-x', '120', '-y', '60', `'${process.execPath}' '${BIN}' ${command}; echo "exit $?"; cat`);
    onTestFinished(() => void tmux('kill-server'));
    return (...flags) => tmux('capture-pane', '-p', ...flags).trim();
  }

  test('items and log lines go above the report, which is gone at the end', async () => {
    const site = await serveTreeSite(13, 4);
    const screen = terminal(`crawl ${site.seed} --no-color`);
    await waitUntil(() =>
      expect(screen('-e')).toMatch(/^(\{.*\}\n){4}pages 4 {3}queue 9 .*\n.*pages\/s.*\n +4 {2}127\.0\.0\.1:\d+$/),
    );
    site.release();
    await waitUntil(() => expect(screen()).toMatch(/^(\{.*\}\n){13}.* Finished .*\nexit 0$/));
  });

  test.each(['get URL', 'get URL --css title', 'crawl URL'])('%s escapes escape sequences', async (command) => {
    const { url } = await serve({ '/': '<title>a\x1b[2Jb\x9b2Jc</title>' });
    const screen = terminal(command.replace('URL', url));
    await waitUntil(() => expect(screen()).toContain('a\\u001b[2Jb\\u009b2Jc'));
  });
});
