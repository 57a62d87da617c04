import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSpider, withReport } from '@spinneret/spider';
import { createTempDirectory } from './crawling.js';

/** Returns the `{ data, failures }` that a report page embeds. */
export const parseReport = (html) => JSON.parse(/id="report-data">(.*?)<\/script>/s.exec(html)[1]);

/** Creates a silent spider that writes a report to `path`. */
export function createReportingSpider(options = {}) {
  const path = join(createTempDirectory(), 'reports', 'report.html');
  const spider = createSpider({ log: 'silent', retries: 0, ...options }).use(withReport(path));
  return { spider, path, readReport: () => parseReport(readFileSync(path, 'utf8')) };
}
