import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { escapeControlsInLines } from '../../platform/text.js';
import type { BatchSink } from '../contract.js';
import { type Compression, encodeText } from '../file/compression.js';
import type { Format, FormatName, FormatOptions, Layout } from '../formats/format.js';
import { FORMATS } from '../formats/format.js';

// A write error also reaches the write's callback. An `error` event without a listener would crash the process.
const ignoreError = () => {};

const writeText = (stream: Writable, text: string, compression: Compression | undefined) =>
  new Promise<void>((resolve, reject) => {
    stream.write(encodeText(text, compression), (error) => (error ? reject(stream.errored ?? error) : resolve()));
  });

/** Writes to standard output (`-`), a named pipe or a device. These cannot be truncated, so delivery is at least once. */
export function createStreamSink(
  path: string,
  formatName: FormatName,
  options: FormatOptions & { compression?: Compression },
): BatchSink {
  let stream: Writable;
  let format: Format;
  let layout: Layout;
  return {
    key: path,
    perMachine: true,
    async open({ checkpoint }) {
      format = await FORMATS[formatName]();
      stream = path === '-' ? process.stdout : createWriteStream(path);
      stream.off('error', ignoreError).on('error', ignoreError);
      layout = format.createLayout({ bom: false, ...options });
      return checkpoint?.position ?? 0;
    },
    async writeBatch(items) {
      const text = format.encode(items, layout);
      if (format.isStale?.(layout)) {
        throw new Error('an item has a key that the CSV header lacks. List every key in `columns`, or write to a file');
      }
      await writeText(
        stream,
        path === '-' && process.stdout.isTTY ? escapeControlsInLines(text) : text,
        options.compression,
      );
    },
    async close() {
      try {
        if (layout.trailer) await writeText(stream, layout.trailer, options.compression);
      } finally {
        if (path !== '-') stream.end();
      }
    },
  };
}
