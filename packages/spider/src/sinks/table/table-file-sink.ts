import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, rmSync } from 'node:fs';
import { appendFile, mkdir, open, rename, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { checkPathWritable, syncDirectory } from '../../platform/files.js';
import { type BatchSink, isConclusive, type SinkSession } from '../contract.js';
import { createHasContentError } from '../errors.js';
import { computeChecksum } from '../file/file-state.js';
import { getSidecarPath } from '../paths.js';
import { type ColumnType, inferTypes, parseRow, type Row } from './column-types.js';

export interface Table {
  types: Map<string, ColumnType>;
  rows: AsyncIterable<Row>;
  /** The size of the items as JSON, divided by their number. */
  meanRowBytes: number;
}

export type TableWriter = (path: string, table: Table) => Promise<void>;

export interface TableFileTarget {
  path: string;
  overwrite?: boolean;
  columns?: readonly string[];
  loadWriter(): Promise<TableWriter>;
}

interface TableFileState {
  /** The fingerprints of the files that this crawl may replace: the current one, and the next during a rename. */
  fingerprints: string[];
  /** The spool of a crawl in memory, whose item log is trimmed and so cannot be read again. */
  spoolPath?: string;
  /** Its size at the checkpoint. A failed write may have left more. */
  spoolBytes?: number;
}

const spoolsToRemove = new Set<string>();

function removeAtExit(path: string): void {
  if (spoolsToRemove.size === 0) {
    process.once('exit', () => {
      for (const spoolPath of spoolsToRemove) rmSync(spoolPath, { force: true });
    });
  }
  spoolsToRemove.add(path);
}

/** Returns the size and checksum of the file `path`, or an empty string if it is missing or empty. */
async function readFingerprint(path: string): Promise<string> {
  const size = existsSync(path) ? (await stat(path)).size : 0;
  return size === 0 ? '' : `${size} ${await computeChecksum(path, size)}`;
}

async function* readRows(spoolPath: string): AsyncIterable<Row> {
  // Node also ends a line at U+2028 and U+2029, which `writeBatch` has escaped.
  for await (const line of createInterface({ input: createReadStream(spoolPath) })) yield parseRow(line);
}

/**
 * Writes a format that needs its columns before its rows. The items are spooled, and the file is replaced atomically
 * when the run ends. A resumed crawl spools its whole item log again, so the file holds each item exactly once.
 */
export function createTableFileSink(target: TableFileTarget): BatchSink {
  const { path } = target;
  let session: SinkSession;
  let state: TableFileState;
  let spoolPath: string;
  let spooledPosition = 0;
  let hasFailed = false;

  async function checkWritable(): Promise<void> {
    await target.loadWriter();
    await checkPathWritable(path, 'file');
    if (!target.overwrite && (await readFingerprint(path))) throw createHasContentError(false);
  }

  async function checkUnmodified(): Promise<string> {
    const fingerprint = await readFingerprint(path);
    if (fingerprint === '' || state.fingerprints.includes(fingerprint)) return fingerprint;
    throw new Error('it has changed since this crawl wrote it. Move it, and it is written again');
  }

  async function replaceFile(): Promise<void> {
    const types = new Map<string, ColumnType>(target.columns?.map((key) => [key, 'null']));
    for await (const row of readRows(spoolPath)) inferTypes(types, row);
    if (types.size === 0) types.set('value', 'null');
    const meanRowBytes = (await stat(spoolPath)).size / Math.max(1, spooledPosition);
    const temporaryPath = getSidecarPath(path, 'tmp');
    try {
      await (await target.loadWriter())(temporaryPath, { types, rows: readRows(spoolPath), meanRowBytes });
      const file = await open(temporaryPath, 'r+');
      await file.datasync().finally(() => file.close());
      const fingerprints = [await checkUnmodified(), await readFingerprint(temporaryPath)];
      // The next pass spools every change again, so the log must keep them.
      const position = session.readBaseline ? 0 : spooledPosition;
      await session.saveCheckpoint({ position, state: { ...state, fingerprints } });
      await rename(temporaryPath, path);
      await syncDirectory(dirname(path));
    } finally {
      await rm(temporaryPath, { force: true });
    }
  }

  return {
    key: path,
    perMachine: true,
    checkWritable,
    async matchesCheckpoint({ key, checkpoint }) {
      const fingerprints = (checkpoint.state as Partial<TableFileState> | undefined)?.fingerprints;
      return basename(key) === basename(path) && fingerprints?.includes(await readFingerprint(path)) === true;
    },
    async open(opened) {
      session = opened;
      const { checkpoint, isDurable } = session;
      if (!checkpoint) await checkWritable();
      state = (checkpoint?.state as TableFileState | undefined) ?? { fingerprints: [await readFingerprint(path)] };
      await checkUnmodified();
      await mkdir(dirname(path), { recursive: true });
      const isSpooled = state.spoolPath !== undefined;
      if (!isDurable) state.spoolPath ??= join(tmpdir(), `spinneret-${randomUUID()}.jsonl`);
      spoolPath = state.spoolPath ?? getSidecarPath(path, 'spool');
      await (isSpooled ? truncate(spoolPath, state.spoolBytes) : writeFile(spoolPath, '', { mode: 0o600 }));
      if (!isDurable) removeAtExit(spoolPath);
      spooledPosition = isSpooled ? (checkpoint?.position ?? 0) : 0;
      hasFailed = false;
      await session.saveCheckpoint({ position: spooledPosition, state });
      return spooledPosition;
    },
    async writeBatch(items, position) {
      hasFailed = true;
      const text = items.join('\n').replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
      await appendFile(spoolPath, `${text}\n`);
      if (!session.isDurable) state = { ...state, spoolBytes: (await stat(spoolPath)).size };
      [spooledPosition, hasFailed] = [position, false];
    },
    // Other workers wait for this position, which must not pass what a restart would find.
    flush: async () => ({ position: session.isDurable ? 0 : spooledPosition, state }),
    async close(outcome) {
      try {
        if (!hasFailed && (spooledPosition > 0 || isConclusive(outcome))) await replaceFile();
      } finally {
        if (session.isDurable) await rm(spoolPath, { force: true });
      }
    },
  };
}
