import { SpiderError } from '../../model/errors.js';
import type { Clock } from '../../platform/clock.js';
import { sleep } from '../../platform/clock.js';
import type { Lease, RecordStore } from '../../store/store.js';

const CRASHES = 'crashes';
/** How many consecutive workers may crash in each stage. One that exits awaiting a server was probably killed. */
const MAX_CRASHES = { hooks: 3, fetch: 30 };
/** For a poison task that kills its workers irregularly. */
const MAX_LOST_LEASES = 1000;
const CONTROL_DELAY_MS = 1000;

type Stage = keyof typeof MAX_CRASHES;

/** Records the stage of an isolated task, so that a crash there counts against it. A crash elsewhere resets the count. */
export interface CrashTracker {
  enterStage(stage: Stage): Promise<unknown>;
  leaveStage(): Promise<unknown>;
}

/** Starts tracking an isolated task. Throws `LEASE_LOST` if its crash counts show that it is a poison task. */
export async function startCrashTracker(
  store: RecordStore,
  clock: Clock,
  { task, lostLeaseCount }: Lease,
): Promise<CrashTracker> {
  const name = String(task.id);
  const writeCounts = (value: string | null) => store.applyChanges({ records: [{ namespace: CRASHES, name, value }] });
  const counts: Record<Stage, number> = {
    hooks: 0,
    fetch: 0,
    ...JSON.parse((await store.readRecord(CRASHES, name))?.value ?? '{}'),
  };
  const leaveStage = () => writeCounts(null);
  await leaveStage();
  if (counts.hooks >= MAX_CRASHES.hooks || counts.fetch >= MAX_CRASHES.fetch || lostLeaseCount >= MAX_LOST_LEASES) {
    throw new SpiderError('LEASE_LOST', `${lostLeaseCount} workers died or froze while they held this task`);
  }
  async function enterStage(stage: Stage) {
    // Frequent external kills can hit a task's hooks repeatedly. They are as likely to hit this delay, which resets
    // the count, whereas a poison task always survives it.
    if (stage === 'hooks' && counts.hooks > 0)
      await leaveStage().then(() => sleep(clock, CONTROL_DELAY_MS * (1 + Math.random())));
    await writeCounts(JSON.stringify({ [stage]: counts[stage] + 1 }));
  }
  return { enterStage, leaveStage };
}
