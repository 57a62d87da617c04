import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tryOrUndefined } from '../../platform/errors.js';
import { listPagePaths } from './paths.js';

export const MANIFEST_NAME = '.spinneret-corpus';

/** A file of the corpus, and the item that it holds. */
export interface ManifestEntry {
  path: string;
  url: string;
  crawlId: string;
  position: number;
}

/** Relative, and without a hidden or parent segment. */
const PAGE_PATH = /^(?:[^./\\:][^/\\:]*\/)+[^./\\:][^/\\:]*\.md$/;

/** Lists the files that crawls have written, so that no other file in the directory is replaced or deleted. */
export class Manifest {
  readonly path: string;
  readonly #directory: string;
  /** By lower-case path, as some file systems ignore case. */
  readonly #entries = new Map<string, ManifestEntry>();
  readonly #replaceablePathsByUrl = new Map<string, string[]>();
  /** The paths that remain to be tried for a URL whose first choice was taken. */
  readonly #candidatesByUrl = new Map<string, Generator<string>>();

  private constructor(directory: string) {
    this.#directory = directory;
    this.path = join(directory, MANIFEST_NAME);
  }

  static async read(directory: string): Promise<Manifest> {
    const manifest = new Manifest(directory);
    const text = existsSync(manifest.path) ? await readFile(manifest.path, 'utf8') : '';
    for (const line of text.split('\n')) {
      const entry: ManifestEntry | undefined = tryOrUndefined(() => JSON.parse(line));
      if (entry && PAGE_PATH.test(entry.path)) manifest.#entries.set(entry.path.toLowerCase(), entry);
    }
    return manifest;
  }

  listEntries(): ManifestEntry[] {
    return [...this.#entries.values()];
  }

  /** Lets a later item with the same URL take the file of each entry that `isReplaceable` accepts. */
  markReplaceable(isReplaceable: (entry: ManifestEntry) => boolean): void {
    for (const { url, path } of this.#entries.values().filter(isReplaceable)) {
      this.#replaceablePathsByUrl.getOrInsert(url, []).push(path);
    }
  }

  /** Assigns a path to an item. It takes effect on disk with `appendEntries`. */
  addEntry(url: URL, crawlId: string, position: number): ManifestEntry {
    const path = this.#replaceablePathsByUrl.get(url.href)?.shift() ?? this.#findFreePath(url);
    const entry = { path, url: url.href, crawlId, position };
    this.#entries.set(path.toLowerCase(), entry);
    return entry;
  }

  /** The leading line break ends a line that a killed process left incomplete. */
  appendEntries(entries: ManifestEntry[], isDurable: boolean): Promise<void> {
    return appendFile(this.path, entries.map((entry) => `\n${JSON.stringify(entry)}`).join(''), { flush: isDurable });
  }

  #findFreePath(url: URL): string {
    const candidates = this.#candidatesByUrl.get(url.href) ?? listPagePaths(url);
    for (;;) {
      const path: string = candidates.next().value;
      if (!this.#entries.has(path.toLowerCase()) && !existsSync(join(this.#directory, path))) return path;
      this.#candidatesByUrl.set(url.href, candidates);
    }
  }
}
