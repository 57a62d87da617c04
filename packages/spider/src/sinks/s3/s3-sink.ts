import { extname } from 'node:path/posix';
import { createUsageError } from '../../model/errors.js';
import { type BatchSink, isConclusive, type SinkSession } from '../contract.js';
import { createHasContentError } from '../errors.js';
import { encodeText, splitCompression } from '../file/compression.js';
import { FORMATS, type FormatName, type FormatOptions } from '../formats/format.js';
import { type ColumnType, inferTypes, parseRow } from '../table/column-types.js';
import { type Bucket, openBucket } from './s3-bucket.js';

/** A part is uploaded when its items reach this size, or its first item this age. */
const DEFAULT_PART_BYTES = 16 * 1024 * 1024;
const MAX_PART_AGE_MS = 60_000;

export interface S3Target extends FormatOptions {
  path: string;
  format: FormatName;
  append?: boolean;
  overwrite?: boolean;
  partBytes?: number;
}

interface S3State {
  partNumber: number;
  /** The position of the last item of the part that is being uploaded, so that a restart uploads the same part. */
  partEnd?: number;
  /** Whether the parts of an earlier crawl remain to be deleted. */
  isReplacing?: boolean;
}

/** Splits `s3://bucket/a/x.jsonl.gz`, whose parts are `a/x-00001.jsonl.gz` and so on. */
function parseLocation(path: string) {
  const [, bucketName, key] = /^s3:\/\/([\w.-]+)\/(.+)$/is.exec(path) ?? [];
  if (!bucketName || !key) throw createUsageError('An S3 output has the form s3://bucket/prefix/name.jsonl');
  const { compression, plainPath } = splitCompression(key);
  const stem = plainPath.slice(0, plainPath.length - extname(plainPath).length);
  return { bucketName, compression, prefix: `${stem}-`, suffix: key.slice(stem.length) };
}

/** Writes the items as numbered objects, each a complete document. Uploading a part again changes nothing. */
export function createS3Sink(target: S3Target): BatchSink {
  const { bucketName, compression, prefix, suffix } = parseLocation(target.path);
  const getPartKey = (partNumber: number) => `${prefix}${String(partNumber).padStart(5, '0')}${suffix}`;
  let bucket: Bucket;
  let session: SinkSession;
  let state: S3State;
  let uploadedPosition = 0;
  let pending: string[] = [];
  let pendingChars = 0;
  let pendingSince = 0;
  let hasFailed = false;

  async function listPartNumbers(): Promise<number[]> {
    const getPartNumber = (key: string) => Number.parseInt(key.slice(prefix.length), 10);
    return (await bucket.listKeys(prefix)).filter((key) => key === getPartKey(getPartNumber(key))).map(getPartNumber);
  }

  async function createInitialState(): Promise<S3State> {
    const partNumbers = await listPartNumbers();
    if (partNumbers.length > 0 && !target.append && !target.overwrite) throw createHasContentError();
    const lastNumber = target.append ? partNumbers.reduce((max, number) => Math.max(max, number), 0) : 0;
    return { partNumber: lastNumber + 1, isReplacing: target.overwrite };
  }

  async function encodePart(items: string[]): Promise<Buffer> {
    const format = await FORMATS[target.format]();
    const types = new Map<string, ColumnType>(target.columns?.map((key) => [key, 'null']));
    if (format.isStale) for (const json of items) inferTypes(types, parseRow(json));
    const layout = format.createLayout({ bom: target.bom ?? false, columns: [...types.keys()] });
    return encodeText(format.encode(items, layout) + layout.trailer, compression);
  }

  async function deleteOldParts(keptCount: number): Promise<void> {
    for (const number of await listPartNumbers()) if (number > keptCount) await bucket.deleteObject(getPartKey(number));
  }

  async function uploadPart(partEnd: number): Promise<void> {
    hasFailed = true;
    await session.saveCheckpoint({ position: uploadedPosition, state: { ...state, partEnd } });
    const items = pending.splice(0, partEnd - uploadedPosition);
    await bucket.putObject(getPartKey(state.partNumber), await encodePart(items));
    if (state.isReplacing) await deleteOldParts(state.partNumber);
    [uploadedPosition, state] = [partEnd, { partNumber: state.partNumber + 1 }];
    pendingChars = pending.reduce((sum, json) => sum + json.length, 0);
    await session.saveCheckpoint({ position: uploadedPosition, state });
    hasFailed = false;
  }

  async function uploadIfDue(isDue: boolean): Promise<void> {
    const position = uploadedPosition + pending.length;
    if (state.partEnd !== undefined && position >= state.partEnd) await uploadPart(state.partEnd);
    if (isDue && state.partEnd === undefined && pending.length > 0) await uploadPart(position);
  }

  return {
    key: target.path,
    async checkWritable() {
      bucket = await openBucket(bucketName, { shouldRetry: false });
      await createInitialState().finally(() => bucket.close());
    },
    async open(opened) {
      session = opened;
      bucket = await openBucket(bucketName, { shouldRetry: true });
      state = (session.checkpoint?.state as S3State | undefined) ?? (await createInitialState());
      [uploadedPosition, pending, pendingChars, hasFailed] = [
        session.checkpoint?.position ?? session.startPosition ?? 0,
        [],
        0,
        false,
      ];
      await session.saveCheckpoint({ position: uploadedPosition, state });
      return uploadedPosition;
    },
    async writeBatch(items) {
      if (pending.length === 0) pendingSince = performance.now();
      for (const json of items) pendingChars += json.length;
      pending.push(...items);
      await uploadIfDue(pendingChars >= (target.partBytes ?? DEFAULT_PART_BYTES));
    },
    async flush() {
      await uploadIfDue(performance.now() - pendingSince >= MAX_PART_AGE_MS);
      return { position: uploadedPosition, state };
    },
    async close(outcome) {
      try {
        if (hasFailed) return;
        await uploadIfDue(true);
        if (state.isReplacing && outcome && isConclusive(outcome)) await deleteOldParts(0);
      } finally {
        bucket.close();
      }
    },
  };
}
