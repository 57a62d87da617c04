import { getErrorCode, getErrorMessage } from '@spinneret/req';
import { SpiderError } from '../model/errors.js';
import { describeSpaceError } from '../platform/disk-space.js';
import type { BatchSink, CheckpointCandidate, RunOutcome, SinkSession } from './contract.js';

const ERROR_SUMMARIES: Record<string, string> = {
  EPIPE: 'its reader has closed the pipe',
  ENOTDIR: 'a part of its path is not a directory',
};

/** Calls a `BatchSink` as its contract promises, stores its checkpoints, and reports its errors as `OUTPUT`. */
export class ManagedSink {
  readonly key: string;
  readonly perMachine: boolean;
  readonly needsRedirects: boolean;
  readonly #sink: BatchSink;
  readonly #label: string;
  #session: SinkSession | undefined;
  /** The position after the last write, if that write has not been flushed. */
  #unflushedPosition: number | undefined;

  constructor(sink: BatchSink, label = sink.key) {
    this.key = sink.key;
    this.perMachine = sink.perMachine ?? false;
    this.needsRedirects = sink.needsRedirects ?? false;
    this.#sink = sink;
    this.#label = label;
  }

  checkWritable(): Promise<void> {
    return this.#callSink(() => this.#sink.checkWritable?.());
  }

  get isMovable(): boolean {
    return this.#sink.matchesCheckpoint !== undefined;
  }

  async matchesCheckpoint(candidate: CheckpointCandidate): Promise<boolean> {
    return (await this.#callSink(() => this.#sink.matchesCheckpoint?.(candidate))) ?? false;
  }

  open(session: SinkSession): Promise<number> {
    return this.#callSink(async () => {
      const position = await this.#sink.open(session);
      this.#session = session;
      if (Number.isInteger(position) && position >= 0) return position;
      throw new Error(`open() must return the number of items that the sink holds; got ${position}`);
    });
  }

  async writeBatch(items: string[], position: number): Promise<void> {
    await this.#callSink(() => this.#sink.writeBatch(items, position));
    this.#unflushedPosition = position;
  }

  async flush(): Promise<void> {
    const position = this.#unflushedPosition;
    if (position === undefined) return;
    this.#unflushedPosition = undefined;
    await this.#session?.saveCheckpoint((await this.#callSink(() => this.#sink.flush?.())) ?? { position });
  }

  async close(outcome?: RunOutcome): Promise<void> {
    if (!this.#session) return;
    try {
      await this.flush();
    } finally {
      this.#session = undefined;
      await this.#callSink(() => this.#sink.close?.(outcome));
    }
  }

  async #callSink<Result>(work: () => Result): Promise<Awaited<Result>> {
    try {
      return await work();
    } catch (cause) {
      // A sink that has failed may have dropped its buffer, so a later flush must not count those items as durable.
      this.#unflushedPosition = undefined;
      if (cause instanceof SpiderError && cause.code === 'STORE') throw cause;
      const { reason = getErrorMessage(cause), advice } = cause instanceof SpiderError ? cause : {};
      const summary = describeSpaceError(cause) ?? ERROR_SUMMARIES[getErrorCode(cause)];
      const message = `Cannot write to ${this.#label}: ${summary ? `${summary} (${reason})` : reason}`;
      throw new SpiderError('OUTPUT', message, { cause, advice });
    }
  }
}
