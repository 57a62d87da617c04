import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { redactUrl } from '@spinneret/req';
import { findOutageNotice } from '../../platform/outage-notice.js';
import { formatCount } from '../../platform/text.js';
import type { RunOutcome, SinkSession } from '../contract.js';
import { getMarkdownStart } from './document.js';
import type { ManifestEntry } from './manifest.js';

const MAX_LISTED_PATHS = 10;

/** Describes the first of `entries` whose file holds a maintenance or error notice. */
async function describeOutagePage(directory: string, entries: ManifestEntry[]): Promise<string | undefined> {
  for (const { path, url } of entries) {
    const text = await readFile(join(directory, path), 'utf8');
    const notice = findOutageNotice(text.slice(getMarkdownStart(text)));
    if (notice) return `${redactUrl(url)} is an error page ("${notice}")`;
  }
  return undefined;
}

/**
 * Deletes the files among `entries` that an earlier crawl wrote, unless this crawl may have missed their pages.
 * Returns the entries that remain.
 */
export async function deleteStaleFiles(
  directory: string,
  entries: ManifestEntry[],
  { crawlId, log, reportIssue }: SinkSession,
  { isSuccessful, hasFailures, acceptChanges }: RunOutcome,
): Promise<ManifestEntry[]> {
  const { current = [], stale } = Object.groupBy(entries, (entry) => (entry.crawlId === crawlId ? 'current' : 'stale'));
  if (!stale) return entries;
  const subject = `${formatCount(stale.length, 'file')} in ${directory} that this crawl did not write`;
  if (!isSuccessful || (hasFailures && !acceptChanges)) {
    log?.warn(`Kept ${subject}, because it ${hasFailures ? 'has failed pages' : 'is incomplete or unhealthy'}`);
    return entries;
  }
  const outagePage = acceptChanges ? undefined : await describeOutagePage(directory, current);
  if (outagePage) {
    const advice = 'Crawl again later, or delete them with acceptChanges (--accept-changes)';
    reportIssue?.({ code: 'PAGE_UNAVAILABLE', message: `Kept ${subject}, because ${outagePage}. ${advice}` }, true);
    return entries;
  }
  for (const { path } of stale) await rm(join(directory, path), { force: true });
  const paths = stale.slice(0, MAX_LISTED_PATHS).map(({ path }) => path);
  log?.warn(`Deleted ${subject}: ${paths.join(', ')}${stale.length > paths.length ? ', …' : ''}`);
  return current;
}
