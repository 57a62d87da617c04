import { existsSync } from 'node:fs';
import { LostWritesError } from '../../model/errors.js';
import { type BatchSink, isConclusive } from '../contract.js';
import { FORMATS } from '../formats/format.js';
import type { FileCheckpoint, FileTarget } from './file-state.js';
import { FileWriter } from './file-writer.js';
import { createInitialState } from './initial-state.js';
import { Journal } from './journal.js';
import { isSameFile, planRecovery } from './recovery.js';

/** Writes each item to a file exactly once, wherever the process is killed. */
export function createFileSink(target: FileTarget): BatchSink {
  const loadFormat = FORMATS[target.format];
  const journal = new Journal(target.path);
  let writer: FileWriter;
  let hasFailed = false;
  /** Nothing is written or saved after a failure, so the last checkpoint stays valid. */
  const releaseOnError = async (error: unknown): Promise<never> => {
    hasFailed = true;
    await writer.release();
    if (error instanceof LostWritesError) await journal.markLostWrites();
    throw error;
  };

  return {
    key: target.path,
    perMachine: true,
    async checkWritable() {
      const { initial } = await journal.load('');
      if (!initial) await createInitialState(target, await loadFormat());
    },
    matchesCheckpoint: async (candidate) => isSameFile(target, await loadFormat(), candidate),
    async open(session) {
      const { isDurable, mayLoseWrites, crawlId, readItems } = session;
      const format = await loadFormat();
      const { checkpoints = [], initial } = isDurable ? await journal.load(crawlId) : {};
      const saved = (session.checkpoint as FileCheckpoint | undefined) ?? (mayLoseWrites ? initial : undefined);
      // A store restored from a snapshot may predate the replacement of the file's content.
      const isReplacing = saved?.state.isReplacing && checkpoints.length === 0;
      const recovery =
        saved && !isReplacing && existsSync(target.path)
          ? await planRecovery({ target, format, readItems }, saved, checkpoints)
          : // Only a durable store still has the items of a file that was deleted.
            { position: saved && !isDurable ? saved.position : 0, state: await createInitialState(target, format) };
      writer = new FileWriter({ target, format, session, journal: isDurable ? journal : undefined }, recovery);
      await writer.open(recovery.surplusCount).catch(releaseOnError);
      return recovery.position;
    },
    writeBatch: (items, position) => writer.write(items, position).catch(releaseOnError),
    flush: () => writer.flush().catch(releaseOnError),
    async close(outcome) {
      if (!hasFailed) await writer.finish(isConclusive(outcome)).then(() => writer.release(), releaseOnError);
    },
  };
}
