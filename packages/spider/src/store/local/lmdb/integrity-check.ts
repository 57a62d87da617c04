import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { endianness } from 'node:os';

/** Byte offsets in LMDB's data format 2, on a 64-bit little-endian machine. */
const PAGE = { number: 0, flags: 18, pointerBytes: 20, body: 24 };
const META = { magic: 24, pageSize: 48, freeRoot: 88, mainRoot: 136, lastPage: 144, transaction: 152, size: 160 };
const NODE = { flags: 4, keySize: 6, key: 8 };
const MAGIC = 0xbeefc0de;
const BRANCH = 1;
const LEAF = 2;
const OVERFLOWS = 1;
const NO_PAGE = 2 ** 64;
/** A larger file is checked from the root down as far as this, so that opening takes the same time at any size. */
const MAX_CHECKED_PAGES = 8192;

const readUint64 = (bytes: Buffer, offset: number) => Number(bytes.readBigUInt64LE(offset));

/**
 * Describes the corruption of an LMDB file, if there is any. LMDB trusts the file that it maps, and terminates the
 * process with a signal when a page is missing or garbage; so the file is first read without mapping it.
 */
export function findDamage(path: string): string | undefined {
  if (endianness() !== 'LE' || !process.arch.includes('64')) return undefined;
  const file = openSync(path, 'r');
  try {
    const meta = readNewestMeta(file);
    if (!meta) return 'has no valid header';
    const damage = checkPages(file, meta);
    // A live worker may have reused pages while they were read here.
    return damage && readNewestMeta(file)?.equals(meta) ? damage : undefined;
  } finally {
    closeSync(file);
  }
}

function readNewestMeta(file: number): Buffer | undefined {
  const readMeta = (position: number) => {
    const meta = Buffer.alloc(META.size);
    const isComplete = readSync(file, meta, 0, META.size, position) === META.size;
    const pageSize = meta.readUInt32LE(META.pageSize);
    return isComplete && meta.readUInt32LE(META.magic) === MAGIC && pageSize >= 512 && pageSize <= 65536
      ? meta
      : undefined;
  };
  const first = readMeta(0);
  const second = first && readMeta(first.readUInt32LE(META.pageSize));
  return second && readUint64(first, META.transaction) > readUint64(second, META.transaction) ? first : second;
}

function checkPages(file: number, meta: Buffer): string | undefined {
  const page = Buffer.alloc(meta.readUInt32LE(META.pageSize));
  const pageCount = Math.floor(fstatSync(file).size / page.length);
  // An intact file may end early too, if its last pages are free. Only a full traversal distinguishes the two.
  const maxPages = pageCount > readUint64(meta, META.lastPage) ? MAX_CHECKED_PAGES : pageCount;
  const pages = [readUint64(meta, META.freeRoot), readUint64(meta, META.mainRoot)].filter((root) => root !== NO_PAGE);
  for (const number of pages) {
    if (number >= pageCount) return 'is truncated';
    readSync(file, page, 0, page.length, number * page.length);
    const links = readUint64(page, PAGE.number) === number ? readLinks(page) : undefined;
    if (!links) return `has garbage in page ${number}`;
    if (links.overflowEnd > pageCount) return 'is truncated';
    if (pages.length <= maxPages) pages.push(...links.children);
  }
  return undefined;
}

/** The pages under a branch, and where the large values of a leaf end. Undefined if the page is invalid. */
function readLinks(page: Buffer): { children: number[]; overflowEnd: number } | undefined {
  const kind = page.readUInt16LE(PAGE.flags) & 0xff;
  const pointersEnd = PAGE.body + page.readUInt16LE(PAGE.pointerBytes);
  if ((kind !== BRANCH && kind !== LEAF) || pointersEnd >= page.length) return undefined;
  const children: number[] = [];
  let overflowEnd = 0;
  for (let pointer = PAGE.body; pointer < pointersEnd; pointer += 2) {
    const node = PAGE.body + page.readUInt16LE(pointer);
    if (node < pointersEnd || node + NODE.key > page.length) return undefined;
    const value = node + NODE.key + page.readUInt16LE(node + NODE.keySize);
    const overflows = kind === LEAF && page.readUInt16LE(node + NODE.flags) & OVERFLOWS;
    const valueSize = kind === BRANCH ? 0 : overflows ? 24 : page.readUInt32LE(node);
    if (value + valueSize > page.length) return undefined;
    if (kind === BRANCH) children.push(page.readUIntLE(node, 6));
    if (overflows) overflowEnd = Math.max(overflowEnd, readUint64(page, value) + readUint64(page, value + 16));
  }
  return { children, overflowEnd };
}
