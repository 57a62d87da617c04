import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HttpResponse } from '@spinneret/req';
import { createSpider } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { conformance } from '../../../test/support/needs.js';

/** The cases with the other verdict under RFC 9309, which is newer than the set. */
const OVERRULED = [
  // Only Google takes index.html for its directory.
  'correctness/index-page#0.0',
  // Percent-encoding is normalised on both sides.
  'correctness/non-ascii-paths#1.1',
  'correctness/non-ascii-paths#2.1',
  'correctness/non-ascii-paths#3.0',
  // The product token of "Foo Bar" is "Foo".
  'correctness/user-agent-name#0.1',
  // robots.txt itself is always allowed.
  'stress/327748#0.5',
];

const directory = conformance('robots');
test.runIf(directory)('a spider obeys the robots.txt conformance set', async () => {
  const differing = [];
  const cases = JSON.parse(readFileSync(join(directory, 'cases.json'), 'utf8'));
  // A spider cannot have an empty URL or User-Agent.
  for (const { id, robotsBase64, userAgent, url, allowed } of cases.filter((one) => one.url && one.userAgent)) {
    // The set's Crawl-delay lines would only make the test wait.
    const body = Buffer.from(atob(robotsBase64).replace(/(crawl-delay:) \d+/gi, '$1 0'), 'latin1');
    const transport = async (request) => new HttpResponse({ request, status: 200, body });
    const { pages } = await createSpider({ transport, userAgent, log: 'silent' }).seedTask(url).wait();
    if (pages !== Number(allowed)) differing.push(id);
  }
  expect(differing).toEqual(OVERRULED);
});
