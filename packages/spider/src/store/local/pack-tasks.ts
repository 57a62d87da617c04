import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { StoredTask } from '../store.js';

type Row = [id: number, priority: number, depth: number, url: string, referrer: string | null];

const SMALL_AND_FAST = { level: 1, windowBits: 11, memLevel: 4, chunkSize: 4096 };

/** Neighbouring tasks have much in common: deflated, each takes about 25 bytes instead of 150. */
export function packTasks(tasks: StoredTask[]): (() => StoredTask[]) | undefined {
  // A task that has lost a lease, or is a repeat, carries more than these fields.
  if (tasks.some((task) => 'lostLeaseCount' in task || task.isRepeat)) return undefined;
  const rows = tasks.map(({ id, priority, depth, url, referrer }): Row => [id, priority, depth, url, referrer ?? null]);
  const text = deflateRawSync(JSON.stringify(rows), SMALL_AND_FAST).toString('latin1');
  // Details may hold functions, so they stay as they are.
  const details = tasks.map((task) => task.details);
  return createUnpacker(text, details.every((each) => each === details[0]) ? details.slice(0, 1) : details);
}

// Separate from `packTasks`, so that the closure does not keep the tasks alive.
const createUnpacker = (text: string, details: unknown[]) => (): StoredTask[] =>
  (JSON.parse(inflateRawSync(Buffer.from(text, 'latin1'), SMALL_AND_FAST).toString()) as Row[]).map(
    ([id, priority, depth, url, referrer], index) => ({
      id,
      priority,
      depth,
      url,
      referrer: referrer ?? undefined,
      details: details[index % details.length],
    }),
  );
