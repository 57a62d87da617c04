import { resolve } from 'node:path';
import { checks } from '@spinneret/req';
import type { Plugin, Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { validateOptions } from '../../model/validation.js';
import { loadDashboardServer, loadReportFile } from './lazy.cjs';

/** Options of `withDashboard`. */
export interface DashboardOptions {
  /** The port on 127.0.0.1. Default 0: a free one, which is logged. */
  port?: number;
}

/** The plugin that `withDashboard` returns. */
export interface Dashboard extends Plugin {
  /** The page's URL while the crawl runs. */
  readonly url: string | undefined;
}

/** The last dashboard of each spider, which replaces the others: a flag overrides a rules file. */
const activeDashboards = new WeakMap<Spider, Dashboard>();

const HTML_PATH = checks.custom(
  'a path that ends in .html',
  (value) => typeof value === 'string' && /\.html?$/i.test(value),
);

/** Returns a `setup` function that refuses a second spider, because a page describes one crawl. */
function createSingleSetup(pluginName: string, setup: Plugin['setup']): Plugin['setup'] {
  let owner: Spider | undefined;
  return (spider) => {
    if (owner === spider) return;
    if (owner) throw createUsageError(`${pluginName} describes one spider. Call it once for each spider`);
    owner = spider;
    setup(spider);
  };
}

/**
 * Saves a self-contained HTML report to `path` when a run ends, also after an error or `stop()`.
 * @example spider.use(withReport('report.html'));
 */
export function withReport(path: string): Plugin {
  validateOptions('withReport', { path }, { path: checks.required(HTML_PATH) });
  const setup = (spider: Spider) => loadReportFile().attachReportFile(spider, resolve(path));
  return { name: 'report', setup: createSingleSetup('withReport', setup) };
}

/**
 * Serves the report on loopback, read-only, and updates it every second while the crawl runs.
 * @example spider.use(withDashboard({ port: 8080 }));
 */
export function withDashboard(options: DashboardOptions = {}): Dashboard {
  validateOptions('withDashboard', options, { port: checks.integer(0, 65_535) });
  let url: string | undefined;
  const dashboard: Dashboard = {
    name: 'dashboard',
    setup: createSingleSetup('withDashboard', (spider) => {
      const server = new (loadDashboardServer().DashboardServer)(spider);
      activeDashboards.set(spider, dashboard);
      spider.onStart(async () => {
        if (activeDashboards.get(spider) === dashboard) url = await server.listen(options.port ?? 0);
        if (url) spider.log.info(`The dashboard is at ${url}`);
      });
      spider.onFinish(() => {
        url = undefined;
        return server.close();
      });
    }),
    get url() {
      return url;
    },
  };
  return dashboard;
}
