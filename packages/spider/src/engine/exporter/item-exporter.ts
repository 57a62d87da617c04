import { sleep } from '../../platform/clock.js';
import type { ManagedSink } from '../../sinks/managed-sink.js';
import { readLogMark, writeLogMark } from '../../store/formats/pass-records.js';
import { recordRedirects } from './redirect-recorder.js';
import type { ExporterDependencies } from './sink-writer.js';
import { SinkWriter } from './sink-writer.js';

/** Leasing pauses while a sink is this many items behind. */
const MAX_LAG = 1000;
const HANDOVER_POLL_MS = 50;

/** Delivers the item log to all the sinks of a run. */
export class ItemExporter {
  readonly #dependencies: ExporterDependencies;
  readonly #writers: SinkWriter[];
  readonly #needsRedirects: boolean;
  #stopRecordingRedirects: (() => void) | undefined;
  #crawlId: string | undefined;
  #logLength = 0;
  #trimmedCount = 0;
  #checkpointing: Promise<void> | undefined;

  constructor(sinks: ManagedSink[], dependencies: ExporterDependencies) {
    this.#dependencies = dependencies;
    this.#writers = sinks.map((sink) => new SinkWriter(sink, sinks, dependencies));
    this.#needsRedirects = sinks.some((sink) => sink.needsRedirects);
  }

  get isLagging(): boolean {
    return this.#isBehindBy(MAX_LAG);
  }

  /** Whether this worker's sinks have every item. Until then, their readers may add seeds. */
  get isCaughtUp(): boolean {
    return !this.#isBehindBy(1);
  }

  /** Throws, before anything has changed, if a sink that is new to the crawl cannot be written. Returns whether any is new. */
  async checkWritable(isFresh: boolean): Promise<boolean> {
    let hasNewSink = false;
    for (const writer of this.#writers) if (await writer.checkWritable(isFresh)) hasNewSink = true;
    return hasNewSink;
  }

  async open(crawlId: string): Promise<void> {
    this.#trimmedCount = await readLogMark(this.#dependencies.store, 'trimmed');
    await this.#openUnownedSinks(crawlId);
    this.#crawlId = crawlId;
    if (this.#needsRedirects) this.#stopRecordingRedirects = recordRedirects(this.#dependencies);
  }

  /** Starts writing the items up to `logLength`. */
  advance(logLength: number): void {
    this.#logLength = logLength;
    for (const writer of this.#writers) writer.advance(logLength);
    if (this.#writers.length === 0) this.#trimLog();
  }

  /** In the background, takes over the sinks of workers that have left, and takes checkpoints. */
  startCheckpoint(): void {
    if (this.#crawlId === undefined) return;
    this.#checkpointing ??= this.#openUnownedSinks(this.#crawlId).then(() => {
      for (const writer of this.#writers) writer.advance(this.#logLength, true);
      this.#trimLog();
      this.#checkpointing = undefined;
      this.#dependencies.onChange();
    }, this.#dependencies.onError);
  }

  /**
   * Closes this worker's sinks.
   * @param awaitsOthers Also wait until the sinks that other workers own have every item.
   * @param hasFailed Take over no sink.
   * @param isHealthy Whether the pass has no health problem.
   */
  async close(awaitsOthers: boolean, hasFailed: boolean, isHealthy: boolean): Promise<void> {
    const { store, clock, acceptChanges, onError } = this.#dependencies;
    this.#stopRecordingRedirects?.();
    await this.#checkpointing;
    const crawlId = hasFailed ? undefined : this.#crawlId;
    const totals = awaitsOthers && !hasFailed ? await store.readTotals().catch(onError) : undefined;
    const outcome = {
      isSuccessful: isHealthy && totals?.pending === 0 && (totals.pages > 0 || totals.failed + totals.skipped === 0),
      hasFailures: Boolean(totals?.failed),
      acceptChanges,
    };
    const closeWriter = async (writer: SinkWriter) => {
      while (crawlId !== undefined && !writer.isOwner) {
        await writer.tryOpen(crawlId, this.#trimmedCount);
        if (writer.isOwner || !awaitsOthers || writer.savedPosition >= this.#logLength) break;
        await sleep(clock, HANDOVER_POLL_MS);
      }
      await writer.close(this.#logLength, outcome);
    };
    await Promise.all(this.#writers.map((writer) => closeWriter(writer).catch(onError)));
    this.#trimLog();
    if (store.sharing === 'process') await writeLogMark(store, 'trimmed', this.#trimmedCount);
    else if (crawlId !== undefined && this.#writers.length > 0) {
      const savedCount = Math.min(...this.#writers.map(({ savedPosition }) => savedPosition));
      await writeLogMark(store, 'delivered', Math.max(savedCount, this.#trimmedCount));
    }
  }

  async #openUnownedSinks(crawlId: string): Promise<void> {
    for (const writer of this.#writers) await writer.tryOpen(crawlId, this.#trimmedCount);
  }

  #isBehindBy(itemCount: number): boolean {
    return this.#writers.some(({ position }) => this.#logLength - position >= itemCount);
  }

  #trimLog(): void {
    const { store } = this.#dependencies;
    if (store.sharing !== 'process') return;
    const savedCount = Math.min(this.#logLength, ...this.#writers.map(({ savedPosition }) => savedPosition));
    this.#trimmedCount = Math.max(this.#trimmedCount, savedCount);
    store.trimItems(this.#trimmedCount);
  }
}
