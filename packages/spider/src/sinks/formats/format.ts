import type { Readable } from 'node:stream';

/** The state that a format needs to continue a file. It is stored in the checkpoint as JSON. */
export interface Layout {
  /** What comes before the next item. */
  prefix: string;
  /** What follows the last item and completes the document. The next items are written over it. */
  trailer: string;
}

export interface FormatOptions {
  columns?: readonly string[];
  bom?: boolean;
}

/** A UTF-8 file to append to. */
export interface ExistingFile {
  /** Its first and its last 64 KiB. */
  head: string;
  tail: string;
  read(start: number): Readable;
}

export interface Format<L extends Layout = Layout> {
  /** The layout of a file with no items, all of which is trailer. */
  createLayout(options: FormatOptions): L;
  /**
   * The layout of a file that another program wrote, whose trailer is the end of `tail`. Throws if items cannot be added.
   * @param knownLayout The layout before that program appended to the file.
   */
  detectLayout(file: ExistingFile, options: FormatOptions, knownLayout?: L): L | Promise<L>;
  /** The text of these items, which updates `layout`. */
  encode(items: string[], layout: L): string;
  /** Whether the start of the file no longer fits its items. */
  isStale?(layout: L): boolean;
  /** The file's text with its start corrected and without its last `dropCount` items, which updates `layout`. */
  rewrite?(read: ExistingFile['read'], layout: L, dropCount: number): AsyncIterable<string>;
  /** Whether `text`, at the end of a file, is an incomplete item that no reader could parse. */
  isFragment?(text: string): boolean;
}

export const BOM = '\uFEFF';

/** The formats by name. Each is loaded when it is first used. */
export const FORMATS = {
  jsonl: async (): Promise<Format> => (await import('./json.js')).jsonl,
  json: async (): Promise<Format> => (await import('./json.js')).json,
  csv: async (): Promise<Format> => (await import('./csv.js')).csv,
  tsv: async (): Promise<Format> => (await import('./csv.js')).tsv,
  xml: async (): Promise<Format> => (await import('./xml.js')).xml,
};

export type FormatName = keyof typeof FORMATS;

/** Items go after a file's last line, whether that ends in one line break, several or none. */
export function detectLineLayout({ head, tail }: ExistingFile): Layout {
  let end = tail.length;
  while (tail[end - 1] === '\n' || tail[end - 1] === '\r') end--;
  return { prefix: /\r\n|\r|\n/.exec(head)?.[0] ?? '\n', trailer: tail.slice(end) };
}
