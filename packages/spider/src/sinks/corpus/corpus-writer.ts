import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { checkPathWritable, syncDirectory } from '../../platform/files.js';
import type { BatchSink, Checkpoint, RunOutcome, SinkSession } from '../contract.js';
import { createHasContentError } from '../errors.js';
import { createLinkRewriter, formatPage } from './document.js';
import { MANIFEST_NAME, Manifest, type ManifestEntry } from './manifest.js';
import { deleteStaleFiles } from './stale-files.js';

const PARALLEL_FILE_COUNT = 16;

/** `path` is the directory's real path. */
export interface CorpusTarget {
  path: string;
  append?: boolean;
  overwrite?: boolean;
}

interface CorpusState {
  corpusOf: string;
  /** The position at the end of the last successful run. A later item replaces an earlier one's file for its URL. */
  completedPosition: number;
}

async function forEachInParallel<Value>(values: Value[], work: (value: Value) => Promise<unknown>): Promise<void> {
  const remaining = values.values();
  const runWorker = async () => {
    for (const value of remaining) await work(value);
  };
  await Promise.all(Array.from({ length: PARALLEL_FILE_COUNT }, runWorker));
}

/** Writes a Markdown file for each item. An item that is delivered again takes the same file. */
export function createCorpusWriter({ path: directory, append, overwrite }: CorpusTarget) {
  let session: SinkSession;
  let manifest: Manifest;
  let state: CorpusState;
  let position = 0;
  let hasFailed = false;

  async function checkWritable(): Promise<void> {
    await checkPathWritable(directory, 'directory');
    if (append || overwrite || !existsSync(directory)) return;
    if ((await readdir(directory)).some((name) => !name.startsWith('.'))) throw createHasContentError();
  }

  /** Whether the directory has the last item of `checkpoint`. */
  function hasCheckpoint(found: Manifest, checkpoint: Checkpoint): boolean {
    const { corpusOf } = checkpoint.state as Partial<CorpusState>;
    const last = found
      .listEntries()
      .find((entry) => entry.crawlId === corpusOf && entry.position >= checkpoint.position);
    return last !== undefined && existsSync(join(directory, last.path));
  }

  async function replaceFile(path: string, text: string): Promise<void> {
    const temporaryPath = join(dirname(path), `.${basename(path)}.tmp`);
    await writeFile(temporaryPath, text, { flush: session.isDurable });
    await rename(temporaryPath, path);
  }

  async function createRewriter(entries: ManifestEntry[]) {
    const pathsByUrl = new Map(entries.toReversed().map(({ url, path }) => [url, path]));
    return createLinkRewriter(pathsByUrl, await session.readRedirects?.());
  }

  const saveManifest = (entries: ManifestEntry[]) =>
    replaceFile(join(directory, MANIFEST_NAME), entries.map((entry) => JSON.stringify(entry)).join('\n'));

  /** In the mode `'changes'`, makes the files equal to the baseline. A file that is current is not written. */
  async function mirrorBaseline(readBaseline: () => AsyncIterable<unknown[]>): Promise<void> {
    const entries: ManifestEntry[] = [];
    for await (const items of readBaseline()) {
      for (const item of items) entries.push(manifest.addEntry(formatPage(item).url, session.crawlId, position));
    }
    // No pass has been published yet.
    if (position === 0 && entries.length === 0) return;
    await manifest.appendEntries(entries, session.isDurable);
    const keptEntries = new Set(entries);
    for (const entry of manifest.listEntries()) {
      if (keptEntries.has(entry)) continue;
      if (overwrite || entry.crawlId === session.crawlId) await rm(join(directory, entry.path), { force: true });
      else keptEntries.add(entry);
    }
    const rewriteLinks = await createRewriter([...keptEntries]);
    const remainingEntries = entries.values();
    for await (const items of readBaseline()) {
      const pages = items.map((item) => ({ item, entry: remainingEntries.next().value }));
      await forEachInParallel(pages, async ({ item, entry }) => {
        if (!entry) return;
        const [path, text] = [join(directory, entry.path), rewriteLinks(formatPage(item).text, entry.path)];
        if (existsSync(path) && (await readFile(path, 'utf8')) === text) return;
        await mkdir(dirname(path), { recursive: true });
        await replaceFile(path, text);
      });
    }
    await saveManifest([...keptEntries]);
  }

  /** Deletes what an earlier crawl wrote if `overwrite` is set, and points the links at the files that remain. */
  async function completeFiles(outcome: RunOutcome): Promise<void> {
    let entries = manifest.listEntries().filter(({ path }) => existsSync(join(directory, path)));
    if (overwrite) entries = await deleteStaleFiles(directory, entries, session, outcome);
    const rewriteLinks = await createRewriter(entries);
    await forEachInParallel(entries, async ({ path }) => {
      const text = await readFile(join(directory, path), 'utf8');
      const rewritten = rewriteLinks(text, path);
      if (rewritten !== text) await replaceFile(join(directory, path), rewritten);
    });
    await saveManifest(entries);
  }

  return {
    checkWritable,
    async matchesCheckpoint({ checkpoint }) {
      return Boolean(checkpoint.state) && hasCheckpoint(await Manifest.read(directory), checkpoint);
    },
    async open(newSession) {
      session = newSession;
      const { checkpoint, crawlId, isDurable } = session;
      manifest = await Manifest.read(directory);
      // Only a durable store still has the items of a directory that was deleted.
      const resumed =
        checkpoint && (!isDurable || session.readBaseline || hasCheckpoint(manifest, checkpoint))
          ? checkpoint
          : undefined;
      position = resumed?.position ?? 0;
      state = (resumed?.state as CorpusState | undefined) ?? { corpusOf: crawlId, completedPosition: 0 };
      manifest.markReplaceable(
        (entry) =>
          session.readBaseline !== undefined ||
          entry.crawlId !== crawlId ||
          entry.position <= state.completedPosition ||
          entry.position > position,
      );
      await session.saveCheckpoint({ position, state });
      await mkdir(directory, { recursive: true });
      return position;
    },
    async writeBatch(items, lastPosition) {
      if (session.readBaseline) {
        position = lastPosition;
        return;
      }
      hasFailed = true;
      const pages = items
        .map((json) => formatPage(JSON.parse(json)))
        .map(({ url, text }, index) => ({
          text,
          entry: manifest.addEntry(url, session.crawlId, lastPosition - items.length + index + 1),
        }));
      // Listed first, or a restart would take these files for another program's.
      await manifest.appendEntries(
        pages.map(({ entry }) => entry),
        session.isDurable,
      );
      const directories = [...new Set(pages.map(({ entry }) => dirname(join(directory, entry.path))))];
      await forEachInParallel(directories, (path) => mkdir(path, { recursive: true }));
      await forEachInParallel(pages, ({ entry, text }) => replaceFile(join(directory, entry.path), text));
      if (session.isDurable) await forEachInParallel(directories, syncDirectory);
      position = lastPosition;
      hasFailed = false;
    },
    flush: async () => ({ position, state }),
    async close(outcome = { isSuccessful: true }) {
      if (hasFailed) return;
      if (session.readBaseline) return mirrorBaseline(session.readBaseline);
      await completeFiles(outcome);
      if (outcome.isSuccessful)
        await session.saveCheckpoint({ position, state: { ...state, completedPosition: position } });
    },
  } satisfies Required<Omit<BatchSink, 'key' | 'perMachine' | 'needsRedirects'>>;
}
