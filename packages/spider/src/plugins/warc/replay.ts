import { type FileHandle, open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { getErrorMessage, type Handler, HttpResponse, ReqError } from '@spinneret/req';
import { readAt, readMembers } from './gzip-members.js';
import { FINAL_URL_FIELD, KEY_FIELD, readHead } from './records.js';
import { createReplayKey, restoreEchoes } from './redaction.js';

/** Where the responses to one request are, from the latest run that made it, and how many have been replayed. */
interface RecordedResponses {
  run: string | null;
  ranges: { start: number; end: number }[];
  replayedCount: number;
}

async function withArchiveFile<Result>(path: string, read: (file: FileHandle) => Promise<Result>): Promise<Result> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await read(file);
  } catch (cause) {
    // Not a network error, which would be retried.
    throw new ReqError('PARSE', `cannot replay ${path}: ${getErrorMessage(cause)}`, { cause });
  } finally {
    await file?.close();
  }
}

async function readIndex(file: FileHandle): Promise<Map<string, RecordedResponses>> {
  const index = new Map<string, RecordedResponses>();
  for await (const { start, end, head } of readMembers(file)) {
    const { fields } = readHead(head);
    // Copies, because a slice would keep all of the record's headers alive.
    const [key, run = null] = structuredClone([fields.get(KEY_FIELD), fields.get('WARC-Warcinfo-ID')]);
    if (!key) continue;
    const recorded = index.get(key);
    if (recorded?.run === run) recorded.ranges.push({ start, end });
    else index.set(key, { run, ranges: [{ start, end }], replayedCount: 0 });
  }
  if (index.size === 0) throw new Error('it holds no response that withWarc recorded');
  return index;
}

/** Reads through an archive once, and returns a transport that then reads one record for each request. */
export async function openReplay(path: string): Promise<Handler> {
  const index = await withArchiveFile(path, readIndex);
  return async (request) => {
    const recorded = index.get(createReplayKey(request));
    // A request that was made several times, as before and after a login, gets its responses in turn.
    const range = recorded?.ranges[Math.min(recorded.replayedCount++, recorded.ranges.length - 1)];
    if (!range) {
      if (request.call.purpose === 'robots') return new HttpResponse({ request, status: 404 });
      throw new ReqError('INVALID_REQUEST', `not in the archive ${path}`, { request });
    }
    const record = await withArchiveFile(path, async (file) =>
      readHead(await promisify(gunzip)(await readAt(file, range.start, range.end - range.start))),
    );
    const { firstLine, fields, rest } = readHead(record.rest.subarray(0, Number(record.fields.get('Content-Length'))));
    const finalUrl = record.fields.get(FINAL_URL_FIELD);
    return new HttpResponse({
      request,
      status: Number(firstLine.split(' ')[1]),
      headers: Array.from(fields, ([name, value]) => [name, restoreEchoes(value, request)] as const),
      body: rest,
      ...(finalUrl && { url: restoreEchoes(finalUrl, request), redirects: [request.url] }),
    });
  };
}
