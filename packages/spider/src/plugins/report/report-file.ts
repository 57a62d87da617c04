import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getErrorMessage } from '@spinneret/req';
import type { Spider } from '../../api/spider.js';
import { createUsageError } from '../../model/errors.js';
import { checkPathWritable } from '../../platform/files.js';
import { renderPage } from './html.js';
import { getReportSource } from './report-source.js';

/** Replaces `path` atomically, so that a reader never gets part of a page. */
async function replaceFile(path: string, html: string): Promise<void> {
  const temporaryPath = `${path}.${randomUUID()}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(temporaryPath, html, { mode: 0o600, flag: 'wx' });
    await rename(temporaryPath, path);
  } finally {
    await rm(temporaryPath, { force: true });
  }
}

/** Writes the report to `path` at the end of each run of `spider`. */
export function attachReportFile(spider: Spider, path: string): void {
  const source = getReportSource(spider);
  const throwWriteError = (cause: unknown) => {
    throw createUsageError(`The report cannot be written to ${path}: ${getErrorMessage(cause)}`, { cause });
  };
  spider.onStart(() => checkPathWritable(path, 'file').catch(throwWriteError));
  spider.onFinish(async () => {
    if (source.isWorker) return;
    await replaceFile(path, renderPage(await source.readUpdate(), false)).catch(throwWriteError);
    spider.log.info(`The report is in ${path}`);
  });
}
