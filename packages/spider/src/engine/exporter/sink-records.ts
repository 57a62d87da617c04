import type { Checkpoint } from '../../sinks/contract.js';
import { readAllRecords } from '../../store/readers.js';
import type { RecordStore } from '../../store/store.js';

export const OUTPUTS = 'outputs';

/** A sink's record in `OUTPUTS`. Its name is the machine, which may be empty, a space and the sink's key. */
export interface SinkRecord {
  /** The worker that has the sink open. */
  owner?: string;
  checkpoint?: Checkpoint;
  /** The name of the output's first record, if it has had another path or host name. */
  origin?: string;
}

/** A record that an output may have had under another path or host name. */
export interface MovedRecord extends SinkRecord {
  checkpoint: Checkpoint;
  key: string;
  isSameMachine: boolean;
}

const getMachine = (name: string) => name.slice(0, name.indexOf(' '));

function countCommonEndSegments(first: string, second: string): number {
  const [firstSegments = [], secondSegments = []] = [first, second].map((path) => path.split(/[\\/ ]/).reverse());
  const index = firstSegments.findIndex((segment, at) => segment !== secondSegments[at]);
  return index < 0 ? firstSegments.length : index;
}

/**
 * Lists the latest record of each output that may be the one called `ownName`, the most similar path first.
 * If its `own` record has a checkpoint, only a successor qualifies: another machine's copy may have the same bytes.
 */
export async function listMovedRecords(store: RecordStore, ownName: string, own: SinkRecord): Promise<MovedRecord[]> {
  const recordsByOrigin = new Map<string, MovedRecord>();
  for await (const { name, value } of readAllRecords(store, OUTPUTS)) {
    const { owner, checkpoint, origin = name }: SinkRecord = JSON.parse(value);
    if (!checkpoint || (own.checkpoint && origin !== (own.origin ?? ownName))) continue;
    recordsByOrigin.delete(origin);
    if (name === ownName) continue;
    const isSameMachine = getMachine(name) === getMachine(ownName);
    recordsByOrigin.set(origin, { owner, checkpoint, origin, isSameMachine, key: name.slice(name.indexOf(' ') + 1) });
  }
  const getSimilarity = ({ key }: MovedRecord) => countCommonEndSegments(key, ownName);
  return [...recordsByOrigin.values()].reverse().sort((first, second) => getSimilarity(second) - getSimilarity(first));
}
