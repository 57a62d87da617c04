import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Format, FormatName, FormatOptions, Layout } from '../formats/format.js';
import { CODECS, type Compression, encodeText } from './compression.js';

/** A file output's settings. `path` is its real path. */
export interface FileTarget extends FormatOptions {
  path: string;
  format: FormatName;
  compression?: Compression;
  append?: boolean;
  overwrite?: boolean;
}

/** A file as a checkpoint records it. */
export interface FileState {
  format: FormatName;
  /** The byte offset at which the items end and the trailer begins. */
  offset: number;
  /** The CRC-32 of the bytes before `offset`. */
  crc: number;
  layout: Layout;
  /** In a compressed file, the member that holds `layout.trailer`, in Base64. */
  trailerMember?: string;
  /** Whether the last run closed the file. */
  isClean: boolean;
  /** The position of the last item that may follow `offset`. Absent in the checkpoints of version 0.1.0. */
  pendingPosition?: number;
  /** The file still has the content that `overwrite` is to replace. */
  isReplacing?: boolean;
  /** The offset at which the last content that another program appended ends. */
  foreignEnd?: number;
  /** The state of a rewritten file that is about to be renamed over this one. */
  next?: FileState;
}

export interface FileCheckpoint {
  position: number;
  state: FileState;
}

function readRange(path: string, start: number, end: number): Readable {
  return start < end ? createReadStream(path, { start, end: end - 1 }) : Readable.from([]);
}

export const readBytes = (path: string, start: number, end: number): Promise<Buffer> =>
  buffer(readRange(path, start, end));

/** Reads the text that the first `end` bytes of the file hold, without the first `skipCount` bytes of that text. */
export function readContent({ path, compression }: FileTarget, skipCount: number, end: number): Readable {
  if (!compression || end === 0) return readRange(path, skipCount, end);
  // An error reaches the reader of the decompressor.
  const content = pipeline(readRange(path, 0, end), CODECS[compression].createDecompressor(), () => {});
  let remainingCount = skipCount;
  return content.map((chunk: Buffer) => {
    const rest = chunk.subarray(remainingCount);
    remainingCount -= chunk.length - rest.length;
    return rest;
  });
}

export async function computeChecksum(path: string, end: number): Promise<number> {
  let crc = 0;
  for await (const chunk of readRange(path, 0, end)) crc = crc32(chunk, crc);
  return crc;
}

export const getTrailerBytes = ({ trailerMember, layout }: FileState): Buffer =>
  trailerMember === undefined ? Buffer.from(layout.trailer) : Buffer.from(trailerMember, 'base64');

/** Returns `state` with `layout`. A compressed file needs at least one member, even if it has no text. */
export function setLayout(state: FileState, layout: Layout, { compression }: FileTarget): FileState {
  const hasMember = compression && (layout.trailer !== '' || state.offset === 0);
  const trailerMember = hasMember ? encodeText(layout.trailer, compression).toString('base64') : undefined;
  return { ...state, layout, trailerMember };
}

/** Returns the bytes that hold `items` at `state.offset`, and the state after them. Equal inputs give equal bytes. */
export function encodeBatch(items: string[], state: FileState, format: Format, target: FileTarget) {
  const layout = structuredClone(state.layout);
  const body = encodeText(format.encode(items, layout), target.compression);
  const advanced = { ...state, offset: state.offset + body.length, crc: crc32(body, state.crc) };
  return { body, state: setLayout(advanced, layout, target) };
}

/** Whether the file at `path` starts with the items of `state`. */
export async function hasPrefix(path: string, { offset, crc }: FileState): Promise<boolean> {
  return (await stat(path)).size >= offset && (await computeChecksum(path, offset)) === crc;
}

/** Whether the file at `path` has exactly the items and the trailer of `state`. */
export async function isInState(path: string, state: FileState): Promise<boolean> {
  const trailer = getTrailerBytes(state);
  const { size } = await stat(path);
  if (size !== state.offset + trailer.length) return false;
  return trailer.equals(await readBytes(path, state.offset, size)) && hasPrefix(path, state);
}
