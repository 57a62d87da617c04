import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { getErrorMessage } from '@spinneret/req';
import type { CheckpointCandidate, ReadItems } from '../contract.js';
import type { Format } from '../formats/format.js';
import type { FileCheckpoint, FileState, FileTarget } from './file-state.js';
import { encodeBatch, getTrailerBytes, hasPrefix, isInState, readBytes } from './file-state.js';
import { detectState } from './initial-state.js';

export interface RecoveryContext {
  target: FileTarget;
  format: Format;
  readItems: ReadItems | undefined;
}

/** Where writing resumes. The bytes after `state.offset` are this crawl's, and are replaced by the trailer. */
export interface Recovery extends FileCheckpoint {
  /** How many of the last items before `state.offset` the store no longer has, so that a rewrite must drop them. */
  surplusCount?: number;
}

/** A fragment is shorter than this. It bounds the memory that a long foreign tail takes. */
const MAX_FRAGMENT_BYTES = 1024 * 1024;
const RECOVERY_ADVICE = 'Move it away, and a durable store writes it again from the first item';

const createChangedError = (detail = '') =>
  new Error(`it has been changed since this crawl last wrote to it${detail}. ${RECOVERY_ADVICE}`);

/** Compares the file with `saved`, the store's checkpoint, and `journaled`. Throws rather than lose a foreign byte. */
export async function planRecovery(
  context: RecoveryContext,
  saved: FileCheckpoint,
  journaled: FileCheckpoint[],
): Promise<Recovery> {
  const { path, format } = context.target;
  const { position, state } = saved;
  if (state.format !== format) throw new Error(`this crawl began it as ${state.format}. ${RECOVERY_ADVICE}`);
  const states = state.next ? [state.next, { ...state, next: undefined }] : [state];
  for (const candidate of states) if (await isInState(path, candidate)) return { position, state: candidate };

  for (const latest of journaled) {
    const hasForeignContent = latest.state.foreignEnd !== state.foreignEnd;
    if (latest.position < position || hasForeignContent || !(await isInState(path, latest.state))) continue;
    if (await hasPrefix(path, state)) return { position, state: { ...state, next: undefined, isReplacing: undefined } };
    if (context.format.rewrite) return { position, state: latest.state, surplusCount: latest.position - position };
  }
  // The store has lost writes and the file has changed too, so the origin of its last bytes is unknown.
  if (journaled.some((latest) => latest.position > (state.pendingPosition ?? position))) throw createChangedError();

  for (const candidate of state.isClean ? [] : states) {
    if (await hasPrefix(path, candidate)) return inspectTail(context, { position, state: candidate });
  }
  throw createChangedError();
}

/** Whether the file is the output that `candidate` describes under another path or another host name. */
export async function isSameFile(target: FileTarget, fileFormat: Format, candidate: CheckpointCandidate) {
  const { path, format, append, overwrite } = target;
  const { key: previousPath, isSameMachine, readItems } = candidate;
  const saved = candidate.checkpoint as FileCheckpoint;
  const { position, state } = saved;
  if (state?.format !== format || state.isReplacing || !existsSync(path)) return false;
  // A file with another name may be a longer copy of the same items.
  if (basename(previousPath) !== basename(path)) return !overwrite && position > 0 && isInState(path, state);
  const isPrefix = (await hasPrefix(path, state)) || (state.next !== undefined && (await hasPrefix(path, state.next)));
  // A file that was edited after a move must be refused, as it would be without the move.
  if (position > 0) return isPrefix || Boolean(append && isSameMachine && !existsSync(previousPath));
  const pending = isPrefix && (await encodePendingBatch({ target, format: fileFormat, readItems }, saved));
  if (!pending) return false;
  const tail = await readBytes(path, state.offset, state.offset + pending.body.length);
  return tail.length > 0 && tail.equals(pending.body.subarray(0, tail.length));
}

/** Encodes again the items that were being written at the checkpoint, if there were any. */
async function encodePendingBatch({ target, format, readItems }: RecoveryContext, { position, state }: FileCheckpoint) {
  const { pendingPosition = position } = state;
  if (pendingPosition === position || !readItems) return undefined;
  const items = await readItems(position, pendingPosition);
  return { ...encodeBatch(items, state, format, target), position: pendingPosition };
}

/** Separates the bytes after an interrupted run's checkpoint into its last write and what another program appended. */
async function inspectTail(context: RecoveryContext, saved: FileCheckpoint): Promise<Recovery> {
  const { target, format } = context;
  const { position, state } = saved;
  if (state.pendingPosition === undefined) return saved;
  const pending = await encodePendingBatch(context, saved);
  const trailer = getTrailerBytes(state);
  const written = pending ? Buffer.concat([pending.body, getTrailerBytes(pending.state)]) : trailer;
  const ownLength = Math.max(written.length, trailer.length);
  const tail = await readBytes(target.path, state.offset, state.offset + ownLength + MAX_FRAGMENT_BYTES);
  // A partial write leaves new bytes, then old ones. After a power loss, unwritten blocks read as zeros.
  if (tail.every((byte, index) => byte === written[index] || byte === trailer[index] || byte === 0)) return saved;

  const startsWith = (bytes: Buffer) => bytes.equals(tail.subarray(0, bytes.length));
  const complete = pending && startsWith(pending.body) ? pending : undefined;
  if (pending && !complete && startsWith(pending.body.subarray(0, findFirstRecordEnd(pending.body)))) {
    throw createChangedError(': other content follows a partial write');
  }
  const last = { position: complete?.position ?? position, state: complete?.state ?? state };
  const { size } = await stat(target.path);
  const isWholeTail = state.offset + tail.length === size && !target.compression;
  if (isWholeTail && format.isFragment?.(String(tail.subarray(complete?.body.length)))) return last;
  return { position: last.position, state: await keepForeignContent(context, last.state) };
}

/** Returns the index after the first line break that follows some text, or else the length of `bytes`. */
const findFirstRecordEnd = (bytes: Buffer): number => bytes.indexOf('\n', 3) + 1 || bytes.length;

async function keepForeignContent({ target, format }: RecoveryContext, state: FileState): Promise<FileState> {
  try {
    const detected = await detectState(target, format, state.layout);
    return { ...detected, foreignEnd: detected.offset };
  } catch (error) {
    throw createChangedError(`, and ${getErrorMessage(error)}`);
  }
}
