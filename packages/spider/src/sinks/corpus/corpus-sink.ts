import type { BatchSink } from '../contract.js';
import type { CorpusTarget, createCorpusWriter } from './corpus-writer.js';

/** Writes one Markdown file for each item into a directory. Its code loads on first use. */
export function createCorpusSink(target: CorpusTarget): BatchSink {
  let writer: ReturnType<typeof createCorpusWriter>;
  const loadWriter = async () => {
    writer ??= (await import('./corpus-writer.js')).createCorpusWriter(target);
    return writer;
  };
  return {
    key: `${target.path}/`,
    perMachine: true,
    needsRedirects: true,
    checkWritable: async () => (await loadWriter()).checkWritable(),
    matchesCheckpoint: async (candidate) => (await loadWriter()).matchesCheckpoint(candidate),
    open: async (session) => (await loadWriter()).open(session),
    writeBatch: (items, position) => writer.writeBatch(items, position),
    flush: () => writer.flush(),
    close: (outcome) => writer.close(outcome),
  };
}
