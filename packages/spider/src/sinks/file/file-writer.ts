import { constants, fstatSync, statSync } from 'node:fs';
import { type FileHandle, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream';
import { crc32 } from 'node:zlib';
import { syncDirectory, writeAll } from '../../platform/files.js';
import type { SinkSession } from '../contract.js';
import type { Format } from '../formats/format.js';
import { getSidecarPath } from '../paths.js';
import { CODECS } from './compression.js';
import type { FileCheckpoint, FileState, FileTarget } from './file-state.js';
import { encodeBatch, getTrailerBytes, isInState, readContent, setLayout } from './file-state.js';
import type { Journal } from './journal.js';

/** With a durable store each write costs two syncs, so items wait for this many characters or the next flush. */
const BUFFER_CHARS = 1024 * 1024;
const MIN_REWRITE_INTERVAL_MS = 500;

interface WriterDependencies {
  target: FileTarget;
  format: Format;
  session: SinkSession;
  /** Set if the store is durable. */
  journal: Journal | undefined;
}

/** Every write ends with the trailer, and the next one overwrites it, so the document is always complete. */
export class FileWriter {
  readonly #dependencies: WriterDependencies;
  readonly #path: string;
  readonly #temporaryPath: string;
  #file!: FileHandle;
  #state: FileState;
  /** The positions of the last item in the file and of the last in the buffer. */
  #writtenPosition: number;
  #bufferedPosition: number;
  #buffer: string[] = [];
  #bufferChars = 0;
  readonly #startOffset: number;
  #writeCount = 0;
  /** A rewrite waits until the file has doubled or this time has come, which bounds the total cost of rewrites. */
  #nextRewrite = { offset: 0, time: 0 };

  constructor(dependencies: WriterDependencies, { position, state }: FileCheckpoint) {
    this.#dependencies = dependencies;
    this.#path = dependencies.target.path;
    this.#temporaryPath = getSidecarPath(this.#path, 'tmp');
    this.#state = { ...state, isClean: false, pendingPosition: position };
    this.#startOffset = state.offset;
    this.#writtenPosition = this.#bufferedPosition = position;
  }

  /** Removes what follows the state's offset, and then the last `surplusCount` items. */
  async open(surplusCount = 0): Promise<void> {
    const { journal, session } = this.#dependencies;
    await mkdir(dirname(this.#path), { recursive: true });
    this.#file = await open(this.#path, constants.O_WRONLY | constants.O_CREAT);
    await rm(this.#temporaryPath, { force: true }).catch(() => {});
    const { size } = await this.#file.stat();
    if (surplusCount > 0) await this.#rewriteFile(surplusCount);
    else if (!this.#state.isReplacing && !(await isInState(this.#path, this.#state))) await this.#truncateToOffset();
    await journal?.writeCheckpoints(
      this.#state.isReplacing ? [] : [{ position: this.#writtenPosition, state: this.#state }],
    );
    if (session.isDurable) await syncDirectory(dirname(this.#path));
    // Saved before the first write, or a restart would attribute those bytes to another program.
    await this.#saveState({});
    if (size === 0) await this.#replaceContent();
  }

  async write(items: string[], position: number): Promise<void> {
    for (const item of items) {
      this.#buffer.push(item);
      this.#bufferChars += item.length;
    }
    this.#bufferedPosition = position;
    // Without a durable store, a buffered item would be lost with the process.
    if (this.#dependencies.session.isDurable && this.#bufferChars < BUFFER_CHARS) return;
    await this.#writeBuffer();
    await this.#rewriteIfDue();
  }

  async flush(): Promise<FileCheckpoint> {
    await this.#writeBuffer();
    await this.#rewriteIfDue();
    return this.#createCheckpoint();
  }

  /** Completes the file. Unless `isConclusive`, a run without items keeps the content that `overwrite` would replace. */
  async finish(isConclusive: boolean): Promise<void> {
    const { target, session, journal } = this.#dependencies;
    await this.#writeBuffer();
    if (isConclusive) await this.#replaceContent();
    // Many small members compress badly. Merging them only after the file has doubled keeps the cost linear.
    const isFragmented = target.compression && this.#writeCount > 1 && this.#state.offset >= 2 * this.#startOffset;
    // A merge would invalidate the offsets of the older checkpoints that a snapshot may restore.
    if ((isFragmented && !session.mayLoseWrites) || this.#isStale()) await this.#rewriteFile();
    await this.#saveState({ isClean: true });
    if (!session.mayLoseWrites) await journal?.remove();
  }

  async release(): Promise<void> {
    await this.#file?.close();
  }

  #isStale(): boolean {
    return this.#dependencies.format.isStale?.(this.#state.layout) ?? false;
  }

  async #rewriteIfDue(): Promise<void> {
    const startTime = performance.now();
    const isDue = this.#state.offset >= this.#nextRewrite.offset || startTime >= this.#nextRewrite.time;
    if (!isDue || !this.#isStale()) return;
    await this.#rewriteFile();
    const intervalMs = Math.max(MIN_REWRITE_INTERVAL_MS, 20 * (performance.now() - startTime));
    this.#nextRewrite = { offset: 2 * this.#state.offset, time: startTime + intervalMs };
  }

  async #replaceContent(): Promise<void> {
    if (!this.#state.isReplacing) return;
    await this.#truncateToOffset();
    await this.#saveState({ isReplacing: undefined });
  }

  async #writeBuffer(): Promise<void> {
    if (this.#buffer.length === 0) return;
    const { target, format, journal } = this.#dependencies;
    await this.#replaceContent();
    await this.#saveState({ pendingPosition: this.#bufferedPosition });
    const before = { position: this.#writtenPosition, state: this.#state };
    const { body, state } = encodeBatch(this.#buffer.splice(0), this.#state, format, target);
    const bytes = Buffer.concat([body, getTrailerBytes(state)]);
    await journal?.writeCheckpoints([{ position: this.#bufferedPosition, state }, before]);
    const size = this.#checkUnmodified();
    const { offset } = this.#state;
    try {
      await writeAll(this.#file, bytes, offset);
      if (offset + bytes.length < size) await this.#file.truncate(offset + bytes.length);
    } catch (error) {
      // Best effort: a full disk should still leave a document that can be read.
      await this.#truncateToOffset().catch(() => {});
      throw error;
    }
    this.#state = state;
    this.#writtenPosition = this.#bufferedPosition;
    this.#bufferChars = 0;
    this.#writeCount++;
  }

  /** Replaces the file by a copy with a current header, in one member, and without the last `surplusCount` items. */
  async #rewriteFile(surplusCount = 0): Promise<void> {
    const { session, journal, target } = this.#dependencies;
    this.#checkUnmodified();
    const copy = await open(this.#temporaryPath, 'wx', 0o600);
    let next = { ...this.#state, offset: 0, crc: 0, layout: structuredClone(this.#state.layout) };
    try {
      for await (const chunk of this.#readRewrittenBytes(next.layout, surplusCount)) {
        const bytes = Buffer.from(chunk);
        await writeAll(copy, bytes, next.offset);
        next.offset += bytes.length;
        next.crc = crc32(bytes, next.crc);
      }
      next = setLayout(next, next.layout, target);
      await writeAll(copy, getTrailerBytes(next), next.offset);
      await copy.chmod((await this.#file.stat()).mode);
      await copy.datasync();
      // Both states are saved before the rename, so that a restart knows the file on either side of it.
      const position = this.#writtenPosition;
      const before = { position: position + surplusCount, state: this.#state };
      await journal?.writeCheckpoints([{ position, state: next }, before]);
      if (surplusCount === 0) await this.#saveState({ next });
      this.#checkUnmodified();
      // Windows does not rename over an open file.
      await this.#file.close();
      await rename(this.#temporaryPath, this.#path);
    } catch (error) {
      await copy.close();
      await rm(this.#temporaryPath, { force: true });
      throw error;
    }
    this.#file = copy;
    this.#state = next;
    if (session.isDurable) await syncDirectory(dirname(this.#path));
    await this.#saveState({});
  }

  #readRewrittenBytes(layout: FileState['layout'], surplusCount: number): AsyncIterable<string | Buffer> {
    const { target, format } = this.#dependencies;
    const read = (start: number) => readContent(target, start, this.#state.offset);
    const content =
      (surplusCount > 0 || this.#isStale() ? format.rewrite?.(read, layout, surplusCount) : null) ?? read(0);
    // An error reaches the reader of the compressor.
    return target.compression ? pipeline(content, CODECS[target.compression].createCompressor(), () => {}) : content;
  }

  /** Returns the file's size. Items written to a deleted or replaced file would be lost. */
  #checkUnmodified(): number {
    const expectedSize = this.#state.offset + getTrailerBytes(this.#state).length;
    const [opened, atPath] = [fstatSync(this.#file.fd), statSync(this.#path, { throwIfNoEntry: false })];
    if (atPath?.ino === opened.ino && opened.size === expectedSize) return opened.size;
    throw new Error('it was changed, moved or deleted while the crawl was writing to it');
  }

  async #truncateToOffset(): Promise<void> {
    await this.#file.truncate(this.#state.offset);
    await writeAll(this.#file, getTrailerBytes(this.#state), this.#state.offset);
  }

  async #createCheckpoint(): Promise<FileCheckpoint> {
    if (this.#dependencies.session.isDurable) await this.#file.datasync();
    return { position: this.#writtenPosition, state: this.#state };
  }

  async #saveState(changes: Partial<FileState>): Promise<void> {
    this.#state = { ...this.#state, ...changes };
    await this.#dependencies.session.saveCheckpoint(await this.#createCheckpoint());
  }
}
