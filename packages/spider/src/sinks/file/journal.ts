import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { getErrorCode } from '@spinneret/req';
import { getSidecarPath } from '../paths.js';
import type { FileCheckpoint } from './file-state.js';

interface JournalContent {
  crawlId: string;
  /** The checkpoints after and before the latest write. */
  checkpoints: FileCheckpoint[];
  /** The checkpoint at position 0. */
  initial?: FileCheckpoint;
  /** Set if the run ended because the store lost writes. It may have lost the whole crawl, and so its id. */
  hasStoreLostWrites?: boolean;
}

/**
 * Records an output's latest checkpoints in a file beside it. If the store is restored from an older snapshot, they
 * prove that the bytes after the store's checkpoint are this crawl's, and not another program's.
 */
export class Journal {
  readonly #path: string;
  readonly #temporaryPath: string;
  #content: JournalContent = { crawlId: '', checkpoints: [] };

  constructor(outputPath: string) {
    this.#path = getSidecarPath(outputPath, 'journal');
    this.#temporaryPath = getSidecarPath(outputPath, 'journal-tmp');
  }

  /** Reads the journal. One that is missing, damaged or another crawl's counts as empty. */
  async load(crawlId: string): Promise<Readonly<JournalContent>> {
    const stored: JournalContent | undefined = await readFile(this.#path, 'utf8')
      .then(JSON.parse)
      .catch(() => undefined);
    const isUsable = stored?.crawlId === crawlId || stored?.hasStoreLostWrites;
    this.#content = { checkpoints: [], ...(isUsable && stored), crawlId };
    return this.#content;
  }

  writeCheckpoints(checkpoints: FileCheckpoint[]): Promise<void> {
    const initial = checkpoints.find(({ position }) => position === 0) ?? this.#content.initial;
    return this.#writeContent({ crawlId: this.#content.crawlId, checkpoints, initial });
  }

  markLostWrites(): Promise<void> {
    return this.#writeContent({ ...this.#content, hasStoreLostWrites: true });
  }

  async #writeContent(content: JournalContent): Promise<void> {
    this.#content = content;
    try {
      await writeFile(this.#temporaryPath, JSON.stringify(content));
      await rename(this.#temporaryPath, this.#path);
    } catch (error) {
      // A writable output may be in a directory that is not.
      if (!['EACCES', 'EPERM', 'EROFS', 'ENAMETOOLONG'].includes(getErrorCode(error))) throw error;
    }
  }

  async remove(): Promise<void> {
    await Promise.allSettled([this.#path, this.#temporaryPath].map((path) => rm(path, { force: true })));
  }
}
