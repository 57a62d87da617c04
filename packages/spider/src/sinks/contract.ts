import type { HealthIssue } from '../model/health/health.js';
import type { Logger } from '../platform/logger.js';

/** The progress of a sink, as plain JSON. The store keeps it; `state` is opaque to everything but the sink. */
export interface Checkpoint {
  /** How many items of the item log the sink holds durably. */
  position: number;
  state?: unknown;
}

/** Reads the items of the log after position `start`, up to position `end`, as JSON texts. */
export type ReadItems = (start: number, end: number) => Promise<string[]>;

/** A checkpoint that was saved under another `key`, or on another machine. */
export interface CheckpointCandidate {
  key: string;
  checkpoint: Checkpoint;
  isSameMachine: boolean;
  readItems: ReadItems;
}

/** How a run ended. */
export interface RunOutcome {
  /** False if it failed, left tasks pending, had a health problem or handled no page. A sink then keeps old content. */
  isSuccessful: boolean;
  /** Whether the crawl has failed pages, whose items and links it has missed. */
  hasFailures?: boolean;
  /** The spider's option of that name. */
  acceptChanges?: boolean;
}

/** Whether a run that wrote no item shows that there are none, so that `overwrite` may delete the old content. */
export const isConclusive = (outcome: RunOutcome = { isSuccessful: true }): boolean =>
  outcome.isSuccessful && !outcome.hasFailures;

export interface SinkSession {
  /** This sink's last checkpoint in this crawl; undefined if the crawl is new to it. */
  checkpoint: Checkpoint | undefined;
  /** How many items the log has deleted. Delivery never starts before them. */
  startPosition?: number;
  /** Set in the mode `'changes'`, where each item is a `Change`. Reads the current version of every item, in batches. */
  readBaseline?(): AsyncIterable<unknown[]>;
  /** Reads the final URL of each URL that redirected. It is empty unless the sink has `needsRedirects`. */
  readRedirects?(): Promise<Map<string, string>>;
  /** Whether a later process may resume from a checkpoint, so that one must only follow an fsync. */
  isDurable: boolean;
  /** Whether the store may return to an earlier checkpoint, as Redis does when it loads an older snapshot. */
  mayLoseWrites?: boolean;
  /** Reads items after the checkpoint, to compare them with what an interrupted write left. Absent in an export. */
  readItems?: ReadItems;
  /** `${crawlId}-${position}` is the stable id of an item. */
  crawlId: string;
  /** Stores a checkpoint immediately, for a sink that must record its intent before it writes. */
  saveCheckpoint(checkpoint: Checkpoint): Promise<void>;
  /** The spider's logger. Absent in an export. */
  log?: Logger;
  /** Adds a problem or a warning to the health of this run. Absent in an export. */
  reportIssue?(issue: HealthIssue, isProblem: boolean): void;
}

/**
 * A sink that tracks its own position, and so can hold every item exactly once. One worker at a time has it open, and
 * makes one call at a time. The process may be killed between any two steps. An error stops the crawl.
 * @example
 * const sink: BatchSink = {
 *   key: 'orders table',
 *   open: () => readPosition(),
 *   writeBatch: (items, position) => insertRowsAndPosition(items.map((json) => JSON.parse(json)), position),
 * };
 */
export interface BatchSink {
  /** Names the checkpoint. It is stored and printed, so it must not contain credentials. */
  readonly key: string;
  /** Whether each machine writes its own copy, as with a file. Default: one for the whole crawl. */
  readonly perMachine?: boolean;
  /** Whether the crawl is to record its redirects, for `readRedirects`. */
  readonly needsRedirects?: boolean;
  /** Throws, without side effects, if a new crawl could not write here. */
  checkWritable?(): Promise<void>;
  /** Whether `candidate` is this sink's checkpoint, as after the rename of a directory or of the host. */
  matchesCheckpoint?(candidate: CheckpointCandidate): Promise<boolean>;
  /** Recovers or starts. Returns how many items the sink already holds; delivery resumes after them. */
  open(session: SinkSession): Promise<number>;
  /** Writes the next `items`, which are JSON texts. `position` is the 1-based position of the last. */
  writeBatch(items: string[], position: number): Promise<void>;
  /**
   * Makes the written items durable, about once a second and before `close`, but never after a failed call.
   * Returns the checkpoint to store. Without this method, each written batch counts as durable.
   */
  flush?(): Promise<Checkpoint>;
  /** Completes the output and frees its resources. It is also called after a failure. */
  close?(outcome?: RunOutcome): Promise<void>;
}

/**
 * A sink that receives every item at least once, in order, one call at a time. Each method may be async.
 * @example createSpider({ output: { name: 'map', write: (item, id) => itemsById.set(id, item) } });
 */
export interface Sink<Item = unknown> {
  /** Names its checkpoint. Default: its index among the crawl's sinks. */
  name?: string;
  open?(): unknown;
  /** `id` is the same if the item is redelivered after a crash, so use it as a unique key. */
  write(item: Item, id: string): unknown;
  /** Makes the written items durable, so that they are not redelivered. Called about once a second. */
  flush?(): unknown;
  /** Called once after `open`, even if the crawl has failed. */
  close?(): unknown;
}
