import { closeSync, constants, fstatSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { endsWithWholeRecord, readMembers } from './gzip-members.js';
import { FileLock } from './lock.js';

/** Taking the lock costs more than writing a page, so a process keeps an uncontended lock for this long. */
const HOLD_MS = 100;

/** A file that several processes add whole gzip members to. What one of them left half written is cut off. */
export class Archive {
  readonly #path: string;
  readonly #lock: FileLock;
  readonly #expectsMore: () => boolean;
  #queue: Promise<unknown> = Promise.resolve();
  /** The members that arrive in one turn of the event loop share a write. */
  #batch: { members: Buffer[]; written: Promise<void> } | undefined;
  /** The file is known to hold whole members up to here. Undefined until it has been checked. */
  #validLength: number | undefined;
  /** Set while the lock is held. */
  #descriptor: number | undefined;
  #holdTimer: NodeJS.Timeout | undefined;

  /** @param expectsMore Whether requests are in progress, whose records will follow. */
  constructor(path: string, expectsMore: () => boolean) {
    this.#path = path;
    this.#lock = new FileLock(path);
    this.#expectsMore = expectsMore;
  }

  /** Resolves once `members` are in the file. */
  appendMembers(...members: Buffer[]): Promise<void> {
    if (!this.#batch) {
      const batched: Buffer[] = [];
      const written = this.#enqueueWork(async () => {
        await setImmediate();
        this.#batch = undefined;
        await this.#writeChunks([Buffer.concat(batched)]);
      });
      this.#batch = { members: batched, written };
    }
    this.#batch.members.push(...members);
    return this.#batch.written;
  }

  /** Resolves once `chunks`, which together are whole members, are in the file. */
  appendStream(chunks: AsyncIterable<Buffer>): Promise<void> {
    return this.#enqueueWork(() => this.#writeChunks(chunks));
  }

  /** Releases the lock after the pending writes. */
  releaseLock(): Promise<void> {
    return this.#enqueueWork(async () => this.#releaseLock());
  }

  #enqueueWork(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Writes all of `chunks` or none. The calls are synchronous, since the thread pool would cost more than they do. */
  async #writeChunks(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<void> {
    let start: number | undefined;
    try {
      const descriptor =
        this.#descriptor !== undefined && this.#lock.isHeld ? this.#descriptor : await this.#lockFile();
      start = fstatSync(descriptor).size;
      let position = start;
      for await (const chunk of chunks) {
        for (let done = 0; done < chunk.length;) {
          done += writeSync(descriptor, chunk, done, chunk.length - done, position + done);
        }
        position += chunk.length;
      }
      this.#validLength = position;
    } catch (error) {
      try {
        if (start !== undefined && this.#descriptor !== undefined) ftruncateSync(this.#descriptor, start);
      } finally {
        this.#releaseLock();
      }
      throw error;
    }
    if (this.#lock.isContended || !this.#expectsMore()) this.#releaseLock();
    else this.#holdTimer ??= setTimeout(() => this.releaseLock(), HOLD_MS);
  }

  async #lockFile(): Promise<number> {
    this.#releaseLock();
    const isFirst = this.#validLength === undefined;
    if (isFirst) await mkdir(dirname(this.#path), { recursive: true });
    // Not opened for appending, as Windows cannot truncate such a file. Pages may be private, so it is the owner's.
    const descriptor = openSync(this.#path, constants.O_RDWR | constants.O_CREAT, 0o600);
    this.#descriptor = descriptor;
    // Most of a large file with a partial end is checked while other workers can still write.
    // A fault shows again under the lock.
    const checkedLength = this.#validLength ?? (await findEndOfMembers(this.#path, 0).catch(() => 0));
    const removePartialMember = async () => {
      const end = await findEndOfMembers(this.#path, checkedLength);
      if (end < fstatSync(descriptor).size) ftruncateSync(descriptor, end);
    };
    await this.#lock.acquire(removePartialMember);
    if (isFirst) await removePartialMember();
    return descriptor;
  }

  #releaseLock(): void {
    if (this.#descriptor === undefined) return;
    clearTimeout(this.#holdTimer);
    this.#lock.release();
    closeSync(this.#descriptor);
    this.#descriptor = this.#holdTimer = undefined;
  }
}

async function findEndOfMembers(path: string, from: number): Promise<number> {
  await using file = await open(path);
  // Reading a whole archive would delay the start of every worker, and workers start one at a time.
  const { size } = await file.stat();
  if (await endsWithWholeRecord(file, size)) return size;
  let end = from;
  for await (const member of readMembers(file, from)) end = member.end;
  return end;
}
