// Reads the labelled sets in DATASETS_DIR.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { HttpResponse, req } from '@spinneret/req';

/** The URL of a page whose label has none. No URL of a set is ever fetched. */
const FALLBACK_URL = 'https://page.invalid/';

/** Returns the lines of the set's `labels.jsonl`, each with `readBody()`, which returns the bytes of its page. */
export function readExamples(setName) {
  const directory = join(process.env.DATASETS_DIR, setName);
  const lines = readFileSync(join(directory, 'labels.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => {
    const label = JSON.parse(line);
    return { ...label, readBody: () => gunzipSync(readFileSync(join(directory, 'pages', `${label.id}.html.gz`))) };
  });
}

export const getPageUrl = (example) => example.url || FALLBACK_URL;

/** Returns the page of `example` as a response. */
export function createResponse(example, body = example.readBody()) {
  const headers = { 'content-type': `text/html; charset=${example.encoding ?? 'utf-8'}` };
  return new HttpResponse({ request: req.get(getPageUrl(example)), status: 200, headers, body });
}

/** Returns the host name of `example` without `www.`, or its id if it has no URL. */
export const getHostName = (example) => URL.parse(example.url)?.hostname.replace(/^www\./, '') ?? String(example.id);

/** Returns whether `site` is held out. The hash assigns about a third of all sites, the same ones in every set. */
export const isHeldOut = (site) => hash('sha256', site, 'buffer').readUInt32BE() % 3 === 0;
