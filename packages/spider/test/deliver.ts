import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import { createSinks } from '../dist/sinks/registry.js';

/** Returns the text of an output file, decompressed according to its extension. */
export function readOutput(path) {
  const decompress = { '.gz': gunzipSync, '.zst': zstdDecompressSync }[extname(path)] ?? String;
  return String(decompress(readFileSync(path)));
}

/** Replaces the engine: opens an output, delivers the log from where it asks, a batch at a time, and closes. */
export async function deliver(
  option,
  log,
  { store = {}, batch = 2, durable = true, onStep = () => {}, session = {} } = {},
) {
  const [output] = createSinks(option);
  const save = async (checkpoint) => {
    onStep();
    store.saved = JSON.parse(JSON.stringify(checkpoint));
    onStep();
  };
  try {
    if (!store.saved) await output.checkWritable();
    let position = await output.open({
      checkpoint: store.saved,
      isDurable: durable,
      crawlId: 'c',
      saveCheckpoint: save,
      readItems: async (start, end) => log.slice(start, end).map((item) => JSON.stringify(item)),
      ...session,
    });
    while (position < log.length) {
      const items = log.slice(position, position + batch).map((item) => JSON.stringify(item));
      position += items.length;
      await output.writeBatch(items, position);
      await output.flush();
    }
  } finally {
    await output.close();
  }
  return store;
}
