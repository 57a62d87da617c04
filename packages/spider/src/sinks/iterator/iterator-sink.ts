import { EventEmitter, once } from 'node:events';
import type { BatchSink, Checkpoint, SinkSession } from '../contract.js';

/** The sink behind `spider.items()`. A write ends when the reader has taken all of it, which is the backpressure. */
export class IteratorSink<Item> implements BatchSink {
  readonly key = 'items()';
  readonly #events = new EventEmitter();
  #session: SinkSession | undefined;
  #unreadItems: string[] = [];
  /** The position of the last item that the reader has consumed. */
  #position = 0;
  #isAbandoned = false;

  async open(session: SinkSession): Promise<number> {
    this.#session = session;
    this.#position = session.checkpoint?.position ?? 0;
    return this.#position;
  }

  async writeBatch(items: string[], position: number): Promise<void> {
    if (this.#isAbandoned) return;
    this.#unreadItems = [...items];
    this.#position = position - items.length;
    this.#events.emit('changed');
    await once(this.#events, 'taken');
  }

  async flush(): Promise<Checkpoint> {
    return { position: this.#position };
  }

  /** Yields items until `run` ends. If the reader leaves first, calls `stop` and waits for the run. */
  async *read(run: Promise<unknown>, stop: () => void): AsyncGenerator<{ id: string; item: Item }> {
    let hasEnded = false;
    const markEnded = () => {
      hasEnded = true;
      this.#events.emit('changed');
    };
    run.then(markEnded, markEnded);
    try {
      while (!hasEnded) {
        if (this.#unreadItems.length === 0) await once(this.#events, 'changed');
        for (const json of this.#unreadItems.splice(0)) {
          yield { id: `${this.#session?.crawlId}-${this.#position + 1}`, item: JSON.parse(json) as Item };
          this.#position++;
        }
        this.#events.emit('taken');
      }
    } finally {
      this.#isAbandoned = true;
      this.#events.emit('taken');
      if (!hasEnded) stop();
      await run;
    }
  }
}
