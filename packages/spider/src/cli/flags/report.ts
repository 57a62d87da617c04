import type { Spider } from '../../api/spider.js';
import { withDashboard, withReport } from '../../plugins/report/report.js';
import { printError } from '../process/exit.js';
import type { SpiderFlags } from './definitions.js';

/** Applies `--report` and `--dashboard` to `spider`. */
export function addReportPlugins(spider: Spider, { report, dashboard, quiet }: SpiderFlags): void {
  if (report !== undefined) spider.use(withReport(report));
  if (dashboard === undefined) return;
  const plugin = withDashboard(dashboard === true ? {} : { port: dashboard });
  spider.use(plugin);
  // `--quiet` hides the log line, without which a free port cannot be found.
  if (quiet && dashboard === true) spider.onStart(() => plugin.url && printError(`The dashboard is at ${plugin.url}`));
}
