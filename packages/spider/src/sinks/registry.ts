import { existsSync, statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { checks, type OptionSchema, redactUrl } from '@spinneret/req';
import { createUsageError } from '../model/errors.js';
import { validateOptions } from '../model/validation.js';
import { isDirectoryPath } from '../platform/files.js';
import type { BatchSink, Sink } from './contract.js';
import { createCorpusSink } from './corpus/corpus-sink.js';
import {
  createDatabaseSink,
  type DatabaseKind,
  describeDatabaseUrl,
  type TableOptions,
} from './database/database-target.js';
import { splitCompression } from './file/compression.js';
import { createFileSink } from './file/file-sink.js';
import type { FormatName } from './formats/format.js';
import { FORMATS } from './formats/format.js';
import { createItemSink } from './item/item-sink.js';
import { ManagedSink } from './managed-sink.js';
import { resolveRealPath } from './paths.js';
import { createS3Sink } from './s3/s3-sink.js';
import { createStreamSink } from './stream/stream-sink.js';
import { loadParquetWriter } from './table/parquet.js';
import { createTableFileSink, type TableWriter } from './table/table-file-sink.js';
import { loadXlsxWriter } from './table/xlsx.js';

/** A file to write items to. Missing directories are created. */
export interface FileOutputOptions extends TableOptions {
  /** `-` is standard output. A last extension `.gz` or `.zst` compresses the file. A last `/` makes a corpus. */
  path: string;
  /** By default the path's extension, and JSONL on standard output. */
  format?: FormatName | 'parquet' | 'xlsx' | 'sqlite' | 'corpus';
  /** Adds to a file that has content. */
  append?: boolean;
  /** Replaces a file that has content when the crawl's first item arrives, never when it resumes. */
  overwrite?: boolean;
  /** A CSV file's first columns. Other keys are added on the right. */
  columns?: readonly string[];
  /** Whether a new file starts with a byte order mark. By default a CSV file does, so that Excel reads it as UTF-8. */
  bom?: boolean;
}

/** A table at a `postgres://` or `mysql://` URL, or numbered objects at an `s3://` URL. */
export interface UrlOutputOptions extends Omit<FileOutputOptions, 'path'> {
  url: string;
  /** For S3, the size of the items at which a part is uploaded. Default 16 MiB. */
  partBytes?: number;
}

type SingleOutput<Item> = string | FileOutputOptions | UrlOutputOptions | Sink<Item> | BatchSink;

/** Where items go: a path, `-` for standard output, a file with options, a sink, or a list of these. */
export type OutputOption<Item = unknown> = SingleOutput<Item> | readonly SingleOutput<Item>[];

/** A built-in sink: the URL schemes and file extensions that select it, its options, and its factory. */
interface SinkType {
  schemes?: readonly string[];
  extensions?: readonly string[];
  options: OptionSchema;
  create(options: FileOutputOptions): BatchSink;
}

const isNameList = (value: unknown) =>
  checks.listOf(checks.string).test(value) && new Set(value as []).size === (value as []).length;

const COMMON_OPTIONS = { path: checks.name, format: checks.string, overwrite: checks.boolean };

const TEXT_OPTIONS = {
  ...COMMON_OPTIONS,
  format: checks.oneOf(...Object.keys(FORMATS)),
  append: checks.boolean,
  columns: checks.custom('a list of distinct names', isNameList),
  bom: checks.boolean,
};

const createTextSinkType = (format: FormatName, ...extensions: string[]): SinkType => ({
  extensions,
  options: TEXT_OPTIONS,
  create(fileOptions) {
    const { path } = fileOptions;
    const options = { ...fileOptions, format, compression: splitCompression(path).compression };
    if (isStdout(path)) return createStreamSink('-', format, options);
    const stats = existsSync(path) && statSync(path);
    if (stats && !stats.isFile() && !stats.isDirectory()) return createStreamSink(resolve(path), format, options);
    return createFileSink({ ...options, path: resolveRealPath(resolve(path)) });
  },
});

const createTableFileSinkType = (extension: string, loadWriter: () => Promise<TableWriter>): SinkType => ({
  extensions: [extension],
  options: {
    ...COMMON_OPTIONS,
    columns: TEXT_OPTIONS.columns,
    append: checks.custom('unset, since this format cannot be appended to', (value) => !value),
  },
  create: (options) => createTableFileSink({ ...options, path: resolveRealPath(resolve(options.path)), loadWriter }),
});

const createDatabaseSinkType = (kind: DatabaseKind, selectors: Pick<SinkType, 'schemes' | 'extensions'>): SinkType => ({
  ...selectors,
  options: {
    ...COMMON_OPTIONS,
    append: checks.boolean,
    table: checks.name,
    key: checks.anyOf(checks.name, TEXT_OPTIONS.columns),
  },
  create: (options) => createDatabaseSink(kind, options.path, options),
});

const S3_SINK_TYPE: SinkType = {
  schemes: ['s3'],
  options: { ...TEXT_OPTIONS, partBytes: checks.number(1) },
  create(options) {
    const format = findSinkTypeName({ ...options, path: options.path.slice('s3://'.length) });
    if (format && format in FORMATS) return createS3Sink({ ...options, format: format as FormatName });
    throw createUsageError(`The output ${options.path} must end in a text format's extension, such as .jsonl.gz`);
  },
};

/** The built-in sinks by the name that the `format` option takes. A new sink is one more entry. */
const SINK_TYPES: Record<string, SinkType> = {
  jsonl: createTextSinkType('jsonl', '.jsonl', '.ndjson'),
  csv: createTextSinkType('csv', '.csv'),
  tsv: createTextSinkType('tsv', '.tsv'),
  json: createTextSinkType('json', '.json'),
  xml: createTextSinkType('xml', '.xml'),
  parquet: createTableFileSinkType('.parquet', loadParquetWriter),
  xlsx: createTableFileSinkType('.xlsx', loadXlsxWriter),
  sqlite: createDatabaseSinkType('sqlite', { extensions: ['.sqlite', '.sqlite3', '.db'] }),
  postgres: createDatabaseSinkType('postgres', { schemes: ['postgres', 'postgresql'] }),
  mysql: createDatabaseSinkType('mysql', { schemes: ['mysql', 'mariadb'] }),
  s3: S3_SINK_TYPE,
  corpus: {
    options: { path: checks.name, format: checks.name, append: checks.boolean, overwrite: checks.boolean },
    create: (options) => createCorpusSink({ ...options, path: resolveRealPath(resolve(options.path)) }),
  },
};

const isStdout = (path: string) => path === '-' || path === '/dev/stdout';

/** Validates the `output` option and creates its sinks. Nothing is written until they are opened. */
export function createSinks<Item>(option: OutputOption<Item> | undefined): ManagedSink[] {
  let unnamedCount = 0;
  const sinks = [option ?? []].flat().map((output) => {
    if (typeof output === 'string') return createBuiltInSink({ path: output });
    if (typeof output === 'object' && output !== null) {
      if ('writeBatch' in output && typeof output.key === 'string' && typeof output.open === 'function')
        return new ManagedSink(output);
      if ('write' in output && typeof output.write === 'function') {
        return new ManagedSink(createItemSink(`sink ${output.name ?? ++unnamedCount}`, output));
      }
      if ('path' in output && typeof output.path === 'string') return createBuiltInSink(output);
      if ('url' in output && typeof output.url === 'string') {
        const { url, ...options } = output;
        return createBuiltInSink({ ...options, path: url });
      }
    }
    const sinkKinds = 'a sink with a `write` method, or a batch sink with `key`, `open` and `writeBatch`';
    throw createUsageError(`An output is a path, an object with a \`path\` or a \`url\`, ${sinkKinds}`);
  });
  const duplicate = sinks.find(({ key }, index) => sinks.findIndex((other) => other.key === key) < index);
  if (duplicate) throw createUsageError(`The output ${duplicate.key} is listed twice`);
  return sinks;
}

function createBuiltInSink(options: FileOutputOptions): ManagedSink {
  const { path } = options;
  const type = SINK_TYPES[findSinkTypeName(options) ?? ''];
  const label = isStdout(path) ? 'standard output' : type?.schemes ? describeDatabaseUrl(path) : redactUrl(path);
  if (!type) {
    const extensions = Object.values(SINK_TYPES).flatMap((each) => each.extensions ?? []);
    const reason = `The output "${label.replace(/:[^:/]*@/, ':***@')}" has no known format; the extensions are ${extensions.join(', ')}, and a corpus ends in /`;
    throw createUsageError(reason, { advice: { option: 'format', text: 'Rename it, or set `format`' } });
  }
  validateOptions(`The output ${label}`, options, type.options);
  if (options.append && options.overwrite)
    throw createUsageError(`The output ${label} has both \`append\` and \`overwrite\``);
  return new ManagedSink(type.create(options), label);
}

function findSinkTypeName({
  path,
  format = isStdout(path) ? 'jsonl' : isDirectoryPath(path) ? 'corpus' : undefined,
}: FileOutputOptions): string | undefined {
  const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(path)?.[1]?.toLowerCase();
  const textExtension = extname(splitCompression(path).plainPath).toLowerCase();
  // Only a text format can be compressed.
  const isText = textExtension.slice(1) in FORMATS || textExtension === '.ndjson';
  const extension = isText ? textExtension : extname(path).toLowerCase();
  return Object.entries(SINK_TYPES).find(([name, type]) =>
    scheme
      ? type.schemes?.includes(scheme)
      : format
        ? name === format && !type.schemes
        : type.extensions?.includes(extension),
  )?.[0];
}

/** Returns whether `location`, a path or a URL, names a database table. */
export const isTableLocation = (location: string): boolean =>
  SINK_TYPES[findSinkTypeName({ path: location }) ?? '']?.options.table !== undefined;
