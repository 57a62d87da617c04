import { redactUrl } from '@spinneret/req';
import { UrlIdentity } from '../engine/frontier/url-identity.js';
import type { SkipReason } from '../model/task.js';
import { HISTORY, type HistoryEntry } from '../store/formats/history-record.js';
import { readAllRecords } from '../store/readers.js';
import type { RecordStore } from '../store/store.js';

/** What became of a URL in a stored crawl. Secrets in its URLs are redacted. */
export interface UrlExplanation {
  url: string;
  state: 'fetched' | 'failed' | 'skipped' | 'queued';
  /** The pages from the seed to `url`, which is last. */
  path: string[];
  status?: number;
  /** Where it redirected to. */
  finalUrl?: string;
  error?: string;
  reason?: SkipReason;
  /** The pattern, robots.txt line or limit behind `reason`. */
  rule?: string;
}

type UrlEvent = Omit<UrlExplanation, 'path'> & { referrer?: string; isTask?: true };

function* listEvents(entry: HistoryEntry): Generator<UrlEvent> {
  const { url, referrer, finalUrl, status, error, skip, queued = [], skips = [] } = entry;
  if (url !== undefined) {
    const state = skip ? 'skipped' : error === undefined ? 'fetched' : 'failed';
    yield { url, state, status, finalUrl, error, reason: skip?.[0], rule: skip?.[1], referrer, isTask: true };
    if (finalUrl && !skip) yield { url: finalUrl, state, status, referrer: url, isTask: true };
  }
  const pageUrl = finalUrl ?? url;
  for (const link of queued) yield { url: link, state: 'queued', referrer: pageUrl };
  for (const [link, reason, rule] of skips) yield { url: link, state: 'skipped', reason, rule, referrer: pageUrl };
}

/** A task's result outranks a queued link, which outranks a skipped one: another page may have had it queued. */
const getRank = ({ isTask, state }: UrlEvent) => (isTask ? 2 : state === 'queued' ? 1 : 0);

/** Reads the whole history of `store`, and returns what it holds about `url`. */
export async function explainUrl(store: RecordStore, url: string): Promise<UrlExplanation | undefined> {
  const identity = new UrlIdentity({});
  const createKey = (each: string) => identity.createKey(URL.parse(each)?.href ?? each);
  const targetKey = createKey(url);
  const links = new Map<string, { referrer?: string; rank: number }>();
  let found: UrlEvent | undefined;
  for await (const { value } of readAllRecords(store, HISTORY)) {
    for (const entry of JSON.parse(value) as HistoryEntry[]) {
      for (const event of listEvents(entry)) {
        const key = createKey(event.url);
        const rank = getRank(event);
        // The first referrer of a fetched page is kept, because a later one, such as a redirect, may form a cycle.
        if (rank > (links.get(key)?.rank ?? -1)) links.set(key, { referrer: event.referrer, rank });
        if (key === targetKey && (!found || rank >= getRank(found))) found = event;
      }
    }
  }
  if (!found) return undefined;
  const { referrer: _referrer, isTask: _isTask, finalUrl, ...explanation } = found;
  const path = new Set([found.url]);
  for (const page of path) {
    const referrer = links.get(createKey(page))?.referrer;
    if (referrer !== undefined) path.add(referrer);
  }
  return {
    ...explanation,
    url: redactUrl(found.url),
    finalUrl: finalUrl && redactUrl(finalUrl),
    path: [...path].reverse().map(redactUrl),
  };
}
