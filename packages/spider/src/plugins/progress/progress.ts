import { checks } from '@spinneret/req';
import type { Plugin } from '../../api/spider.js';
import { validateOptions } from '../../model/validation.js';
import { ProgressReport } from './report.js';
import { WaitTracker } from './waits.js';

const UPDATE_INTERVAL_MS = 250;

const reportingSpiders = new WeakSet<object>();
/** A terminal has room for one live report; other spiders log lines. */
let isScreenInUse = false;

export interface ProgressOptions {
  /** The time between log lines, where there is no live report. Default 5,000. */
  intervalMs?: number;
  /** Default: whether the terminal has colours and `NO_COLOR` is unset. */
  color?: boolean;
}

/**
 * Shows a live report if standard error is a terminal, and otherwise logs a line every `intervalMs`.
 * @example spider.use(withProgress());
 */
export function withProgress(options: ProgressOptions = {}): Plugin {
  validateOptions('withProgress', options, { intervalMs: checks.number(), color: checks.boolean });
  const { intervalMs = 5000, color } = options;
  return {
    name: 'progress',
    setup(spider) {
      let stopProgress = () => {};
      let waits = new WaitTracker();
      spider.on('longWait', (wait) => waits.recordWait(wait, spider.stats.durationMs));
      spider.onStart(async () => {
        // The command adds this plugin to a spider that may have it already.
        if (reportingSpiders.has(spider)) return;
        const isLive = process.stderr.isTTY && process.env.TERM !== 'dumb' && !isScreenInUse;
        reportingSpiders.add(spider);
        isScreenInUse ||= isLive;
        const screen = isLive ? (await import('./screen.js')).openScreen() : undefined;
        waits = new WaitTracker();
        const report = new ProgressReport(spider.stats, spider.options, waits);
        let lastShownMs = 0;
        const updateProgress = () => {
          const { stats } = spider;
          report.update(stats);
          const isDrawn = screen?.draw(report.formatFrame(color ?? process.stderr.hasColors()));
          if (!isDrawn && stats.durationMs - lastShownMs < intervalMs) return;
          if (!isDrawn) spider.log.info(report.formatLine());
          lastShownMs = stats.durationMs;
        };
        const timer = setInterval(updateProgress, Math.min(intervalMs, screen ? UPDATE_INTERVAL_MS : 1000)).unref();
        updateProgress();
        stopProgress = () => {
          clearInterval(timer);
          screen?.close();
          reportingSpiders.delete(spider);
          if (isLive) isScreenInUse = false;
          stopProgress = () => {};
        };
      });
      spider.onFinish(() => stopProgress());
    },
  };
}
