import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { constants, gunzip } from 'node:zlib';
import { getErrorCode, getErrorMessage, type HttpResponse, ReqError } from '@spinneret/req';
import { tryOrUndefined } from '../../platform/errors.js';

export interface SitemapEntry {
  /** As written, so it may be relative. */
  url: string;
  /** Whether it names another sitemap rather than a page. */
  isSitemap: boolean;
  lastmod?: string;
}

/** The protocol allows 50 MB. */
const MAX_BYTES = 128 * 1024 * 1024;
const MAX_GZIP_LAYERS = 3;
const CHUNK_CHARS = 128 * 1024;
/** How deep an entry's element lies under each kind of root. */
const ENTRY_DEPTH = new Map(Object.entries({ urlset: 2, sitemapindex: 2, feed: 2, RDF: 2, rss: 3 }));
const ENTRY = /^(url|sitemap|entry|item)$/;

/**
 * The entries of a sitemap, index, RSS or Atom feed or list of URLs, in batches with a turn of the event loop between.
 * If the file is truncated, throws `PARSE` after its complete entries.
 */
export async function* readSitemap(resp: HttpResponse): AsyncGenerator<SitemapEntry[]> {
  const { body, isTruncated } = await decompressSitemap(resp);
  // The protocol requires UTF-8, and servers label files with their own default charset.
  const decodeUtf8 = () => new TextDecoder('utf-8', { fatal: true }).decode(body, { stream: true });
  const text = (body.includes(0) ? undefined : tryOrUndefined(decodeUtf8)) ?? resp.with({ body }).text();
  const entries: SitemapEntry[] = [];
  const parser = /^\s*</.test(text) ? await createXmlParser(entries) : createLineParser(entries);
  for (let start = 0; start < text.length; start += CHUNK_CHARS) {
    parser.write(text.slice(start, start + CHUNK_CHARS));
    yield entries.splice(0);
    await setImmediate();
  }
  // Ends the last line. XML is left unended, so that an entry which was cut short is not taken.
  if (!isTruncated) parser.write('\n');
  yield entries;
  if (isTruncated || parser.isIncomplete()) {
    throw new ReqError('PARSE', 'the sitemap is truncated; only its complete entries were read', { response: resp });
  }
}

/** File names and Content-Types are unreliable, so gzip is detected by its magic bytes. */
async function decompressSitemap(response: HttpResponse): Promise<{ body: Buffer; isTruncated: boolean }> {
  let { body } = response;
  let isTruncated = false;
  try {
    for (let layer = 0; layer < MAX_GZIP_LAYERS && body[0] === 0x1f && body[1] === 0x8b; layer++) {
      const gunzipBody = (finishFlush: number) => promisify(gunzip)(body, { maxOutputLength: MAX_BYTES, finishFlush });
      body = await gunzipBody(constants.Z_FINISH).catch((error: unknown) => {
        if (getErrorCode(error) !== 'Z_BUF_ERROR') throw error;
        isTruncated = true;
        return gunzipBody(constants.Z_SYNC_FLUSH);
      });
    }
  } catch (cause) {
    const code = cause instanceof RangeError ? 'BODY_TOO_LARGE' : 'PARSE';
    throw new ReqError(code, `the sitemap cannot be unzipped: ${getErrorMessage(cause)}`, { response, cause });
  }
  return { body, isTruncated };
}

function createLineParser(entries: SitemapEntry[]) {
  let unfinished = '';
  return {
    isIncomplete: () => false,
    write(chunk: string) {
      const lines = chunk.split(/[\r\n]/);
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const url of lines) if (/^\s*https?:\/\//i.test(url)) entries.push({ url: url.trim(), isSitemap: false });
    },
  };
}

async function createXmlParser(entries: SitemapEntry[]) {
  const { Parser } = await import('htmlparser2');
  const path: string[] = [];
  let prefix = '';
  let entryDepth = 0;
  /** The text of the current entry's children by name, and its own under the empty name. */
  let texts = new Map<string, string>();

  const onopentag = (tag: string, { href, rel = 'alternate' }: Record<string, string>) => {
    if (path.length === 0) {
      const root = tag.slice(tag.indexOf(':') + 1);
      prefix = tag.slice(0, -root.length);
      entryDepth = ENTRY_DEPTH.get(root) ?? 0;
    }
    // Only the root's prefix is dropped: `image:loc` is not a page.
    const name = tag.startsWith(prefix) ? tag.slice(prefix.length) : tag;
    const depth = path.push(name);
    if (depth === entryDepth) texts = new Map();
    if (depth === entryDepth + 1 && name === 'link' && href && rel === 'alternate' && !texts.has('href')) {
      texts.set('href', href);
    }
  };
  const ontext = (text: string) => {
    if (path.length !== entryDepth && path.length !== entryDepth + 1) return;
    const name = path[entryDepth] ?? '';
    texts.set(name, (texts.get(name) ?? '') + text);
  };
  const onclosetag = () => {
    const name = path.pop() ?? '';
    if (path.length + 1 !== entryDepth || !ENTRY.test(name)) return;
    const findText = (...names: string[]) => names.map((child) => texts.get(child)?.trim()).find(Boolean);
    const url = findText('loc', 'href', 'link') ?? findText('guid', '')?.match(/^https?:\/\/.*/is)?.[0];
    if (url) entries.push({ url, isSitemap: name === 'sitemap', lastmod: findText('lastmod', 'updated', 'pubDate') });
  };
  const parser = new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true });
  return { write: (chunk: string) => parser.write(chunk), isIncomplete: () => entryDepth > 0 && path.length > 0 };
}
