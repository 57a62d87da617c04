import { once } from 'node:events';
import type { FileHandle } from 'node:fs/promises';
import { crc32, createInflateRaw, gunzipSync } from 'node:zlib';
import { tryOrUndefined } from '../../platform/errors.js';

const READ_BYTES = 32 * 1024;
/** Enough for the WARC headers of any record. */
const HEAD_BYTES = 128 * 1024;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b, 8]);
const TRAILER_BYTES = 8;

/** One gzip member of an archive, which holds one record. */
export interface Member {
  start: number;
  end: number;
  /** The first bytes of the record. */
  head: Buffer;
}

/** The bytes at a position; fewer at the end of the file. */
export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** The length of a gzip header with its optional extra field, name, comment and checksum. */
function getHeaderLength(bytes: Buffer): number {
  const flags = bytes[3] ?? 0;
  let length = flags & 4 ? 12 + (bytes[10] ?? 0) + 256 * (bytes[11] ?? 0) : 10;
  for (const flag of [8, 16]) if (flags & flag) length = bytes.indexOf(0, length) + 1 || bytes.length;
  return flags & 2 ? length + 2 : length;
}

/** Undefined if the file ends inside the member. Node's own gunzip does not tell where a member ends. */
async function readMember(file: FileHandle, start: number, size: number): Promise<Member | undefined> {
  const first = await readAt(file, start, READ_BYTES);
  if (!first.subarray(0, 3).equals(GZIP_MAGIC.subarray(0, first.length))) throw new Error('no gzip header');
  const from = start + getHeaderLength(first);
  const inflater = createInflateRaw({ chunkSize: HEAD_BYTES / 2 });
  let head: Buffer = Buffer.alloc(0);
  inflater.on('data', (chunk: Buffer) => {
    if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk]);
  });
  const ended = once(inflater, 'end');
  try {
    // The inflater stops taking bytes where the member's data ends.
    for (let position = from; from + inflater.bytesWritten === position;) {
      const chunk = position === from ? first.subarray(from - start) : await readAt(file, position, READ_BYTES);
      if (chunk.length === 0) return undefined;
      await Promise.race([ended, new Promise((written) => inflater.write(chunk, written))]);
      position += chunk.length;
    }
    await ended;
  } finally {
    inflater.destroy();
  }
  if (head.toString('latin1', 0, 5) !== 'WARC/') throw new Error('no WARC record');
  const end = from + inflater.bytesWritten + TRAILER_BYTES;
  return end <= size ? { start, end, head } : undefined;
}

/** The whole members from a position on. It ends quietly at one that was cut short, and throws at anything else. */
export async function* readMembers(file: FileHandle, position = 0): AsyncGenerator<Member> {
  const { size } = await file.stat();
  for (let start = position; start < size;) {
    const member = await readMember(file, start, size).catch((cause: Error) => {
      throw new Error(`it is not a gzipped WARC file, or is damaged (${cause.message} at byte ${start})`, { cause });
    });
    if (!member) return;
    yield member;
    start = member.end;
  }
}

/** Whether the file's first `size` bytes end with a whole record of at most `READ_BYTES`, as a request record is. */
export async function endsWithWholeRecord(file: FileHandle, size: number): Promise<boolean> {
  const length = Math.min(size, READ_BYTES);
  const tail = await readAt(file, size - length, length);
  const start = tail.lastIndexOf(GZIP_MAGIC);
  const record = start < 0 ? undefined : tryOrUndefined(() => gunzipSync(tail.subarray(start)));
  if (record?.toString('latin1', 0, 5) !== 'WARC/') return false;
  // gunzip ignores bytes after a member, so the member's trailer must be the file's.
  return tail.readUInt32LE(length - TRAILER_BYTES) === crc32(record) && tail.readUInt32LE(length - 4) === record.length;
}
