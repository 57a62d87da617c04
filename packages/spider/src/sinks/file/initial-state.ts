import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getErrorMessage } from '@spinneret/req';
import { checkPathWritable } from '../../platform/files.js';
import { createHasContentError } from '../errors.js';
import type { Format, Layout } from '../formats/format.js';
import type { FileState, FileTarget } from './file-state.js';
import { computeChecksum, getTrailerBytes, readBytes, readContent, setLayout } from './file-state.js';

const EDGE_BYTES = 64 * 1024;

/** Returns the state in which a new crawl begins. Changes nothing, and throws if the file may not be written. */
export async function createInitialState(target: FileTarget, format: Format): Promise<FileState> {
  const { path } = target;
  await checkPathWritable(path, 'file');
  const layout = format.createLayout(target);
  const empty = setLayout({ format: target.format, offset: 0, crc: 0, layout, isClean: false }, layout, target);
  if (!existsSync(path) || target.overwrite || (await isBlank(target, layout))) return { ...empty, isReplacing: true };
  if (!target.append) throw createHasContentError();
  try {
    return await detectState(target, format);
  } catch (cause) {
    throw new Error(`items cannot be appended: ${getErrorMessage(cause)}`, { cause });
  }
}

/**
 * Returns the state in which items follow all that the file holds. Throws if its content does not allow that.
 * @param knownLayout The layout that the file had before another program appended to it.
 */
export async function detectState(target: FileTarget, format: Format, knownLayout?: Layout): Promise<FileState> {
  const { path, compression } = target;
  const { size } = await stat(path);
  const read = (start: number) => readContent(target, start, size);
  let layout = await format.detectLayout({ ...(await readEdges(read(0))), read }, target, knownLayout);
  // Line breaks inside a member cannot be overwritten, so the next line starts after them.
  if (compression && /^[\r\n]+$/.test(layout.trailer)) layout = { ...layout, prefix: '', trailer: '' };
  const state = setLayout({ format: target.format, offset: size, crc: 0, layout, isClean: false }, layout, target);
  const trailer = getTrailerBytes(state);
  const offset = Math.max(0, size - trailer.length);
  if (!trailer.equals(await readBytes(path, offset, size))) {
    throw new Error(`the end of this compressed ${target.format} document cannot be overwritten. Decompress it first`);
  }
  return { ...state, offset, crc: await computeChecksum(path, offset) };
}

/** Whether the file has only white space, or is a document without items. */
async function isBlank(target: FileTarget, { trailer }: Layout): Promise<boolean> {
  const { size } = await stat(target.path);
  if (size >= EDGE_BYTES) return false;
  const chunks = await readContent(target, 0, size)
    .take(8)
    .toArray()
    .catch(() => undefined);
  const text = chunks && String(Buffer.concat(chunks));
  return text?.trim() === '' || text === trailer;
}

/** Returns the first and the last `EDGE_BYTES` of `content`. Throws unless it is UTF-8, the encoding of the items. */
async function readEdges(content: AsyncIterable<Buffer>): Promise<{ head: string; tail: string }> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let head = Buffer.alloc(0);
  let tail = head;
  for await (const chunk of content) {
    if (head.length < EDGE_BYTES) head = Buffer.concat([head, chunk]);
    tail = Buffer.concat([tail, chunk]).subarray(-EDGE_BYTES);
    try {
      if (!decoder.decode(chunk, { stream: true }).includes('\0')) continue;
    } catch {}
    throw new Error('it is not UTF-8 text. Save it again with the encoding UTF-8');
  }
  return { head: String(head), tail: String(tail) };
}
