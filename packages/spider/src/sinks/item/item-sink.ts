import type { BatchSink, Sink } from '../contract.js';

/** Adapts a `Sink`, which takes one item at a time, to the batch contract. */
export function createItemSink(key: string, sink: Sink): BatchSink {
  let crawlId = '';
  let position = 0;
  return {
    key,
    async open(session) {
      await sink.open?.();
      crawlId = session.crawlId;
      return session.checkpoint?.position ?? 0;
    },
    async writeBatch(items, lastPosition) {
      position = lastPosition - items.length;
      for (const item of items) await sink.write(JSON.parse(item), `${crawlId}-${++position}`);
    },
    async flush() {
      await sink.flush?.();
      return { position };
    },
    close: async () => void (await sink.close?.()),
  };
}
