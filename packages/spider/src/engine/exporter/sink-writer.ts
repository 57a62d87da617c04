import { SpiderError } from '../../model/errors.js';
import type { CrawlEvents } from '../../model/events.js';
import type { Clock } from '../../platform/clock.js';
import { sleep } from '../../platform/clock.js';
import type { Logger } from '../../platform/logger.js';
import { getOwnIdentity } from '../../platform/process-identity.js';
import type { Profiler } from '../../platform/profiler.js';
import type { Checkpoint, ReadItems, RunOutcome, SinkSession } from '../../sinks/contract.js';
import type { ManagedSink } from '../../sinks/managed-sink.js';
import { findBaselineReader, readRedirects } from '../../store/formats/pass-records.js';
import { readItemBatches } from '../../store/readers.js';
import type { ItemLog, RecordStore, Store } from '../../store/store.js';
import { listMovedRecords, type MovedRecord, OUTPUTS, type SinkRecord } from './sink-records.js';

const BATCH_SIZE = 256;
/** A short delay batches the items of a fast crawl, instead of one write for each page. */
const BATCH_DELAY_MS = 10;

export interface ExporterDependencies {
  store: ItemLog & RecordStore & Pick<Store, 'sharing' | 'readTotals'>;
  events: CrawlEvents;
  clock: Clock;
  log: Logger;
  acceptChanges: boolean | undefined;
  reportIssue: SinkSession['reportIssue'];
  profiler: Profiler;
  workers: { readonly id: string; listOthers(): Promise<{ id: string }[]> };
  onChange(): void;
  onError(error: unknown): void;
}

/** Writes the item log to one sink, while this worker owns it. */
export class SinkWriter {
  isOwner = false;
  /** The positions of the last written item (Infinity until the sink is open), and of the last checkpoint. */
  position = Infinity;
  savedPosition = 0;
  readonly #sink: ManagedSink;
  readonly #dependencies: ExporterDependencies;
  readonly #recordName: string;
  /** The keys of the run's other sinks, which may hold the same bytes as this one. */
  readonly #siblingKeys: Set<string>;
  /** The record as this worker last read or wrote it. */
  #recordJson: string | null = null;
  #logLength = 0;
  #isFlushRequested = false;
  #isClosing = false;
  /** It stays set after a failure, so that nothing more is written. */
  #writing: Promise<void> | undefined;

  constructor(sink: ManagedSink, sinks: ManagedSink[], dependencies: ExporterDependencies) {
    this.#siblingKeys = new Set(sinks.filter((other) => other !== sink).map(({ key }) => key));
    this.#sink = sink;
    this.#dependencies = dependencies;
    const machine = sink.perMachine && dependencies.store.sharing === 'network' ? getOwnIdentity().host : '';
    this.#recordName = `${machine} ${sink.key}`;
  }

  /** Checks the sink if it is new to the crawl, and returns whether it is. */
  async checkWritable(isFresh: boolean): Promise<boolean> {
    const hasCheckpoint = !isFresh && ((await this.#readRecord()).checkpoint ?? (await this.#findMovedRecord()));
    if (!hasCheckpoint) await this.#sink.checkWritable();
    return !hasCheckpoint;
  }

  /** Opens the sink unless another worker owns it. A frozen worker stays the owner, since it may still write. */
  async tryOpen(crawlId: string, trimmedCount: number): Promise<void> {
    if (this.isOwner) return;
    const { store, workers, log, reportIssue } = this.#dependencies;
    const record = await this.#readRecord();
    this.savedPosition = record.checkpoint?.position ?? 0;
    if (await this.#isOwnedByOther(record)) return;
    const moved = await this.#findMovedRecord(record);
    // Containers with different host names may share the file through a volume.
    if (moved?.key === this.#sink.key && (await this.#isOwnedByOther(moved))) return;
    const { checkpoint, origin } = moved ?? record;
    this.savedPosition = checkpoint?.position ?? 0;
    if (!(await this.#writeRecord({ owner: workers.id, checkpoint, origin }))) return;
    const saveCheckpoint = async (next: Checkpoint) => {
      if (!(await this.#writeRecord({ owner: workers.id, checkpoint: next, origin }))) {
        throw new SpiderError('OUTPUT', `Another worker has taken over ${this.#sink.key}`);
      }
      this.savedPosition = next.position;
    };
    this.isOwner = true;
    const position = await this.#sink.open({
      checkpoint: checkpoint && { ...checkpoint, position: Math.max(checkpoint.position, trimmedCount) },
      startPosition: trimmedCount,
      readBaseline: await findBaselineReader(store),
      readRedirects: () => readRedirects(store),
      isDurable: store.sharing !== 'process',
      mayLoseWrites: store.sharing === 'network',
      readItems: this.#readItems,
      crawlId,
      saveCheckpoint,
      log,
      reportIssue,
    });
    this.position = Math.max(position, trimmedCount);
  }

  /** Writes the items up to `logLength` in the background. With `flush`, also takes a checkpoint. */
  advance(logLength: number, flush = false): void {
    this.#logLength = logLength;
    this.#isFlushRequested ||= flush && this.savedPosition < this.position;
    if (this.#isClosing || this.#writing || this.position === Infinity) return;
    if (this.position >= logLength && !this.#isFlushRequested) return;
    this.#writing = this.#writePendingItems().then(() => {
      this.#writing = undefined;
    }, this.#dependencies.onError);
  }

  /** Writes the remaining items, closes the sink and releases its ownership. */
  async close(logLength: number, outcome: RunOutcome): Promise<void> {
    if (!this.isOwner) return;
    const { onError } = this.#dependencies;
    this.#isClosing = true;
    this.#logLength = logLength;
    await this.#writing;
    if (!this.#writing) await this.#writePendingItems().catch(onError);
    await this.#sink.close(outcome).catch(onError);
    this.isOwner = false;
    await this.#writeRecord({ ...this.#parseRecord(), owner: undefined });
  }

  async #writePendingItems(): Promise<void> {
    const { store, clock, profiler, onChange } = this.#dependencies;
    while (this.position < this.#logLength || (this.#isFlushRequested && !this.#isClosing)) {
      if (this.#isFlushRequested) {
        this.#isFlushRequested = false;
        await profiler.measure('output', () => this.#sink.flush());
        continue;
      }
      if (!this.#isClosing && this.#logLength - this.position < BATCH_SIZE) await sleep(clock, BATCH_DELAY_MS);
      for await (const items of readItemBatches(
        store,
        this.position,
        Math.min(this.#logLength, this.position + BATCH_SIZE),
      )) {
        await profiler.measure('output', () => this.#sink.writeBatch(items, this.position + items.length));
        this.position += items.length;
      }
      onChange();
    }
  }

  readonly #readItems: ReadItems = async (start, end) =>
    (await Array.fromAsync(readItemBatches(this.#dependencies.store, start, end))).flat();

  async #isOwnedByOther({ owner }: SinkRecord): Promise<boolean> {
    return owner !== undefined && (await this.#dependencies.workers.listOthers()).some(({ id }) => id === owner);
  }

  /** Finds the sink's latest record under another path or host name, unless its `own` record is more recent. */
  async #findMovedRecord(own: SinkRecord = {}): Promise<MovedRecord | undefined> {
    const { store } = this.#dependencies;
    if (store.sharing === 'process' || !this.#sink.isMovable) return undefined;
    const { checkpoint } = own;
    const ownCandidate = checkpoint && {
      key: this.#sink.key,
      checkpoint,
      isSameMachine: true,
      readItems: this.#readItems,
    };
    // A run that wrote nothing left no trace by which a later one, under another name, could inherit its origin.
    const isUnused = ownCandidate?.checkpoint.position === 0 && !(await this.#sink.matchesCheckpoint(ownCandidate));
    for (const record of await listMovedRecords(store, this.#recordName, isUnused ? {} : own)) {
      if (this.#siblingKeys.has(record.key)) continue;
      if (await this.#sink.matchesCheckpoint({ ...record, readItems: this.#readItems })) return record;
    }
    return undefined;
  }

  #parseRecord(): SinkRecord {
    return JSON.parse(this.#recordJson ?? '{}');
  }

  async #readRecord(): Promise<SinkRecord> {
    this.#recordJson = (await this.#dependencies.store.readRecord(OUTPUTS, this.#recordName))?.value ?? null;
    return this.#parseRecord();
  }

  async #writeRecord(record: SinkRecord): Promise<boolean> {
    const write = { namespace: OUTPUTS, name: this.#recordName, value: JSON.stringify(record) };
    const isWritten = await this.#dependencies.store.compareAndSetRecord(write, this.#recordJson);
    if (isWritten) this.#recordJson = write.value;
    return isWritten;
  }
}
