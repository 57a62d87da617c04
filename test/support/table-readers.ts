import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { DuckDBInstance } from '@duckdb/node-api';
import { parse } from 'csv-parse/sync';
import { needs } from './needs.js';
import { createTempDirectory } from './serve.js';

export async function queryDuckDb(sql) {
  const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
  try {
    return (await (await instance.connect()).runAndReadAll(sql)).getRowObjectsJS();
  } finally {
    instance.closeSync();
  }
}

export const hasLibreOffice = () => Boolean(needs('soffice', 'xlsx tests'));

/** Returns the rows of the first sheet as LibreOffice shows them. A cell that is not text is wrapped in a list. */
export async function readSpreadsheet(path) {
  const directory = createTempDirectory();
  const profileFlag = `-env:UserInstallation=${pathToFileURL(join(directory, 'profile'))}`;
  const filter = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true';
  await promisify(execFile)('soffice', [
    profileFlag,
    '--headless',
    '--convert-to',
    filter,
    '--outdir',
    directory,
    path,
  ]);
  const cast = (value, { quoting }) => (quoting ? value : value === '' ? null : [value]);
  return parse(readFileSync(join(directory, basename(path).replace(/xlsx$/, 'csv'))), { cast, columns: true });
}
