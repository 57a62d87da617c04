import { promisify } from 'node:util';
import { crc32, gzip, gzipSync } from 'node:zlib';

/** Deflate would save a shorter record a few hundred bytes, and cost as much as the rest of the page's crawl. */
const MIN_DEFLATED_BYTES = 1024;
/** A longer record is compressed on the thread pool. */
const MAX_SYNC_BYTES = 16 * 1024;
/** A gzip header without optional fields, then the start of a final deflate block that is stored as it is. */
const STORED_START = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff, 1]);

const gzipAsync = promisify(gzip);

function createStoredMember(record: Buffer): Buffer {
  const member = Buffer.allocUnsafe(STORED_START.length + 4 + record.length + 8);
  let offset = STORED_START.copy(member);
  offset = member.writeUInt16LE(record.length, offset);
  offset = member.writeUInt16LE(record.length ^ 0xffff, offset);
  offset += record.copy(member, offset);
  member.writeUInt32LE(record.length, member.writeUInt32LE(crc32(record), offset));
  return member;
}

/** Returns `record` as one gzip member. */
export function compressRecord(record: Buffer): Buffer | Promise<Buffer> {
  if (record.length < MIN_DEFLATED_BYTES) return createStoredMember(record);
  if (record.length > MAX_SYNC_BYTES) return gzipAsync(record);
  // zlib's set-up time grows with its tables, which need be no larger than the record.
  const windowBits = Math.ceil(Math.log2(record.length + 262));
  return gzipSync(record, { level: 1, windowBits, memLevel: windowBits - 7, chunkSize: 4000 });
}
